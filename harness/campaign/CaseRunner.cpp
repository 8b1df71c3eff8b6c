#include "harness/campaign/CaseRunner.h"

#include "harness/pipeline/Handicaps.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Activity.h"
#include "reports/CrashLog.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace rafuzz {

namespace {

/// Each set of options needs pipelines of its own.
constexpr unsigned MaxPipelines = 48;

class WatchedJudge : public SpanJudge {
public:
  WatchedJudge(const Span &Plan, JudgeOptions Options,
               const CaseRunner::Watcher &Watch)
      : SpanJudge(Plan, Options), Plan(Plan), Watch(Watch),
        IsWatched(Watch && Options.Depth == Look::First) {}

  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *Assignment) override {
    show(At, {MF.getFunction(), &MF, std::exchange(Emitted, nullptr)},
         Assignment);
    return SpanJudge::observe(At, MF, Assignment);
  }

  bool observeIR(Position At, const Function &F,
                 const Triple &Target) override {
    show(At, {F}, nullptr);
    return SpanJudge::observeIR(At, F, Target);
  }

  void onListing(const Listing &Printed) override {
    Emitted = &Printed;
    SpanJudge::onListing(Printed);
  }

private:
  void show(Position At, const PassSubject &Subject,
            const VirtRegMap *Assignment) {
    if (IsWatched)
      Watch(std::exchange(IsAtStart, false) ? StringRef() : Plan.Passes[At - 1],
            Subject, Assignment);
  }

  const Listing *Emitted = nullptr;
  const Span &Plan;
  const CaseRunner::Watcher &Watch;
  bool IsWatched;
  bool IsAtStart = true;
};

} // namespace

Expected<CaseResult> CaseRunner::look(Bench &On, const Case &C, Look Depth,
                                      Snapshots *Taken) {
  restartClock();
  noteStage(Stage::Judging);
  CaseMaker &Maker = *On.Maker;
  std::unique_ptr<MachineFunction> MF = Maker.build(C);

  noteStage(Stage::Preparing);
  LlcFlags Flags = Maker.flagsFor(C, MF->getRegInfo().isSSA());
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Flags);
  if (!Scope)
    return Scope.takeError();
  std::unique_ptr<Pipeline> &Passes = On.Pipelines[Flags.command()];
  if (!Passes)
    if (Error E =
            Pipeline::create(Maker.machine(), Maker.module(),
                             std::make_unique<MachineModuleInfoWrapperPass>(
                                 &Maker.machine()),
                             Flags, Pipeline::Use::ByFunction)
                .moveInto(Passes))
      return E;

  WatchedJudge Judge(Passes->span(),
                     {Depth,
                      C.Solves ? SolverUse::Always : SolverUse::OnFailure,
                      /*IsGenerated=*/true, /*VerifiesInput=*/C.RunsWholeSpan},
                     Watch);
  InUse = &Passes;
  Passes->machineInfo().insertFunction(Maker.function(), std::move(MF));
  if (Taken) {
    SnapshotTaker Taker(Passes->span(), Judge, *Taken);
    Passes->run(Maker.function(), Taker);
  } else {
    Passes->run(Maker.function(), Judge);
  }

  InUse = nullptr;

  CaseResult Result{Judge.outcome(), Judge.hasSpilled()};
  Result.What.Allocator = C.Allocator;
  excuseGivingUp(Result.What, Flags);
  if (!Judge.compileError().empty())
    static_cast<Judgement &>(Result.What) = {
        Verdict::Unknown,
        "LLVM rejects the generated function: " +
            withoutParticulars(Judge.compileError()),
        {},
        /*IsOracleFault=*/true};
  return Result;
}

Error CaseRunner::execute(Bench &On, const Case &C, Snapshots &Taken,
                          CaseResult &Result) {
  Outcome &O = Result.What;
  if (Taken.Programs.empty() || !(O.isCorrect() || O.Result == Verdict::Wrong))
    return Error::success();
  restartClock();
  Executor.interpret(Taken, O, Result.Executed);
  if (C.Executes != Execution::Real || O.IsOracleFault)
    return Error::success();

  StringRef Obstacle = Executor.obstacleToRunning(*On.Maker);
  if (Obstacle.empty() && Taken.Programs.front().HasCommutableFloatingPoint)
    Obstacle = "commuting floating-point operands may change a NaN";
  Case Other = C;
  Other.Allocator = C.Allocator == "fast" ? "greedy" : "fast";
  if (Obstacle.empty()) {
    Expected<CaseResult> Baseline = look(On, Other, Look::First);
    if (!Baseline)
      return Baseline.takeError();
    if (Baseline->What.isCorrect())
      return Executor.runForReal(*On.Maker, C, Other, O, Result.Executed);
    Obstacle = "the allocator to compare with fails too";
  }
  Result.Executed.Obstacle = Obstacle.str();
  return Error::success();
}

Expected<CaseResult> CaseRunner::run(const Case &C) {
  Bench &On = Benches[CaseMaker::keyFor(C)];
  if (On.Pipelines.size() > MaxPipelines)
    On.Pipelines.clear();
  if (!On.Maker)
    if (Error E = CaseMaker::create(C.Target, C.allFlags()).moveInto(On.Maker))
      return E;

  Snapshots Taken;
  Expected<CaseResult> First = look(
      On, C, Look::First, C.Executes == Execution::Sample ? nullptr : &Taken);
  if (!First)
    return First;
  if (std::optional<Look> Again = secondLook(First->What)) {
    // The interpreter knows nothing of what the described passes work on.
    bool NeedsPrograms = Taken.Programs.empty() && !chosenPass(C.Flags);
    Expected<CaseResult> Second =
        look(On, C, *Again, NeedsPrograms ? &Taken : nullptr);
    if (!Second)
      return Second;
    First->What = conclude(std::move(First->What), std::move(Second->What));
  }
  // An option that we drew left nothing to judge, so the case goes without it.
  if (LlcFlags Fewer = C.Tuning; removeHandicap(First->What, Fewer)) {
    Case Plainer = C;
    Plainer.Tuning = Fewer;
    return run(Plainer);
  }
  if (Error E = execute(On, C, Taken, *First))
    return E;
  return First;
}

Expected<CaseResult> CaseRunner::runRecovering(const Case &C, Catch What) {
  std::optional<Expected<CaseResult>> Result;
  std::optional<Outcome> Crash =
      rafuzz::runRecovering([&] { Result.emplace(run(C)); }, What);
  if (!Crash)
    return std::move(*Result);
  if (InUse)
    BuryPointer(std::move(*std::exchange(InUse, nullptr)));
  if (currentActivity().Now == Stage::Preparing)
    return createStringError("LLVM fails to start: " + Crash->Cause);
  Crash->Function = "f";
  Crash->Target = Generator::familyOf(C.Target);
  Crash->Allocator = C.Allocator;
  normalizeSignature(*Crash);
  return CaseResult{std::move(*Crash)};
}

} // namespace rafuzz
