// Additions, small shifts and LEA as one operation, a sum of scaled registers
// and a displacement. The low bytes of a sum depend only on the low bytes of
// its terms, so its width is not part of its form.

#ifndef RAFUZZ_ORACLES_RULES_X86_SUMS_H
#define RAFUZZ_ORACLES_RULES_X86_SUMS_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

/// The result of \p Op as a sum, if it is one. The flags are left to \p Op.
std::optional<Operation> asSum(const Opcode &Info, const Operation &Op);

Operation addressAsSum(const llvm::MachineInstr &LEA, StepBuilder &Builder);

} // namespace rafuzz::x86

#endif
