#include "harness/problem/Judge.h"

#include "harness/problem/Cost.h"
#include "oracles/execution/Execution.h"
#include "oracles/execution/Neutral.h"
#include "oracles/values/ValueOracle.h"
#include "rafuzz/Testing.h"
#include "support/problem/Fit.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace rafuzz::problem {

static Judgement judgeValues(const Code &C, Detail Level) {
  flat::Function In = lift(C, flat::Side::Input, Level),
                 Out = lift(C, flat::Side::Output, Level);
  // Nothing accesses memory, so this is never asked.
  auto Aliases = [](const ValueGraph &, flat::StepId, flat::StepId) {
    return true;
  };
  return rafuzz::judgeValues(ValueGraph(In), ValueGraph(Out), Aliases);
}

static Judgement judgeStatically(const Code &C, SolverUse Use) {
  if (!C.A.Refusal.empty() && !isSeatable(C.M, C.F))
    return Judgement::unknown(
        "the allocator gives no answer, and there may be none");
  if (!C.A.Refusal.empty())
    return {Verdict::GaveUp,
            "the allocator gives no answer",
            {{"", "", "", C.A.Refusal}}};
  if (Judgement Operands = judgeOperands(C); !Operands.isCorrect())
    return Operands;
  Judgement Values = judgeValues(C, Detail::Brief);
  // Values that share a location may be equal, so a conflict alone is no fault.
  if (Values.isCorrect() && Use == SolverUse::OnFailure)
    return Values;
  if (Values.isCorrect()) {
    Judgement Shared = judgeInterference(C, Detail::Brief, Use);
    return Shared.IsOracleFault ? Shared : Values;
  }
  // The conflict is the cause, and the wrong value shows that it does harm.
  Values = judgeValues(C, Detail::Explained);
  Judgement Shared = judgeInterference(C, Detail::Explained, Use);
  if (Shared.isCorrect() || Values.Result != Verdict::Wrong)
    return Values;
  Shared.Remarks.resize(std::min<size_t>(Shared.Remarks.size(), 1));
  append_range(Shared.Remarks, Values.Remarks);
  return Shared;
}

Outcome outcomeOf(const Code &C, Scrutiny How) {
  SolverUse Use = How.Repeats ? SolverUse::Always : SolverUse::OnFailure;
  Outcome O = Outcome::of(judgeStatically(C, Use));
  bool HasWrongValue =
      O.Result == Verdict::Wrong &&
      is_contained({WrongValue, SharedRegister, SharedSlot}, O.Cause);
  if (HasWrongValue || (O.isCorrect() && Use == SolverUse::Always)) {
    exec::Observation Runs = exec::interpretBoth(
        exec::translate(C, flat::Side::Input),
        exec::translate(C, flat::Side::Output), exec::Effort::Sample);
    if (Runs.Difference && O.isCorrect())
      O = Outcome::of({.Cause = "the value oracle and the interpreter disagree",
                       .Remarks = {},
                       .IsOracleFault = true});
    else if (Runs.Difference)
      O.Remarks.push_back({"", "", "",
                           "the interpreter gets another result from the "
                           "answer than from the function"});
  }
  if (How.Measures && O.isCorrect())
    O.Measured = measure(C);
  O.Function = C.F.Name;
  O.Target = C.M.Name;
  return O;
}

Ruling judge(const Machine &M, const Function &F, const Answer &A) {
  std::string Flaw = flawOf(M);
  if (Flaw.empty())
    Flaw = flawOf(M, F);
  if (!Flaw.empty())
    return {verdictName(Verdict::Unknown).str(), "the problem has a flaw",
            Flaw + '\n'};
  Outcome O = outcomeOf({M, F, A});
  Ruling Made{verdictName(O.Result).str(), O.Cause, ""};
  if (raw_string_ostream OS(Made.Diagnostic); !O.isCorrect())
    printDiagnostic(OS, O);
  return Made;
}

} // namespace rafuzz::problem
