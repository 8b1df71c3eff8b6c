// Turns a refuted claim into a diagnostic: the use that reads the wrong value,
// what it holds instead, and how that got there.

#ifndef RAFUZZ_ORACLES_VALUES_EXPLAINER_H
#define RAFUZZ_ORACLES_VALUES_EXPLAINER_H

#include "oracles/values/Prover.h"

namespace rafuzz {

class Explainer {
public:
  Explainer(const ValueGraph &In, const ValueGraph &Out,
            const EffectOrder &Order, Prover &Proofs)
      : In(In), Out(Out), Order(Order), Proofs(Proofs) {}

  /// Why two steps that had to be equal are not.
  Judgement unequalSteps(flat::StepId InStep, flat::StepId OutStep);
  /// An access that has changed sides with a store that it may alias.
  Judgement crossing(flat::StepId InStep, flat::StepId OutStep) const;
  Judgement tornAccess(flat::StepId InStep, flat::StepId OutStep) const;
  Judgement missingEffect(flat::StepId InStep) const;
  Judgement extraEffect(flat::StepId OutStep) const;
  Judgement extraLoad(flat::StepId OutStep) const;

private:
  /// A use, and the chain of requirements from it down to the unequal values.
  struct Failure {
    flat::StepId InStep, OutStep;
    llvm::SmallVector<Requirement> Chain;
  };

  std::optional<Requirement>
  firstRefuted(llvm::function_ref<void(RequirementVisitor)> Rule,
               unsigned *Count = nullptr);
  std::optional<Judgement> chooseOperand(Failure &At);
  void descend(Failure &At);
  flat::StepId inputEqualTo(flat::StepId OutStep);
  bool haveEqualForms(flat::StepId InStep, flat::StepId OutStep) const;
  /// Results of one kind of operation, if perhaps of other operands.
  bool areAlike(Piece Wanted, Piece Held) const;
  std::optional<Judgement> unknownIfForeign(flat::StepId OutStep) const;

  Judgement wrongValue(const Failure &At);
  std::string nameOfResult(flat::StepId InStep, const Value &Result,
                           Piece Bytes) const;
  std::string describeHeld(Piece Held);
  std::vector<int> pathTo(const Failure &At) const;
  void addWriters(const Failure &At, Judgement &Found) const;

  const ValueGraph &In, &Out;
  const EffectOrder &Order;
  Prover &Proofs;
};

} // namespace rafuzz

#endif
