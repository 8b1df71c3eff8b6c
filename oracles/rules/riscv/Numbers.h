// The constants, and the addresses in the frame, that RISC-V's arithmetic
// makes.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_NUMBERS_H
#define RAFUZZ_ORACLES_RULES_RISCV_NUMBERS_H

#include "oracles/frame/KnownValues.h"
#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

/// The first result of \p MI, which neither loads nor concerns vectors.
Known resultOf(const llvm::MachineInstr &MI, OpcodeTable &Table,
               const KnownValues &Before);

} // namespace rafuzz::riscv

#endif
