// Finds the use to blame. The words are in ExplainerText.cpp.

#include "oracles/values/Explainer.h"

#include "oracles/values/MissingRule.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// Following the earliest refutation cannot go round a loop.
std::optional<Requirement>
Explainer::firstRefuted(function_ref<void(RequirementVisitor)> Rule,
                        unsigned *Count) {
  std::optional<Requirement> First;
  unsigned Earliest = ~0U;
  Rule([&](const Requirement &Each) {
    unsigned RefutedAt = Proofs.refutationOf(Each.In, Each.Out);
    if (RefutedAt && Count)
      *Count += Each.In.Size * (areAlike(Each.In, Each.Out) ? 1 : 2);
    if (RefutedAt && RefutedAt < Earliest) {
      Earliest = RefutedAt;
      First = Each;
    }
    return true;
  });
  return First;
}

bool Explainer::haveEqualForms(StepId InStep, StepId OutStep) const {
  return any_of(seq(Proofs.formPairs(InStep, OutStep)), [&](unsigned Pair) {
    return Proofs.formsAreEqual(InStep, OutStep, Pair);
  });
}

bool Explainer::areAlike(Piece Wanted, Piece Held) const {
  const Value &A = In.value(Wanted.Id), &B = Out.value(Held.Id);
  return A.Kind == Value::Result && B.Kind == Value::Result &&
         haveEqualForms(A.Origin, B.Origin);
}

StepId Explainer::inputEqualTo(StepId OutStep) {
  for (StepId Id = 0; Id < In.function().Steps.size(); ++Id)
    if (Proofs.stepsAreEqual(Id, OutStep))
      return Id;
  return None;
}

/// An operation that the input has nowhere may be a legal form of one that it
/// has, for which we lack the rule.
std::optional<Judgement> Explainer::unknownIfForeign(StepId OutStep) const {
  const flat::Function &F = Out.function();
  if (!isForeign(F, F.Steps[OutStep], familiesOf(In.function())))
    return std::nullopt;
  StringRef Opcode = F.Instructions[F.Steps[OutStep].Instruction].Opcode;
  Judgement Found = Judgement::unknown(
      ("no rule relates " + Opcode + " to the input").str(), Gap::Expansion);
  Found.Remarks = {F.remarkAt(OutStep, "the input has no such operation")};
  return Found;
}

/// Starts the chain at a wrong operand of the likeliest form, or gives the
/// reason why the steps differ whatever their operands.
std::optional<Judgement> Explainer::chooseOperand(Failure &At) {
  const flat::Function &F = Out.function();
  auto Because = [&](const char *Cause, const char *Text) {
    return Judgement{
        Verdict::Wrong,
        Cause,
        {F.remarkAt(At.OutStep, Text),
         In.function().remarkAt(At.InStep, "is the instruction in the input")}};
  };
  if (!haveEqualForms(At.InStep, At.OutStep))
    return unknownIfForeign(At.OutStep)
        .value_or(Because("an instruction is replaced by a different one",
                          "does not do what the input does here"));

  unsigned FewestBytes = ~0U;
  At.Chain.clear();
  for (unsigned Pair : seq(Proofs.formPairs(At.InStep, At.OutStep))) {
    if (!Proofs.formsAreEqual(At.InStep, At.OutStep, Pair))
      continue;
    unsigned Bytes = 0;
    std::optional<Requirement> Wrong = firstRefuted(
        [&](RequirementVisitor Visit) {
          Proofs.visitOperands(At.InStep, At.OutStep, Pair, Visit);
        },
        &Bytes);
    if (!Wrong && !Order.mayPair(At.InStep, At.OutStep))
      return crossing(At.InStep, At.OutStep);
    if (!Wrong)
      return Because(UndefinedReadsDisagree,
                     "reads two registers where the input reads one undefined "
                     "register twice");
    if (Bytes < FewestBytes) {
      FewestBytes = Bytes;
      At.Chain = {*Wrong};
    }
  }
  return std::nullopt;
}

/// Extends the chain through merges and identities.
void Explainer::descend(Failure &At) {
  for (;;) {
    Piece Wanted = At.Chain.back().In, Held = At.Chain.back().Out;
    const Value &A = In.value(Wanted.Id), &B = Out.value(Held.Id);
    if (areAlike(Wanted, Held))
      return;
    std::optional<Requirement> Next =
        firstRefuted([&](RequirementVisitor Visit) {
          if (!Proofs.visitIdentity(Wanted, Held, Visit) &&
              (A.Kind == Value::Merge || B.Kind == Value::Merge))
            Proofs.visitMerges(Wanted, Held, Visit);
        });
    if (!Next)
      return;
    At.Chain.push_back(*Next);
  }
}

Judgement Explainer::unequalSteps(StepId InStep, StepId OutStep) {
  Failure At{InStep, OutStep, {}};
  SmallDenseSet<std::pair<StepId, StepId>> Visited;
  for (;;) {
    if (std::optional<Judgement> Reason = chooseOperand(At))
      return *Reason;
    descend(At);
    Piece Wanted = At.Chain.back().In, Held = At.Chain.back().Out;
    const Value &A = In.value(Wanted.Id), &B = Out.value(Held.Id);
    if (B.Kind != Value::Result)
      return wrongValue(At);
    if (std::optional<Judgement> Unknown = unknownIfForeign(B.Origin);
        Unknown && Out.identity(B.Origin).empty())
      return *Unknown;

    // The use may read the right instruction, which itself read a wrong value.
    bool IsInherited = A.Kind == Value::Result && A.Detail == B.Detail &&
                       Wanted.Offset == Held.Offset &&
                       haveEqualForms(A.Origin, B.Origin) &&
                       inputEqualTo(B.Origin) == None;
    // An address is a step of its own, and part of what the instruction does.
    const std::vector<Step> &Steps = Out.function().Steps;
    IsInherited |=
        A.Kind == Value::Result && Steps[B.Origin].Means == Meaning::Sum &&
        Steps[At.OutStep].MemoryBytes &&
        Steps[B.Origin].Instruction == Steps[At.OutStep].Instruction &&
        In.function().Steps[A.Origin].Instruction ==
            In.function().Steps[At.InStep].Instruction;
    if (!IsInherited || !Visited.insert({A.Origin, B.Origin}).second)
      return wrongValue(At);
    At.InStep = A.Origin;
    At.OutStep = B.Origin;
  }
}

Judgement Explainer::crossing(StepId InStep, StepId OutStep) const {
  bool Stores = In.function().Steps[InStep].Kind != Effect::Pure;
  Judgement Found{Verdict::Wrong, Stores ? MovedStore : MovedLoad, {}};
  Found.Remarks.push_back(Out.function().remarkAt(
      OutStep,
      "has moved past a store or a call that may touch the same memory"));
  if (StepId Store = Order.crossedStore(InStep, OutStep); Store != None)
    Found.Remarks.push_back(
        In.function().remarkAt(Store, "is that instruction in the input"));
  return Found;
}

Judgement Explainer::tornAccess(StepId InStep, StepId OutStep) const {
  return {Verdict::Wrong,
          "a volatile or atomic access is split",
          {Out.function().remarkAt(OutStep, "makes only a part of it"),
           In.function().remarkAt(InStep, "is the access in the input")}};
}

Judgement Explainer::missingEffect(StepId InStep) const {
  return {Verdict::Wrong,
          "an effect is missing",
          {In.function().remarkAt(
              InStep, "is in the input, and not at its place in the output")}};
}

Judgement Explainer::extraLoad(StepId OutStep) const {
  return unknownIfForeign(OutStep).value_or(Judgement{
      Verdict::Wrong,
      "a load is added",
      {Out.function().remarkAt(
          OutStep, "reads memory that the input does not, and may fault")}});
}

Judgement Explainer::extraEffect(StepId OutStep) const {
  return unknownIfForeign(OutStep).value_or(Judgement{
      Verdict::Wrong,
      "an effect is added",
      {Out.function().remarkAt(OutStep, "is not at this place in the input")}});
}

} // namespace rafuzz
