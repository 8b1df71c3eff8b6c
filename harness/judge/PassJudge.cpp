#include "harness/judge/PassJudge.h"

using namespace llvm;

namespace rafuzz {

// llc itself stops at invalid IR, whatever follows.
PassJudge::PassJudge(const PassRow &Pass, const PassSubject &Before,
                     Detail Level, SolverUse Solver, bool IsLast)
    : Oracle(Pass.Oracle(Before, Level, Solver)),
      NeedsListing(Pass.Level == PassLevel::Assembly) {
  if (Pass.Level == PassLevel::IR ||
      (Pass.Level == PassLevel::Machine && IsLast))
    Verifier.emplace().tolerate(Before);
}

Judgement PassJudge::judge(const PassSubject &After) const {
  if (NeedsListing && !After.Emitted)
    return Judgement::unknown("the assembly lacks the function");
  Judgement Form = Verifier ? Verifier->judge(After) : Judgement::correct();
  // Invalid IR has no meaning to compare.
  if (!Form.isCorrect() && !After.Code)
    return Form;
  Judgement Meaning = Oracle->judge(After);
  return Form.isCorrect() || Meaning.Result == Verdict::Wrong ||
                 Meaning.IsOracleFault
             ? Meaning
             : Form;
}

} // namespace rafuzz
