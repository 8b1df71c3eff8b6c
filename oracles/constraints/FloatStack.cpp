// The x87 stack is empty at every call, whatever the call's mask says, and the
// stackifier counts on that. Interprocedural allocation makes masks that keep
// its registers, so the value oracle alone would let a value stay in one.

#include "oracles/Oracles.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/Text.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

/// What reads \p Reg after \p Call, before anything writes it or calls again.
static const MachineInstr *findReader(const MachineInstr &Call,
                                      MCRegister Reg) {
  SmallPtrSet<const MachineBasicBlock *, 8> Seen;
  SmallVector<iterator_range<MachineBasicBlock::const_instr_iterator>> Work = {
      {std::next(Call.getIterator()), Call.getParent()->instr_end()}};
  SmallVector<const MachineBasicBlock *> Blocks = {Call.getParent()};
  while (!Work.empty()) {
    const MachineBasicBlock *MBB = Blocks.pop_back_val();
    bool IsWritten = false;
    for (const MachineInstr &MI : Work.pop_back_val()) {
      if (!isMarker(MI) && any_of(MI.all_uses(), [&](const MachineOperand &MO) {
            return MO.getReg() == Register(Reg) && !MO.isUndef();
          }))
        return &MI;
      IsWritten = MI.isCall() || MI.definesRegister(Reg, nullptr);
      if (IsWritten)
        break;
    }
    for (const MachineBasicBlock *Next : MBB->successors())
      if (!IsWritten && Seen.insert(Next).second) {
        Blocks.push_back(Next);
        Work.push_back(Next->instrs());
      }
  }
  return nullptr;
}

Judgement judgeFloatStack(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  for (MCRegister Reg : seq(1U, TRI.getNumRegs())) {
    if (MRI.use_nodbg_empty(Reg) || !isFloatStackRegister(Reg, TRI))
      continue;
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB.instrs())
        if (any_of(MI.operands(),
                   [&](const MachineOperand &MO) {
                     return MO.isRegMask() && !MO.clobbersPhysReg(Reg);
                   }) &&
            !MI.definesRegister(Reg, nullptr))
          if (const MachineInstr *Reader = findReader(MI, Reg))
            return wrongAt(
                *Reader, "an x87 value is kept across a call",
                registerText(MF, Reg) +
                    " comes from before a call, which empties the x87 stack");
  }
  return Judgement::correct();
}

} // namespace rafuzz
