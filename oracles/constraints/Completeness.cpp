// The other oracles accept a virtual register, a frame index and a COPY
// anywhere, so they would pass a function on which no work was done.

#include "oracles/Oracles.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

static Judgement judgeRegisters(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (unsigned Index : seq(MRI.getNumVirtRegs()))
    if (Register Reg = Register::index2VirtReg(Index);
        !MRI.reg_nodbg_empty(Reg))
      return wrongAt(*MRI.reg_instr_nodbg_begin(Reg),
                     "a virtual register is left after allocation",
                     registerText(MF, Reg) + " has no physical register");
  return Judgement::correct();
}

static Judgement judgeInstruction(const MachineInstr &MI, Leftover Gone) {
  if (Gone == Leftover::Copy && (MI.isCopy() || MI.isSubregToReg()))
    return wrongAt(MI, "a copy is left after expansion",
                   "no machine has this instruction");
  if (Gone == Leftover::FrameIndex && !MI.isDebugInstr() &&
      any_of(MI.operands(), [](const MachineOperand &MO) { return MO.isFI(); }))
    return wrongAt(MI, "a frame index is left after frame lowering",
                   "the slot has no address");
  return Judgement::correct();
}

Judgement judgeCompleteness(const MachineFunction &MF, Leftover Gone) {
  if (Gone == Leftover::VirtualRegister)
    return judgeRegisters(MF);
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (Judgement Found = judgeInstruction(MI, Gone); !Found.isCorrect())
        return TargetRules::of(MF).qualify(std::move(Found));
  return Judgement::correct();
}

} // namespace rafuzz
