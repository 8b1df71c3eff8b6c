// What each kind of claim requires. The search is in Prover.cpp.

#include "oracles/values/Prover.h"

#include "llvm/ADT/STLExtras.h"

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

unsigned Prover::formPairs(StepId InStep, StepId OutStep) const {
  return In.function().Steps[InStep].Forms.Size *
         Out.function().Steps[OutStep].Forms.Size;
}

std::pair<const Form &, const Form &>
Prover::formsOf(StepId InStep, StepId OutStep, unsigned Pair) const {
  Span OfIn = In.function().Steps[InStep].Forms;
  Span OfOut = Out.function().Steps[OutStep].Forms;
  return {In.function().Forms[OfIn.Begin + Pair % OfIn.Size],
          Out.function().Forms[OfOut.Begin + Pair / OfIn.Size]};
}

bool Prover::formsAreEqual(StepId InStep, StepId OutStep, unsigned Pair) const {
  auto [InForm, OutForm] = formsOf(InStep, OutStep, Pair);
  const Step &Before = In.function().Steps[InStep],
             &After = Out.function().Steps[OutStep];
  if (InForm.Shape != OutForm.Shape || After.LoadedBytes > Before.LoadedBytes ||
      After.Alignment > Before.Alignment)
    return false;
  unsigned Available = After.PositionalOperands;
  return all_of(
      seq<unsigned>(Before.PositionalOperands),
      [&](unsigned Position) { return OutForm.operand(Position) < Available; });
}

bool Prover::undefinedReadsAgree(StepId InStep, StepId OutStep,
                                 unsigned Pair) const {
  auto [InForm, OutForm] = formsOf(InStep, OutStep, Pair);
  auto SourceOf = [](const ValueGraph &G, StepId Id,
                     unsigned Index) -> const Source & {
    return G.function().Sources[G.operands(Id)[Index].FirstSource];
  };
  auto SameBytes = [](const Source &A, const Source &B) {
    return A.From.Location == B.From.Location && A.From.Offset == B.From.Offset;
  };
  unsigned Count = In.function().Steps[InStep].PositionalOperands;
  for (unsigned A = 0; A < Count; ++A) {
    const Source &First = SourceOf(In, InStep, InForm.operand(A));
    if (First.Kind != Source::UndefFlagged)
      continue;
    for (unsigned B = A + 1; B < Count; ++B) {
      const Source &Second = SourceOf(In, InStep, InForm.operand(B));
      if (Second.Kind == Source::UndefFlagged && SameBytes(First, Second) &&
          !SameBytes(SourceOf(Out, OutStep, OutForm.operand(A)),
                     SourceOf(Out, OutStep, OutForm.operand(B))))
        return false;
    }
  }
  return true;
}

/// A fixed register is found again by its name, and a virtual one by its
/// position.
const Operand *Prover::implicitPartner(const Operand &InOperand, StepId OutStep,
                                       unsigned &Offset) const {
  const Source &Wanted = In.function().Sources[InOperand.FirstSource];
  const Location &Where = In.function().Locations[Wanted.From.Location];
  unsigned Positional = Out.function().Steps[OutStep].PositionalOperands;
  for (const Operand &Each : Out.operands(OutStep).drop_front(Positional)) {
    const Source &Found = Out.function().Sources[Each.FirstSource];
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
                      Each, Visit))
      return false;
  }
  return true;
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
  Requirement Each;
  Each.Join = Match.Regions[Region].Out.front();
  for (auto [InEdge, OutEdge] : Match.Edges[Region]) {
    Each.Predecessor = Out.controlFlow().predecessors(Each.Join)[OutEdge];
    if (!visitAligned(
            OpensIn ? In.mergeInput(InValue, InEdge) : ArrayRef(InPiece),
            OpensIn ? InPiece.Offset : 0,
            OpensOut ? Out.mergeInput(OutValue, OutEdge) : ArrayRef(OutPiece),
            OpensOut ? OutPiece.Offset : 0, InPiece.Size, Each, Visit))
      return false;
  }
  return true;
}

bool Prover::visitIdentity(Piece InPiece, Piece OutPiece,
                           RequirementVisitor Visit) const {
  const Value &OutValue = Out.value(OutPiece.Id);
  if (OutValue.Kind != Value::Result || OutValue.Detail != 0 ||
      Out.identity(OutValue.Origin).empty())
    return false;
  return visitAligned(InPiece, 0, Out.identity(OutValue.Origin),
                      OutPiece.Offset, InPiece.Size, {}, Visit);
}

} // namespace rafuzz
