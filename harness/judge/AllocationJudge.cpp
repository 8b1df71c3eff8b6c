#include "harness/judge/AllocationJudge.h"

using namespace llvm;

namespace rafuzz {

AllocationJudge::AllocationJudge(const Span &Plan, const Span::Part &Part,
                                 const MachineFunction &MF,
                                 const FormJudge &Verifier, Detail Level,
                                 SolverUse Solver)
    : Plan(Plan), End(Part.End), Verifier(Verifier), Level(Level),
      Solver(Solver), Input(MF, Level), Ends(laneEndsAfterCoalescing(MF)) {}

void AllocationJudge::recordAssignment(Position At, const MachineFunction &MF,
                                       const VirtRegMap *Assignment,
                                       bool IsClose) {
  if (Assignment) {
    endRound();
    Record.emplace(MF, *Assignment, Level, Ends);
    Recorded = Plan.roundAt(At);
    assert(Recorded && "only an allocator makes an assignment");
    if (IsClose && !Interference)
      if (Judgement J = Record->judge(SolverUse::OnFailure);
          J.Result == Verdict::Wrong)
        Interference = {Recorded->Allocator + 1, std::move(J)};
  }
  if (!Record || !Recorded->SlotColoring)
    return;
  if (At == *Recorded->SlotColoring)
    Record->beforeSlotColoring(MF);
  else if (At == *Recorded->SlotColoring + 1)
    Record->afterSlotColoring(MF);
}

void AllocationJudge::endRound() {
  if (!Record)
    return;
  if (Judgement Found = Record->judge(Solver);
      !Assigned || severity(Found) > severity(Assigned->What))
    Assigned = {Recorded->SlotColoring.value_or(Recorded->Allocator) + 1,
                std::move(Found)};
  Record.reset();
}

std::optional<Breach>
AllocationJudge::passRedefinition(Position At, const MachineFunction &MF) {
  auto Last = std::exchange(BeforeRedefinition, std::nullopt);
  if (!Last && !redefinesCode(Plan.Passes[At]))
    return std::nullopt;
  bool IsUnchanged = Last && Last->first == fingerprint(MF);
  Judgement Now = IsUnchanged ? Last->second : Input.judge(MF);
  std::optional<Breach> Earlier;
  if (Last && !IsUnchanged && !Now.isCorrect()) {
    Earlier = {Values ? Values->At : At - 1, std::move(Last->second)};
    Input = Specification(MF, Level);
    Now = Judgement::correct();
  }
  if (redefinesCode(Plan.Passes[At]))
    BeforeRedefinition = {fingerprint(MF), std::move(Now)};
  return Earlier;
}

// A pass is blamed only if no later one mends the function.
void AllocationJudge::judgeStep(Position At, const MachineFunction &MF) {
  auto Track = [At](std::optional<Breach> &First, Judgement Now) {
    if (Now.isCorrect())
      First.reset();
    else if (!First && isFinding(Now.Result))
      First = {At, std::move(Now)};
  };
  Track(Values, Input.judgeBriefly(MF));
  Track(Form, Verifier.judge({MF.getFunction(), &MF}));
}

Breach AllocationJudge::blamed(Judgement Final,
                               const std::optional<Breach> &First) const {
  if (!First || !isFinding(Final.Result))
    return {End, std::move(Final)};
  if (Final.Result == First->What.Result)
    Final.Cause = First->What.Cause;
  return {First->At, std::move(Final)};
}

Breach AllocationJudge::judgeValues(const MachineFunction &MF) const {
  return blamed(Input.judge(MF), Values);
}

Breach AllocationJudge::addAssignment(Breach OfValues) {
  endRound();
  if (!Assigned)
    return OfValues;
  Breach Graver = std::move(OfValues);
  Breach Other = Interference ? blamed(std::move(Assigned->What), Interference)
                              : std::move(*Assigned);
  // The more severe of the two counts, and of equals the earlier.
  if (std::pair(severity(Other.What), Graver.At) >=
      std::pair(severity(Graver.What), Other.At))
    std::swap(Graver, Other);
  if (Graver.What.Result == Other.What.Result)
    append_range(Graver.What.Remarks, Other.What.Remarks);
  return Graver;
}

Breach AllocationJudge::judgeForm(const MachineFunction &MF) const {
  return blamed(Verifier.judge({MF.getFunction(), &MF}), Form);
}

} // namespace rafuzz
