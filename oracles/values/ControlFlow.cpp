#include "oracles/values/ControlFlow.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

ControlFlow::ControlFlow(const flat::Function &F) : Nodes(F.Blocks.size()) {
  orderBlocks(F);
  for (BlockId B : Order)
    for (BlockId Successor : F.Blocks[B].Successors) {
      Nodes[B].IndexInSuccessors.push_back(
          Nodes[Successor].Predecessors.size());
      Nodes[Successor].Predecessors.push_back(B);
    }
  findDominators();
  numberTree();
  findFrontiers();
}

void ControlFlow::orderBlocks(const flat::Function &F) {
  SmallVector<std::pair<BlockId, unsigned>, 32> Stack = {{0, 0}};
  Nodes[0].Position = 0;
  while (!Stack.empty()) {
    auto &[B, NextExit] = Stack.back();
    if (NextExit == F.Blocks[B].Successors.size()) {
      Order.push_back(B);
      Stack.pop_back();
      continue;
    }
    BlockId Successor = F.Blocks[B].Successors[NextExit++];
    if (std::exchange(Nodes[Successor].Position, 0) == None)
      Stack.emplace_back(Successor, 0);
  }
  std::reverse(Order.begin(), Order.end());
  for (auto [Position, B] : enumerate(Order))
    Nodes[B].Position = Position;
}

/// The iterative method of Cooper, Harvey and Kennedy.
void ControlFlow::findDominators() {
  auto Common = [&](BlockId A, BlockId B) {
    while (A != B) {
      BlockId &Later = position(A) > position(B) ? A : B;
      Later = Nodes[Later].Dominator;
    }
    return A;
  };
  Nodes[0].Dominator = 0;
  for (bool Changed = true; std::exchange(Changed, false);)
    for (BlockId B : drop_begin(Order)) {
      BlockId Dominator = None;
      // The latest first, so that each walk up the tree starts near its end.
      for (BlockId Predecessor : reverse(predecessors(B)))
        if (Nodes[Predecessor].Dominator != None)
          Dominator =
              Dominator == None ? Predecessor : Common(Dominator, Predecessor);
      Changed |= std::exchange(Nodes[B].Dominator, Dominator) != Dominator;
    }
}

void ControlFlow::numberTree() {
  for (BlockId B : reverse(drop_begin(Order))) {
    Node &Parent = Nodes[Nodes[B].Dominator];
    Parent.SubtreeSize += Nodes[B].SubtreeSize;
    Parent.Children.push_back(B);
  }
  for (BlockId B : Order) {
    unsigned Next = Nodes[B].Preorder + 1;
    for (BlockId Child : Nodes[B].Children) {
      Nodes[Child].Preorder = Next;
      Next += Nodes[Child].SubtreeSize;
    }
  }
}

void ControlFlow::findFrontiers() {
  for (BlockId Join : Order)
    for (BlockId B : predecessors(Join))
      for (; B != Nodes[Join].Dominator; B = Nodes[B].Dominator) {
        auto &Frontier = Nodes[B].Frontier;
        if (!Frontier.empty() && Frontier.back() == Join)
          break;
        Frontier.push_back(Join);
      }
}

} // namespace rafuzz
