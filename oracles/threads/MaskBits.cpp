#include "oracles/threads/MaskBits.h"

#include "oracles/threads/Lanes.h"
#include "oracles/values/Sums.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static constexpr uint8_t AnyPosition = UINT8_MAX;
static constexpr MaskBits::Word NoWord = {UndefinedValue, 0};

static MaskBits::Word wordAt(ArrayRef<Piece> Pieces, unsigned Offset) {
  MaskBits::Word Found = NoWord;
  forEachPiece(Pieces, Offset, LaneBytes, [&](Piece Part, unsigned) {
    if (Part.Size == LaneBytes && Part.Id != UndefinedValue)
      Found = {Part.Id, Part.Offset};
  });
  return Found;
}

MaskBits::MaskBits(const ValueGraph &G)
    : G(G), F(G.function()), ResultOf(F.Steps.size()),
      MergesOf(F.Blocks.size()) {
  // A step's values are made in the order of its results.
  std::vector<uint32_t> NumSeen(F.Steps.size());
  for (ValueId Id : seq<ValueId>(G.numValues())) {
    const Value &What = G.value(Id);
    auto AddWords = [&](Words &To, uint16_t Offset, Range Bytes) {
      for (unsigned Index : seq<unsigned>(Bytes.Size / LaneBytes))
        if (!F.Locations[Bytes.Location].IsPerThread)
          To.emplace_back(Id, Offset + Index * LaneBytes);
    };
    if (What.Kind == Value::Merge)
      AddWords(MergesOf[What.Anchor], 0,
               {What.Origin, 0, F.Locations[What.Origin].Size});
    if (What.Kind != Value::Result)
      continue;
    const Result &Made =
        F.Steps[What.Origin].Results.in(F.Results)[NumSeen[What.Origin]++];
    if (!Made.Role)
      AddWords(ResultOf[What.Origin], Made.Offset, Made.To);
  }
  trackOrigins();
  trackMergesOfTracked();
  for (Words &Merges : MergesOf)
    erase_if(Merges, [&](Word Each) { return !Tracked.contains(Each); });
  findLiveness();
}

/// Whether the step is tracked, and its operands may enable a thread.
bool MaskBits::isFollowed(StepId Id) const {
  const Step &S = F.Steps[Id];
  return S.Means == Meaning::Bitwise && S.Addend != AndTable &&
         !ResultOf[Id].empty() && Tracked.contains(ResultOf[Id].front());
}

/// Not a comparison, which one side may track and the other not.
bool MaskBits::isMask(Word Part) const {
  const Value &What = G.value(Part.first);
  return Tracked.contains(Part) &&
         (What.Kind != Value::Result ||
          F.Steps[What.Origin].Means == Meaning::Bitwise);
}

/// None unless the operand is as wide as a mask.
MaskBits::Words MaskBits::wordsOf(StepId Id, unsigned Index) const {
  const Operand &Own = G.operands(Id)[Index];
  Words Found;
  if (Own.Size == F.Mask.size() * LaneBytes)
    for (unsigned Position : seq(F.Mask.size()))
      Found.push_back(wordAt(G.pieces(Own), Position * LaneBytes));
  return Found;
}

MaskBits::Word MaskBits::inputOf(Word Merge, unsigned Edge) const {
  return wordAt(G.mergeInput(G.value(Merge.first), Edge), Merge.second);
}

MaskBits::Words MaskBits::inputsOf(Word Merge) const {
  Words Found;
  for (unsigned Edge :
       seq(G.controlFlow().predecessors(G.value(Merge.first).Anchor).size()))
    Found.push_back(inputOf(Merge, Edge));
  return Found;
}

std::optional<bool> MaskBits::bitOfConstant(Word Part) const {
  std::optional<uint64_t> Number =
      constantOf(G, Piece{Part.first, Part.second, LaneBytes});
  if (Number == 0U || Number == UINT32_MAX)
    return Number != 0U;
  return std::nullopt;
}

void MaskBits::trackOrigins() {
  Words Work;
  auto Track = [&](const Words &Parts) {
    for (Word Each : Parts)
      if (Each != NoWord && G.value(Each.first).Kind != Value::Constant &&
          Tracked.try_emplace(Each, Tracked.size()).second)
        Work.push_back(Each);
  };
  for (auto [Id, S] : enumerate(F.Steps))
    if (isSwitch(S))
      Track(ResultOf[Id]);
  while (!Work.empty()) {
    Word Next = Work.pop_back_val();
    const Value &What = G.value(Next.first);
    if (What.Kind == Value::Merge)
      Track(inputsOf(Next));
    else if (What.Kind == Value::Result && isFollowed(What.Origin))
      for (unsigned Index : seq(G.operands(What.Origin).size()))
        Track(wordsOf(What.Origin, Index));
  }
}

/// Splitting a live range adds merges that the input does not have.
void MaskBits::trackMergesOfTracked() {
  Words Candidates;
  for (const Words &Merges : MergesOf)
    for (Word Each : Merges)
      if (!Tracked.contains(Each))
        Candidates.push_back(Each);
  DenseSet<Word> Left(Candidates.begin(), Candidates.end());
  for (size_t Before = 0; std::exchange(Before, Left.size()) != Left.size();)
    erase_if(Candidates, [&](Word Merge) {
      return any_of(inputsOf(Merge),
                    [&](Word Each) {
                      return Each != NoWord && !isMask(Each) &&
                             !Left.contains(Each);
                    }) &&
             Left.erase(Merge);
    });
  for (Word Each : Candidates)
    Tracked.try_emplace(Each, Tracked.size());
}

void MaskBits::markIfTracked(BitVector &Set, Word Part) const {
  if (auto Found = Tracked.find(Part); Found != Tracked.end())
    Set.set(Found->second);
}

/// With those that the rest of the block defines.
BitVector MaskBits::liveBefore(StepId From, BlockId Of) const {
  BitVector Live = LiveOut[Of];
  PoolRange Steps = F.Blocks[Of].Steps;
  for (StepId Id : seq(From, Steps.Begin + Steps.Size))
    for (unsigned Index : seq(G.operands(Id).size()))
      for (Word Each : wordsOf(Id, Index))
        markIfTracked(Live, Each);
  return Live;
}

void MaskBits::findLiveness() {
  const ControlFlow &Flow = G.controlFlow();
  LiveIn.assign(F.Blocks.size(), BitVector(Tracked.size()));
  LiveOut = LiveIn;
  std::vector<BitVector> Defined = LiveIn;
  for (auto [Part, Number] : Tracked)
    if (const Value &What = G.value(Part.first); What.Kind != Value::Entry)
      Defined[What.Kind == Value::Result ? G.blockOf(What.Origin) : What.Anchor]
          .set(Number);
  // With what the block defines.
  std::vector<BitVector> Known = LiveIn;
  for (bool HasChanged = true; std::exchange(HasChanged, false);)
    for (BlockId B : reverse(Flow.order())) {
      for (BlockId Next : F.Blocks[B].Successors)
        LiveOut[B] |= LiveIn[Next];
      LiveIn[B] = liveBefore(F.Blocks[B].Steps.Begin, B);
      // All lanes of a register merge at once, so many a merge is dead.
      for (Word Merge : MergesOf[B])
        if (LiveIn[B][Tracked.lookup(Merge)])
          for (auto [Before, Input] :
               zip(Flow.predecessors(B), inputsOf(Merge)))
            markIfTracked(LiveOut[Before], Input);
      HasChanged |= std::exchange(Known[B], LiveIn[B]) != LiveIn[B];
      LiveIn[B].reset(Defined[B]);
    }
}

static const MaskBits::Fact *factOf(const MaskBits::State &Now,
                                    MaskBits::Word Part) {
  auto Found = find_if(Now.Facts, [&](auto &Each) { return Each.Of == Part; });
  return Found == Now.Facts.end() ? nullptr : &*Found;
}

static void setBit(MaskBits::State &Now, const MaskBits::Words &Mask,
                   bool IsSet) {
  for (auto [Position, Part] : enumerate(Mask))
    if (!factOf(Now, Part))
      Now.Facts.push_back({Part, uint8_t(Position), IsSet});
}

std::optional<bool> MaskBits::ofOperand(const State &Now, StepId Id,
                                        unsigned Index) const {
  std::optional<bool> Bit;
  for (Words Mask = wordsOf(Id, Index);
       auto [Position, Part] : enumerate(Mask)) {
    std::optional<bool> Here;
    if (const Fact *Known = factOf(Now, Part)) {
      if (is_contained({AnyPosition, uint8_t(Position)}, Known->Position) &&
          (isMask(Part) || isFollowed(Id)))
        Here = Known->IsSet;
    } else if (isFollowed(Id)) {
      Here = bitOfConstant(Part);
    }
    if (!Here || Bit.value_or(*Here) != *Here)
      return std::nullopt;
    Bit = Here;
  }
  return Bit;
}

std::optional<MaskBits::Residue> MaskBits::residueOf(const State &Now,
                                                     StepId Id) const {
  const Step &S = F.Steps[Id];
  std::optional<bool> A = ofOperand(Now, Id, 0),
                      B = isSwitch(S) ? false : ofOperand(Now, Id, 1);
  if (!A && !B)
    return std::nullopt;
  auto Result = [&](bool Other) {
    return bool(S.Addend >> (2 * A.value_or(Other) + B.value_or(Other)) & 1);
  };
  return Residue{Result(false), Result(true), A.has_value()};
}

void MaskBits::advance(State &Now, StepId Id) const {
  const Step &S = F.Steps[Id];
  const Words &Own = ResultOf[Id];
  if (Own.empty() || !Tracked.contains(Own.front()))
    return;
  if (S.RunBy == Threads::Enabled && !Now.IsEnabled)
    return setBit(Now, Own, false);
  std::optional<Residue> Left =
      S.Means == Meaning::Bitwise ? residueOf(Now, Id) : std::nullopt;
  if (!Left)
    return;
  if (Left->IfClear == Left->IfSet)
    return setBit(Now, Own, Left->IfSet);
  Link New{Own, wordsOf(Id, Left->Operand), Left->IfClear};
  if (!all_of(New.Other, [&](Word Each) { return isMask(Each); }))
    return;
  for (const Link &Earlier : Now.Links)
    if (Earlier.Mask == New.Other) {
      New.Other = Earlier.Other;
      New.IsNegated ^= Earlier.IsNegated;
    }
  Now.Links.push_back(std::move(New));
}

static void keepLive(MaskBits::State &Now, const BitVector &Live,
                     const DenseMap<MaskBits::Word, unsigned> &Numbers) {
  erase_if(Now.Facts, [&](const MaskBits::Fact &Each) {
    auto Found = Numbers.find(Each.Of);
    return Found == Numbers.end() || !Live[Found->second];
  });
  sort(Now.Facts);
}

MaskBits::State MaskBits::afterSwitch(State Now, StepId Switch,
                                      bool IsSet) const {
  advance(Now, Switch);
  Link Root{ResultOf[Switch], ResultOf[Switch], false};
  if (!Now.Links.empty() && Now.Links.back().Mask == Root.Mask)
    Root = Now.Links.back();
  setBit(Now, Root.Other, IsSet != Root.IsNegated);
  for (Link &Each : std::exchange(Now.Links, {}))
    if (Each.Other == Root.Other)
      setBit(Now, Each.Mask, IsSet != (Root.IsNegated != Each.IsNegated));
    else
      Now.Links.push_back(std::move(Each));
  Now.IsEnabled = IsSet;
  keepLive(Now, liveBefore(Switch + 1, G.blockOf(Switch)), Tracked);
  return Now;
}

MaskBits::State MaskBits::along(const State &Now, BlockId From,
                                unsigned Exit) const {
  BlockId To = F.Blocks[From].Successors[Exit];
  State Next{Now.IsEnabled, Now.Facts, {}};
  keepLive(Next, LiveIn[To], Tracked);
  if (MergesOf[To].empty())
    return Next;
  for (Word Merge : MergesOf[To]) {
    Word Input = inputOf(Merge, G.controlFlow().predecessorIndex(From, Exit));
    if (std::optional<bool> Bit = bitOfConstant(Input))
      Next.Facts.push_back({Merge, AnyPosition, *Bit});
    else if (const Fact *Known = factOf(Now, Input))
      Next.Facts.push_back({Merge, Known->Position, Known->IsSet});
  }
  keepLive(Next, liveBefore(F.Blocks[To].Steps.Begin, To), Tracked);
  return Next;
}

} // namespace rafuzz
