// A neutral function over variables that may be written many times.

#ifndef RAFUZZ_GENERATORS_PROBLEM_SKETCH_H
#define RAFUZZ_GENERATORS_PROBLEM_SKETCH_H

#include "rafuzz/Problem.h"

namespace rafuzz::problem {

struct Sketch {
  /// Its operands name variables.
  struct Step : Instruction {
    /// A copy that only gives a second name to a value, and becomes no
    /// instruction. These make the PHIs that swap and repeat their inputs.
    bool IsRenaming = false;
  };
  struct Block {
    std::vector<Step> Steps = {};
    std::vector<BlockId> Successors = {};
  };

  /// The class of each. The first block writes them all before any is read.
  std::vector<ClassId> Variables;
  std::vector<Block> Blocks;
};

enum class PhiStyle {
  /// What a block other than the first writes is seen only in that block.
  None,
  Needed,
  /// Also those whose inputs are all the same.
  AtEveryJoin,
};

Function toSSA(const Sketch &From, PhiStyle Style);

} // namespace rafuzz::problem

#endif
