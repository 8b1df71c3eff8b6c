// Follows one function through the passes of allocation.
//
// The verdict is on their end. What a close look sees on the way only names the
// pass, and gives the cause as it was where the fault arose, so that one bug
// has one signature.

#ifndef RAFUZZ_HARNESS_JUDGE_ALLOCATIONJUDGE_H
#define RAFUZZ_HARNESS_JUDGE_ALLOCATIONJUDGE_H

#include "harness/judge/Breach.h"
#include "harness/judge/FormJudge.h"
#include "oracles/Oracles.h"

namespace rafuzz {

class AllocationJudge {
public:
  /// \p MF is at the beginning of \p Part.
  AllocationJudge(const Span &Plan, const Span::Part &Part,
                  const llvm::MachineFunction &MF, const FormJudge &Verifier,
                  Detail Level, SolverUse Solver);

  Position end() const { return End; }

  // For the positions up to the end.
  void recordAssignment(Position At, const llvm::MachineFunction &MF,
                        const llvm::VirtRegMap *Assignment, bool IsClose);
  /// Some passes change what the code means, as one that turns threads on does.
  /// If one just has, its output is the specification from here on, and this
  /// returns the judgement of the passes before it.
  std::optional<Breach> passRedefinition(Position At,
                                         const llvm::MachineFunction &MF);
  /// For a close look.
  void judgeStep(Position At, const llvm::MachineFunction &MF);

  // At the end.
  Breach judgeValues(const llvm::MachineFunction &MF) const;
  /// The graver of \p OfValues and what the assignment shows.
  Breach addAssignment(Breach OfValues);
  Breach judgeForm(const llvm::MachineFunction &MF) const;
  Specification takeInput() { return std::move(Input); }

private:
  void endRound();
  Breach blamed(Judgement Final, const std::optional<Breach> &First) const;

  const Span &Plan;
  Position End;
  const FormJudge &Verifier;
  Detail Level;
  SolverUse Solver;
  Specification Input;
  LaneEnds Ends;
  /// Of the function just before a pass that may redefine it, and what it is.
  std::optional<std::pair<uint64_t, Judgement>> BeforeRedefinition;
  std::optional<AssignmentRecord> Record;
  const Span::Round *Recorded = nullptr;
  /// The worst of the rounds that have ended.
  std::optional<Breach> Assigned;
  /// The first that a close look has seen of each kind.
  std::optional<Breach> Values, Interference, Form;
};

} // namespace rafuzz

#endif
