#include "oracles/values/EffectOrder.h"

#include "oracles/values/Sums.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

void EffectOrder::Positions::addRegion(const flat::Function &F,
                                       ArrayRef<BlockId> Blocks) {
  auto Begin = uint32_t(Effects.size());
  Position Here{unsigned(OfRegion.size())};
  for (BlockId B : Blocks) {
    PoolRange Steps = F.Blocks[B].Steps;
    for (StepId Id = Steps.Begin; Id < Steps.Begin + Steps.Size; ++Id) {
      Here.Next = Effects.size();
      OfStep[Id] = Here;
      Effect Kind = F.Steps[Id].Kind;
      if (Kind == Effect::Store || Kind == Effect::Barrier)
        Effects.push_back(Id);
      Here.Stretch += Kind == Effect::Barrier;
    }
  }
  OfRegion.push_back({Begin, uint32_t(Effects.size() - Begin)});
}

EffectOrder::EffectOrder(const ValueGraph &InGraph, const ValueGraph &OutGraph,
                         const BlockMatch &Match, MayAlias Aliases)
    : InGraph(InGraph), Match(Match), Aliases(Aliases) {
  In.OfStep.resize(InGraph.function().Steps.size());
  Out.OfStep.resize(OutGraph.function().Steps.size());
  for (const Region &Each : Match.Regions) {
    In.addRegion(InGraph.function(), Each.In);
    Out.addRegion(OutGraph.function(), Each.Out);
  }
}

void EffectOrder::setPartners(std::vector<StepId> OutputOf) {
  for (StepId Id : In.Effects) {
    MovedTo.push_back(Out.OfStep[OutputOf[Id]].Next);
    LatestSoFar.push_back(
        std::max(MovedTo.back(), LatestSoFar.empty() ? 0 : LatestSoFar.back()));
  }
  EarliestFromHere = MovedTo;
  for (size_t Index = MovedTo.size(); Index-- > 1;)
    EarliestFromHere[Index - 1] =
        std::min(MovedTo[Index - 1], EarliestFromHere[Index]);
}

StepId EffectOrder::crossedStore(StepId InStep, StepId OutStep) const {
  if (MovedTo.empty())
    return None;
  unsigned From = In.OfStep[InStep].Next, To = Out.OfStep[OutStep].Next;
  for (unsigned End = From; End > 0 && LatestSoFar[End - 1] >= To; --End)
    if (MovedTo[End - 1] >= To && conflicts(End - 1, InStep))
      return In.Effects[End - 1];
  for (unsigned Index = From;
       Index < MovedTo.size() && EarliestFromHere[Index] < To; ++Index)
    if (MovedTo[Index] < To && conflicts(Index, InStep))
      return In.Effects[Index];
  return None;
}

bool EffectOrder::conflicts(unsigned Index, StepId InStep) const {
  StepId Other = In.Effects[Index];
  return Other != InStep &&
         (InGraph.function().Steps[Other].Kind == Effect::Barrier ||
          Aliases(InGraph, Other, InStep));
}

/// Whether nothing is in the way of the load \p InStep, up or down to the place
/// that it has in the output.
bool EffectOrder::isClear(StepId InStep, Position OfOutput, bool Hoists,
                          Inlet Via) const {
  Position OfInput = In.OfStep[InStep];
  auto IsClear = [&](unsigned Region, auto IsPassed) {
    PoolRange Own = In.OfRegion[Region];
    return none_of(seq(Own.Begin, Own.Begin + Own.Size), [&](unsigned Index) {
      return IsPassed(Index) && conflicts(Index, InStep);
    });
  };
  if (!IsClear(
          OfInput.Region,
          [&](unsigned Index) { return (Index < OfInput.Next) == Hoists; }) ||
      !IsClear(OfOutput.Region, [&](unsigned Index) {
        return !MovedTo.empty() && (MovedTo[Index] >= OfOutput.Next) == Hoists;
      }))
    return false;

  unsigned Upper = Hoists ? OfOutput.Region : OfInput.Region;
  SmallVector<unsigned> Work = {Hoists ? OfInput.Region : OfOutput.Region};
  SmallDenseSet<unsigned> Seen;
  while (!Work.empty()) {
    unsigned Lower = Work.pop_back_val();
    for (auto [Edge, Region] : enumerate(Match.Regions[Lower].Predecessors)) {
      if (Region == Upper || (Lower == Via.Region && Edge != Via.Edge) ||
          !Seen.insert(Region).second)
        continue;
      if (Region == 0 || !IsClear(Region, [](unsigned) { return true; }))
        return false;
      Work.push_back(Region);
    }
  }
  return true;
}

bool EffectOrder::mayPair(StepId InStep, StepId OutStep, Inlet Via) const {
  const Step &S = InGraph.function().Steps[InStep];
  if (!S.Loads && (S.Kind == Effect::Pure || S.Kind == Effect::Branch))
    return true;
  Position From = In.OfStep[InStep], To = Out.OfStep[OutStep];
  if (From.Region != To.Region || Via.Region != None)
    return S.Kind == Effect::Pure &&
           isClear(InStep, To, Via.Region != None || To.Region < From.Region,
                   Via);
  if (From.Stretch != To.Stretch)
    return false;
  if (S.Kind == Effect::Barrier)
    return To.Next < Out.Effects.size() && Out.Effects[To.Next] == OutStep;
  if (S.Kind == Effect::Store && (S.Loads || S.SparesMemory) &&
      !MovedTo.empty() && MovedTo[From.Next] != To.Next)
    return false;
  return !S.Loads || crossedStore(InStep, OutStep) == None;
}

SmallVector<Piece, 2> EffectOrder::storedFor(StepId Load) const {
  const std::vector<Step> &Steps = InGraph.function().Steps;
  auto Operand = [&](StepId Id, unsigned Index) {
    return InGraph.pieces(InGraph.operands(Id)[Index]);
  };
  SmallVector<Piece, 2> Stored;
  Position At = In.OfStep[Load];
  for (unsigned Index = At.Next; Index-- > In.OfRegion[At.Region].Begin;) {
    StepId Store = In.Effects[Index];
    std::optional<int64_t> Within =
        Steps[Store].Means == Meaning::Store
            ? distanceWithin(InGraph, Operand(Store, 0), Operand(Load, 0))
            : std::nullopt;
    unsigned Bytes = Steps[Load].MemoryBytes;
    if (Within && *Within >= 0 && *Within + Bytes <= Steps[Store].MemoryBytes)
      forEachPiece(Operand(Store, 1),
                   InGraph.function().IsBigEndian
                       ? Steps[Store].MemoryBytes - Bytes - *Within
                       : *Within,
                   Bytes,
                   [&](Piece Each, unsigned) { Stored.push_back(Each); });
    if (!Stored.empty() || conflicts(Index, Load))
      break;
  }
  return Stored;
}

} // namespace rafuzz
