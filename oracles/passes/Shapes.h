// What a machine instruction is, apart from its virtual registers.

#ifndef RAFUZZ_ORACLES_PASSES_SHAPES_H
#define RAFUZZ_ORACLES_PASSES_SHAPES_H

#include "oracles/lift/OperandHasher.h"

namespace rafuzz {

/// Equal in two separately parsed copies of a function.
class ShapeHasher {
public:
  explicit ShapeHasher(const llvm::MachineFunction &MF);

  /// Leaves out the operands from \p SkipBegin up to \p SkipEnd, and blocks.
  uint64_t hash(const llvm::MachineInstr &MI, unsigned SkipBegin = 0,
                unsigned SkipEnd = 0);

private:
  OperandHasher Operands;
};

} // namespace rafuzz

#endif
