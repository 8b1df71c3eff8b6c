#include "oracles/threads/Lanes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <map>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static bool isMask(const flat::Function &F, Range Bytes) {
  return any_of(F.Mask,
                [&](Range Word) { return Word.Location == Bytes.Location; });
}

bool writesMask(const flat::Function &F, const Step &S) {
  return any_of(S.Results.in(F.Results),
                [&](const Result &Made) { return isMask(F, Made.To); }) ||
         any_of(S.Transfers.in(F.Transfers),
                [&](const Transfer &Move) { return isMask(F, Move.To); });
}

/// Of a step that writes the mask.
static bool enablesAll(const flat::Function &F, const Step &S) {
  auto IsOnes = [](const ByteSource &From) {
    return From.Kind == ByteSource::Constant && From.Pattern == ~0ULL;
  };
  if (S.Forms.Size)
    return S.Means == Meaning::Bitwise && S.Addend == OrTable &&
           any_of(S.Reads.in(F.Sources), IsOnes);
  return size_t(count_if(S.Transfers.in(F.Transfers), [&](auto &Move) {
           return isMask(F, Move.To) && IsOnes(Move.From);
         })) == F.Mask.size();
}

/// By step: whether every thread takes part in it, on every path.
static std::vector<bool> findWholeWaveSteps(const flat::Function &F) {
  std::vector<bool> OfStep(F.Steps.size());
  std::vector<std::optional<bool>> AtStart(F.Blocks.size());
  AtStart[0] = false;
  for (SmallVector<BlockId> Work = {0}; !Work.empty();) {
    BlockId Id = Work.pop_back_val();
    bool Now = *AtStart[Id];
    PoolRange Steps = F.Blocks[Id].Steps;
    for (StepId Each : seq(Steps.Begin, Steps.Begin + Steps.Size)) {
      OfStep[Each] = Now || F.Steps[Each].RunBy == Threads::All;
      if (writesMask(F, F.Steps[Each]))
        Now = enablesAll(F, F.Steps[Each]);
    }
    for (BlockId Next : F.Blocks[Id].Successors)
      if (!AtStart[Next] || (*AtStart[Next] && !Now)) {
        AtStart[Next] = Now;
        Work.push_back(Next);
      }
  }
  return OfStep;
}

namespace {

class LaneFlow {
public:
  explicit LaneFlow(flat::Function &F)
      : F(F), IsWholeWave(findWholeWaveSteps(F)) {
    for (auto [Id, Each] : enumerate(F.Locations))
      if (Each.Kind == Location::Lanes)
        LanesOf[{Each.Number, 0}] = Id;
    while (!LanesOf.empty() && spread())
      ;
  }

  /// What the step \p Id does to lanes, if anything.
  std::optional<Step> stepFor(StepId Id);

private:
  /// A location, and the offset of one register's bytes in it.
  using Word = std::pair<LocationId, unsigned>;

  /// The lanes that \p Move of the step \p Id brings to its word at \p Offset.
  LocationId carried(StepId Id, const Transfer &Move, unsigned Offset) const;
  bool spread();
  void assign(Range Written, function_ref<LocationId(unsigned)> From);

  flat::Function &F;
  std::vector<bool> IsWholeWave;
  std::map<Word, LocationId> LanesOf;
};

} // namespace

LocationId LaneFlow::carried(StepId Id, const Transfer &Move,
                             unsigned Offset) const {
  Range From = Move.From.From;
  bool Stays =
      From.Location == Move.To.Location && From.Offset == Move.To.Offset;
  if (Move.From.Kind != ByteSource::Contents || !(IsWholeWave[Id] || Stays) ||
      Offset < Move.To.Offset || Offset + LaneBytes > Move.To.end())
    return None;
  auto Found =
      LanesOf.find({From.Location, From.Offset + Offset - Move.To.Offset});
  return Found == LanesOf.end() ? None : Found->second;
}

/// Gives lanes to the places that they are moved to. False if all had them.
bool LaneFlow::spread() {
  size_t Before = LanesOf.size();
  for (auto [Id, S] : enumerate(F.Steps))
    for (const Transfer &Move : S.Transfers.in(F.Transfers))
      for (unsigned At = Move.To.Offset; IsWholeWave[Id] && At < Move.To.end();
           At += LaneBytes)
        if (LocationId From = carried(Id, Move, At);
            From != None &&
            LanesOf.try_emplace({Move.To.Location, At}, F.Locations.size())
                .second) {
          F.Locations.push_back(
              {Location::Lanes, Move.To.Location, LaneBytes * MostLanes});
          if (!F.LocationNames.empty())
            F.LocationNames.push_back(std::vector(F.LocationNames[From]));
        }
  return LanesOf.size() > Before;
}

void LaneFlow::assign(Range Written, function_ref<LocationId(unsigned)> From) {
  constexpr uint16_t Bytes = LaneBytes * MostLanes;
  for (auto [Of, Lanes] :
       make_range(LanesOf.lower_bound(
                      {Written.Location, alignDown(Written.Offset, LaneBytes)}),
                  LanesOf.lower_bound({Written.Location, Written.end()}))) {
    LocationId Origin = From ? From(Of.second) : None;
    F.Transfers.push_back({{Lanes, 0, Bytes},
                           Origin == None
                               ? ByteSource::undefined(Bytes)
                               : ByteSource::contents({Origin, 0, Bytes})});
  }
}

std::optional<Step> LaneFlow::stepFor(StepId Id) {
  const Step &S = F.Steps[Id];
  auto Moves = to_vector<4>(S.Transfers.in(F.Transfers));
  if (LanesOf.empty() || any_of(Moves, [&](const Transfer &Move) {
        return F.Locations[Move.To.Location].Kind == Location::Lanes;
      }))
    return std::nullopt;
  Step Added;
  Added.Instruction = S.Instruction;
  Added.Transfers.Begin = F.Transfers.size();
  for (Range Lost : S.Clobbers.in(F.Clobbers))
    assign(Lost, nullptr);
  for (const Transfer &Move : Moves)
    assign(Move.To, [&](unsigned At) { return carried(Id, Move, At); });
  for (const Result &Made : S.Results.in(F.Results))
    assign(Made.To, nullptr);
  Added.Transfers.Size = F.Transfers.size() - Added.Transfers.Begin;
  return Added.Transfers.Size ? std::optional(Added) : std::nullopt;
}

static Step addSwitch(flat::Function &F) {
  auto Words = uint32_t(F.Mask.size());
  Step Switch;
  Switch.Means = Meaning::Bitwise;
  Switch.Addend = SwitchTable;
  Switch.PositionalOperands = 1;
  Switch.Forms = {uint32_t(F.Forms.size()), 1};
  Switch.Reads = {uint32_t(F.Sources.size()), Words};
  Switch.Results = {uint32_t(F.Results.size()), Words};
  F.Forms.push_back(bitwiseForm(SwitchTable, Words * LaneBytes));
  for (auto [Index, Word] : enumerate(F.Mask)) {
    F.Sources.push_back(ByteSource::contents(Word));
    F.Sources.back().Continues = Index;
    F.Results.push_back({Word, 0, uint16_t(Index * LaneBytes)});
  }
  return Switch;
}

flat::Function withLanesAndSwitches(flat::Function F) {
  LaneFlow Lanes(F);
  Step Switch = addSwitch(F);
  std::vector<Step> Steps;
  // The mask at entry is not known either.
  Switch.Instruction = F.Instructions.empty() ? None : 0;
  Steps.push_back(Switch);
  for (Block &B : drop_begin(F.Blocks)) {
    PoolRange Old = std::exchange(B.Steps, {uint32_t(Steps.size())});
    auto Exits = B.Exits;
    for (StepId Id : seq(Old.Begin, Old.Begin + Old.Size)) {
      if (std::optional<Step> Added = Lanes.stepFor(Id))
        Steps.push_back(*Added);
      for (auto [Before, After] : zip(Exits, B.Exits))
        if (Before.Condition == Id)
          After.Condition = Steps.size();
      Steps.push_back(F.Steps[Id]);
      Switch.Instruction = F.Steps[Id].Instruction;
      if (writesMask(F, F.Steps[Id]))
        Steps.push_back(Switch);
    }
    B.Steps.Size = Steps.size() - B.Steps.Begin;
  }
  F.Blocks[0].Steps = {0, 1};
  F.Steps = std::move(Steps);
  return F;
}

} // namespace rafuzz
