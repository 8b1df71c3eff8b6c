#include "oracles/values/EffectOrder.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

void EffectOrder::Positions::addRegion(const flat::Function &F,
                                       ArrayRef<BlockId> Blocks) {
  auto Begin = uint32_t(Effects.size());
  Position Here{unsigned(OfRegion.size())};
  for (BlockId B : Blocks) {
    Span Steps = F.Blocks[B].Steps;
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
  auto Conflicts = [&](unsigned Index) {
    StepId Store = In.Effects[Index];
    return Store != InStep && Aliases(Store, InStep);
  };
  for (unsigned End = From; End > 0 && LatestSoFar[End - 1] >= To; --End)
    if (MovedTo[End - 1] >= To && Conflicts(End - 1))
      return In.Effects[End - 1];
  for (unsigned Index = From;
       Index < MovedTo.size() && EarliestFromHere[Index] < To; ++Index)
    if (MovedTo[Index] < To && Conflicts(Index))
      return In.Effects[Index];
  return None;
}

bool EffectOrder::mayHoist(StepId InStep, StepId OutStep) const {
  Position From = In.OfStep[InStep], To = Out.OfStep[OutStep];
  Span AtTarget = Out.OfRegion[To.Region];
  if (From.Next != In.OfRegion[From.Region].Begin ||
      To.Next != AtTarget.Begin + AtTarget.Size)
    return false;

  const ControlFlow &Flow = InGraph.controlFlow();
  SmallVector<BlockId> Work(
      Flow.predecessors(Match.Regions[From.Region].In.front()));
  SmallDenseSet<BlockId> Seen;
  while (!Work.empty()) {
    BlockId B = Work.pop_back_val();
    unsigned Region = Match.RegionOfIn[B];
    if (Region == To.Region || !Seen.insert(B).second)
      continue;
    if (B == 0 || In.OfRegion[Region].Size)
      return false;
    append_range(Work, Flow.predecessors(B));
  }
  return true;
}

bool EffectOrder::mayPair(StepId InStep, StepId OutStep) const {
  const Step &S = InGraph.function().Steps[InStep];
  if (!S.Loads && (S.Kind == Effect::Pure || S.Kind == Effect::Branch))
    return true;
  Position From = In.OfStep[InStep], To = Out.OfStep[OutStep];
  if (From.Region != To.Region)
    return S.Kind == Effect::Pure && mayHoist(InStep, OutStep);
  if (From.Stretch != To.Stretch)
    return false;
  if (S.Kind == Effect::Barrier)
    return To.Next < Out.Effects.size() && Out.Effects[To.Next] == OutStep;
  return !S.Loads || crossedStore(InStep, OutStep) == None;
}

} // namespace rafuzz
