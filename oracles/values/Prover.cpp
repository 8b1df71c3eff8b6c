// The search for the greatest fixed point. Each claim assumes one alternative
// at a time, and moves to the next when something that it needs is refuted.

#include "oracles/values/Prover.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// A proof takes a few claims for each step. Far more means that commuted forms
/// have sent the search through pairs of unrelated steps.
static constexpr size_t ClaimsPerStep = 200;
static constexpr size_t LeastBudget = 1'000'000;

Prover::Prover(const ValueGraph &In, const ValueGraph &Out,
               const BlockMatch &Match, const EffectOrder &Order)
    : In(In), Out(Out), Match(Match), Order(Order),
      Budget(LeastBudget + ClaimsPerStep * Out.function().Steps.size()) {
  size_t Expected = Out.function().Steps.size();
  Claims.reserve(Expected);
  Dependents.reserve(Expected * 2);
  Known.reserve(Expected);
}

Prover::ClaimId Prover::intern(Piece InPiece, Piece OutPiece) {
  std::pair Key(uint64_t(InPiece.Id) << 32 | OutPiece.Id,
                uint64_t(InPiece.Size) << 32 | uint64_t(InPiece.Offset) << 16 |
                    OutPiece.Offset);
  auto [Entry, IsNew] = Known.try_emplace(Key, Claims.size());
  if (IsNew)
    Claims.push_back({InPiece, OutPiece});
  return Entry->second;
}

Prover::ClaimId Prover::claimSteps(StepId InStep, StepId OutStep) {
  if (none_of(seq(formPairs(InStep, OutStep)), [&](unsigned Pair) {
        return formsAreEqual(InStep, OutStep, Pair);
      }))
    return Fails;
  return intern({InStep}, {OutStep});
}

static bool constantsAreEqual(uint64_t A, Piece OfA, uint64_t B, Piece OfB) {
  uint64_t Difference = rotr(A, 8 * OfA.Offset) ^ rotr(B, 8 * OfB.Offset);
  return !(Difference &
           maskTrailingOnes<uint64_t>(8 * std::min<unsigned>(OfA.Size, 8)));
}

Prover::ClaimId Prover::claimDirectly(Piece InPiece, Piece OutPiece) {
  const Value &A = In.value(InPiece.Id), &B = Out.value(OutPiece.Id);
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
  return A.Detail == B.Detail ? claimSteps(A.Origin, B.Origin) : Fails;
}

Prover::ClaimId Prover::claim(Piece InPiece, Piece OutPiece) {
  const Value &A = In.value(InPiece.Id), &B = Out.value(OutPiece.Id);
  if (A.Kind == Value::Undefined)
    return Holds;
  if (A.Kind == Value::Merge || B.Kind == Value::Merge ||
      (B.Kind == Value::Result && !Out.identity(B.Origin).empty()))
    return intern(InPiece, OutPiece);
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

/// Makes the claim depend on all that its current alternative requires.
bool Prover::assume(ClaimId Id) {
  Claim Self = Claims[Id];
  auto Require = [&](const Requirement &Each) {
    return depend(Id, claim(Each.In, Each.Out));
  };
  if (Self.In.Size == 0)
    return formsAreEqual(Self.In.Id, Self.Out.Id, Self.Alternative) &&
           undefinedReadsAgree(Self.In.Id, Self.Out.Id, Self.Alternative) &&
           Order.mayPair(Self.In.Id, Self.Out.Id) &&
           visitOperands(Self.In.Id, Self.Out.Id, Self.Alternative, Require);
  if (Self.Alternative == 1)
    return visitIdentity(Self.In, Self.Out, Require);
  if (In.value(Self.In.Id).Kind == Value::Merge ||
      Out.value(Self.Out.Id).Kind == Value::Merge)
    return visitMerges(Self.In, Self.Out, Require);
  return depend(Id, claimDirectly(Self.In, Self.Out));
}

void Prover::expand(ClaimId Id) {
  Claims[Id].IsExpanded = true;
  unsigned Count =
      Claims[Id].In.Size ? 2 : formPairs(Claims[Id].In.Id, Claims[Id].Out.Id);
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
  return !decide(claimSteps(InStep, OutStep));
}

unsigned Prover::refutationOf(Piece InPiece, Piece OutPiece) {
  return decide(claim(InPiece, OutPiece));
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
        In.function().Steps[Each.In.Id].Loads &&
        !Order.mayPair(Each.In.Id, Each.Out.Id)) {
      refute(Id);
      drain();
    }
  }
}

} // namespace rafuzz
