// x86 pseudos and idioms, and the instructions that LLVM replaces them with.

#ifndef RAFUZZ_ORACLES_RULES_X86_PSEUDOS_H
#define RAFUZZ_ORACLES_RULES_X86_PSEUDOS_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

/// Rewrites a pseudo as its expansion, or notes what else an instruction
/// equals. \p Value computes the register result: \p Op, or a sum split off it.
void relateToExpansion(const llvm::MachineInstr &MI, const Opcode &Info,
                       Operation &Op, Operation &Value, StepBuilder &Builder);

} // namespace rafuzz::x86

#endif
