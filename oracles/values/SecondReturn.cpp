#include "oracles/values/SecondReturn.h"

#include "oracles/values/ValueGraph.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <set>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

/// The steps that can run after \p First.
BitVector stepsAfter(const ValueGraph &G, StepId First) {
  const flat::Function &F = G.function();
  BitVector Later(F.Steps.size()), IsSeen(F.Blocks.size());
  const Block &Own = F.Blocks[G.blockOf(First)];
  Later.set(First + 1, Own.Steps.Begin + Own.Steps.Size);
  auto Work = to_vector(Own.Successors);
  while (!Work.empty())
    if (BlockId Id = Work.pop_back_val(); !IsSeen[Id]) {
      IsSeen.set(Id);
      const Block &Each = F.Blocks[Id];
      Later.set(Each.Steps.Begin, Each.Steps.Begin + Each.Steps.Size);
      append_range(Work, Each.Successors);
    }
  return Later;
}

/// The steps after which a call can run, which might be `longjmp`.
BitVector stepsBeforeCalls(const ValueGraph &G) {
  const flat::Function &F = G.function();
  BitVector Earlier(F.Steps.size()), IsSeen(F.Blocks.size());
  SmallVector<BlockId> Work;
  for (auto [Id, Each] : enumerate(F.Steps))
    if (BlockId Own = G.blockOf(Id);
        Each.Kind == Effect::Barrier && Each.Clobbers.Size && Own != None) {
      Earlier.set(F.Blocks[Own].Steps.Begin, Id);
      append_range(Work, G.controlFlow().predecessors(Own));
    }
  while (!Work.empty())
    if (BlockId Id = Work.pop_back_val(); !IsSeen[Id]) {
      IsSeen.set(Id);
      PoolRange Steps = F.Blocks[Id].Steps;
      Earlier.set(Steps.Begin, Steps.Begin + Steps.Size);
      append_range(Work, G.controlFlow().predecessors(Id));
    }
  return Earlier;
}

/// What a value may be on any path. A constant counts by its pattern.
using Origins = std::set<std::pair<Value::KindType, uint64_t>>;

void addOrigins(const ValueGraph &G, ArrayRef<Piece> Pieces, Origins &All) {
  SmallVector<Piece> Work(Pieces);
  std::set<ValueId> Seen;
  while (!Work.empty()) {
    ValueId Id = Work.pop_back_val().Id;
    const Value &Own = G.value(Id);
    if (Own.Kind != Value::Merge)
      All.emplace(Own.Kind, Own.Kind == Value::Constant ? Own.Detail : Id);
    else if (Seen.insert(Id).second)
      for (unsigned Edge : seq(G.controlFlow().predecessors(Own.Anchor).size()))
        append_range(Work, G.mergeInput(Own, Edge));
  }
}

auto transfersOf(const Step &S) {
  return seq(S.Transfers.Begin, S.Transfers.Begin + S.Transfers.Size);
}

/// What the last spills to \p Slot before \p Call put there.
Origins heldAt(const ValueGraph &G, StepId Call, const Range &Slot) {
  const flat::Function &F = G.function();
  Origins Held;
  auto Spills = [&](StepId Id) {
    return any_of(transfersOf(F.Steps[Id]), [&](uint32_t Index) {
      const Range &To = F.Transfers[Index].To;
      bool IsThere = To.Location == Slot.Location && To.Offset == Slot.Offset;
      if (IsThere)
        addOrigins(G, G.transferred(Index), Held);
      return IsThere;
    });
  };
  BitVector IsSeen(F.Blocks.size());
  SmallVector<std::pair<BlockId, StepId>> Work = {{G.blockOf(Call), Call}};
  while (!Work.empty()) {
    auto [Id, End] = Work.pop_back_val();
    if (any_of(reverse(seq(F.Blocks[Id].Steps.Begin, End)), Spills))
      continue;
    for (BlockId Before : G.controlFlow().predecessors(Id))
      if (PoolRange Steps = F.Blocks[Before].Steps; !IsSeen[Before]) {
        IsSeen.set(Before);
        Work.emplace_back(Before, Steps.Begin + Steps.Size);
      }
  }
  return Held;
}

/// Spilling again what a slot already holds does no harm.
std::vector<Range> overwrittenSlots(const ValueGraph &G, StepId Call) {
  const flat::Function &F = G.function();
  auto IsSlot = [&](const Range &To) {
    return is_contained({Location::Slot, Location::Frame},
                        F.Locations[To.Location].Kind);
  };
  std::vector<Range> Lost;
  BitVector Between = stepsBeforeCalls(G);
  Between &= stepsAfter(G, Call);
  for (StepId Id : Between.set_bits()) {
    for (const Result &Made : F.Steps[Id].Results.in(F.Results))
      if (IsSlot(Made.To))
        Lost.push_back(Made.To);
    for (uint32_t Index : transfersOf(F.Steps[Id]))
      if (const Range &To = F.Transfers[Index].To; IsSlot(To)) {
        Origins Written;
        addOrigins(G, G.transferred(Index), Written);
        if (Written != heldAt(G, Call, To))
          Lost.push_back(To);
      }
  }
  return Lost;
}

/// In SSA form a changed variable is one that flows into a PHI.
std::vector<Range> changedVariables(const flat::Function &F,
                                    const BitVector &Later) {
  std::vector<StepId> Writer(F.Locations.size(), None);
  BitVector IsChanged(F.Locations.size()), IsMerged(F.Locations.size());
  for (auto [Id, Each] : enumerate(F.Steps)) {
    auto Write = [&, Step = StepId(Id)](const Range &To) {
      StepId Last = std::exchange(Writer[To.Location], Step);
      if (Last != None && Last != Step)
        IsMerged.set(To.Location);
      if (Later[Step])
        IsChanged.set(To.Location);
    };
    for (const Transfer &Move : Each.Transfers.in(F.Transfers))
      Write(Move.To);
    for (const Result &Made : Each.Results.in(F.Results))
      Write(Made.To);
  }
  IsMerged &= IsChanged;
  for (bool Grows = true; std::exchange(Grows, false);)
    for (const Transfer &Move : F.Transfers)
      if (LocationId From = Move.From.From.Location;
          Move.From.Kind == ByteSource::Contents &&
          IsMerged[Move.To.Location] &&
          F.Locations[Move.To.Location].Kind == Location::Virtual &&
          !IsMerged[From]) {
        IsMerged.set(From);
        Grows = true;
      }
  IsChanged |= IsMerged;
  std::vector<Range> Lost;
  for (LocationId Id : IsChanged.set_bits())
    if (F.Locations[Id].Kind != Location::Physical)
      Lost.push_back({Id, 0, F.Locations[Id].Size});
  return Lost;
}

} // namespace

bool hasSecondReturn(const flat::Function &F) {
  return any_of(F.Steps, [](const Step &Each) { return Each.ReturnsTwice; });
}

flat::Function atSecondReturn(flat::Function F, Side Which) {
  ValueGraph G(F);
  for (auto [Id, Call] : enumerate(F.Steps)) {
    if (!Call.ReturnsTwice || G.blockOf(Id) == None)
      continue;
    std::vector<Range> Lost = Which == Side::Input
                                  ? changedVariables(F, stepsAfter(G, Id))
                                  : overwrittenSlots(G, Id);
    append_range(Lost, Call.Clobbers.in(F.Clobbers));
    Call.Clobbers = {uint32_t(F.Clobbers.size()), uint32_t(Lost.size())};
    append_range(F.Clobbers, Lost);
  }
  return F;
}

} // namespace rafuzz
