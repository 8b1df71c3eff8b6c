// Inline assembly: ties, early clobbers, clobber lists and `asm goto`.

#ifndef RAFUZZ_GENERATORS_INLINEASM_H
#define RAFUZZ_GENERATORS_INLINEASM_H

#include "generators/Builder.h"

namespace rafuzz::gen {

struct AsmDialect {
  /// Copies operand {0} to operand {1}, both words.
  const char *Move = "";
  const char *Comment = "";
  /// Every register that may be clobbered, and is not needed for a frame.
  std::vector<llvm::MCRegister> Words;
  std::vector<llvm::MCRegister> Vectors;
  /// Null on a subtarget without vectors.
  const Type *VectorType = nullptr;
  /// The mode of address for the constraint `m`, if any.
  char MemoryMode = 0;

  void addStatement(Builder &B) const;
  /// Leaves so few registers for its operands that the order of assignment
  /// matters.
  void addCrowd(Builder &B) const;
  /// May continue at \p To, though the text is such that it never does. Returns
  /// its label, which is that block or one that leads there.
  llvm::MachineBasicBlock *addGoto(Builder &B,
                                   llvm::MachineBasicBlock *To) const;
};

} // namespace rafuzz::gen

#endif
