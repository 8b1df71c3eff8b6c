// Proves that values of the output equal values of the input, on every path.
//
// A claim pairs bytes of an input value with bytes of an output value, and says
// that they are equal wherever both are available. The rules:
//
//   - Undefined input bytes equal anything.
//   - Constants are equal by their bytes, and entry values by their register.
//   - Results are equal if their steps are: the same form, operands that are
//     equal in that form's order, and a legal place among the effects.
//   - A result also equals its step's identity source.
//   - A merge equals a value from above its block if each input does. Merges at
//     the same join are equal if their inputs are, edge by edge.
//   - A merge equals a result from below its block if each input equals what
//     that step would give just before the edge, or the edge changes neither.
//   - A merge of the input that has the same bytes on every path is those.
//   - Sums are equal if their terms are, however they are grouped.
//   - A load equals what was just stored there.
//   - A result of the input equals what its laws give for an operand that is
//     zero, or for two that are equal.
//   - The threads whose own bit of a mask is not one are its complement.
//   - The length for a number equals that number, if it is such a length.
//   - A constant equals a value below a branch that found the two equal.
//
// Loops make these rules circular, and the answer is their greatest fixed
// point: a claim holds unless it is refuted. This is sound by induction on the
// length of an execution, since each cycle passes through a merge. Only claims
// that an effect or a load needs are ever made, so dead code, rematerialization
// and scheduling need no rules of their own.

#ifndef RAFUZZ_ORACLES_VALUES_PROVER_H
#define RAFUZZ_ORACLES_VALUES_PROVER_H

#include "oracles/Oracles.h"
#include "oracles/values/EffectOrder.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace rafuzz {

/// Two pieces that must be equal for a claim to hold, and where they come from.
struct Requirement {
  Piece In, Out;
  /// Among a pair of steps: which operands, and how far into them.
  const Operand *InOperand = nullptr;
  const Operand *OutOperand = nullptr;
  unsigned Offset = 0;
  /// Among merges: the output's join and the predecessor.
  flat::BlockId Join = flat::None;
  flat::BlockId Predecessor = flat::None;
};

/// Returns false to stop.
using RequirementVisitor = llvm::function_ref<bool(const Requirement &)>;

class Prover {
public:
  Prover(const ValueGraph &In, const ValueGraph &Out, const BlockMatch &Match,
         const EffectOrder &Order, Rewrites Allowed);

  bool stepsAreEqual(flat::StepId InStep, flat::StepId OutStep);
  /// How far the output's address lies above the input's, if that is constant.
  std::optional<int64_t> distance(llvm::ArrayRef<Piece> OfIn,
                                  llvm::ArrayRef<Piece> OfOut);
  /// Judges every pair of loads again, once the stores are paired.
  void recheckLoads();
  /// By the output's step: whether it has been proved to equal one of the
  /// input.
  llvm::BitVector provedSteps() const;
  /// The search was cut short, so no answer can be trusted.
  bool isExhausted() const { return Claims.size() > Budget; }

  // The rules, one at a time, for explaining a refutation.

  /// Zero if the pieces are equal. A refutation has a greater number than the
  /// refutations that it follows from.
  unsigned refutationOf(Piece InPiece, Piece OutPiece);
  /// The ways to pair a form of one step with a form of the other.
  unsigned formPairs(flat::StepId InStep, flat::StepId OutStep) const;
  bool formsAreEqual(flat::StepId InStep, flat::StepId OutStep,
                     unsigned Pair) const;
  bool undefinedReadsAgree(flat::StepId InStep, flat::StepId OutStep,
                           unsigned Pair) const;
  /// These return false if the rule does not apply, or \p Visit stopped them.
  bool visitOperands(flat::StepId InStep, flat::StepId OutStep, unsigned Pair,
                     RequirementVisitor Visit) const;
  bool visitMerges(Piece InPiece, Piece OutPiece,
                   RequirementVisitor Visit) const;
  bool visitIdentity(Piece InPiece, Piece OutPiece,
                     RequirementVisitor Visit) const;

private:
  using ClaimId = uint32_t;
  static constexpr ClaimId Holds = flat::None;
  static constexpr ClaimId Fails = flat::None - 1;
  /// On each side no operand or one of two is opened, and then three terms have
  /// six orders.
  static constexpr unsigned Regroupings = 3 * 3 * 6;

  /// The value of one side is below a join, and is taken as it would be on one
  /// edge into it.
  struct Moved {
    Inlet Via;
    flat::Side Which = flat::Side::Input;

    explicit operator bool() const { return Via.Region != flat::None; }
  };
  /// For a claim about pieces.
  enum Rule : uint8_t {
    Directly,
    ByIdentity,
    ByFirstZero,
    BySecondZero,
    ByEqualOperands,
    ByComplement,
    ByInputLength,
    ByOutputLength,
    ByOnlyInput,
    AcrossJoin,
    ByStore,
    NumRules
  };
  static constexpr unsigned WaysToBeAsEmpty = 3;

  struct Claim {
    /// For a pair of steps, `Id` is the step and `Size` is zero.
    Piece In, Out;
    Moved Across = {};
    /// Alternatives before this one are refuted.
    unsigned Alternative = 0;
    unsigned RefutedAt = 0;
    uint32_t FirstDependent = flat::None;
    bool IsExpanded = false;
    bool IsQueued = false;
  };
  struct Dependent {
    ClaimId Id;
    unsigned Alternative;
    uint32_t Next;
  };

  std::pair<const flat::Form &, const flat::Form &>
  formsOf(flat::StepId InStep, flat::StepId OutStep, unsigned Pair) const;
  const Operand *implicitPartner(const Operand &InOperand, flat::StepId OutStep,
                                 unsigned &Offset) const;

  static bool visitAll(llvm::ArrayRef<Piece> InPieces,
                       llvm::ArrayRef<Piece> OutPieces,
                       RequirementVisitor Visit);
  /// What a branch has found out about a value holds for that round alone.
  enum class OutRound : uint8_t { OfEdge, Other };
  bool visitEdge(Piece InPiece, Piece OutPiece, Inlet Via, bool OpensIn,
                 bool OpensOut, RequirementVisitor Visit,
                 OutRound Round = OutRound::OfEdge) const;
  bool isKeptAlong(flat::Side Which, Piece Bytes, Inlet Via,
                   unsigned Depth = 4) const;
  bool isImplied(const Requirement &Each, flat::BlockId Where) const;
  bool mayRegroup(flat::StepId InStep, flat::StepId OutStep) const;
  bool visitRegrouped(flat::StepId InStep, flat::StepId OutStep, unsigned Way,
                      RequirementVisitor Visit) const;
  bool visitStored(Piece InPiece, Piece OutPiece,
                   RequirementVisitor Visit) const;

  /// Whether these operands are flagged as undefined, and are one register.
  bool readOneUndefined(flat::StepId InStep, unsigned A, unsigned B) const;

  // In ProverLaws.cpp.
  bool hasLaws(const Value &OfIn, const Value &OfOut) const;
  bool takesLength(const Value &OfOut) const;
  bool visitLaw(Piece InPiece, Piece OutPiece, Rule Which,
                RequirementVisitor Visit) const;
  bool visitComplement(Piece InPiece, Piece OutPiece,
                       RequirementVisitor Visit) const;
  bool visitLength(Piece InPiece, Piece OutPiece, flat::Side Which,
                   RequirementVisitor Visit) const;
  bool visitOnlyInput(Piece InPiece, Piece OutPiece,
                      RequirementVisitor Visit) const;
  bool visitEmptiness(flat::StepId InStep, flat::StepId OutStep, unsigned Way,
                      RequirementVisitor Visit) const;

  ClaimId intern(Piece InPiece, Piece OutPiece, Moved Across);
  ClaimId claimSteps(flat::StepId InStep, flat::StepId OutStep, Moved Across);
  ClaimId claimDirectly(Piece InPiece, Piece OutPiece);
  ClaimId claim(Piece InPiece, Piece OutPiece);
  bool depend(ClaimId Parent, ClaimId Child);
  bool require(ClaimId Parent, Piece InPiece, Piece OutPiece, Moved Across);
  bool requireSteps(ClaimId Parent, Piece InPiece, Piece OutPiece,
                    Moved Across);
  bool assumeAcrossJoin(ClaimId Id);
  bool assumeLaterMerge(ClaimId Id);
  bool assume(ClaimId Id);
  bool isNeeded(ClaimId Id) const;
  void expand(ClaimId Id);
  void refute(ClaimId Id);
  void enqueue(ClaimId Id);
  void drain();
  unsigned decide(ClaimId Id);

  const ValueGraph &In, &Out;
  const BlockMatch &Match;
  const EffectOrder &Order;
  Rewrites Allowed;
  size_t Budget;
  /// The output's steps that state an equality, by the values that it is about.
  llvm::DenseMap<ValueId, llvm::SmallVector<flat::StepId, 1>> Equalities;

  std::vector<Claim> Claims;
  std::vector<Dependent> Dependents;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, ClaimId> Known;
  llvm::DenseMap<std::tuple<uint64_t, uint64_t, uint64_t>, ClaimId> KnownAcross;
  std::vector<ClaimId> Queue;
  llvm::SmallVector<ClaimId> Urgent;
  ClaimId Root = flat::None;
  unsigned Refutations = 1;
};

} // namespace rafuzz

#endif
