// RISC-V's conditional branches.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_BRANCHES_H
#define RAFUZZ_ORACLES_RULES_RISCV_BRANCHES_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

void liftBranch(const llvm::MachineInstr &MI, OpcodeTable &Table,
                StepBuilder &Builder);

llvm::SmallVector<TargetRules::Equality, 2>
equalitiesBetween(const llvm::MachineBasicBlock &From,
                  const llvm::MachineBasicBlock &To, OpcodeTable &Table);

} // namespace rafuzz::riscv

#endif
