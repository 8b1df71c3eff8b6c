#include "oracles/threads/NeedlessSkips.h"

#include "oracles/threads/Lanes.h"
#include "oracles/values/Sums.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

/// The words of merges that some step may read.
class LiveMerges {
public:
  explicit LiveMerges(const ValueGraph &G) : G(G) {
    for (StepId Id : seq<StepId>(G.function().Steps.size())) {
      mark(G.identity(Id));
      for (const Operand &Each : G.operands(Id))
        mark(G.pieces(Each));
    }
    while (!Work.empty()) {
      Piece Next = Work.pop_back_val();
      const Value &Merge = G.value(Next.Id);
      At[Merge.Anchor].push_back(Next);
      for (unsigned Edge :
           seq(G.controlFlow().predecessors(Merge.Anchor).size()))
        forEachPiece(G.mergeInput(Merge, Edge), Next.Offset, Next.Size,
                     [&](Piece Part, unsigned) { mark(Part); });
    }
  }

  DenseMap<BlockId, SmallVector<Piece, 4>> At;

private:
  void mark(ArrayRef<Piece> Pieces) {
    for (Piece Each : Pieces)
      if (G.value(Each.Id).Kind == Value::Merge)
        for (unsigned Offset = alignDown(Each.Offset, LaneBytes);
             Offset < Each.Offset + Each.Size; Offset += LaneBytes)
          if (Seen.insert({Each.Id, Offset}).second)
            Work.push_back({Each.Id, uint16_t(Offset), LaneBytes});
  }

  const ValueGraph &G;
  DenseSet<std::pair<ValueId, unsigned>> Seen;
  SmallVector<Piece> Work;
};

/// Four bytes, as a number or else as part of a value from before the region.
struct Word {
  std::optional<uint32_t> Number;
  ValueId Id = UndefinedValue;
  uint16_t Offset = 0;

  bool operator==(const Word &) const = default;
};

/// The blocks that a branch skips, run with a mask of zero.
class IdleRun {
public:
  /// \p Path is the branch's block, those blocks, and the branch's target.
  IdleRun(const ValueGraph &G, ArrayRef<BlockId> Path)
      : G(G), F(G.function()), Path(Path),
        Mask(G.pieces(G.operands(F.Blocks[Path[0]].Exits[0].Condition)[0])) {}

  bool hasEffect() const {
    return any_of(region(), [&](BlockId Id) {
      PoolRange Steps = F.Blocks[Id].Steps;
      return any_of(seq(Steps.Begin, Steps.Begin + Steps.Size),
                    [&](StepId Each) { return hasEffect(Each); });
    });
  }

  /// Whether the region brings to a merge of its target what the branch does.
  bool keeps(Piece Merge) const {
    const Value &What = G.value(Merge.Id);
    if (F.Locations[What.Origin].IsPerThread)
      return true;
    ArrayRef<Piece> Skipped = inputFrom(What, Path.front());
    bool IsUndefined = true;
    forEachPiece(Skipped, Merge.Offset, LaneBytes, [&](Piece Part, unsigned) {
      IsUndefined &= Part.Id == UndefinedValue;
    });
    std::optional<Word> Before = wordAt(Skipped, Merge.Offset);
    return IsUndefined ||
           (Before &&
            Before == wordAt(inputFrom(What, region().back()), Merge.Offset));
  }

private:
  ArrayRef<BlockId> region() const { return Path.drop_front().drop_back(); }

  ArrayRef<Piece> inputFrom(const Value &Merge, BlockId From) const {
    ArrayRef<BlockId> Before = G.controlFlow().predecessors(Merge.Anchor);
    return G.mergeInput(Merge, find(Before, From) - Before.begin());
  }

  bool hasEffect(StepId Id) const;
  std::optional<Word> wordAt(ArrayRef<Piece> Pieces, unsigned Offset) const;
  std::optional<Word> resultOf(StepId Id, unsigned Offset) const;

  const ValueGraph &G;
  const flat::Function &F;
  ArrayRef<BlockId> Path;
  ArrayRef<Piece> Mask;
  /// Each word of a result may have two readers, and each of those two more.
  mutable DenseMap<std::pair<StepId, unsigned>, std::optional<Word>> Results;
};

bool IdleRun::hasEffect(StepId Id) const {
  const Step &S = F.Steps[Id];
  if (isSwitch(S))
    return any_of(seq(F.Mask.size()), [&](unsigned Index) {
      return resultOf(Id, Index * LaneBytes) != Word{0};
    });
  // A branch here is one that has been dropped.
  if (S.RunBy == Threads::Enabled || S.Kind == Effect::Branch)
    return S.Kind == Effect::Barrier;
  auto IsPerThread = [&](Range To) {
    return F.Locations[To.Location].IsPerThread;
  };
  return S.Kind != Effect::Pure || S.Dereferences ||
         (S.RunBy == Threads::All &&
          (any_of(S.Clobbers.in(F.Clobbers), IsPerThread) ||
           any_of(S.Results.in(F.Results),
                  [&](const Result &Made) { return IsPerThread(Made.To); }) ||
           any_of(S.Transfers.in(F.Transfers),
                  [&](const Transfer &Move) { return IsPerThread(Move.To); })));
}

std::optional<Word> IdleRun::wordAt(ArrayRef<Piece> Pieces,
                                    unsigned Offset) const {
  SmallVector<Piece, 1> Parts;
  forEachPiece(Pieces, Offset, LaneBytes,
               [&](Piece Part, unsigned) { Parts.push_back(Part); });
  if (Parts.size() != 1 || Parts[0].Size != LaneBytes ||
      Parts[0].Id == UndefinedValue)
    return std::nullopt;
  Piece Own = Parts[0];
  if (std::optional<uint64_t> Number = constantOf(G, Own))
    return Word{uint32_t(*Number)};
  if (any_of(Mask, [&](Piece Zero) {
        return Zero.Id == Own.Id && Zero.Offset <= Own.Offset &&
               Own.Offset + LaneBytes <= Zero.Offset + Zero.Size;
      }))
    return Word{0};
  const Value &What = G.value(Own.Id);
  if (What.Kind == Value::Merge && is_contained(region(), What.Anchor))
    return wordAt(inputFrom(What, find(Path, What.Anchor)[-1]), Own.Offset);
  if (What.Kind != Value::Result ||
      !is_contained(region(), G.blockOf(What.Origin)))
    return Word{std::nullopt, Own.Id, Own.Offset};
  if (!Results.contains({What.Origin, Own.Offset})) {
    std::optional<Word> Made = resultOf(What.Origin, Own.Offset);
    Results[{What.Origin, Own.Offset}] = Made;
  }
  return Results.lookup({What.Origin, Own.Offset});
}

std::optional<Word> IdleRun::resultOf(StepId Id, unsigned Offset) const {
  const Step &S = F.Steps[Id];
  if (S.RunBy == Threads::Enabled)
    return Word{0};
  if (S.Means != Meaning::Bitwise)
    return std::nullopt;
  std::optional<Word> A = wordAt(G.pieces(G.operands(Id)[0]), Offset);
  if (isSwitch(S))
    return A;
  std::optional<Word> B = wordAt(G.pieces(G.operands(Id)[1]), Offset);
  auto Apply = [&](uint32_t X, uint32_t Y) {
    auto Row = [&](unsigned Index, uint32_t Bits) {
      return S.Addend >> Index & 1 ? Bits : 0;
    };
    return Row(0, ~X & ~Y) | Row(1, ~X & Y) | Row(2, X & ~Y) | Row(3, X & Y);
  };
  std::optional<uint32_t> X = A ? A->Number : std::nullopt,
                          Y = B ? B->Number : std::nullopt;
  if (!X && !Y)
    return std::nullopt;
  uint32_t IfClear = Apply(X.value_or(0), Y.value_or(0)),
           IfSet = Apply(X.value_or(~0U), Y.value_or(~0U));
  if (IfClear == IfSet)
    return Word{IfSet};
  return IfClear == 0 && IfSet == ~0U ? (X ? B : A) : std::nullopt;
}

bool endsInSkip(const flat::Function &F, const Block &B) {
  if (B.Exits.size() != 1 || B.Successors.size() != 2 ||
      B.Exits[0].Condition + 1 != B.Steps.Begin + B.Steps.Size)
    return false;
  const Step &S = F.Steps[B.Exits[0].Condition];
  return S.Means == Meaning::AnyBit && S.Negated &&
         std::ranges::equal(S.Reads.in(F.Sources), F.Mask,
                            [](const ByteSource &From, Range Part) {
                              return From.Kind == ByteSource::Contents &&
                                     From.From.Location == Part.Location &&
                                     From.From.Offset == Part.Offset &&
                                     From.From.Size == Part.Size;
                            });
}

/// The blocks of \p In whose skip is not at the same place in \p Out. This only
/// says where to look.
DenseSet<BlockId> vanishedSkips(const flat::Function &In,
                                const flat::Function &Out) {
  DenseSet<BlockId> Found;
  if (In.Blocks.size() == Out.Blocks.size())
    for (auto [Id, Before, After] : enumerate(In.Blocks, Out.Blocks))
      if (endsInSkip(In, Before) && After.Exits.empty())
        Found.insert(Id);
  return Found;
}

/// From \p From straight on to the target of its skip. Empty unless each block
/// comes later than the last: only then is no value of the region's last round
/// among those that the skip brings along.
SmallVector<BlockId> pathOver(const ValueGraph &G, BlockId From,
                              const DenseSet<BlockId> &Dropped) {
  const std::vector<Block> &Blocks = G.function().Blocks;
  SmallVector<BlockId> Path = {From};
  while (Path.back() != Blocks[From].Exits[0].Target) {
    BlockId At = Path.back(), Next = Blocks[At].Default;
    bool IsStraight =
        At == From || Dropped.contains(At) ||
        (Blocks[At].Exits.empty() && Blocks[At].Successors.size() == 1);
    if (!IsStraight || Next == None ||
        G.controlFlow().position(Next) <= G.controlFlow().position(At))
      return {};
    Path.push_back(Next);
  }
  return Path;
}

} // namespace

std::optional<flat::Function> withoutNeedlessSkips(const flat::Function &In,
                                                   const flat::Function &Out) {
  DenseSet<BlockId> Vanished = vanishedSkips(In, Out), Dropped;
  if (Vanished.empty())
    return std::nullopt;
  ValueGraph G(In);
  LiveMerges Live(G);
  // An inner skip comes later than the one around it.
  for (BlockId From : reverse(G.controlFlow().order())) {
    if (!Vanished.contains(From))
      continue;
    SmallVector<BlockId> Path = pathOver(G, From, Dropped);
    if (Path.size() < 3)
      continue;
    IdleRun Idle(G, Path);
    if (!Idle.hasEffect() && all_of(Live.At[Path.back()], [&](Piece Merge) {
          return Idle.keeps(Merge);
        }))
      Dropped.insert(From);
  }
  if (Dropped.empty())
    return std::nullopt;
  flat::Function Shorter = In;
  for (BlockId Id : Dropped) {
    Block &Own = Shorter.Blocks[Id];
    Shorter.Steps[Own.Exits.pop_back_val().Condition] = Step();
    Own.Successors = {Own.Default};
  }
  return Shorter;
}

} // namespace rafuzz
