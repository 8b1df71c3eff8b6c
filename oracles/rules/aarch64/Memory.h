// AArch64's loads and stores, as their parts: an address, one access for each
// register, an extension, and a new base. Late passes join neighbouring
// accesses and additions, which then changes nothing.

#ifndef RAFUZZ_ORACLES_RULES_AARCH64_MEMORY_H
#define RAFUZZ_ORACLES_RULES_AARCH64_MEMORY_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/aarch64/Opcodes.h"

namespace rafuzz::aarch64 {

/// The offset of \p MI in bytes, if it is a number.
std::optional<int64_t> offsetOf(const llvm::MachineInstr &MI,
                                const Addressing &Memory);

/// False if the instruction must be lifted as an opaque one.
bool liftAccess(const llvm::MachineInstr &MI, const Opcode &Info,
                const TargetNames &Names, StepBuilder &Builder);

/// Makes the base and the offset of an opaque access one operand.
void foldAddress(const llvm::MachineInstr &MI, StepBuilder &Builder);

/// The first \p Bytes of \p From with their sign extended.
Operation signExtension(const Place &To, const Place &From, unsigned Bytes,
                        const TargetNames &Names);

} // namespace rafuzz::aarch64

#endif
