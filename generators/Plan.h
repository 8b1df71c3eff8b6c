// Bytes to the outline of a function: its style, variables, blocks and steps.
//
// The input is a header and then fixed-size records. The header sets the mix.
// Each record is a variable, the end of a block, or a step, wherever it stands.

#ifndef RAFUZZ_GENERATORS_PLAN_H
#define RAFUZZ_GENERATORS_PLAN_H

#include "generators/Catalog.h"
#include "generators/Generator.h"

namespace rafuzz::gen {

struct FrameStyle {
  bool HasFramePointer = false;
  bool HasAllocas = false;
  bool HasTailCalls = false;
  bool ProbesStack = false;
  bool LacksRedZone = false;
  bool IsRealigned = false;
  bool IsSmall = false;
  /// Some paths return before the body, and so need no frame.
  bool HasShortcuts = false;
  /// For a small function, selects among the target's ways to be so.
  uint8_t Economy = 0;
  /// Nonzero for one of the target's other calling conventions.
  uint8_t Convention = 0;
};

struct Style {
  /// Otherwise the form after PHI elimination, with partial definitions.
  bool IsSSA = true;
  bool HasInvariantLoads = false;
  bool HasSkewedBranches = false;
  /// Whether to store values that are undefined on some path or in some lane.
  bool StoresUndefined = false;
  /// If not zero, most steps work on this many variables, so that they meet.
  uint8_t Focus = 0;
  /// Selects the families of operations that are in use.
  uint8_t FamilySeed = 0;
  /// Nonzero to lay the blocks out in another order.
  uint8_t LayoutSeed = 0;
  FrameStyle Frame;
  /// See GeneratorOptions.
  bool IsOfFirstEdition = false;
};

struct VariablePlan {
  enum Start { Loaded, Constant, Undefined };

  uint64_t Seed;
  const Type *Ty;
  RegClass Class;
  Start Initial = Loaded;
  bool IsReadOnly = false;
  /// Only takes up a register, from the entry to the return.
  bool IsBallast = false;
};

struct Step {
  const Ingredient *What;
  uint64_t Seed;
};

/// Every block has a predecessor before it, and every cycle burns fuel or has
/// an edge that only the interpreter takes.
struct BlockPlan {
  enum Exit {
    Jump,       ///< To Target.
    Branch,     ///< To Target or the next block, on data.
    FuelBranch, ///< To Target while there is fuel, or else to Otherwise.
    AsmGoto,    ///< To Target from inline assembly, or else to Otherwise.
    Invoke,     ///< To Target through a landing pad, or else to Otherwise.
    Return,
  };

  std::vector<Step> Steps;
  uint64_t Seed = 0;
  Exit Kind = Return;
  unsigned Target = 0;
  unsigned Otherwise = 0;
};

struct Plan {
  Style Mix;
  std::vector<VariablePlan> Variables;
  std::vector<BlockPlan> Blocks;
  /// What the steps were drawn from.
  llvm::ArrayRef<Ingredient> Ingredients;
  llvm::SmallVector<unsigned, 32> Weights;
};

uint8_t decodeOccupancy(llvm::ArrayRef<uint8_t> Bytes);
FrameStyle decodeFrameStyle(llvm::ArrayRef<uint8_t> Bytes);

Plan decodePlan(llvm::ArrayRef<uint8_t> Bytes, const Catalog &Known,
                const Description &Target,
                llvm::ArrayRef<Ingredient> Ingredients);

} // namespace rafuzz::gen

#endif
