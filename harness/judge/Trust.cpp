#include "harness/judge/Trust.h"

#include "harness/pipeline/PassTable.h"

using namespace llvm;

namespace rafuzz {

/// Without a name, \p Pass may be any.
static bool mayTrust(const Outcome &Now, StringRef Pass) {
  if (Pass.empty())
    return !Now.Trusted.empty();
  // One compiler may blame a pass that another cannot stop at.
  const PassRow *Row = findRow(Pass);
  bool IsAlwaysNamed = isAllocationPass(Pass) ||
                       (Row && (Row->IsStop || Row->Is == Role::Spiller));
  return Now.trusts(Pass) || (Now.trusts(UnnamedPasses) && !IsAlwaysNamed);
}

bool clears(const Outcome &Now, const Outcome &Failure) {
  bool IsOfCode =
      Failure.Result == Verdict::Wrong || Failure.Result == Verdict::Malformed;
  return Now.isCorrect() && (!IsOfCode || !mayTrust(Now, Failure.Pass) ||
                             Failure.trusts(Failure.Pass));
}

} // namespace rafuzz
