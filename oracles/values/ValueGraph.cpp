#include "oracles/values/ValueGraph.h"

#include "oracles/values/MergePlacement.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <set>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// Runs the function symbolically, down its dominator tree.
class ValueGraph::Builder {
public:
  explicit Builder(ValueGraph &Graph)
      : G(Graph), F(Graph.F), Merges(placeMerges(F, G.Flow)),
        FirstMerge(F.Blocks.size()) {
    Contents.reserve(F.Locations.size());
    AtEntry.reserve(F.Locations.size());
    UndoLog.reserve(F.Transfers.size() + F.Results.size() + F.Locations.size());
  }

  void run() {
    G.Values.push_back({Value::Undefined});
    G.Values.push_back({Value::Constant});
    setEntryContents();
    createMerges();

    // A block is visited once on the way down, and once to undo its writes.
    SmallVector<std::pair<BlockId, size_t>, 32> Stack = {{0, 0}};
    while (!Stack.empty()) {
      auto [B, LogSize] = Stack.pop_back_val();
      if (B == None) {
        undoTo(LogSize);
        continue;
      }
      Stack.emplace_back(None, UndoLog.size());
      runBlock(B);
      for (BlockId Child : G.Flow.dominated(B))
        Stack.emplace_back(Child, 0);
    }
  }

private:
  ValueId addValue(Value New) {
    G.Values.push_back(New);
    return G.Values.size() - 1;
  }

  PoolRange since(size_t Begin) const {
    return {uint32_t(Begin), uint32_t(G.Pool.size() - Begin)};
  }

  PoolRange single(Piece Only) {
    G.Pool.push_back(Only);
    return since(G.Pool.size() - 1);
  }

  void setEntryContents() {
    for (auto [Id, Each] : enumerate(F.Locations)) {
      size_t Begin = G.Pool.size();
      AtEntry.push_back(Each.Kind == Location::Physical
                            ? addValue({Value::Entry, 0, uint32_t(Id)})
                            : UndefinedValue);
      if (Each.SizeAtEntry)
        G.Pool.push_back({AtEntry.back(), 0, Each.SizeAtEntry});
      if (Each.SizeAtEntry < Each.Size)
        G.Pool.push_back(
            {UndefinedValue, 0, uint16_t(Each.Size - Each.SizeAtEntry)});
      Contents.push_back(since(Begin));
    }
  }

  void createMerges() {
    size_t Inputs = 0;
    for (BlockId B : G.Flow.order()) {
      FirstMerge[B] = G.Values.size();
      for (LocationId Id : Merges[B]) {
        addValue({Value::Merge, B, Id, Inputs});
        Inputs += G.Flow.predecessors(B).size();
      }
    }
    G.MergeInputs.resize(Inputs);
  }

  void undoTo(size_t Size) {
    for (; UndoLog.size() > Size; UndoLog.pop_back())
      Contents[UndoLog.back().first] = UndoLog.back().second;
  }

  void setContents(LocationId Id, PoolRange Pieces) {
    UndoLog.emplace_back(Id, std::exchange(Contents[Id], Pieces));
  }

  /// Appends some bytes of \p Pieces to the pool, which may move it.
  void appendSlice(PoolRange Pieces, unsigned Offset, unsigned Size) {
    unsigned At = 0;
    for (uint32_t Index = 0; Index < Pieces.Size && At < Offset + Size;
         ++Index) {
      Piece Each = G.Pool[Pieces.Begin + Index];
      unsigned Begin = std::max(At, Offset);
      unsigned End = std::min(At + Each.Size, Offset + Size);
      if (Begin < End)
        G.Pool.push_back(Each.slice(Begin - At, End - Begin));
      At += Each.Size;
    }
  }

  void append(const ByteSource &From) {
    if (From.Kind == ByteSource::Contents)
      return appendSlice(Contents[From.From.Location], From.From.Offset,
                         From.From.Size);
    if (From.Kind == ByteSource::AtEntry || From.Kind == ByteSource::Address)
      return G.Pool.push_back(
          {From.Kind == ByteSource::AtEntry
               ? AtEntry[From.From.Location]
               : addValue({Value::Address, 0, None, From.Pattern}),
           From.From.Offset, From.From.Size});
    if (From.Kind != ByteSource::Constant)
      return G.Pool.push_back({UndefinedValue, 0, From.From.Size});
    if (LastConstant == UndefinedValue ||
        G.Values[LastConstant].Detail != From.Pattern)
      LastConstant = addValue({Value::Constant, 0, None, From.Pattern});
    G.Pool.push_back({LastConstant, From.From.Offset, From.From.Size});
  }

  PoolRange read(const ByteSource &From) {
    size_t Begin = G.Pool.size();
    append(From);
    return since(Begin);
  }

  void write(const Range &To, PoolRange Pieces, StepId Writer) {
    size_t Begin = G.Pool.size();
    PoolRange Old = Contents[To.Location];
    if (To.Offset)
      appendSlice(Old, 0, To.Offset);
    for (uint32_t Index = 0; Index < Pieces.Size; ++Index) {
      Piece Each = G.Pool[Pieces.Begin + Index];
      Each.Writer = Writer;
      G.Pool.push_back(Each);
    }
    if (unsigned Rest = F.Locations[To.Location].Size - To.end())
      appendSlice(Old, To.end(), Rest);
    setContents(To.Location, since(Begin));
  }

  /// Returns the anchor of the step's results.
  BlockId readOperands(const Step &S, PerStep &Info) {
    size_t FirstPiece = G.Pool.size();
    Info.Operands.Begin = G.Operands.size();
    for (auto [Index, From] : enumerate(S.Reads.in(F.Sources))) {
      if (!From.Continues)
        G.Operands.push_back(
            {since(G.Pool.size()), uint32_t(S.Reads.Begin + Index), 0});
      append(From);
      Operand &Last = G.Operands.back();
      Last.Pieces = since(Last.Pieces.Begin);
      Last.Size += From.From.Size;
    }
    Info.Operands.Size = G.Operands.size() - Info.Operands.Begin;
    size_t FirstOfIdentity = G.Pool.size();
    for (const ByteSource &From : S.Identity.in(F.Sources))
      append(From);
    Info.Identity = since(FirstOfIdentity);

    if (S.Kind != Effect::Pure || S.Loads)
      return Info.Block;
    BlockId Anchor = 0;
    for (const Piece &Each : since(FirstPiece).in(G.Pool))
      if (BlockId B = G.Values[Each.Id].Anchor;
          G.Flow.position(B) > G.Flow.position(Anchor))
        Anchor = B;
    return Anchor;
  }

  void runStep(StepId Id, BlockId B) {
    const Step &S = F.Steps[Id];
    G.StepInfo[Id].Block = B;
    BlockId Anchor = S.Forms.Size ? readOperands(S, G.StepInfo[Id]) : 0;
    auto Transfers =
        seq(S.Transfers.Begin, S.Transfers.Begin + S.Transfers.Size);
    for (uint32_t Index : Transfers)
      G.Transferred[Index] = read(F.Transfers[Index].From);

    for (const Range &To : S.Clobbers.in(F.Clobbers))
      write(To, single({UndefinedValue, 0, To.Size}), Id);
    for (uint32_t Index : Transfers)
      write(F.Transfers[Index].To, G.Transferred[Index], Id);
    for (const Result &Made : S.Results.in(F.Results)) {
      ValueId New = addValue({Value::Result, Anchor, Id, Made.Role});
      write(Made.To, single({New, Made.Offset, Made.To.Size}), Id);
    }
  }

  void runBlock(BlockId B) {
    for (auto [Index, Id] : enumerate(Merges[B]))
      setContents(Id, single({ValueId(FirstMerge[B] + Index), 0,
                              F.Locations[Id].Size}));
    const Block &Body = F.Blocks[B];
    for (StepId Id : seq(Body.Steps.Begin, Body.Steps.Begin + Body.Steps.Size))
      runStep(Id, B);
    for (auto [Exit, Successor] : enumerate(Body.Successors)) {
      unsigned Edge = G.Flow.predecessorIndex(B, Exit);
      for (auto [Index, Id] : enumerate(Merges[Successor]))
        G.MergeInputs[G.Values[FirstMerge[Successor] + Index].Detail + Edge] =
            Contents[Id];
    }
  }

  ValueGraph &G;
  const flat::Function &F;
  std::vector<SmallVector<LocationId, 12>> Merges;
  std::vector<ValueId> FirstMerge, AtEntry;
  std::vector<PoolRange> Contents;
  std::vector<std::pair<LocationId, PoolRange>> UndoLog;
  ValueId LastConstant = UndefinedValue;
};

ValueGraph::ValueGraph(const flat::Function &F)
    : F(F), Flow(F), StepInfo(F.Steps.size()), Transferred(F.Transfers.size()) {
  Values.reserve(F.Results.size() + F.Locations.size() * 2);
  Operands.reserve(F.Sources.size());
  Pool.reserve(F.Sources.size() * 2 +
               (F.Transfers.size() + F.Results.size()) * 4);
  Builder(*this).run();
}

bool ValueGraph::readsUndefinedBytes() const {
  // The work list holds pieces that some operand may get.
  SmallVector<Piece> Work;
  auto IsUndefined = [](const Piece &P) { return P.Id == UndefinedValue; };
  for (const Operand &Op : Operands)
    if (!all_of(pieces(Op), IsUndefined))
      append_range(Work, pieces(Op));
  std::set<std::tuple<ValueId, uint16_t, uint16_t>> Seen;
  while (!Work.empty()) {
    Piece Next = Work.pop_back_val();
    if (IsUndefined(Next))
      return true;
    const Value &What = Values[Next.Id];
    if (What.Kind != Value::Merge ||
        !Seen.emplace(Next.Id, Next.Offset, Next.Size).second)
      continue;
    for (unsigned Edge : seq(Flow.predecessors(What.Anchor).size()))
      forEachPiece(mergeInput(What, Edge), Next.Offset, Next.Size,
                   [&](Piece Part, unsigned) { Work.push_back(Part); });
  }
  return false;
}

ByteSource ValueGraph::sourceOf(const Operand &Op, unsigned Offset,
                                unsigned Size) const {
  const ByteSource *Member = &F.Sources[Op.FirstSource];
  for (; Offset >= Member->From.Size; ++Member)
    Offset -= Member->From.Size;
  return Member->slice(Offset, std::min(Size, Member->From.Size - Offset));
}

} // namespace rafuzz
