#include "harness/judge/MeasureQuality.h"

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;

namespace rafuzz {

static void addToQuality(const MachineInstr &MI, double Frequency,
                         Quality &Sum) {
  if (MI.getFlag(MachineInstr::FrameSetup) ||
      MI.getFlag(MachineInstr::FrameDestroy))
    return;
  auto Count = [&](bool Counts, double &Weighted, double &Plain) {
    Weighted += Frequency * Counts;
    Plain += Counts;
  };
  Count(MI.isCopy() && !MI.isIdentityCopy(), Sum.Copies, Sum.CopyCount);
  for (const MachineMemOperand *Access : MI.memoperands()) {
    const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
        Access->getPseudoValue());
    if (!Slot || !MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(
                     Slot->getFrameIndex()))
      continue;
    Count(Access->isStore(), Sum.Spills, Sum.SpillCount);
    Count(Access->isLoad(), Sum.Reloads, Sum.ReloadCount);
  }
}

Quality measureQuality(const MachineFunction &MF) {
  // LLVM's analyses take a function that they could change, and do not.
  std::vector<double> Frequencies =
      compat::blockFrequencies(const_cast<MachineFunction &>(MF));
  Quality Sum;
  Sum.FrameBytes = MF.getFrameInfo().getStackSize();
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      if (!MI.isBundle())
        addToQuality(MI, Frequencies[Block.getNumber()], Sum);
  return Sum;
}

} // namespace rafuzz
