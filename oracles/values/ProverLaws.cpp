// The rules by which a result equals a simpler value: the laws of arithmetic,
// and those of the lengths that vector operations are granted.

#include "oracles/values/Prover.h"

#include "oracles/values/Sums.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// Null unless \p What is the first result of a step.
static const Step *stepBehind(const ValueGraph &G, const Value &What) {
  return What.Kind == Value::Result && !What.Detail
             ? &G.function().Steps[What.Origin]
             : nullptr;
}

static const Step *lengthBehind(const ValueGraph &G, const Value &What) {
  const Step *Made = stepBehind(G, What);
  return Made && Made->Means == Meaning::Length ? Made : nullptr;
}

static ArrayRef<Piece> operandOf(const ValueGraph &G, StepId Id,
                                 unsigned Index) {
  return G.pieces(G.operands(Id)[Index]);
}

static SmallVector<Piece, 2> slice(ArrayRef<Piece> Whole, Piece Part) {
  SmallVector<Piece, 2> Found;
  forEachPiece(Whole, Part.Offset, Part.Size,
               [&](Piece Each, unsigned) { Found.push_back(Each); });
  return Found;
}

/// Whether \p Holds for what \p Bytes are on each path. It may instead name
/// other bytes to be asked about.
static bool onEveryPath(
    const ValueGraph &G, ArrayRef<Piece> Bytes,
    function_ref<bool(ArrayRef<Piece>, ArrayRef<Piece> &Instead)> Holds) {
  SmallVector<SmallVector<Piece, 2>> Work = {to_vector<2>(Bytes)};
  SmallDenseSet<std::pair<ValueId, unsigned>> Seen;
  while (!Work.empty()) {
    SmallVector<Piece, 2> Next = Work.pop_back_val();
    const Value &What = G.value(Next.front().Id);
    if (ArrayRef<Piece> Instead; Next.size() > 1 || What.Kind != Value::Merge) {
      if (!Holds(Next, Instead))
        return false;
      if (!Instead.empty())
        Work.emplace_back(Instead);
    } else if (Seen.insert({Next.front().Id, Next.front().Offset}).second) {
      for (unsigned Edge :
           seq(G.controlFlow().predecessors(What.Anchor).size()))
        Work.push_back(slice(G.mergeInput(What, Edge), Next.front()));
    }
  }
  return true;
}

/// Null unless \p Bytes are all of one length.
static const Step *lengthIn(const ValueGraph &G, ArrayRef<Piece> Bytes) {
  const Step *Made = lengthBehind(G, G.value(Bytes.front().Id));
  return Made && Bytes.size() == 1 && !Bytes.front().Offset ? Made : nullptr;
}

static ArrayRef<Piece> requestFor(const ValueGraph &G, ArrayRef<Piece> Length) {
  return operandOf(G, G.value(Length.front().Id).Origin, 0);
}

static bool isNeverZero(const ValueGraph &G, ArrayRef<Piece> Bytes) {
  return onEveryPath(G, Bytes, [&](ArrayRef<Piece> Each, auto &Instead) {
    if (lengthIn(G, Each))
      Instead = requestFor(G, Each);
    return !Instead.empty() || constantOf(G, Each).value_or(0);
  });
}

/// Looks through the copies that are spelled as an operation, on zero or on one
/// value twice. The search is shallow, since each level doubles it.
static SmallVector<Piece, 2>
behindCopies(const ValueGraph &G, ArrayRef<Piece> Bytes, unsigned Depth = 4) {
  const Value &What = G.value(Bytes.front().Id);
  const Step *Made = stepBehind(G, What);
  if (!Depth || !Made || Bytes.size() > 1)
    return to_vector<2>(Bytes);
  auto Source = [&](unsigned Index) {
    return behindCopies(G, operandOf(G, What.Origin, Index), Depth - 1);
  };
  for (unsigned Zero : {0, 1})
    if (Made->Obeys.WhenZero[Zero] == Law::OtherOperand &&
        constantOf(G, operandOf(G, What.Origin, Zero)) == 0)
      return slice(Source(!Zero), Bytes.front());
  if (Made->Obeys.WhenEqual == Law::OtherOperand)
    if (SmallVector<Piece, 2> First = Source(0);
        distanceWithin(G, First, Source(1)) == 0)
      return slice(First, Bytes.front());
  return to_vector<2>(Bytes);
}

/// Two merges of one join are equal if their inputs are, and the coalescer then
/// makes one register of them. A loop leads back to a pair that is \p Assumed.
static bool
areEqual(const ValueGraph &G, ArrayRef<Piece> A, ArrayRef<Piece> B,
         DenseSet<std::tuple<ValueId, ValueId, uint16_t>> &Assumed) {
  if (distanceWithin(G, A, B) == 0 ||
      distanceWithin(G, behindCopies(G, A), behindCopies(G, B)) == 0)
    return true;
  const Value &First = G.value(A.front().Id), &Second = G.value(B.front().Id);
  if (A.size() > 1 || B.size() > 1 || A.front().Offset != B.front().Offset ||
      A.front().Size != B.front().Size || First.Kind != Value::Merge ||
      Second.Kind != Value::Merge || First.Anchor != Second.Anchor)
    return false;
  return !Assumed.insert({A.front().Id, B.front().Id, A.front().Offset})
              .second ||
         all_of(
             seq<unsigned>(G.controlFlow().predecessors(First.Anchor).size()),
             [&](unsigned Edge) {
               return areEqual(G, slice(G.mergeInput(First, Edge), A.front()),
                               slice(G.mergeInput(Second, Edge), B.front()),
                               Assumed);
             });
}

static bool hasEqualOperands(const ValueGraph &G, StepId Id) {
  DenseSet<std::tuple<ValueId, ValueId, uint16_t>> Assumed;
  return areEqual(G, operandOf(G, Id, 0), operandOf(G, Id, 1), Assumed);
}

bool Prover::hasLaws(const Value &OfIn, const Value &OfOut) const {
  const Step *Made = stepBehind(In, OfIn);
  return (Made && (Made->Obeys != Laws() || Made->Means == Meaning::Length ||
                   Made->Means == Meaning::NotOne)) ||
         lengthBehind(Out, OfOut);
}

/// The coalescer erases a value's copies of itself, and with them its merges.
/// The spiller may then repeat its operation below where those were.
bool Prover::visitOnlyInput(Piece InPiece, Piece OutPiece,
                            RequirementVisitor Visit) const {
  if (In.value(InPiece.Id).Kind != Value::Merge ||
      Out.value(OutPiece.Id).Kind != Value::Result)
    return false;
  std::optional<Piece> Only;
  bool IsOne = onEveryPath(In, InPiece, [&](ArrayRef<Piece> Each, auto &) {
    Only = Only.value_or(Each.front());
    return Each.size() == 1 && Each[0].Id == Only->Id &&
           Each[0].Offset == Only->Offset;
  });
  return IsOne && Only && Visit({*Only, OutPiece});
}

bool Prover::takesLength(const Value &OfOut) const {
  return stepBehind(Out, OfOut) &&
         any_of(Out.operands(OfOut.Origin), [&](const Operand &Each) {
           return Each.Size &&
                  onEveryPath(Out, Out.pieces(Each),
                              [&](ArrayRef<Piece> Bytes, auto &) {
                                return lengthIn(Out, Bytes) != nullptr;
                              });
         });
}

bool Prover::visitLaw(Piece InPiece, Piece OutPiece, Rule Which,
                      RequirementVisitor Visit) const {
  const Value &What = In.value(InPiece.Id);
  const Step *Made = stepBehind(In, What);
  if (!Made)
    return false;
  unsigned Special = Which == BySecondZero;
  Law Gives = Which == ByEqualOperands ? Made->Obeys.WhenEqual
                                       : Made->Obeys.WhenZero[Special];
  if (Gives == Law::Unknown)
    return false;
  if (Gives == Law::Addend &&
      constantOf(Out, OutPiece) !=
          (uint64_t(Made->Addend) >> 8 * InPiece.Offset &
           maskTrailingOnes<uint64_t>(8 * InPiece.Size)))
    return false;
  auto IsZero = [&](unsigned Index) {
    const Operand &Own = In.operands(What.Origin)[Index];
    return visitAll(In.pieces(Own), Piece{ZeroValue, 0, Own.Size}, Visit);
  };
  // Two operands may be equal only because other laws make both zero.
  if (Which == ByEqualOperands
          ? !hasEqualOperands(In, What.Origin) && !(IsZero(0) && IsZero(1))
          : !IsZero(Special))
    return false;
  if (Gives == Law::Addend)
    return true;
  // If one such read is taken for zero, then so is the other.
  if (Which != ByEqualOperands && readOneUndefined(What.Origin, 0, 1))
    return constantOf(Out, OutPiece) == 0;
  return visitAll(slice(operandOf(In, What.Origin, !Special), InPiece),
                  OutPiece, Visit);
}

/// It holds for the thread that is followed, and only its view has the
/// complement without the thread mask.
bool Prover::visitComplement(Piece InPiece, Piece OutPiece,
                             RequirementVisitor Visit) const {
  const Value &OfIn = In.value(InPiece.Id), &OfOut = Out.value(OutPiece.Id);
  const Step *Test = stepBehind(In, OfIn), *Flip = stepBehind(Out, OfOut);
  if (!Test || Test->Means != Meaning::NotOne || !Flip ||
      Flip->Means != Meaning::Bitwise || Flip->Addend != XorTable ||
      InPiece.Offset != OutPiece.Offset ||
      constantOf(Out, slice(operandOf(Out, OfOut.Origin, 1), OutPiece)) !=
          maskTrailingOnes<uint64_t>(8 * OutPiece.Size))
    return false;
  ArrayRef<Piece> Number = operandOf(In, OfIn.Origin, 0);
  const Value &Widened = In.value(Number.front().Id);
  const Step *Bit = stepBehind(In, Widened);
  return Number.size() == 1 && Bit && Bit->Means == Meaning::OwnBit &&
         visitAll(In.pieces(In.operands(Widened.Origin).back()),
                  operandOf(Out, OfOut.Origin, 0), Visit);
}

bool Prover::visitLength(Piece InPiece, Piece OutPiece, Side Which,
                         RequirementVisitor Visit) const {
  bool OfInput = Which == Side::Input;
  const ValueGraph &G = OfInput ? In : Out;
  Piece Own = OfInput ? InPiece : OutPiece;
  const Step *Made = lengthBehind(G, G.value(Own.Id));
  if (!Made)
    return false;
  ArrayRef<Piece> Request = requestFor(G, Own);
  if (!onEveryPath(G, Request, [&](ArrayRef<Piece> Each, auto &) {
        const Step *Earlier = lengthIn(G, Each);
        return Earlier ? Earlier->Addend == Made->Addend
                       : all_of(Each, [](Piece Part) {
                           return Part.Id == UndefinedValue;
                         });
      }))
    return false;
  return OfInput ? visitAll(slice(Request, Own), OutPiece, Visit)
                 : visitAll(InPiece, slice(Request, Own), Visit);
}

/// A length is zero just if the request is, whatever the most that it can be.
bool Prover::visitEmptiness(StepId InStep, StepId OutStep, unsigned Way,
                            RequirementVisitor Visit) const {
  auto FirstRequest = [](const ValueGraph &G, StepId Id) {
    ArrayRef<Piece> Request = operandOf(G, Id, 1);
    while (lengthIn(G, Request))
      Request = requestFor(G, Request);
    return Request;
  };
  ArrayRef<Piece> OfIn = operandOf(In, InStep, 0),
                  OfOut = operandOf(Out, OutStep, 0);
  if (Way == 0)
    return visitAll(OfIn, OfOut, Visit);
  if (Way == 1)
    return visitAll(FirstRequest(In, InStep), FirstRequest(Out, OutStep),
                    Visit);
  return isNeverZero(In, OfIn) && isNeverZero(Out, OfOut);
}

} // namespace rafuzz
