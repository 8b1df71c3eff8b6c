#include "harness/reduce/Trial.h"

#include "harness/process/Recovery.h"
#include "harness/reduce/Clone.h"
#include "support/MIRModule.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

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

std::unique_ptr<MachineFunction> Trial::build(unsigned) {
  std::unique_ptr<MachineFunction> Copy = cloneFunction(*Subject, Info);
  inferProperties(*Copy);
  return Copy;
}

std::string Trial::print(ArrayRef<unsigned>) {
  return printIRDocument(*Subject->getFunction().getParent()) +
         printFunctionDocument(*Subject, Info);
}

Outcome Trial::compile(const LlcFlags &Flags) {
  // Most candidates have lost the fault, which a first look shows cheaply.
  Verdict Wanted = Aim.Wanted.Result;
  JudgeOptions Looks{.LooksClosely = isFaultOfCode(Wanted),
                     .AsksFeasibility = Wanted == Verdict::GaveUp,
                     .Adjust = [](unsigned, LookOptions &Options) {
                       Options.SolverLimit = 0;
                     }};
  Expected<std::vector<Ruling>> Rulings =
      judge(*builtInCompiler(), *this, {Flags}, Looks);
  return Rulings
             ? std::move(Rulings->front().What)
             : Outcome::of(Judgement::unknown(toString(Rulings.takeError())));
}

Outcome Trial::run(MachineFunction &MF, const LlcFlags &Flags,
                   Containment How) {
  Subject = &MF;
  Outcome Result;
  GlobalValue::LinkageTypes Linkage = MF.getFunction().getLinkage();
  restartClock();
  if (How == Containment::Fork) {
    Result = judgeContained(Aim.Check.Bounds, [&] {
               return compile(Flags);
             }).value_or(Outcome());
  } else if (std::optional<Outcome> Crash = runRecovering(
                 [&] { Result = compile(Flags); }, Catch::Everything,
                 Aim.Patience.value_or(Aim.Check.Bounds.patience()))) {
    Pipelines.abandon();
    MF.getFunction().setLinkage(Linkage);
    Result = std::move(*Crash);
  }
  restartClock();
  return judgeFailure(std::move(Result), Aim.Wanted.Function, Aim.Wanted.Target,
                      Aim.Wanted.Allocator);
}

} // namespace rafuzz
