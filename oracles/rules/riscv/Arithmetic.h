// RISC-V's scalar arithmetic, as parts that stay the same when a reload is
// folded into an extension, or an instruction is simplified for a zero.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_ARITHMETIC_H
#define RAFUZZ_ORACLES_RULES_RISCV_ARITHMETIC_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

/// False if the instruction must be lifted as an opaque one.
bool liftArithmetic(const llvm::MachineInstr &MI, OpcodeTable &Table,
                    StepBuilder &Builder);

/// Gives an opaque \p Op its laws, its identity and its commuted forms.
void describeArithmetic(const llvm::MachineInstr &MI, OpcodeTable &Table,
                        Operation &Op);

/// \p To gets \p From, and copies of its sign above that.
void extendSign(const Place &To, const flat::ByteSource &From,
                StepBuilder &Builder);

} // namespace rafuzz::riscv

#endif
