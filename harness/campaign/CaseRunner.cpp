#include "harness/campaign/CaseRunner.h"

#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Activity.h"
#include "reports/CrashLog.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

Expected<CaseResult> CaseRunner::look(Bench &On, const Case &C, Look Depth) {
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

  SpanJudge Judge(Passes->span(),
                  {Depth, C.Solves ? SolverUse::Always : SolverUse::OnFailure,
                   /*IsGenerated=*/true});
  Passes->machineInfo().insertFunction(Maker.function(), std::move(MF));
  Passes->run(Maker.function(), Judge);

  CaseResult Result{Judge.outcome(), Judge.hasSpilled()};
  Result.What.Allocator = C.Allocator;
  if (!Judge.compileError().empty())
    static_cast<Judgement &>(Result.What) = {
        Verdict::Unknown,
        "LLVM rejects the generated function: " +
            withoutParticulars(Judge.compileError()),
        {},
        /*IsOracleFault=*/true};
  return Result;
}

Expected<CaseResult> CaseRunner::run(const Case &C) {
  Bench &On = Benches[C.Target];
  if (!On.Maker)
    if (Error E = CaseMaker::create(C.Target, C.Flags).moveInto(On.Maker))
      return E;

  Expected<CaseResult> First = look(On, C, Look::First);
  if (!First)
    return First;
  if (std::optional<Look> Again = secondLook(First->What)) {
    Expected<CaseResult> Second = look(On, C, *Again);
    if (!Second)
      return Second;
    First->What = conclude(std::move(First->What), std::move(Second->What));
  }
  return First;
}

} // namespace rafuzz
