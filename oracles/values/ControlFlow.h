// The order, predecessors and dominators of a flat function's blocks.

#ifndef RAFUZZ_ORACLES_VALUES_CONTROLFLOW_H
#define RAFUZZ_ORACLES_VALUES_CONTROLFLOW_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

class ControlFlow {
public:
  explicit ControlFlow(const flat::Function &F);

  /// Reverse post-order: a block comes after its dominators.
  llvm::ArrayRef<flat::BlockId> order() const { return Order; }
  unsigned position(flat::BlockId B) const { return Nodes[B].Position; }
  llvm::ArrayRef<flat::BlockId> predecessors(flat::BlockId B) const {
    return Nodes[B].Predecessors;
  }
  /// Where \p B stands among the predecessors of its successor \p Exit.
  unsigned predecessorIndex(flat::BlockId B, unsigned Exit) const {
    return Nodes[B].IndexInSuccessors[Exit];
  }
  llvm::ArrayRef<flat::BlockId> dominated(flat::BlockId B) const {
    return Nodes[B].Children;
  }
  llvm::ArrayRef<flat::BlockId> frontier(flat::BlockId B) const {
    return Nodes[B].Frontier;
  }
  bool strictlyDominates(flat::BlockId A, flat::BlockId B) const {
    return Nodes[A].Preorder < Nodes[B].Preorder &&
           Nodes[B].Preorder < Nodes[A].Preorder + Nodes[A].SubtreeSize;
  }

private:
  struct Node {
    llvm::SmallVector<flat::BlockId, 2> Predecessors, Children, Frontier;
    llvm::SmallVector<unsigned, 2> IndexInSuccessors;
    flat::BlockId Dominator = flat::None;
    unsigned Position = flat::None;
    unsigned Preorder = 0;
    unsigned SubtreeSize = 1;
  };

  void orderBlocks(const flat::Function &F);
  void findDominators();
  void numberTree();
  void findFrontiers();

  std::vector<Node> Nodes;
  std::vector<flat::BlockId> Order;
};

} // namespace rafuzz

#endif
