#include "oracles/values/BlockMatch.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

/// No target ends a block with nearly as many conditional branches.
constexpr unsigned MostConditions = 8;

struct Edge {
  SmallVector<BlockId, 2> Through;
  BlockId Target;
  unsigned PredecessorIndex;
};

/// A return after a conditional branch is a way out, and no successor.
bool chooses(const Block &B) {
  return B.Successors.size() > 1 || (!B.Exits.empty() && B.Default == None);
}

Edge follow(const ValueGraph &G, BlockId From, unsigned Exit) {
  const ControlFlow &Flow = G.controlFlow();
  const std::vector<Block> &Blocks = G.function().Blocks;
  Edge Found{
      {}, Blocks[From].Successors[Exit], Flow.predecessorIndex(From, Exit)};
  while (Flow.predecessors(Found.Target).size() == 1 &&
         Blocks[Found.Target].Successors.size() == 1 &&
         !chooses(Blocks[Found.Target])) {
    Found.Through.push_back(Found.Target);
    Found.PredecessorIndex = Flow.predecessorIndex(Found.Target, 0);
    Found.Target = Blocks[Found.Target].Successors.front();
  }
  return Found;
}

/// Pairs the successors of two blocks.
class ExitMatch {
public:
  ExitMatch(const flat::Function &InF, const Block &In,
            const flat::Function &OutF, const Block &Out)
      : Partner(In.Successors.size(), None), InF(InF), OutF(OutF), In(In),
        Out(Out), Taken(Out.Successors.size()) {
    for (auto [Index, Successor] : enumerate(In.Successors))
      InIndex[Successor] = Index;
    for (auto [Index, Successor] : enumerate(Out.Successors))
      OutIndex[Successor] = Index;
  }

  bool run(PairExits Method, std::vector<std::pair<StepId, StepId>> &Branches) {
    if (In.Successors.size() != Out.Successors.size())
      return false;
    if ((chooses(In) || chooses(Out)) && Method == PairExits::ByCondition &&
        !(pairConditions(Branches) && pairLabels()))
      return false;
    unsigned Free = 0;
    for (unsigned &Each : Partner)
      if (Each == None) {
        while (Taken[Free])
          ++Free;
        Each = Free++;
      }
    return true;
  }

  /// By the input's successor, the index of the output's.
  SmallVector<unsigned, 4> Partner;

private:
  bool pair(BlockId InTarget, BlockId OutTarget) {
    if (InTarget == None || OutTarget == None)
      return InTarget == OutTarget;
    unsigned &Known = Partner[InIndex[InTarget]];
    unsigned Index = OutIndex[OutTarget];
    if (Known != None)
      return Known == Index;
    Known = Index;
    return !std::exchange(Taken[Index], true);
  }

  bool pairLabels() {
    // The table of a jump is not always known.
    if (In.Labels.empty() || Out.Labels.empty())
      return true;
    return In.Labels.size() == Out.Labels.size() &&
           all_of_zip(In.Labels, Out.Labels,
                      [&](BlockId A, BlockId B) { return pair(A, B); });
  }

  /// Compares where the two blocks go for every outcome of their conditions.
  bool pairConditions(std::vector<std::pair<StepId, StepId>> &Branches) {
    size_t Count = In.Exits.size();
    if (Count != Out.Exits.size() || Count > MostConditions)
      return false;
    auto ShapeOf = [](const flat::Function &F, const ConditionalExit &Exit) {
      return F.Forms[F.Steps[Exit.Condition].Forms.Begin].Shape;
    };
    SmallVector<unsigned, 2> ConditionOfOut;
    for (const ConditionalExit &Exit : Out.Exits) {
      unsigned Index = 0;
      while (Index < Count &&
             (ShapeOf(InF, In.Exits[Index]) != ShapeOf(OutF, Exit) ||
              is_contained(ConditionOfOut, Index)))
        ++Index;
      if (Index == Count)
        return false;
      ConditionOfOut.push_back(Index);
      Branches.emplace_back(In.Exits[Index].Condition, Exit.Condition);
    }

    for (unsigned Outcomes = 0; Outcomes < 1U << Count; ++Outcomes) {
      auto Target = [&](const flat::Function &F, const Block &B,
                        auto ConditionOf) {
        for (auto [Index, Exit] : enumerate(B.Exits))
          if (bool(Outcomes >> ConditionOf(Index) & 1) !=
              F.Steps[Exit.Condition].Negated)
            return Exit.Target;
        return B.Default;
      };
      if (!pair(Target(InF, In, [](unsigned Index) { return Index; }),
                Target(OutF, Out,
                       [&](unsigned Index) { return ConditionOfOut[Index]; })))
        return false;
    }
    return true;
  }

  const flat::Function &InF, &OutF;
  const Block &In, &Out;
  SmallVector<bool, 4> Taken;
  SmallDenseMap<BlockId, unsigned> InIndex, OutIndex;
};

} // namespace

std::optional<BlockMatch> matchBlocks(const ValueGraph &In,
                                      const ValueGraph &Out, PairExits Method) {
  const flat::Function &InF = In.function(), &OutF = Out.function();
  BlockMatch Match;
  Match.RegionOfIn.assign(InF.Blocks.size(), None);
  Match.RegionOfOut.assign(OutF.Blocks.size(), None);
  auto AddRegion = [&](Region New) {
    for (BlockId B : New.In)
      Match.RegionOfIn[B] = Match.Regions.size();
    for (BlockId B : New.Out)
      Match.RegionOfOut[B] = Match.Regions.size();
    Match.Regions.push_back(std::move(New));
  };

  std::vector<BlockId> OutOf(InF.Blocks.size(), None),
      InOf(OutF.Blocks.size(), None);
  std::vector<SmallVector<std::pair<unsigned, unsigned>, 2>> EdgesInto(
      InF.Blocks.size());
  std::vector<SmallVector<unsigned, 2>> RegionsBefore(InF.Blocks.size());
  OutOf[0] = InOf[0] = 0;
  for (BlockId B : In.controlFlow().order()) {
    if (OutOf[B] == None)
      continue;
    unsigned Own = Match.Regions.size();
    AddRegion({{B}, {OutOf[B]}});
    ExitMatch Exits(InF, InF.Blocks[B], OutF, OutF.Blocks[OutOf[B]]);
    if (!Exits.run(Method, Match.Branches))
      return std::nullopt;
    for (auto [InExit, OutExit] : enumerate(Exits.Partner)) {
      Edge OfIn = follow(In, B, InExit), OfOut = follow(Out, OutOf[B], OutExit);
      if (OutOf[OfIn.Target] == None && InOf[OfOut.Target] == None) {
        OutOf[OfIn.Target] = OfOut.Target;
        InOf[OfOut.Target] = OfIn.Target;
      }
      if (OutOf[OfIn.Target] != OfOut.Target)
        return std::nullopt;
      EdgesInto[OfIn.Target].emplace_back(OfIn.PredecessorIndex,
                                          OfOut.PredecessorIndex);
      bool HasBlocks = !OfIn.Through.empty() || !OfOut.Through.empty();
      RegionsBefore[OfIn.Target].push_back(HasBlocks ? Match.Regions.size()
                                                     : Own);
      if (HasBlocks)
        AddRegion({std::move(OfIn.Through), std::move(OfOut.Through), {Own}});
    }
  }

  Match.Edges.resize(Match.Regions.size());
  for (BlockId B = 0; B < InF.Blocks.size(); ++B)
    if (OutOf[B] != None) {
      unsigned Region = Match.RegionOfIn[B];
      Match.Edges[Region] = std::move(EdgesInto[B]);
      Match.Regions[Region].Predecessors = std::move(RegionsBefore[B]);
    }
  return Match;
}

} // namespace rafuzz
