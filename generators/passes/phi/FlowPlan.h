// Control flow in SSA form that is rich in PHIs, before it becomes IR or
// machine code.

#ifndef RAFUZZ_GENERATORS_PASSES_PHI_FLOWPLAN_H
#define RAFUZZ_GENERATORS_PASSES_PHI_FLOWPLAN_H

#include "generators/passes/Profiles.h"

namespace rafuzz::gen {

struct FlowPlan {
  struct Input {
    enum KindType : uint8_t { Undefined, Constant, Result } Kind = Undefined;
    /// The constant, or an index into `Values`.
    unsigned Number = 0;
  };

  struct Value {
    enum KindType : uint8_t {
      Phi,
      Load,
      Add,
      /// Costs nothing, so a pass may move it.
      Free,
      /// These give flags, as a PHI may.
      Compare,
      Not,
      Argument,
      /// Gives nothing.
      Store,
    } Kind;
    bool IsFlag = false;
    /// Picks among equivalent forms.
    unsigned Variant = 0;
    /// For a PHI, one for each predecessor.
    llvm::SmallVector<Input, 2> Inputs = {};
  };

  struct Block {
    /// Indices into `Values`, the PHIs first.
    std::vector<unsigned> Steps;
    llvm::SmallVector<unsigned, 2> Successors, Predecessors;
    /// A flag, if there are two successors.
    Input Condition;
  };

  /// A block comes after all that dominate it.
  std::vector<Block> Blocks;
  std::vector<Value> Values;

  /// With \p AllowsTwinEdges, a branch may have one target twice.
  static FlowPlan decode(const ProfileInput &Bytes, bool AllowsTwinEdges);
};

} // namespace rafuzz::gen

#endif
