#include "harness/judge/Trust.h"

#include "harness/pipeline/PassTable.h"

using namespace llvm;

namespace rafuzz {

/// Whether \p Now may trust the guilty pass, which \p Failure did not trust.
static bool mayTrustCulprit(const Outcome &Now, const Outcome &Failure) {
  StringRef Pass = Failure.Pass;
  if (Pass.empty())
    return !all_of(Now.Trusted,
                   [&](StringRef Each) { return Failure.trusts(Each); });
  if (Failure.trusts(Pass))
    return false;
  // One compiler may blame a pass that another cannot stop at.
  const PassRow *Row = findRow(Pass);
  bool IsAlwaysNamed = isAllocationPass(Pass) ||
                       (Row && (Row->IsStop || Row->Is == Role::Spiller));
  return Now.trusts(Pass) || (Now.trusts(UnnamedPasses) && !IsAlwaysNamed);
}

bool clears(const Outcome &Now, const Outcome &Failure) {
  return isFinding(Failure.Result) && Now.isCorrect() &&
         !(isFaultOfCode(Failure.Result) && mayTrustCulprit(Now, Failure));
}

} // namespace rafuzz
