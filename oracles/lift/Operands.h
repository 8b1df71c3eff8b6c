// Which operands of an instruction mean something to the hardware.

#ifndef RAFUZZ_ORACLES_LIFT_OPERANDS_H
#define RAFUZZ_ORACLES_LIFT_OPERANDS_H

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineInstr.h"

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

/// Whether `prologepilog` has run, after which nothing is allocated or moved.
bool isFrameLowered(const llvm::MachineFunction &MF);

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
