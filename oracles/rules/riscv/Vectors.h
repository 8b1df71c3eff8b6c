// RISC-V's vector operations.
//
// Before `vsetvli` is inserted, an operation names the length that it asks for,
// its type and its policy. Afterwards only `vl` and `vtype` count. The length
// is a value like any other. The type is a constant, so the frame's analysis
// follows it, and it is checked at each operation. The policy decides whether
// the tied operand reaches the result, so that operand is read once more for
// the tail, and once for the elements that the mask leaves out.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_VECTORS_H
#define RAFUZZ_ORACLES_RULES_RISCV_VECTORS_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

/// In the model, `vl` holds the length and the request that it was granted for.
inline constexpr unsigned LengthRegisterBytes = 16;

/// False if the instruction has nothing to do with vectors.
bool liftVector(const llvm::MachineInstr &MI, OpcodeTable &Table,
                StepBuilder &Builder);

} // namespace rafuzz::riscv

#endif
