// What a conditional branch shows about registers. A late pass removes the move
// of a constant into a register that is so known to hold it.

#ifndef RAFUZZ_ORACLES_RULES_AARCH64_EQUALITIES_H
#define RAFUZZ_ORACLES_RULES_AARCH64_EQUALITIES_H

#include "oracles/lift/TargetRules.h"
#include "oracles/rules/aarch64/Opcodes.h"

namespace rafuzz::aarch64 {

llvm::SmallVector<TargetRules::Equality, 2>
equalitiesBetween(const llvm::MachineBasicBlock &From,
                  const llvm::MachineBasicBlock &To, OpcodeTable &Table);

} // namespace rafuzz::aarch64

#endif
