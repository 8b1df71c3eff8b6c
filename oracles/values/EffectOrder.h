// Where the stores, loads and barriers of both sides stand, and which of their
// movements are legal.
//
// Barriers stay in their region and in their order, and divide it into
// stretches. A load or store stays in its stretch, and passes a store only if
// the two cannot alias. A load may also move to another region if no path
// between the two has a barrier, or a store that it may alias.

#ifndef RAFUZZ_ORACLES_VALUES_EFFECTORDER_H
#define RAFUZZ_ORACLES_VALUES_EFFECTORDER_H

#include "oracles/values/BlockMatch.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace rafuzz {

/// Whether two steps of the input may touch the same memory.
using MayAlias =
    llvm::function_ref<bool(const ValueGraph &, flat::StepId, flat::StepId)>;

/// One way into a join, among the edges of its region.
struct Inlet {
  unsigned Region = flat::None;
  unsigned Edge = 0;
};

class EffectOrder {
public:
  EffectOrder(const ValueGraph &In, const ValueGraph &Out,
              const BlockMatch &Match, MayAlias Aliases);

  /// The stores and barriers of a region, in order.
  llvm::ArrayRef<flat::StepId> inputEffects(unsigned Region) const {
    return In.OfRegion[Region].in(In.Effects);
  }
  llvm::ArrayRef<flat::StepId> outputEffects(unsigned Region) const {
    return Out.OfRegion[Region].in(Out.Effects);
  }

  /// Whether \p OutStep stands where it may, if it is \p InStep. Until
  /// setPartners(), an access may stand anywhere in its stretch.
  /// With \p Via, only the paths that enter that join by that edge count.
  bool mayPair(flat::StepId InStep, flat::StepId OutStep, Inlet Via = {}) const;
  /// The bytes that the input has just stored where its step \p Load reads.
  /// Empty unless one store surely wrote them all.
  llvm::SmallVector<Piece, 2> storedFor(flat::StepId Load) const;
  /// By the input's step, the output's store or barrier.
  void setPartners(std::vector<flat::StepId> OutputOf);
  /// A store of the input that may alias \p InStep and has changed sides with
  /// it, or None.
  flat::StepId crossedStore(flat::StepId InStep, flat::StepId OutStep) const;

private:
  struct Position {
    unsigned Region = 0;
    unsigned Stretch = 0;
    /// The index in `Effects` of this step, or of the first effect after it.
    unsigned Next = 0;
  };
  struct Positions {
    std::vector<Position> OfStep;
    std::vector<flat::StepId> Effects;
    std::vector<flat::PoolRange> OfRegion;

    void addRegion(const flat::Function &F,
                   llvm::ArrayRef<flat::BlockId> Blocks);
  };

  bool conflicts(unsigned Index, flat::StepId InStep) const;
  bool isClear(flat::StepId InStep, Position OfOutput, bool Hoists,
               Inlet Via) const;

  const ValueGraph &InGraph;
  const BlockMatch &Match;
  MayAlias Aliases;
  Positions In, Out;
  /// By the index of an input effect: the index of its partner, the greatest of
  /// those up to it, and the least of those from it on.
  std::vector<unsigned> MovedTo, LatestSoFar, EarliestFromHere;
};

} // namespace rafuzz

#endif
