#include "harness/judge/Trust.h"

#include "harness/pipeline/PassTable.h"

using namespace llvm;

namespace rafuzz {

static bool mayBeUnnamed(StringRef Pass) {
  const PassRow *Row = findRow(Pass);
  return !Pass.empty() && !isAllocationPass(Pass) &&
         !(Row && (Row->IsStop || Row->Is == Role::Spiller));
}

bool clears(const Outcome &Now, const Outcome &Failure) {
  bool IsOfCode =
      Failure.Result == Verdict::Wrong || Failure.Result == Verdict::Malformed;
  // One compiler may blame a pass that another cannot stop at.
  bool IsTrusted = Now.trusts(Failure.Pass) ||
                   (Now.trusts(UnnamedPasses) && mayBeUnnamed(Failure.Pass));
  return Now.isCorrect() &&
         (!IsOfCode || !IsTrusted || Failure.trusts(Failure.Pass));
}

} // namespace rafuzz
