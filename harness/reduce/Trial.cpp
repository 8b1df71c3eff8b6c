#include "harness/reduce/Trial.h"

#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Recovery.h"
#include "harness/reduce/Clone.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace rafuzz {

/// The parser finds these out, and passes skip work by them.
static void inferProperties(MachineFunction &MF) {
  using Property = MachineFunctionProperties::Property;
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  if (all_of(seq(MRI.getNumVirtRegs()), [&](unsigned Index) {
        auto Defs = MRI.def_operands(Register::index2VirtReg(Index));
        return Defs.empty() ||
               (hasSingleElement(Defs) && !Defs.begin()->getSubReg());
      }))
    MF.getProperties().set(Property::IsSSA);
  if (all_of(MF, [](MachineBasicBlock &Block) { return Block.phis().empty(); }))
    MF.getProperties().set(Property::NoPHIs);
}

static Look lookFor(Verdict Wanted) {
  if (Wanted == Verdict::GaveUp)
    return Look::Feasibility;
  return Wanted == Verdict::Crash || Wanted == Verdict::Hang ? Look::First
                                                             : Look::Close;
}

Outcome Trial::compile(MachineFunction &MF, const LlcFlags &Flags) {
  ScopedOptions Scope = cantFail(ScopedOptions::apply(Flags));
  std::unique_ptr<Pipeline> &Passes = Pipelines[Flags.command()];
  if (!Passes)
    Passes = cantFail(Pipeline::create(
        *Loaded.Machine, *Loaded.Module,
        std::make_unique<MachineModuleInfoWrapperPass>(Loaded.Machine.get()),
        Flags, Pipeline::Use::ByFunction));
  auto JudgeCopy = [&](Look Depth) {
    std::unique_ptr<MachineFunction> Copy = cloneFunction(MF, Info);
    inferProperties(*Copy);
    Passes->machineInfo().insertFunction(MF.getFunction(), std::move(Copy));
    SpanJudge Judge(Passes->span(), {Depth});
    Passes->run(MF.getFunction(), Judge);
    return Judge.outcome();
  };
  // Most candidates have lost the fault, which a first look shows cheaply.
  Outcome First = JudgeCopy(Look::First);
  std::optional<Look> Again = secondLook(First);
  return Again == lookFor(Aim.Wanted.Result)
             ? conclude(First, JudgeCopy(*Again))
             : First;
}

Outcome Trial::compileInChild(MachineFunction &MF, const LlcFlags &Flags) {
  Outcome Result;
  ProcessPool Pool;
  auto OnMessage = [&](const json::Object &Message) {
    json::Path::Root Root;
    fromJSON(*Message.get("outcome"), Result, Root);
  };
  auto OnEnd = [&](const Ending &End) {
    if (!End.IsClean)
      Result = End.outcome();
  };
  if (Error E = Pool.start(
          Aim.Check.Bounds,
          [&] { sendToParent(json::Object{{"outcome", compile(MF, Flags)}}); },
          {OnMessage, OnEnd}))
    failInChild(std::move(E));
  while (Pool.size())
    Pool.wait(std::chrono::seconds(1));
  return Result;
}

Outcome Trial::run(MachineFunction &MF, const LlcFlags &Flags,
                   Containment How) {
  Outcome Result;
  GlobalValue::LinkageTypes Linkage = MF.getFunction().getLinkage();
  // Just short of the limit that would end this process.
  std::chrono::milliseconds Patience(800 *
                                     uint64_t(Aim.Check.Bounds.CPUSeconds));
  restartClock();
  if (How == Containment::Fork) {
    Result = compileInChild(MF, Flags);
  } else if (std::optional<Outcome> Crash =
                 runRecovering([&] { Result = compile(MF, Flags); },
                               Catch::Everything, Patience)) {
    BuryPointer(std::move(Pipelines[Flags.command()]));
    MF.getFunction().setLinkage(Linkage);
    Result = std::move(*Crash);
  }
  restartClock();
  Result.Target = Aim.Wanted.Target;
  normalizeSignature(Result);
  return Result;
}

} // namespace rafuzz
