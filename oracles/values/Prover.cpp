// The search for the greatest fixed point. Each claim assumes one alternative
// at a time, and moves to the next when something that it needs is refuted.

#include "oracles/values/Prover.h"

#include "oracles/values/Sums.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// A proof takes a few claims for each step. Far more means that commuted forms
/// have sent the search through pairs of unrelated steps.
static constexpr size_t ClaimsPerStep = 200;
static constexpr size_t LeastBudget = 1'000'000;

Prover::Prover(const ValueGraph &In, const ValueGraph &Out,
               const BlockMatch &Match, const EffectOrder &Order,
               Rewrites Allowed)
    : In(In), Out(Out), Match(Match), Order(Order), Allowed(Allowed),
      Budget(LeastBudget + ClaimsPerStep * Out.function().Steps.size()) {
  size_t Expected = Out.function().Steps.size();
  Claims.reserve(Expected);
  Dependents.reserve(Expected * 2);
  Known.reserve(Expected);
  for (auto [Id, Each] : enumerate(Out.function().Steps))
    if (Each.Means == Meaning::Equality && Out.blockOf(Id) != None)
      for (const Piece &Part : Out.pieces(Out.operands(Id).front()))
        Equalities[Part.Id].push_back(Id);
}

Prover::ClaimId Prover::intern(Piece InPiece, Piece OutPiece, Moved Across) {
  uint64_t Values = uint64_t(InPiece.Id) << 32 | OutPiece.Id;
  uint64_t Bytes = uint64_t(InPiece.Size) << 32 |
                   uint64_t(InPiece.Offset) << 16 | OutPiece.Offset;
  uint64_t Edge = uint64_t(Across.Via.Region) << 32 | Across.Via.Edge << 1 |
                  unsigned(Across.Which);
  ClaimId New = Claims.size();
  ClaimId Id =
      Across ? KnownAcross.try_emplace({Values, Bytes, Edge}, New).first->second
             : Known.try_emplace({Values, Bytes}, New).first->second;
  if (Id == New)
    Claims.push_back({InPiece, OutPiece, Across});
  return Id;
}

Prover::ClaimId Prover::claimSteps(StepId InStep, StepId OutStep,
                                   Moved Across) {
  if (!mayRegroup(InStep, OutStep) &&
      none_of(seq(formPairs(InStep, OutStep)), [&](unsigned Pair) {
        return formsAreEqual(InStep, OutStep, Pair);
      }))
    return Fails;
  return intern({InStep}, {OutStep}, Across);
}

static bool constantsAreEqual(uint64_t A, Piece OfA, uint64_t B, Piece OfB) {
  uint64_t Difference = rotr(A, 8 * OfA.Offset) ^ rotr(B, 8 * OfB.Offset);
  return !(Difference &
           maskTrailingOnes<uint64_t>(8 * std::min<unsigned>(OfA.Size, 8)));
}

Prover::ClaimId Prover::claimDirectly(Piece InPiece, Piece OutPiece) {
  const Value &A = In.value(InPiece.Id), &B = Out.value(OutPiece.Id);
  // The coalescer folds an addition to a copy of the stack pointer.
  if (A.Kind == Value::Result && B.Kind == Value::Address &&
      InPiece.Offset == OutPiece.Offset) {
    Piece Whole = {InPiece.Id, 0, InPiece.Size};
    Displaced From = rootsOf(In, Whole).back();
    const FrameAddresses &Frame = Out.function().Frame;
    const FrameAddress *Root = frameAddressOf(In, From.Root);
    return Root && Frame.distance(*Root, Frame.All[B.Detail]) == From.Offset
               ? Holds
               : Fails;
  }
  if (A.Kind != B.Kind)
    return Fails;
  if (A.Kind == Value::Constant)
    return constantsAreEqual(A.Detail, InPiece, B.Detail, OutPiece) ? Holds
                                                                    : Fails;
  if (InPiece.Offset != OutPiece.Offset)
    return Fails;
  if (A.Kind == Value::Entry)
    return In.function().Locations[A.Origin].Number ==
                   Out.function().Locations[B.Origin].Number
               ? Holds
               : Fails;
  if (A.Kind == Value::Address) {
    const FrameAddresses &Frame = Out.function().Frame;
    return Frame.distance(In.function().Frame.All[A.Detail],
                          Frame.All[B.Detail]) == 0
               ? Holds
               : Fails;
  }
  return A.Detail == B.Detail ? claimSteps(A.Origin, B.Origin, {}) : Fails;
}

Prover::ClaimId Prover::claim(Piece InPiece, Piece OutPiece) {
  const Value &A = In.value(InPiece.Id), &B = Out.value(OutPiece.Id);
  if (A.Kind == Value::Undefined)
    return Holds;
  if (A.Kind == Value::Merge || B.Kind == Value::Merge ||
      (B.Kind == Value::Result && !Out.identity(B.Origin).empty()) ||
      hasLaws(A, B) ||
      (Allowed == Rewrites::Any && A.Kind == Value::Result &&
       In.function().Steps[A.Origin].Means == Meaning::Load))
    return intern(InPiece, OutPiece, {});
  return claimDirectly(InPiece, OutPiece);
}

void Prover::enqueue(ClaimId Id) {
  if (!Claims[Id].IsExpanded && !std::exchange(Claims[Id].IsQueued, true))
    Queue.push_back(Id);
}

bool Prover::depend(ClaimId Parent, ClaimId Child) {
  if (Child == Holds || Child == Fails)
    return Child == Holds;
  if (Claims[Child].RefutedAt)
    return false;
  Dependents.push_back(
      {Parent, Claims[Parent].Alternative, Claims[Child].FirstDependent});
  Claims[Child].FirstDependent = Dependents.size() - 1;
  enqueue(Child);
  return true;
}

bool Prover::requireSteps(ClaimId Parent, Piece InPiece, Piece OutPiece,
                          Moved Across) {
  const Value &A = In.value(InPiece.Id), &B = Out.value(OutPiece.Id);
  return A.Kind == B.Kind && A.Detail == B.Detail &&
         InPiece.Offset == OutPiece.Offset &&
         depend(Parent, claimSteps(A.Origin, B.Origin, Across));
}

bool Prover::require(ClaimId Parent, Piece InPiece, Piece OutPiece,
                     Moved Across) {
  bool OfInput = Across.Which == Side::Input;
  const Value &A = In.value(InPiece.Id), &B = Out.value(OutPiece.Id);
  const Value &Own = OfInput ? A : B;
  unsigned Region =
      (OfInput ? Match.RegionOfIn : Match.RegionOfOut)[Own.Anchor];
  if (!Across || Region < Across.Via.Region || A.Kind == Value::Undefined)
    return depend(Parent, claim(InPiece, OutPiece));
  // A result that has an identity has two ways to be equal, so it needs a
  // claim.
  if (Own.Kind == Value::Result &&
      (OfInput || Out.identity(Own.Origin).empty()))
    return requireSteps(Parent, InPiece, OutPiece, Across);
  if (Own.Kind == Value::Result || Region > Across.Via.Region)
    return depend(Parent, intern(InPiece, OutPiece, Across));
  return visitEdge(InPiece, OutPiece, Across.Via, OfInput, !OfInput,
                   [&](const Requirement &Each) {
                     return depend(Parent, claim(Each.In, Each.Out));
                   });
}

/// The moved value is a merge at a later join, which the one that it is moved
/// across dominates. So each of its inputs is moved in its place.
bool Prover::assumeLaterMerge(ClaimId Id) {
  Claim Self = Claims[Id];
  bool OfInput = Self.Across.Which == Side::Input;
  unsigned Join = OfInput ? Match.RegionOfIn[In.value(Self.In.Id).Anchor]
                          : Match.RegionOfOut[Out.value(Self.Out.Id).Anchor];
  return all_of(seq<unsigned>(Match.Edges[Join].size()), [&](unsigned Edge) {
    return visitEdge(
        Self.In, Self.Out, {Join, Edge}, OfInput, !OfInput,
        [&](const Requirement &Each) {
          return require(Id, Each.In, Each.Out, Self.Across);
        },
        OfInput ? OutRound::Other : OutRound::OfEdge);
  });
}

bool Prover::assumeAcrossJoin(ClaimId Id) {
  Piece InPiece = Claims[Id].In, OutPiece = Claims[Id].Out;
  const Value &A = In.value(InPiece.Id), &B = Out.value(OutPiece.Id);
  bool OpensIn = A.Kind == Value::Merge;
  unsigned Join = Match.RegionOfIn[A.Anchor],
           Below = Match.RegionOfOut[B.Anchor];
  if (!OpensIn)
    std::swap(Join, Below);
  if ((OpensIn ? A : B).Kind != Value::Merge ||
      (OpensIn ? B : A).Kind != Value::Result || Below < Join)
    return false;
  return all_of(seq<unsigned>(Match.Edges[Join].size()), [&](unsigned Edge) {
    Moved Across{{Join, Edge}, OpensIn ? Side::Output : Side::Input};
    return visitEdge(
        InPiece, OutPiece, Across.Via, OpensIn, !OpensIn,
        [&](const Requirement &Each) {
          return (isKeptAlong(Side::Input, InPiece, Across.Via) &&
                  isKeptAlong(Side::Output, OutPiece, Across.Via)) ||
                 require(Id, Each.In, Each.Out, Across);
        },
        OpensIn ? OutRound::Other : OutRound::OfEdge);
  });
}

/// Makes the claim depend on all that its current alternative requires.
bool Prover::assume(ClaimId Id) {
  Claim Self = Claims[Id];
  auto Require = [&](const Requirement &Each) {
    return Self.Across ? require(Id, Each.In, Each.Out, Self.Across)
                       : depend(Id, claim(Each.In, Each.Out));
  };
  if (Self.In.Size == 0) {
    StepId InStep = Self.In.Id, OutStep = Self.Out.Id;
    if (unsigned Pairs = formPairs(InStep, OutStep); Self.Alternative >= Pairs)
      return mayRegroup(InStep, OutStep)
                 ? visitRegrouped(InStep, OutStep, Self.Alternative - Pairs,
                                  Require)
                 : visitEmptiness(InStep, OutStep, Self.Alternative - Pairs,
                                  Require);
    // A load is followed only up across a join.
    bool Sinks = Self.Across && Self.Across.Which == Side::Output &&
                 In.function().Steps[InStep].Loads;
    return !Sinks && formsAreEqual(InStep, OutStep, Self.Alternative) &&
           undefinedReadsAgree(InStep, OutStep, Self.Alternative) &&
           Order.mayPair(InStep, OutStep, Self.Across.Via) &&
           visitOperands(InStep, OutStep, Self.Alternative, Require);
  }
  if (Self.Across) {
    const Value &Own = Self.Across.Which == Side::Input
                           ? In.value(Self.In.Id)
                           : Out.value(Self.Out.Id);
    if (Own.Kind == Value::Merge)
      return Self.Alternative == Directly && assumeLaterMerge(Id);
    return Self.Alternative == Directly
               ? requireSteps(Id, Self.In, Self.Out, Self.Across)
               : Self.Alternative == ByIdentity &&
                     visitIdentity(Self.In, Self.Out, Require);
  }
  switch (Self.Alternative) {
  case ByIdentity:
    return visitIdentity(Self.In, Self.Out, Require);
  case ByFirstZero:
  case BySecondZero:
  case ByEqualOperands:
    return visitLaw(Self.In, Self.Out, Rule(Self.Alternative), Require);
  case ByComplement:
    return visitComplement(Self.In, Self.Out, Require);
  case ByInputLength:
    return visitLength(Self.In, Self.Out, Side::Input, Require);
  case ByOutputLength:
    return visitLength(Self.In, Self.Out, Side::Output, Require);
  case ByOnlyInput:
    return visitOnlyInput(Self.In, Self.Out, Require);
  case AcrossJoin:
    return assumeAcrossJoin(Id);
  case ByStore:
    return visitStored(Self.In, Self.Out, Require);
  default:
    break;
  }
  if (In.value(Self.In.Id).Kind == Value::Merge ||
      Out.value(Self.Out.Id).Kind == Value::Merge)
    return visitMerges(Self.In, Self.Out, Require);
  return depend(Id, claimDirectly(Self.In, Self.Out));
}

void Prover::expand(ClaimId Id) {
  Claims[Id].IsExpanded = true;
  Piece OfIn = Claims[Id].In, OfOut = Claims[Id].Out;
  unsigned Count = Allowed == Rewrites::Any ? NumRules : AcrossJoin;
  // An operation that allocation repeats may get its length above a join.
  if (Count == AcrossJoin && OfIn.Size &&
      In.value(OfIn.Id).Kind == Value::Merge &&
      takesLength(Out.value(OfOut.Id)))
    ++Count;
  if (!OfIn.Size)
    Count = formPairs(OfIn.Id, OfOut.Id) +
            (mayRegroup(OfIn.Id, OfOut.Id) ? Regroupings
             : In.function().Steps[OfIn.Id].Means == Meaning::Emptiness
                 ? WaysToBeAsEmpty
                 : 0);
  for (; Claims[Id].Alternative < Count; ++Claims[Id].Alternative)
    if (assume(Id))
      return;
  refute(Id);
}

void Prover::refute(ClaimId Id) {
  Claims[Id].RefutedAt = ++Refutations;
  for (uint32_t Link = Claims[Id].FirstDependent; Link != None;
       Link = Dependents[Link].Next) {
    Claim &Parent = Claims[Dependents[Link].Id];
    if (Parent.RefutedAt || Parent.Alternative != Dependents[Link].Alternative)
      continue;
    ++Parent.Alternative;
    Parent.IsExpanded = false;
    // Out of turn, so that work for the refuted alternative stops early.
    Urgent.push_back(Dependents[Link].Id);
  }
}

bool Prover::isNeeded(ClaimId Id) const {
  for (uint32_t Link = Claims[Id].FirstDependent; Link != None;
       Link = Dependents[Link].Next) {
    const Claim &Parent = Claims[Dependents[Link].Id];
    if (!Parent.RefutedAt && Parent.Alternative == Dependents[Link].Alternative)
      return true;
  }
  return Id == Root;
}

/// Breadth first, since a wrong alternative is mostly refuted near its top.
void Prover::drain() {
  for (size_t Next = 0; !isExhausted();) {
    if (!Urgent.empty()) {
      expand(Urgent.pop_back_val());
      continue;
    }
    if (Next == Queue.size())
      break;
    ClaimId Id = Queue[Next++];
    Claims[Id].IsQueued = false;
    if (!Claims[Id].IsExpanded && isNeeded(Id))
      expand(Id);
  }
  Queue.clear();
}

unsigned Prover::decide(ClaimId Id) {
  if (Id == Holds || Id == Fails)
    return Id == Fails;
  Root = Id;
  enqueue(Id);
  drain();
  return Claims[Id].RefutedAt;
}

bool Prover::stepsAreEqual(StepId InStep, StepId OutStep) {
  return !decide(claimSteps(InStep, OutStep, {}));
}

unsigned Prover::refutationOf(Piece InPiece, Piece OutPiece) {
  return decide(claim(InPiece, OutPiece));
}

std::optional<int64_t> Prover::distance(ArrayRef<Piece> OfIn,
                                        ArrayRef<Piece> OfOut) {
  for (Displaced A : rootsOf(In, OfIn))
    for (Displaced B : rootsOf(Out, OfOut)) {
      std::optional<int64_t> Apart;
      const FrameAddress *FrameA = frameAddressOf(In, A.Root),
                         *FrameB = frameAddressOf(Out, B.Root);
      if (FrameA && FrameB)
        Apart = Out.function().Frame.distance(*FrameA, *FrameB);
      else if (visitAll(A.Root, B.Root, [&](const Requirement &Each) {
                 return !refutationOf(Each.In, Each.Out);
               }))
        Apart = 0;
      if (Apart)
        return *Apart + B.Offset - A.Offset;
    }
  return std::nullopt;
}

BitVector Prover::provedSteps() const {
  BitVector Proved(Out.function().Steps.size());
  for (const Claim &Each : Claims)
    if (Each.In.Size == 0 && Each.IsExpanded && !Each.RefutedAt)
      Proved.set(Each.Out.Id);
  return Proved;
}

void Prover::recheckLoads() {
  for (ClaimId Id = 0, End = Claims.size(); Id < End; ++Id) {
    const Claim &Each = Claims[Id];
    if (Each.In.Size == 0 && Each.IsExpanded && !Each.RefutedAt &&
        (In.function().Steps[Each.In.Id].Loads ||
         In.function().Steps[Each.In.Id].SparesMemory) &&
        !Order.mayPair(Each.In.Id, Each.Out.Id, Each.Across.Via)) {
      refute(Id);
      drain();
    }
  }
}

} // namespace rafuzz
