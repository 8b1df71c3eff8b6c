#include "harness/pipeline/SpanJudge.h"

#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"

using namespace llvm;

namespace rafuzz {

static constexpr StringLiteral RanOutOfRegisters = "LLVM ran out of registers";

std::optional<Look> secondLook(const Outcome &FirstLook) {
  if (FirstLook.Cause == RanOutOfRegisters)
    return Look::Feasibility;
  if (FirstLook.Result == Verdict::Wrong ||
      FirstLook.Result == Verdict::Malformed || FirstLook.IsOracleFault)
    return Look::Close;
  return std::nullopt;
}

Outcome conclude(Outcome FirstLook, Outcome SecondLook) {
  // Only the second look knows whether the input was well formed.
  if (FirstLook.Result == Verdict::Malformed)
    return SecondLook;
  bool IsLost =
      SecondLook.isCorrect() ||
      (isFinding(FirstLook.Result) && SecondLook.Result != FirstLook.Result &&
       !SecondLook.IsOracleFault);
  return IsLost ? std::move(FirstLook) : std::move(SecondLook);
}

static Judgement judgeForm(const MachineFunction &MF) {
  return judgeForm({MF.getFunction(), &MF});
}

static unsigned severity(const Judgement &J) {
  if (J.IsOracleFault)
    return 4;
  if (J.Result == Verdict::Wrong)
    return 3;
  if (isFinding(J.Result))
    return 2;
  return !J.isCorrect();
}

Detail SpanJudge::detail() const {
  return Options.Depth == Look::First ? Detail::Brief : Detail::Explained;
}

void SpanJudge::report(Judgement What, std::optional<Position> At) {
  if (severity(What) <= severity(Result))
    return;
  static_cast<Judgement &>(Result) = std::move(What);
  Result.Pass = At && isFinding(Result.Result) ? Plan.Passes[*At - 1] : "";
  IsSettled |= severity(Result) > 1;
}

void SpanJudge::onError(StringRef Message) {
  bool InAllocator = Latest && *Latest < Plan.Passes.size() &&
                     isAllocator(Plan.Passes[*Latest]);
  std::string &Slot = InAllocator ? OutOfRegisters : CompileError;
  if (Slot.empty())
    Slot = Message.str();
}

// An earlier pass is to blame if it took away the last possible assignment, as
// the scheduler does by stretching the life of a fixed register.
void SpanJudge::recordFeasibility(Position At, const MachineFunction &MF) {
  Judgement Now = judgeFeasibility(MF);
  if (!Feasibility || Now.Result == Verdict::GaveUp ||
      Feasibility->What.Result != Verdict::GaveUp)
    Feasibility = {At + 1, std::move(Now)};
}

// What the allocator leaves behind in that case is not meant to be right.
void SpanJudge::ranOutOfRegisters(StringRef Message) {
  Judgement What = Feasibility ? Feasibility->What
                               : Judgement::unknown(RanOutOfRegisters.str());
  What.Remarks.insert(What.Remarks.begin(),
                      {"", "", "", "LLVM says: " + Message.str()});
  report(std::move(What), Feasibility && Feasibility->At <= Plan.FirstAllocator
                              ? Feasibility->At
                              : Plan.LastAllocator.value_or(0) + 1);
  IsSettled = true;
}

void SpanJudge::rejectGenerated(const Judgement &Form) {
  report({Verdict::Unknown, "the generated function is invalid: " + Form.Cause,
          Form.Remarks, /*IsOracleFault=*/true},
         {});
}

void SpanJudge::introduce(const PassSubject &Subject, const Triple &Target) {
  Result.Function = Subject.IR.getName().str();
  Result.Target = targetFamily(Target);
  if (!Plan.Allocation && !Plan.FrameLowered && !Plan.Expansion &&
      Plan.Own.empty())
    report(Judgement::unknown("no oracle judges these passes"), {});
  // Allocation verifies its own input.
  if (Options.IsGenerated && Plan.describedAt(0))
    if (Judgement Input = judgeForm(Subject); !Input.isCorrect())
      rejectGenerated(Input);
}

void SpanJudge::beginOwn(Position At, const PassSubject &Subject) {
  if (const PassDescription *Pass = Plan.describedAt(At); Pass && !IsSettled)
    Own.emplace(*Pass, Subject, detail(), Options.Solver,
                At + 1 == Plan.boundaries().back());
}

void SpanJudge::endOwn(Position At, const PassSubject &Subject) {
  if (Own)
    report(Own->judge(Subject), At);
  Own.reset();
}

bool SpanJudge::observeIR(Position At, const Function &F,
                          const Triple &Target) {
  if (!Latest)
    introduce({F}, Target);
  Latest = At;
  endOwn(At, {F});
  beginOwn(At, {F});
  return !IsSettled;
}

bool SpanJudge::observe(Position At, const MachineFunction &MF,
                        const VirtRegMap *Assignment) {
  PassSubject Subject{MF.getFunction(), &MF, std::exchange(Emitted, nullptr)};
  if (!Latest)
    introduce(Subject, MF.getTarget().getTargetTriple());
  if (!OutOfRegisters.empty())
    ranOutOfRegisters(OutOfRegisters);
  Latest = At;
  if (IsSettled || !CompileError.empty())
    return false;

  recordAssignment(At, MF, Assignment);
  endOwn(At, Subject);
  if (IsSettled)
    return false;
  if (Current && At == Current->End)
    endPart(MF);
  else if (Current && Options.Depth == Look::Close)
    judgeStep(At, MF);
  if (!IsSettled && At == Plan.FrameLowered)
    report(judgeFrame(MF), At);
  for (const std::optional<Span::Part> &Part :
       {Plan.Allocation, Plan.Expansion})
    if (!IsSettled && Part && At == Part->Begin)
      beginPart(*Part, MF);
  beginOwn(At, Subject);
  if (Options.Depth == Look::Feasibility && Current &&
      At <= Plan.FirstAllocator)
    recordFeasibility(At, MF);
  return !IsSettled;
}

void SpanJudge::beginPart(Span::Part Part, const MachineFunction &MF) {
  ChecksForm = false;
  if (Plan.Allocation && Part.Begin == Plan.Allocation->Begin) {
    // The verifier is quadratic in virtual registers, so a first look presumes
    // that the input would pass.
    bool Presumes = Options.Depth == Look::First && !Options.VerifiesInput;
    Judgement Input = Presumes ? Judgement() : judgeForm(MF);
    ChecksForm = Input.isCorrect();
    if (!ChecksForm && Options.IsGenerated && !Plan.describedAt(0))
      return rejectGenerated(Input);
  }
  Current = Part;
  Before.emplace(MF, detail());
  Values = Form = Interference = std::nullopt;
}

void SpanJudge::recordAssignment(Position At, const MachineFunction &MF,
                                 const VirtRegMap *Assignment) {
  if (Assignment) {
    Record.emplace(MF, *Assignment, detail());
    if (Options.Depth == Look::Close)
      if (Judgement J = Record->judge(SolverUse::OnFailure);
          J.Result == Verdict::Wrong)
        Interference = {*Plan.LastAllocator + 1, std::move(J)};
  }
  if (!Record || !Plan.SlotColoring)
    return;
  if (At == *Plan.SlotColoring)
    Record->beforeSlotColoring(MF);
  else if (At == *Plan.SlotColoring + 1)
    Record->afterSlotColoring(MF);
}

// A pass is blamed only if no later one mends the function.
void SpanJudge::judgeStep(Position At, const MachineFunction &MF) {
  auto Track = [At](std::optional<Breach> &First, Judgement Now) {
    if (Now.isCorrect())
      First.reset();
    else if (!First && isFinding(Now.Result))
      First = {At, std::move(Now)};
  };
  Track(Values, Before->judgeBriefly(MF));
  if (ChecksForm)
    Track(Form, judgeForm(MF));
}

void SpanJudge::endPart(const MachineFunction &MF) {
  Position End = Current->End;
  // The cause comes from where the fault arose, so that one bug has one
  // signature. The remarks show it in the final code.
  auto Blamed = [End](Judgement Final, const std::optional<Breach> &First) {
    if (!First || !isFinding(Final.Result))
      return Breach{End, std::move(Final)};
    Final.Cause = First->What.Cause;
    return Breach{First->At, std::move(Final)};
  };
  Breach Worst = Blamed(Before->judge(MF), Values);
  bool KeepsValues = Worst.What.isCorrect();
  if (Record) {
    Breach Assigned = Blamed(Record->judge(Options.Solver), Interference);
    if (!Interference)
      Assigned.At = Plan.SlotColoring.value_or(*Plan.LastAllocator) + 1;
    if (std::pair(severity(Assigned.What), Worst.At) >=
        std::pair(severity(Worst.What), Assigned.At))
      std::swap(Worst, Assigned);
    if (Worst.What.Result == Assigned.What.Result)
      append_range(Worst.What.Remarks, Assigned.What.Remarks);
  }
  Result.IsLatent = KeepsValues && Worst.What.Result == Verdict::Wrong;
  report(std::move(Worst.What), Worst.At);
  if (ChecksForm) {
    Breach Output = Blamed(judgeForm(MF), Form);
    report(std::move(Output.What), Output.At);
  }
  HasSpilled |= hasSpillSlot(MF);
  normalizeSignature(Result, HasSpilled);
  Current.reset();
  Before.reset();
  Record.reset();
}

} // namespace rafuzz
