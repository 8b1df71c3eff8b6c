#include "oracles/values/Sums.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// An unrolled loop adds to one pointer again and again.
static constexpr size_t MostRoots = 64;

std::optional<uint64_t> constantOf(const ValueGraph &G, ArrayRef<Piece> Bytes) {
  uint64_t Number = 0;
  unsigned At = 0;
  for (Piece Each : Bytes) {
    const Value &What = G.value(Each.Id);
    if (What.Kind != Value::Constant || At + Each.Size > 8)
      return std::nullopt;
    Number |= (rotr(What.Detail, 8 * Each.Offset) &
               maskTrailingOnes<uint64_t>(8 * Each.Size))
              << 8 * At;
    At += Each.Size;
  }
  return Number;
}

/// The step whose low bytes \p Bytes are, if that is a sum.
static StepId sumBehind(const ValueGraph &G, ArrayRef<Piece> Bytes) {
  if (Bytes.size() != 1 || Bytes[0].Offset)
    return None;
  const Value &What = G.value(Bytes[0].Id);
  return What.Kind == Value::Result && What.Detail == 0 &&
                 G.function().Steps[What.Origin].Means == Meaning::Sum
             ? What.Origin
             : None;
}

static bool addTerms(const ValueGraph &G, StepId Sum, int64_t Scale,
                     unsigned Opened, Terms &All) {
  const Step &S = G.function().Steps[Sum];
  All.Constant += uint64_t(Scale) * S.Addend;
  ArrayRef<Operand> Operands = G.operands(Sum);
  for (auto [Index, Each] : enumerate(Operands)) {
    ArrayRef<Piece> Bytes = G.pieces(Each);
    int64_t Own = Scale * S.Scales[Index];
    if (Index + 1 == Opened) {
      StepId Inner = sumBehind(G, Bytes);
      if (Inner == None || !addTerms(G, Inner, Own, 0, All))
        return false;
    } else if (std::optional<uint64_t> Number = constantOf(G, Bytes)) {
      All.Constant += Own * *Number;
    } else if (Term *Like = find_if(All.Variable,
                                    [&](const Term &Earlier) {
                                      return std::ranges::equal(
                                          Earlier.Bytes, Bytes,
                                          [](Piece A, Piece B) {
                                            return A.Id == B.Id &&
                                                   A.Offset == B.Offset &&
                                                   A.Size == B.Size;
                                          });
                                    });
               Like != All.Variable.end()) {
      Like->Scale += Own;
    } else {
      All.Variable.push_back({Bytes, Own});
    }
  }
  return Opened <= Operands.size();
}

std::optional<Terms> termsOf(const ValueGraph &G, StepId Sum, unsigned Opened) {
  Terms All;
  return addTerms(G, Sum, 1, Opened, All) ? std::optional(All) : std::nullopt;
}

SmallVector<Displaced, 3> rootsOf(const ValueGraph &G,
                                  ArrayRef<Piece> Address) {
  SmallVector<Displaced, 3> Roots = {{Address}};
  while (Roots.size() < MostRoots) {
    StepId Sum = sumBehind(G, Roots.back().Root);
    std::optional<Terms> Own = Sum == None ? std::nullopt : termsOf(G, Sum, 0);
    if (!Own || Own->Variable.size() != 1 || Own->Variable[0].Scale != 1)
      break;
    Roots.push_back(
        {Own->Variable[0].Bytes, int64_t(Roots.back().Offset + Own->Constant)});
  }
  return Roots;
}

const FrameAddress *frameAddressOf(const ValueGraph &G, ArrayRef<Piece> Bytes) {
  if (Bytes.size() != 1 || Bytes[0].Offset)
    return nullptr;
  const Value &What = G.value(Bytes[0].Id);
  // A stack pointer that counts in other units gives an address by a shift.
  if (What.Kind == Value::Result && !What.Detail &&
      G.function().Steps[What.Origin].Means == Meaning::Opaque &&
      !G.function().Mask.empty())
    return frameAddressOf(G, G.identity(What.Origin));
  return What.Kind == Value::Address ? &G.function().Frame.All[What.Detail]
                                     : nullptr;
}

/// Sees through merges of one value with itself, which the coalescer removes.
static Piece soleInput(const ValueGraph &Graph, Piece Merged) {
  const ControlFlow &Flow = Graph.controlFlow();
  std::optional<Piece> Sole;
  // Each with its distance from the start of `Merged`.
  SmallVector<std::pair<Piece, unsigned>> Work = {{Merged, 0}};
  SmallDenseSet<std::tuple<ValueId, uint16_t, uint16_t, unsigned>> Seen;
  SmallVector<BlockId> LoopHeads;
  while (!Work.empty()) {
    auto [Each, At] = Work.pop_back_val();
    const Value &What = Graph.value(Each.Id);
    if (What.Kind == Value::Undefined ||
        !Seen.insert({Each.Id, Each.Offset, Each.Size, At}).second)
      continue;
    if (What.Kind != Value::Merge) {
      Piece Whole{Each.Id, uint16_t(Each.Offset - At), Merged.Size};
      if (Each.Offset < At ||
          (Sole && (Sole->Id != Whole.Id || Sole->Offset != Whole.Offset)))
        return Merged;
      Sole = Whole;
      continue;
    }
    for (auto [Edge, From] : enumerate(Flow.predecessors(What.Anchor))) {
      if (Flow.position(From) >= Flow.position(What.Anchor))
        LoopHeads.push_back(What.Anchor);
      forEachPiece(Graph.mergeInput(What, Edge), Each.Offset, Each.Size,
                   [&, At = At](Piece Input, unsigned Further) {
                     Work.emplace_back(Input, At + Further);
                   });
    }
  }
  // What is computed inside a loop comes to its head from the round before.
  auto IsStale = [&](BlockId Head) {
    const Value &What = Graph.value(Sole->Id);
    return What.Kind == Value::Result &&
           !Flow.strictlyDominates(Graph.blockOf(What.Origin), Head);
  };
  return Sole && none_of(LoopHeads, IsStale) ? *Sole : Merged;
}

static std::optional<int64_t>
distanceOfRoots(const ValueGraph &G, ArrayRef<Piece> A, ArrayRef<Piece> B) {
  const FrameAddress *OfA = frameAddressOf(G, A), *OfB = frameAddressOf(G, B);
  if (OfA && OfB)
    return OfA->Point ? FrameAddresses().distance(*OfA, *OfB) : std::nullopt;
  if (std::optional<uint64_t> X = constantOf(G, A), Y = constantOf(G, B);
      X && Y)
    return *Y - *X;
  bool AreSame = std::ranges::equal(A, B, [&](Piece X, Piece Y) {
    if (G.value(X.Id).Kind == Value::Constant)
      return X.Size == Y.Size && constantOf(G, X) == constantOf(G, Y);
    if (X.Id != Y.Id)
      std::tie(X, Y) = std::pair(soleInput(G, X), soleInput(G, Y));
    return X.Id == Y.Id && X.Offset == Y.Offset;
  });
  return AreSame ? std::optional(0) : std::nullopt;
}

std::optional<int64_t> distanceWithin(const ValueGraph &G, ArrayRef<Piece> A,
                                      ArrayRef<Piece> B) {
  SmallVector<Displaced, 3> OfA = rootsOf(G, A), OfB = rootsOf(G, B);
  for (auto [X, Y] :
       {std::pair(OfA.front(), OfB.front()), std::pair(OfA.back(), OfB.back())})
    if (std::optional<int64_t> Apart = distanceOfRoots(G, X.Root, Y.Root))
      return *Apart + Y.Offset - X.Offset;
  return std::nullopt;
}

} // namespace rafuzz
