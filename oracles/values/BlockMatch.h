// Pairs the control flow of the input with that of the output.
//
// Allocation may split an edge, which adds a block with one predecessor and one
// successor. So such blocks count as part of their edge, on both sides, and the
// others must pair up one to one. A region is one of those others, or an edge.

#ifndef RAFUZZ_ORACLES_VALUES_BLOCKMATCH_H
#define RAFUZZ_ORACLES_VALUES_BLOCKMATCH_H

#include "oracles/values/ValueGraph.h"

#include <optional>

namespace rafuzz {

struct Region {
  /// The blocks in the order that they run. An edge may have none.
  llvm::SmallVector<flat::BlockId, 2> In, Out;
  /// The regions that run just before it. For a join, in the order of its
  /// edges.
  llvm::SmallVector<unsigned, 2> Predecessors = {};
};

struct BlockMatch {
  /// A region comes after those that dominate it.
  std::vector<Region> Regions;
  std::vector<unsigned> RegionOfIn, RegionOfOut;
  /// For the region of a join: the index of each incoming edge among the
  /// predecessors of the input's block and of the output's.
  std::vector<llvm::SmallVector<std::pair<unsigned, unsigned>, 2>> Edges;
  /// Conditional branches that were taken to test the same thing.
  std::vector<std::pair<flat::StepId, flat::StepId>> Branches;
};

enum class PairExits {
  /// Two edges pair if the same conditions lead to them.
  ByCondition,
  /// Two edges pair by the position of their branch, whatever it tests.
  ByPosition,
};

/// Null if the two do not have the same shape.
std::optional<BlockMatch> matchBlocks(const ValueGraph &In,
                                      const ValueGraph &Out, PairExits Method);

} // namespace rafuzz

#endif
