// What AArch64 cannot encode or run, though its operands are in their classes.

#ifndef RAFUZZ_ORACLES_RULES_AARCH64_ENCODING_H
#define RAFUZZ_ORACLES_RULES_AARCH64_ENCODING_H

#include "oracles/rules/aarch64/Opcodes.h"

namespace rafuzz::aarch64 {

/// See TargetRules.
llvm::StringRef obstacleTo(const llvm::MachineInstr &MI, const Opcode &Info);

} // namespace rafuzz::aarch64

#endif
