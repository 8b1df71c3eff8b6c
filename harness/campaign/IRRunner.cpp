#include "harness/campaign/IRRunner.h"

#include "harness/cases/IRCase.h"
#include "reports/CrashLog.h"

using namespace llvm;

namespace rafuzz {

/// Without the place in the file, so that like failures are counted together.
static std::string reasonIn(StringRef Problem) {
  constexpr size_t Longest = 100;
  StringRef Message = Problem.split('\n').first;
  if (Message.starts_with(NameOfModule))
    Message = Message.split(": ").second;
  if (Message.starts_with("in function"))
    Message = Message.split("': ").second;
  Message.consume_front(FailsBeforeAllocation);
  return withoutParticulars(Message).substr(0, Longest);
}

static CaseResult undecided(const Case &C, Judgement Why) {
  return {judgeFailure(Outcome::of(std::move(Why)), C.name(), C.family(),
                       C.Allocator)};
}

CaseResult earlyFailure(const Case &C, StringRef Problem) {
  CaseResult Result =
      undecided(C, Judgement::unknown(Problem.str(), Gap::Input));
  Result.IsFromIR = true;
  Result.EarlyFailure = reasonIn(Problem);
  return Result;
}

/// The results of as many of \p Cases as the compiler got to. If it failed
/// outside the judged passes on the only one, that result says so.
static std::vector<CaseResult> runUntilProblem(ArrayRef<Case> Cases,
                                               const CheckOptions &Check) {
  const Case &First = Cases.front();
  auto IfAlone = [&](CaseResult Result) {
    return Cases.size() > 1 ? std::vector<CaseResult>()
                            : std::vector{std::move(Result)};
  };
  noteStage(Stage::Judging);
  restartClock();
  Expected<Source> Input = moduleOf(Cases);
  // The fault may well be in the user's file.
  if (!Input && First.Model)
    return IfAlone(earlyFailure(First, "a real function cannot be mutated: " +
                                           toString(Input.takeError())));
  if (!Input)
    return IfAlone(
        undecided(First, {Verdict::Unknown,
                          "the generated IR is invalid",
                          {{"", "", "", toString(Input.takeError())}},
                          /*IsOracleFault=*/true}));

  CheckResult Checked;
  if (isRecovering()) {
    noteSelection(true);
    Checked = checkHere(*Input, flagsOfIR(First), Check);
    noteSelection(false);
  } else {
    Checked = checkContained(std::move(*Input), flagsOfIR(First), Check);
  }
  std::vector<CaseResult> Results;
  for (auto [C, O, HasSpilled] :
       zip(Cases, Checked.Outcomes, Checked.HaveSpilled)) {
    if (O.Function != C.name())
      break;
    Results.push_back({std::move(O), HasSpilled});
    if (Results.back().What.Cause.starts_with(InvalidInput))
      Results.back().EarlyFailure = Results.back().What.Cause;
  }
  return Results.empty() ? IfAlone(earlyFailure(First, Checked.Problem))
                         : Results;
}

/// \p Cases have the same flags.
static std::vector<CaseResult> runAlike(ArrayRef<Case> Cases,
                                        CheckOptions Check) {
  const Case &First = Cases.front();
  Check.Bounds = First.limitsFor(Check.Bounds);
  Check.Looks.AlwaysSolve = First.Solves && Cases.size() == 1;
  Check.Looks.Adjust = [Given = Check.Looks.Adjust](unsigned Index,
                                                    LookOptions &Options) {
    if (Given)
      Given(Index, Options);
    Options.VerifiesInput = Options.NeedsValidInput = true;
  };
  std::vector<CaseResult> Results;
  // A failure before allocation ends the run, and may be any function's.
  for (size_t AtOnce = Cases.size(); Results.size() < Cases.size();) {
    std::vector<CaseResult> More = runUntilProblem(
        Cases.drop_front(Results.size()).take_front(AtOnce), Check);
    AtOnce = More.empty() ? divideCeil(AtOnce, 4) : Cases.size();
    append_range(Results, More);
  }
  return Results;
}

void runFromIR(ArrayRef<Case> Cases, MutableArrayRef<CaseResult> Results,
               const CheckOptions &Check) {
  std::map<std::string, std::pair<std::vector<Case>, std::vector<size_t>>>
      ByFlags;
  for (auto [Place, C] : enumerate(Cases))
    if (C.IsFromIR) {
      auto &[Alike, Places] =
          ByFlags[flagsOfIR(C).command() + (C.Model ? C.name() : "")];
      Alike.push_back(C);
      Places.push_back(Place);
    }
  for (const auto &[Alike, Places] : make_second_range(ByFlags))
    for (auto [Result, Place] : zip(runAlike(Alike, Check), Places)) {
      Results[Place] = std::move(Result);
      Results[Place].IsFromIR = true;
    }
}

} // namespace rafuzz
