#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace rafuzz {

static bool isOnFloatStack(const MachineOperand &MO) {
  const MachineRegisterInfo &MRI = MO.getParent()->getMF()->getRegInfo();
  Register Reg = MO.getReg();
  if (Reg.isVirtual() && MRI.getRegClassOrNull(Reg))
    Reg = MRI.getRegClass(Reg)->getRegister(0);
  return Reg.isPhysical() &&
         isFloatStackRegister(Reg.asMCReg(), *MRI.getTargetRegisterInfo());
}

ArrayRef<MachineOperand> ownOperands(const MachineInstr &MI) {
  ArrayRef<MachineOperand> All(MI.operands_begin(), MI.operands_end());
  if (!MI.isInlineAsm()) {
    // Selectors differ in whether a return's results are implicit, and LLVM
    // merges the two kinds. An x87 result goes where its position says.

    auto IsResult = [&](const MachineOperand &MO) {
      return MI.getDesc().isReturn() && !MI.getDesc().isCall() && MO.isUse() &&
             All.size() > MI.getDesc().getNumOperands() && !isOnFloatStack(MO);
    };
    while (!All.empty() && All.back().isReg() &&
           (All.back().isImplicit() || IsResult(All.back())))
      All = All.drop_back();
    return All;
  }
  size_t End = InlineAsm::MIOp_FirstOperand;
  while (End < All.size() && All[End].isImm())
    End += 1 + InlineAsm::Flag(All[End].getImm()).getNumOperandRegisters();
  return All.take_front(End);
}

ArrayRef<MachineOperand> implicitOperands(const MachineInstr &MI) {
  return {ownOperands(MI).end(), MI.operands_end()};
}

bool isLivenessAnnotation(const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  if (MI.isReturn() || (MI.isCall() && MO.isUse()))
    return false;
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  // An implicit result may itself be part of a tuple.
  if (MO.isDef() && MO.getReg().isPhysical() && !MI.isCall())
    for (const MachineOperand &Part : implicitOperands(MI))
      if (&Part < &MO && Part.isReg() && Part.isDef() &&
          Part.getReg().isPhysical() &&
          TRI.isSubRegister(MO.getReg(), Part.getReg()))
        return true;
  return any_of(ownOperands(MI), [&](const MachineOperand &Own) {
    return Own.isReg() && Own.getReg() && (Own.isDef() || MO.isUse()) &&
           TRI.regsOverlap(Own.getReg(), MO.getReg());
  });
}

MachineBasicBlock *branchTarget(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  // AMDGCN's `if` and `else` give a mask, and do not say that they branch.
  bool Branches = Desc.isBranch() || (Desc.isTerminator() && Desc.getNumDefs());
  if (!Branches || Desc.isIndirectBranch() || Desc.isReturn() ||
      MI.isInlineAsm())
    return nullptr;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isMBB())
      return MO.getMBB();
  return nullptr;
}

bool isFrameLowered(const MachineFunction &MF) {
  // AMDGCN saves its scalar registers in the middle of allocation.
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return Frame.isCalleeSavedInfoValid() &&
         (Frame.isMaxCallFrameSizeComputed() ||
          !MF.getTarget().getTargetTriple().isAMDGCN());
}

} // namespace rafuzz
