// A neutral problem in a form that is easy to edit. An edit may leave blocks
// unreachable and values undefined: whatever needs those goes with them.

#ifndef RAFUZZ_HARNESS_REDUCE_PROBLEM_DRAFT_H
#define RAFUZZ_HARNESS_REDUCE_PROBLEM_DRAFT_H

#include "harness/problem/Allocator.h"

namespace rafuzz::problem {

struct Draft {
  struct Block {
    std::vector<Phi> Phis;
    /// The last is the exit.
    std::vector<Instruction> Code;
    std::vector<BlockId> Successors;
  };

  explicit Draft(const Problem &From);
  /// It may have flaws.
  Problem finish() &&;

  std::vector<BlockId> predecessorsOf(BlockId Id) const;
  void replaceUses(ValueId Old, ValueId New);

  Machine M;
  std::string Name;
  std::vector<ClassId> Values;
  std::vector<Block> Blocks;

private:
  void orderReachableBlocks();
  bool dropUndefined();
  void renumberValues();
};

/// A definition that was tied to one of them is then free, and whole.
void eraseOperands(Instruction &I,
                   llvm::function_ref<bool(const Operand &)> Goes);

} // namespace rafuzz::problem

#endif
