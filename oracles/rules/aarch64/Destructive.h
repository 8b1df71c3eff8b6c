// SVE's instructions overwrite their first vector, and leave its inactive
// elements alone. A pseudo whose inactive elements are undefined may become any
// instruction that computes the same active ones.

#ifndef RAFUZZ_ORACLES_RULES_AARCH64_DESTRUCTIVE_H
#define RAFUZZ_ORACLES_RULES_AARCH64_DESTRUCTIVE_H

#include "oracles/lift/Operation.h"
#include "oracles/rules/aarch64/Opcodes.h"

namespace rafuzz::aarch64 {

/// Adds those instructions to \p Op, if it is such a pseudo.
void addDestructiveForms(const Opcode &Info, const TargetNames &Names,
                         Operation &Op);

/// Whether the instruction after \p Prefix, a MOVPRFX, is one that may follow
/// it.
bool isSoundPrefix(const llvm::MachineInstr &Prefix);

} // namespace rafuzz::aarch64

#endif
