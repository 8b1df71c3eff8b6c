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

Stations::Stations(const flat::Function &F, bool PassesRepeats)
    : F(F), PassesRepeats(PassesRepeats), NumWaysIn(F.Blocks.size()),
      Following(F.Blocks.size(), None), IsFork(F.Blocks.size()),
      IsSpin(F.Blocks.size()) {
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

/// Its instruction may first compute a condition in a temporary.
PoolRange Stations::stepsOfBranch(StepId Branch) const {
  StepId First = Branch;
  while (First && F.Steps[First - 1].Instruction == F.Steps[Branch].Instruction)
    --First;
  return {First, Branch + 1 - First};
}

bool Stations::repeats(StepId Earlier, StepId Later) const {
  auto Bytes = [](const Range &R) {
    return std::tuple(R.Location, R.Offset, R.Size);
  };
  auto IsSameSource = [&](const ByteSource &X, const ByteSource &Y) {
    return (X.Kind == ByteSource::Contents || X.Kind == ByteSource::Constant) &&
           X.Kind == Y.Kind && X.Pattern == Y.Pattern &&
           Bytes(X.From) == Bytes(Y.From);
  };
  auto IsSameTemporary = [&](const Result &X, const Result &Y) {
    return F.Locations[X.To.Location].Kind == Location::Scratch &&
           Bytes(X.To) == Bytes(Y.To);
  };
  auto IsSameStep = [&](const Step &A, const Step &B) {
    return A.Kind == B.Kind && !B.Loads && !A.Transfers.Size &&
           !B.Transfers.Size && !B.Clobbers.Size &&
           std::ranges::equal(A.Forms.in(F.Forms), B.Forms.in(F.Forms), {},
                              &Form::Shape, &Form::Shape) &&
           std::ranges::equal(A.Reads.in(F.Sources), B.Reads.in(F.Sources),
                              IsSameSource) &&
           std::ranges::equal(A.Results.in(F.Results), B.Results.in(F.Results),
                              IsSameTemporary);
  };
  return std::ranges::equal(stepsOfBranch(Earlier).in(F.Steps),
                            stepsOfBranch(Later).in(F.Steps), IsSameStep);
}

bool Stations::overwritesOperands(PoolRange Steps, StepId Branch) const {
  auto IsOperand = [&](const Range &To) {
    auto Overlaps = [&](const ByteSource &Read) {
      return Read.From.Location == To.Location && Read.From.Offset < To.end() &&
             To.Offset < Read.From.end();
    };
    return F.Locations[To.Location].Kind != Location::Scratch &&
           any_of(stepsOfBranch(Branch).in(F.Steps), [&](const Step &Each) {
             return any_of(Each.Reads.in(F.Sources), Overlaps);
           });
  };
  auto WritesOperand = [&](const auto &Write) { return IsOperand(Write.To); };
  return any_of(Steps.in(F.Steps), [&](const Step &Each) {
    return any_of(Each.Clobbers.in(F.Clobbers), IsOperand) ||
           any_of(Each.Transfers.in(F.Transfers), WritesOperand) ||
           any_of(Each.Results.in(F.Results), WritesOperand);
  });
}

Station Stations::next(Point From,
                       function_ref<void(BlockId, PoolRange)> Pass) const {
  Station Found;
  const StepId Decided = From.Decided;
  const bool Holds = From.Holds;
  bool IsKnown = PassesRepeats && Decided != None &&
                 !overwritesOperands(stepsOfBranch(Decided), Decided);
  // A branch that comes round again is a station, or this would not end.
  SmallVector<StepId, 2> Passed = {Decided};
  for (bool HasMoved = false; From.Block != None; HasMoved = true) {
    PoolRange Steps = F.Blocks[From.Block].Steps;
    // The way on from a spin begins before its first step.
    if (From.Step == None) {
      From.Step = Steps.Begin;
    } else if (From.Step == Steps.Begin || HasMoved) {
      if (NumWaysIn[From.Block] > 1)
        Found.LastJoin = From.Block;
      if (IsSpin[From.Block])
        return {Station::Spin, From, From.Block};
    }
    StepId At = From.Step, End = Steps.Begin + Steps.Size;
    while (At < End && !isStation(F.Steps[At]))
      ++At;
    if (Pass)
      Pass(From.Block, {From.Step, At - From.Step});
    Found.At = {From.Block, At};
    IsKnown =
        IsKnown && !overwritesOperands({From.Step, At - From.Step}, Decided);
    if (IsKnown && At < End && repeats(Decided, At) &&
        !is_contained(Passed, At)) {
      Passed.push_back(At);
      From = waysOn({Station::Branch, Found.At})[Holds];
      continue;
    }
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
  if (Here.Kind == Station::Branch)
    for (auto [Outcome, Way] : enumerate(Ways))
      Way = {Way.Block, Way.Step, Here.At.Step, Outcome == 1};
  return Ways;
}

StepId Stations::conditionOf(const Station &Here) const {
  ArrayRef<ByteSource> Reads = F.Steps[Here.At.Step].Reads.in(F.Sources);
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
