// Which operands of an instruction mean something to the hardware.

#ifndef RAFUZZ_ORACLES_LIFT_OPERANDS_H
#define RAFUZZ_ORACLES_LIFT_OPERANDS_H

#include "support/LLVMVersion.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace rafuzz {

/// The explicit operands. For inline assembly, all that its constraints name,
/// though LLVM marks fixed registers and clobbers as implicit.
llvm::ArrayRef<llvm::MachineOperand> ownOperands(const llvm::MachineInstr &MI);
/// The operands after those.
llvm::ArrayRef<llvm::MachineOperand>
implicitOperands(const llvm::MachineInstr &MI);

/// Whether implicit operand \p MO only tells LLVM's liveness that a register
/// around an explicit operand is involved.
bool isLivenessAnnotation(const llvm::MachineOperand &MO);

/// Where a direct branch goes, or null for any other instruction.
llvm::MachineBasicBlock *branchTarget(const llvm::MachineInstr &MI);

/// One of the flat registers that stand for the x87 stack during allocation.
inline bool isFloatStackRegister(llvm::MCRegister Reg,
                                 const llvm::TargetRegisterInfo &TRI) {
  llvm::StringRef Name = TRI.getName(Reg);
  return Name.size() == 3 && Name.starts_with("FP") && llvm::isDigit(Name[2]);
}

/// Whether `prologepilog` has run.
bool isFrameLowered(const llvm::MachineFunction &MF);

/// Whether frame lowering says that \p MI is part of a prologue or an epilogue.
inline bool isOfFrame(const llvm::MachineInstr &MI) {
  return MI.getFlags() &
         (llvm::MachineInstr::FrameSetup | llvm::MachineInstr::FrameDestroy);
}

/// Debug information, bundle headers and other markers, which neither compute
/// nor need anything.
inline bool isMarker(const llvm::MachineInstr &MI) {
  return MI.getOpcode() <= llvm::TargetOpcode::GENERIC_OP_END &&
         (MI.isDebugOrPseudoInstr() || MI.isBundle() || MI.isCFIInstruction() ||
          MI.getOpcode() == llvm::TargetOpcode::LIFETIME_START ||
          MI.getOpcode() == llvm::TargetOpcode::LIFETIME_END ||
          compat::isFakeUse(MI));
}

} // namespace rafuzz

#endif
