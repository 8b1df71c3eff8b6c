#include "harness/compare/Gauge.h"

#include "harness/outside/Batch.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;

namespace rafuzz {

static void count(const MachineInstr &MI, double Frequency, Quality &Sum) {
  if (MI.getFlag(MachineInstr::FrameSetup) ||
      MI.getFlag(MachineInstr::FrameDestroy))
    return;
  if (MI.isCopy() && !MI.isIdentityCopy())
    Sum.Copies += Frequency;
  for (const MachineMemOperand *Access : MI.memoperands()) {
    const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
        Access->getPseudoValue());
    if (!Slot || !MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(
                     Slot->getFrameIndex()))
      continue;
    Sum.Spills += Frequency * Access->isStore();
    Sum.Reloads += Frequency * Access->isLoad();
  }
}

Quality measureQuality(MachineFunction &MF) {
  MachineDominatorTree Dominators(MF);
  MachineLoopInfo Loops(Dominators);
  MachineBranchProbabilityInfo Probabilities;
  MachineBlockFrequencyInfo Frequencies;
  Frequencies.calculate(MF, Probabilities, Loops);
  Quality Sum;
  Sum.FrameBytes = MF.getFrameInfo().getStackSize();
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      count(MI, Frequencies.getBlockFreqRelativeToEntryBlock(&Block), Sum);
  return Sum;
}

Gauge::Gauge(Llc Compiler, const compat::CodeGenTargetMachine &Machine,
             const LlcFlags &Flags)
    : Compiler(std::move(Compiler)), Machine(Machine),
      Classes(this->Compiler.classNumbers(
          targetFlags(Flags),
          Machine.getMCRegisterInfo()->getNumRegClasses())) {}

LlcFlags Gauge::stopped(LlcFlags Flags) {
  return Flags.set("stop-after", "prologepilog");
}

std::string Gauge::numbered(StringRef MIR) const {
  return renumberAsmClasses(MIR, Classes);
}

StringMap<Quality> Gauge::measure(StringRef MIR, const LlcFlags &Flags) const {
  MIRDocuments Input = MIRDocuments::split(numbered(MIR));
  BatchOutput Output = compileBatch(
      Compiler, Input, to_vector(seq(Input.Functions.size())), stopped(Flags));
  for (MIRDocuments::Function &Each : Output.Text.Functions)
    removeDroppedSpillSlots(targetFamily(Machine.getTargetTriple()), Each.Text);
  ReadBatch Read = readBatch(std::move(Output.Text), Machine, /*IsWary=*/false);
  StringMap<Quality> Measured;
  if (Read.Module)
    for (MachineFunction *MF : Read.Module->functions())
      if (!MF->empty())
        Measured[MF->getName()] = measureQuality(*MF);
  return Measured;
}

} // namespace rafuzz
