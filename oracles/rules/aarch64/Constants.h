// The numbers that AArch64's instructions make from their immediates.

#ifndef RAFUZZ_ORACLES_RULES_AARCH64_CONSTANTS_H
#define RAFUZZ_ORACLES_RULES_AARCH64_CONSTANTS_H

#include "oracles/rules/aarch64/Opcodes.h"

namespace rafuzz::aarch64 {

/// The mask of a logical instruction, repeated over 64 bits.
uint64_t logicalImmediate(uint64_t Encoded);

/// What an instruction without sources gives. A 32-bit one gives the low half.
std::optional<uint64_t> movedImmediate(const llvm::MachineInstr &MI,
                                       Semantics Does);

/// What an addition or subtraction of an immediate adds.
std::optional<int64_t> addedImmediate(const llvm::MachineInstr &MI,
                                      const Opcode &Info);

} // namespace rafuzz::aarch64

#endif
