// Hashes operands that are no registers, so that the hash is the same in two
// separately parsed copies of a module.

#ifndef RAFUZZ_ORACLES_LIFT_OPERANDHASHER_H
#define RAFUZZ_ORACLES_LIFT_OPERANDHASHER_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

class OperandHasher {
public:
  OperandHasher(const llvm::MachineFunction &MF,
                const llvm::BitVector &SpillSlots);
  uint64_t hash(const llvm::MachineOperand &MO);

private:
  uint64_t identity(const llvm::MachineOperand &MO);
  uint64_t global(const llvm::GlobalValue &Global);
  uint64_t constant(const llvm::Constant &Value);

  const llvm::MachineFunction &MF;
  /// Printing MIR drops dead frame objects and so renumbers the others.
  std::vector<int> FrameOrdinals;
  llvm::DenseMap<const llvm::GlobalValue *, unsigned> UnnamedGlobals;
};

uint64_t hashName(llvm::StringRef Name);

} // namespace rafuzz

#endif
