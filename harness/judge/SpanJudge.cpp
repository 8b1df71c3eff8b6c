#include "harness/judge/SpanJudge.h"

#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "reports/CrashLog.h"

using namespace llvm;

namespace rafuzz {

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
  if (severity(What) <= severity(Worst))
    return;
  static_cast<Judgement &>(Worst) = std::move(What);
  Worst.Pass = At && isFinding(Worst.Result) ? Plan.Passes[*At - 1] : "";
  IsSettled |= severity(Worst) > 1;
}

Outcome SpanJudge::outcome() const {
  Outcome Result = Worst;
  if (Result.isCorrect() && (!HasBegun || NumEnded < Plan.Parts.size()))
    static_cast<Judgement &>(Result) =
        Judgement::unknown("the compiler did not show every part");
  normalizeSignature(Result, HasSpilled);
  return Result;
}

std::optional<Look> SpanJudge::nextLook() const {
  if (IsOutOfRegisters && Options.Depth != Look::Feasibility)
    return Look::Feasibility;
  if (Options.Depth == Look::First &&
      (Worst.Result == Verdict::Wrong || Worst.Result == Verdict::Malformed ||
       Worst.IsOracleFault || DoubtsFrame))
    return Look::Close;
  return std::nullopt;
}

// A frame that is right where the next part begins is right, so a first look
// does not ask for the position in between.
bool SpanJudge::needs(Position At) const {
  if (Options.Depth == Look::Feasibility && At <= Plan.FirstAllocator)
    return true;
  return any_of(Plan.Parts, [&](const Span::Part &Part) {
    if (Part.Oracle == Span::Part::Frame)
      return At == Part.End && (Options.Depth != Look::First ||
                                !Plan.find(Span::Part::Expansion));
    return At == Part.Begin || At == Part.End ||
           (Options.Depth == Look::Close && Part.Begin < At && At < Part.End);
  });
}

// An earlier pass is to blame if it took away the last possible assignment, as
// the scheduler does by stretching the life of a fixed register.
void SpanJudge::recordFeasibility(Position At, const MachineFunction &MF) {
  Judgement Now = judgeFeasibility(MF);
  if (!Feasibility || Now.Result == Verdict::GaveUp ||
      Feasibility->What.Result != Verdict::GaveUp)
    Feasibility = {At + 1, std::move(Now)};
}

void SpanJudge::onOutOfRegisters(StringRef Message) {
  if (std::exchange(IsOutOfRegisters, true))
    return;
  Judgement What = Feasibility
                       ? Feasibility->What
                       : Judgement::unknown("LLVM ran out of registers");
  What.Remarks.insert(What.Remarks.begin(),
                      {"", "", "", "LLVM says: " + Message.str()});
  report(std::move(What), Feasibility && Feasibility->At <= Plan.FirstAllocator
                              ? Feasibility->At
                              : Plan.LastAllocator.value_or(0) + 1);
  IsSettled = true;
}

void SpanJudge::onInvalidCode(Position At, StringRef Complaint) {
  report({Verdict::Malformed,
          withoutParticulars(Complaint),
          {{"", "", "", "the parser of MIR says: " + Complaint.str()}}},
         At);
}

void SpanJudge::rejectGenerated(const Judgement &Form) {
  report({Verdict::Unknown, "the generated function is invalid: " + Form.Cause,
          Form.Remarks, /*IsOracleFault=*/true},
         {});
}

void SpanJudge::introduce(const PassSubject &Subject, const Triple &Target) {
  Worst.Target = targetFamily(Target);
  if (Options.SolverLimit &&
      (Subject.Code ? Subject.Code->getInstructionCount()
                    : Subject.IR.getInstructionCount()) <= Options.SolverLimit)
    Solver = SolverUse::Always;
  if (Plan.Parts.empty())
    report(Judgement::unknown("no oracle judges these passes"), {});
  // Allocation verifies its own input.
  if (Options.IsGenerated && Plan.describedAt(0))
    if (Judgement Input = judgeForm(Subject); !Input.isCorrect())
      rejectGenerated(Input);
}

bool SpanJudge::observeIR(Position At, const Function &F,
                          const Triple &Target) {
  return see(At, {F}, Target, nullptr);
}

bool SpanJudge::observe(Position At, const MachineFunction &MF,
                        const VirtRegMap *Assignment) {
  return see(At, {MF.getFunction(), &MF, std::exchange(Emitted, nullptr)},
             MF.getTarget().getTargetTriple(), Assignment);
}

bool SpanJudge::see(Position At, const PassSubject &Subject,
                    const Triple &Target, const VirtRegMap *Assignment) {
  bool IsFirst = !std::exchange(HasBegun, true);
  if (IsFirst)
    introduce(Subject, Target);
  if (IsSettled)
    return false;

  if (Subject.Code)
    recordAssignment(At, *Subject.Code, Assignment);
  if (Current && At < Current->End && Options.Depth == Look::Close)
    judgeStep(At, *Subject.Code);
  while (!IsSettled && NumEnded < Plan.Parts.size() &&
         Plan.Parts[NumEnded].End <= At)
    endPart(Plan.Parts[NumEnded++], At, Subject);
  for (const Span::Part &Part : Plan.Parts)
    if (!IsSettled && At == Part.Begin)
      beginPart(Part, Subject);
  if (Options.Depth == Look::Feasibility && Current &&
      At <= Plan.FirstAllocator)
    recordFeasibility(At, *Subject.Code);
  if (Options.Watch)
    Options.Watch(
        {Options.Depth, Plan, At, IsFirst, Subject, Assignment, Worst.Result});
  return !IsSettled;
}

void SpanJudge::beginPart(const Span::Part &Part, const PassSubject &Subject) {
  if (Part.Pass)
    Single.emplace(*Part.Pass, Subject, detail(), Solver,
                   Part.End == Plan.Parts.back().End);
  else if (Part.comparesValues())
    beginValues(Part, *Subject.Code);
}

void SpanJudge::endPart(const Span::Part &Part, Position At,
                        const PassSubject &Subject) {
  if (Part.Oracle == Span::Part::Frame) {
    Judgement Frame = judgeFrame(*Subject.Code);
    if (Frame.isCorrect())
      Frame = judgeCompleteness(*Subject.Code, Leftover::FrameIndex);
    // Later passes may have made code that this oracle misreads.
    DoubtsFrame = At != Part.End && !Frame.isCorrect();
    report(DoubtsFrame ? Judgement::unknown("the frame needs a closer look")
                       : std::move(Frame),
           At);
  } else if (At != Part.End || (Part.Pass ? !Single : Current != &Part)) {
    report(Judgement::unknown("the compiler did not show every part"), {});
  } else if (Part.Pass) {
    report(Single->judge(Subject), At);
    Single.reset();
  } else {
    endValues(*Subject.Code);
  }
}

void SpanJudge::beginValues(const Span::Part &Part, const MachineFunction &MF) {
  ChecksForm = false;
  if (Part.Oracle == Span::Part::Allocation) {
    // The verifier is quadratic in virtual registers, so a first look presumes
    // that the input would pass.
    bool Presumes = Options.Depth == Look::First && !Options.VerifiesInput;
    Judgement Input = Presumes ? Judgement::correct() : judgeForm(MF);
    ChecksForm = Input.isCorrect();
    if (!ChecksForm && Options.IsGenerated && !Plan.describedAt(0))
      return rejectGenerated(Input);
  }
  Current = &Part;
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

void SpanJudge::judgeWorkDone(const MachineFunction &MF) {
  Position End = Current->End;
  bool Allocates = Current->Oracle == Span::Part::Allocation;
  if (Plan.assignsAll(Worst.Target))
    report(judgeCompleteness(MF, Leftover::VirtualRegister),
           Allocates ? *Plan.LastAllocator + 1 : End);
  if (roleOf(Plan.Passes[End - 1]) == Role::PseudoExpansion)
    report(judgeCompleteness(MF, Leftover::Copy), End);
  if (Allocates && Plan.LastAllocator && !Plan.IsRewritten)
    report(Judgement::unknown("the flags stop before the rewriter, so the "
                              "assignment cannot be seen"),
           {});
}

void SpanJudge::endValues(const MachineFunction &MF) {
  Position End = Current->End;
  // The cause comes from where the fault arose, so that one bug has one
  // signature. The remarks show it in the final code.
  auto Blamed = [End](Judgement Final, const std::optional<Breach> &First) {
    if (!First || !isFinding(Final.Result))
      return Breach{End, std::move(Final)};
    Final.Cause = First->What.Cause;
    return Breach{First->At, std::move(Final)};
  };
  Breach Graver = Blamed(Before->judge(MF), Values);
  bool KeepsValues = Graver.What.isCorrect();
  if (Record) {
    Breach Assigned = Blamed(Record->judge(Solver), Interference);
    if (!Interference)
      Assigned.At = Plan.SlotColoring.value_or(*Plan.LastAllocator) + 1;
    // The more severe of the two counts, and of equals the earlier.
    if (std::pair(severity(Assigned.What), Graver.At) >=
        std::pair(severity(Graver.What), Assigned.At))
      std::swap(Graver, Assigned);
    if (Graver.What.Result == Assigned.What.Result)
      append_range(Graver.What.Remarks, Assigned.What.Remarks);
  }
  Worst.IsLatent = KeepsValues && Graver.What.Result == Verdict::Wrong;
  report(std::move(Graver.What), Graver.At);
  judgeWorkDone(MF);
  if (ChecksForm) {
    Breach Output = Blamed(judgeForm(MF), Form);
    report(std::move(Output.What), Output.At);
  }
  HasSpilled |= hasSpillSlot(MF);
  Current = nullptr;
  Before.reset();
  Record.reset();
}

} // namespace rafuzz
