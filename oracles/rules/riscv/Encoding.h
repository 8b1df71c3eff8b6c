// What RISC-V cannot encode, or reserves, beyond what LLVM's classes say.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_ENCODING_H
#define RAFUZZ_ORACLES_RULES_RISCV_ENCODING_H

#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

/// Empty if there is none.
llvm::StringRef obstacleTo(const llvm::MachineInstr &MI, OpcodeTable &Table);

} // namespace rafuzz::riscv

#endif
