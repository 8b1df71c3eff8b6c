#include "oracles/values/Stations.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static bool isStation(const Step &S) {
  return S.Kind == Effect::Barrier || S.Kind == Effect::Branch;
}

/// Those that no conditional branch takes.
SmallVector<BlockId, 2> Stations::waysOut(BlockId Id) const {
  const Block &B = F.Blocks[Id];
  SmallVector<BlockId, 2> Ways;
  if (B.Default != None)
    Ways.push_back(B.Default);
  append_range(Ways, B.Labels);
  SmallDenseSet<BlockId> Named(Ways.begin(), Ways.end());
  for (const ConditionalExit &Exit : B.Exits)
    Named.insert(Exit.Target);
  // A jump table names all the blocks that its jump can reach.
  if (B.Labels.empty() || B.Default != None)
    for (BlockId Successor : B.Successors)
      if (!Named.contains(Successor))
        Ways.push_back(Successor);
  return Ways;
}

Stations::Stations(const flat::Function &F)
    : F(F), NumWaysIn(F.Blocks.size()), Following(F.Blocks.size(), None),
      IsFork(F.Blocks.size()), IsSpin(F.Blocks.size()) {
  for (auto [Id, B] : enumerate(F.Blocks)) {
    SmallVector<BlockId, 2> Ways = waysOut(Id);
    IsFork[Id] = Ways.size() > 1;
    if (Ways.size() == 1)
      Following[Id] = Ways.front();
    for (const ConditionalExit &Exit : B.Exits)
      Ways.push_back(Exit.Target);
    for (BlockId Target : Ways)
      if (Target != None)
        ++NumWaysIn[Target];
  }
  findSpins();
}

void Stations::findSpins() {
  std::vector<BlockId> ReachedFrom(F.Blocks.size(), None);
  for (BlockId Start = 0; Start < F.Blocks.size(); ++Start) {
    BlockId At = Start;
    while (At != None && ReachedFrom[At] == None) {
      ReachedFrom[At] = Start;
      At = any_of(F.Blocks[At].Steps.in(F.Steps), isStation) ? None
                                                             : Following[At];
    }
    if (At != None && ReachedFrom[At] == Start)
      IsSpin[At] = true;
  }
}

Station Stations::next(Point From,
                       function_ref<void(BlockId, Span)> Pass) const {
  Station Found;
  for (bool HasMoved = false; From.Block != None; HasMoved = true) {
    Span Steps = F.Blocks[From.Block].Steps;
    // The way on from a spin begins before its first step.
    if (From.Step == None) {
      From.Step = Steps.Begin;
    } else if (From.Step == Steps.Begin || HasMoved) {
      Found.FollowsJoin |= NumWaysIn[From.Block] > 1;
      if (IsSpin[From.Block])
        return {Station::Spin, From, true};
    }
    StepId At = From.Step, End = Steps.Begin + Steps.Size;
    while (At < End && !isStation(F.Steps[At]))
      ++At;
    if (Pass)
      Pass(From.Block, {From.Step, At - From.Step});
    Found.At = {From.Block, At};
    if (At < End || IsFork[From.Block]) {
      Found.Kind = At == End                             ? Station::Fork
                   : F.Steps[At].Kind == Effect::Barrier ? Station::Barrier
                                                         : Station::Branch;
      break;
    }
    From = startOf(Following[From.Block]);
  }
  return Found;
}

SmallVector<Point, 2> Stations::waysOn(const Station &Here) const {
  SmallVector<Point, 2> Ways;
  if (Here.Kind == Station::Spin)
    Ways.push_back({Here.At.Block, None});
  if (Here.Kind == Station::Fork)
    for (BlockId Target : waysOut(Here.At.Block))
      Ways.push_back(startOf(Target));
  if (Here.Kind == Station::Barrier || Here.Kind == Station::Branch)
    Ways.push_back({Here.At.Block, Here.At.Step + 1});
  if (Here.Kind == Station::Branch)
    for (const ConditionalExit &Exit : F.Blocks[Here.At.Block].Exits)
      if (Exit.Condition == Here.At.Step)
        Ways.insert(F.Steps[Here.At.Step].Negated ? Ways.begin() : Ways.end(),
                    startOf(Exit.Target));
  return Ways;
}

StepId Stations::conditionOf(const Station &Here) const {
  ArrayRef<Source> Reads = F.Steps[Here.At.Step].Reads.in(F.Sources);
  // Only flags are sure to stay where they were computed.
  if (Reads.empty() || Reads[0].From.Location == None ||
      F.Locations[Reads[0].From.Location].Kind != Location::Physical)
    return None;
  for (StepId Id = Here.At.Step; Id-- > F.Blocks[Here.At.Block].Steps.Begin;)
    for (const Result &Each : F.Steps[Id].Results.in(F.Results))
      if (Each.To.Location == Reads[0].From.Location)
        return Each.Role ? Id : None;
  return None;
}

} // namespace rafuzz
