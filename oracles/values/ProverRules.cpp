// What each kind of claim requires. The search is in Prover.cpp.

#include "oracles/values/Prover.h"

#include "oracles/values/Sums.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// Visits \p Size bytes of both lists side by side. Bytes past the end of the
/// output's are undefined.
static bool visitAligned(ArrayRef<Piece> InPieces, unsigned InOffset,
                         ArrayRef<Piece> OutPieces, unsigned OutOffset,
                         unsigned Size, Requirement Each,
                         RequirementVisitor Visit) {
  bool GoesOn = true;
  forEachPiece(InPieces, InOffset, Size, [&](Piece InPiece, unsigned At) {
    if (InPiece.Id == UndefinedValue)
      return;
    unsigned Seen = 0;
    auto Require = [&](Piece OutPiece, unsigned Within) {
      Each.In = InPiece.slice(Within, OutPiece.Size);
      Each.Out = OutPiece;
      Each.Offset = At + Within;
      Seen = Within + OutPiece.Size;
      GoesOn = GoesOn && Visit(Each);
    };
    forEachPiece(OutPieces, OutOffset + At, InPiece.Size, Require);
    if (Seen < InPiece.Size)
      Require({UndefinedValue, 0, uint16_t(InPiece.Size - Seen)}, Seen);
  });
  return GoesOn;
}

bool Prover::visitAll(ArrayRef<Piece> InPieces, ArrayRef<Piece> OutPieces,
                      RequirementVisitor Visit) {
  return visitAligned(InPieces, 0, OutPieces, 0, UINT16_MAX, {}, Visit);
}

/// Whether a branch on every way to the output's block \p Where shows it.
bool Prover::isImplied(const Requirement &Each, BlockId Where) const {
  auto Found = Equalities.find(Each.Out.Id);
  if (Found == Equalities.end())
    return false;
  std::optional<uint64_t> Wanted = constantOf(In, Each.In);
  if (!Wanted)
    return false;
  return any_of(Found->second, [&](StepId Id) {
    BlockId Below = Out.blockOf(Id);
    if (Below != Where && !Out.controlFlow().strictlyDominates(Below, Where))
      return false;
    unsigned At = 0;
    for (Piece Part : Out.pieces(Out.operands(Id).front())) {
      if (Part.Id == Each.Out.Id && Part.Offset <= Each.Out.Offset &&
          Each.Out.Offset + Each.Out.Size <= Part.Offset + Part.Size)
        return (uint64_t(Out.function().Steps[Id].Addend) >>
                    8 * (At + Each.Out.Offset - Part.Offset) &
                maskTrailingOnes<uint64_t>(8 * Each.Out.Size)) == Wanted;
      At += Part.Size;
    }
    return false;
  });
}

unsigned Prover::formPairs(StepId InStep, StepId OutStep) const {
  return In.function().Steps[InStep].Forms.Size *
         Out.function().Steps[OutStep].Forms.Size;
}

std::pair<const Form &, const Form &>
Prover::formsOf(StepId InStep, StepId OutStep, unsigned Pair) const {
  PoolRange OfIn = In.function().Steps[InStep].Forms;
  PoolRange OfOut = Out.function().Steps[OutStep].Forms;
  return {In.function().Forms[OfIn.Begin + Pair % OfIn.Size],
          Out.function().Forms[OfOut.Begin + Pair / OfIn.Size]};
}

bool Prover::formsAreEqual(StepId InStep, StepId OutStep, unsigned Pair) const {
  auto [InForm, OutForm] = formsOf(InStep, OutStep, Pair);
  const Step &Before = In.function().Steps[InStep],
             &After = Out.function().Steps[OutStep];
  if (InForm.Shape != OutForm.Shape || After.LoadedBytes > Before.LoadedBytes ||
      After.Alignment > Before.Alignment ||
      After.SuppressesFaults < Before.SuppressesFaults)
    return false;
  // A device may see the width of a volatile load.
  if (Before.Kind == Effect::Store && After.LoadedBytes != Before.LoadedBytes)
    return false;
  unsigned Available = After.PositionalOperands;
  return all_of(
      seq<unsigned>(Before.PositionalOperands),
      [&](unsigned Position) { return OutForm.operand(Position) < Available; });
}

static const ByteSource &sourceOf(const ValueGraph &G, StepId Id,
                                  unsigned Index) {
  return G.function().Sources[G.operands(Id)[Index].FirstSource];
}

static bool readSameBytes(const ValueGraph &G, StepId Id, unsigned A,
                          unsigned B) {
  const Range &First = sourceOf(G, Id, A).From,
              &Second = sourceOf(G, Id, B).From;
  return First.Location == Second.Location && First.Offset == Second.Offset;
}

bool Prover::readOneUndefined(StepId InStep, unsigned A, unsigned B) const {
  return sourceOf(In, InStep, A).Kind == ByteSource::UndefFlagged &&
         sourceOf(In, InStep, B).Kind == ByteSource::UndefFlagged &&
         readSameBytes(In, InStep, A, B);
}

bool Prover::undefinedReadsAgree(StepId InStep, StepId OutStep,
                                 unsigned Pair) const {
  auto [InForm, OutForm] = formsOf(InStep, OutStep, Pair);
  unsigned Count = In.function().Steps[InStep].PositionalOperands;
  for (unsigned A = 0; A < Count; ++A)
    for (unsigned B = A + 1; B < Count; ++B)
      if (readOneUndefined(InStep, InForm.operand(A), InForm.operand(B)) &&
          !readSameBytes(Out, OutStep, OutForm.operand(A), OutForm.operand(B)))
        return false;
  return true;
}

/// A fixed register is found again by its name, and a virtual one by its
/// position.
const Operand *Prover::implicitPartner(const Operand &InOperand, StepId OutStep,
                                       unsigned &Offset) const {
  const ByteSource &Wanted = In.function().Sources[InOperand.FirstSource];
  if (Wanted.From.Location == None)
    return nullptr;
  const Location &Where = In.function().Locations[Wanted.From.Location];
  unsigned Positional = Out.function().Steps[OutStep].PositionalOperands;
  for (const Operand &Each : Out.operands(OutStep).drop_front(Positional)) {
    const ByteSource &Found = Out.function().Sources[Each.FirstSource];
    if (Found.From.Location == None)
      continue;
    const Location &There = Out.function().Locations[Found.From.Location];
    if (Where.Kind != Location::Physical) {
      if (Found.Ordinal == Wanted.Ordinal)
        return &Each;
    } else if (There.Kind == Location::Physical &&
               There.Number == Where.Number &&
               Found.From.Offset <= Wanted.From.Offset &&
               Found.From.Offset + Each.Size >=
                   Wanted.From.Offset + InOperand.Size) {
      Offset = Wanted.From.Offset - Found.From.Offset;
      return &Each;
    }
  }
  // Folding a spilled register drops its implicit uses.
  for (const Operand &Each : Out.operands(OutStep))
    if (LocationId At = Out.function().Sources[Each.FirstSource].From.Location;
        Where.Kind == Location::Virtual && At != None &&
        Out.function().Locations[At].Kind == Location::Slot)
      return &Each;
  return nullptr;
}

bool Prover::visitOperands(StepId InStep, StepId OutStep, unsigned Pair,
                           RequirementVisitor Visit) const {
  auto [InForm, OutForm] = formsOf(InStep, OutStep, Pair);
  ArrayRef<Operand> InOperands = In.operands(InStep);
  unsigned Positional = In.function().Steps[InStep].PositionalOperands;
  for (unsigned Position = 0; Position < InOperands.size(); ++Position) {
    Requirement Each;
    unsigned OutOffset = 0;
    if (Position < Positional) {
      Each.InOperand = &InOperands[InForm.operand(Position)];
      Each.OutOperand = &Out.operands(OutStep)[OutForm.operand(Position)];
    } else {
      Each.InOperand = &InOperands[Position];
      Each.OutOperand = implicitPartner(*Each.InOperand, OutStep, OutOffset);
    }
    unsigned Size = Each.InOperand->Size;
    ArrayRef<Piece> OutPieces;
    if (Each.OutOperand) {
      OutPieces = Out.pieces(*Each.OutOperand);
      if (Out.function().Sources[Each.OutOperand->FirstSource].Narrowed)
        Size = std::min<unsigned>(Size, Each.OutOperand->Size);
    }
    if (!visitAligned(In.pieces(*Each.InOperand), 0, OutPieces, OutOffset, Size,
                      Each, [&](const Requirement &Part) {
                        return isImplied(Part, Out.blockOf(OutStep)) ||
                               Visit(Part);
                      }))
      return false;
  }
  return true;
}

bool Prover::visitEdge(Piece InPiece, Piece OutPiece, Inlet Via, bool OpensIn,
                       bool OpensOut, RequirementVisitor Visit,
                       OutRound Round) const {
  auto [InEdge, OutEdge] = Match.Edges[Via.Region][Via.Edge];
  Requirement Each;
  Each.Join = Match.Regions[Via.Region].Out.front();
  Each.Predecessor = Out.controlFlow().predecessors(Each.Join)[OutEdge];
  return visitAligned(OpensIn ? In.mergeInput(In.value(InPiece.Id), InEdge)
                              : ArrayRef(InPiece),
                      OpensIn ? InPiece.Offset : 0,
                      OpensOut ? Out.mergeInput(Out.value(OutPiece.Id), OutEdge)
                               : ArrayRef(OutPiece),
                      OpensOut ? OutPiece.Offset : 0, InPiece.Size, Each,
                      [&](const Requirement &Part) {
                        return (Round == OutRound::OfEdge &&
                                isImplied(Part, Part.Predecessor)) ||
                               Visit(Part);
                      });
}

/// Whether \p Bytes are the same in the round that the edge begins as in the
/// one before. A thread that has left a loop waits through such rounds.
bool Prover::isKeptAlong(Side Which, Piece Bytes, Inlet Via,
                         unsigned Depth) const {
  bool OfInput = Which == Side::Input;
  const ValueGraph &G = OfInput ? In : Out;
  const Value &What = G.value(Bytes.Id);
  unsigned Region =
      (OfInput ? Match.RegionOfIn : Match.RegionOfOut)[What.Anchor];
  if (Region != Via.Region)
    return Region < Via.Region;
  bool IsKept = true;
  if (What.Kind == Value::Merge) {
    auto [InEdge, OutEdge] = Match.Edges[Via.Region][Via.Edge];
    forEachPiece(G.mergeInput(What, OfInput ? InEdge : OutEdge), Bytes.Offset,
                 Bytes.Size, [&](Piece Part, unsigned At) {
                   IsKept &=
                       Part.Id == Bytes.Id && Part.Offset == Bytes.Offset + At;
                 });
    return IsKept;
  }
  if (What.Kind != Value::Result || !Depth)
    return false;
  const Step &Made = G.function().Steps[What.Origin];
  return Made.Kind == Effect::Pure && !Made.Loads &&
         all_of(G.operands(What.Origin), [&](const Operand &Each) {
           return all_of(G.pieces(Each), [&](Piece Part) {
             return isKeptAlong(Which, Part, Via, Depth - 1);
           });
         });
}

bool Prover::visitMerges(Piece InPiece, Piece OutPiece,
                         RequirementVisitor Visit) const {
  const Value &InValue = In.value(InPiece.Id),
              &OutValue = Out.value(OutPiece.Id);
  unsigned InRegion = Match.RegionOfIn[InValue.Anchor];
  unsigned OutRegion = Match.RegionOfOut[OutValue.Anchor];
  bool OpensIn = InValue.Kind == Value::Merge;
  bool OpensOut = OutValue.Kind == Value::Merge && OutRegion >= InRegion;
  if (OpensOut && OutRegion > InRegion)
    OpensIn = false;
  else if (!OpensIn)
    return false;
  // What is computed below the join can still equal a merge of undefined bytes.
  if (!OpensOut && OutRegion >= InRegion)
    OutPiece = {UndefinedValue, 0, OutPiece.Size, OutPiece.Writer};

  unsigned Region = OpensIn ? InRegion : OutRegion;
  return all_of(seq<unsigned>(Match.Edges[Region].size()), [&](unsigned Edge) {
    return visitEdge(InPiece, OutPiece, {Region, Edge}, OpensIn, OpensOut,
                     Visit);
  });
}

bool Prover::mayRegroup(StepId InStep, StepId OutStep) const {
  return Allowed == Rewrites::Any &&
         In.function().Steps[InStep].Means == Meaning::Sum &&
         Out.function().Steps[OutStep].Means == Meaning::Sum;
}

bool Prover::visitRegrouped(StepId InStep, StepId OutStep, unsigned Way,
                            RequirementVisitor Visit) const {
  std::optional<Terms> OfIn = termsOf(In, InStep, Way % 3),
                       OfOut = termsOf(Out, OutStep, Way / 3 % 3);
  const flat::Function &F = In.function();
  unsigned Bytes = F.Results[F.Steps[InStep].Results.Begin].To.Size;
  if (!OfIn || !OfOut || Bytes > sizeof(uint64_t) ||
      OfIn->Variable.size() != OfOut->Variable.size())
    return false;
  auto Partners = to_vector<3>(seq(OfOut->Variable.size()));
  for (unsigned Skipped = Way / 9; Skipped; --Skipped)
    if (!std::next_permutation(Partners.begin(), Partners.end()))
      return false;

  uint64_t Excess = OfOut->Constant - OfIn->Constant;
  SmallVector<std::pair<ArrayRef<Piece>, ArrayRef<Piece>>, 3> Equal;
  for (auto [Own, Partner] : zip(OfIn->Variable, Partners)) {
    const Term &Other = OfOut->Variable[Partner];
    if (Own.Scale != Other.Scale)
      return false;
    // An address in the frame has a constant of its own.
    const FrameAddress *A = frameAddressOf(In, Own.Bytes),
                       *B = frameAddressOf(Out, Other.Bytes);
    if (std::optional<int64_t> Apart =
            A && B && std::min(Own.Bytes[0].Size, Other.Bytes[0].Size) >= Bytes
                ? Out.function().Frame.distance(*A, *B)
                : std::nullopt)
      Excess += uint64_t(Own.Scale) * *Apart;
    else
      Equal.emplace_back(Own.Bytes, Other.Bytes);
  }
  return !(Excess & maskTrailingOnes<uint64_t>(8 * Bytes)) &&
         all_of(Equal, [&](const auto &Pair) {
           return visitAligned(Pair.first, 0, Pair.second, 0, Bytes, {}, Visit);
         });
}

bool Prover::visitStored(Piece InPiece, Piece OutPiece,
                         RequirementVisitor Visit) const {
  const Value &InValue = In.value(InPiece.Id);
  if (InValue.Kind != Value::Result)
    return false;
  const Step &Load = In.function().Steps[InValue.Origin];
  if (Load.Means != Meaning::Load || Load.Kind != Effect::Pure)
    return false;
  SmallVector<Piece, 2> Stored = Order.storedFor(InValue.Origin);
  return !Stored.empty() && visitAligned(Stored, InPiece.Offset, OutPiece, 0,
                                         InPiece.Size, {}, Visit);
}

bool Prover::visitIdentity(Piece InPiece, Piece OutPiece,
                           RequirementVisitor Visit) const {
  const Value &OutValue = Out.value(OutPiece.Id);
  if (OutValue.Kind != Value::Result || OutValue.Detail != 0 ||
      Out.identity(OutValue.Origin).empty())
    return false;
  return visitAligned(
      InPiece, 0, Out.identity(OutValue.Origin), OutPiece.Offset, InPiece.Size,
      {}, [&](const Requirement &Part) {
        return isImplied(Part, Out.blockOf(OutValue.Origin)) || Visit(Part);
      });
}

} // namespace rafuzz
