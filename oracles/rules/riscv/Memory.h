// RISC-V's plain loads and stores, as their parts: an address, one access for
// each register, and an extension.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_MEMORY_H
#define RAFUZZ_ORACLES_RULES_RISCV_MEMORY_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

void liftAccess(const llvm::MachineInstr &MI, const Opcode &Info,
                StepBuilder &Builder);

} // namespace rafuzz::riscv

#endif
