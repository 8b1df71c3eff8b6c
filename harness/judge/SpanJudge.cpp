#include "harness/judge/SpanJudge.h"

#include "oracles/constraints/LiveIns.h"

#include "harness/judge/MeasureQuality.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "reports/CrashLog.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;

namespace rafuzz {

Detail SpanJudge::detail() const {
  return explains() ? Detail::Explained : Detail::Brief;
}

void SpanJudge::report(Judgement What, std::optional<Position> At) {
  // No verifier would object, and yet later passes are misled.
  if (is_contained({FalseFlag, StaleOperand}, What.Cause))
    What.Result = Verdict::Wrong;
  if (severity(What) <= severity(Worst))
    return;
  static_cast<Judgement &>(Worst) = std::move(What);
  Worst.Pass = At && isFinding(Worst.Result) ? Plan.Passes[*At - 1] : "";
  IsSettled |= severity(Worst) > 1;
}

void SpanJudge::report(Judgement What, Role Guilty) {
  auto Found = find(Plan.Passes, nameOf(Guilty));
  assert((Found != Plan.Passes.end() || !isFinding(What.Result)) &&
         "only a pass that has run is blamed");
  report(std::move(What), Found - Plan.Passes.begin() + 1);
}

Outcome SpanJudge::outcome() const {
  Outcome Result = Worst;
  if (Result.isCorrect() && (!HasBegun || NumEnded < Plan.Parts.size()))
    static_cast<Judgement &>(Result) =
        Judgement::unknown("the compiler did not show every part");
  normalizeSignature(Result, HasSpilled);
  if (std::vector<Position> Bounds = Plan.boundaries(); !Bounds.empty()) {
    const Span::Part *Allocation = Plan.find(Span::Part::Allocation);
    Result.JudgedFrom =
        Plan.Passes[Allocation ? Allocation->Begin : Bounds.front()];
    Result.JudgedTo = Plan.Passes[Bounds.back() - 1];
  }
  return Result;
}

std::optional<Look> SpanJudge::nextLook() const {
  if (IsOutOfRegisters && Options.Depth != Look::Feasibility)
    return Look::Feasibility;
  if (!explains() && (isFaultOfCode(Worst.Result) || Worst.IsOracleFault))
    return Look::Close;
  if (Options.Depth == Look::First && NeedsChain)
    return Look::Chain;
  return std::nullopt;
}

bool SpanJudge::needs(Position At) const {
  if (Options.Depth == Look::Feasibility && At <= Plan.FirstAllocator)
    return true;
  return any_of(Plan.Parts, [&](const Span::Part &Part) {
    if (At <= Part.Begin || At >= Part.End)
      return At == Part.Begin || At == Part.End;
    auto Adjoins = [&](bool (*Is)(StringRef)) {
      return Is(Plan.Passes[At - 1]) || Is(Plan.Passes[At]);
    };
    if (Part.Oracle == Span::Part::Late)
      return Plan.facts().IsProvedToTheEnd ? followsChain()
                                           : Adjoins(isJudgedAlone);
    // No proof reaches over a pass that redefines the code.
    return Adjoins(redefinesCode) ? followsChain()
                                  : Options.Depth == Look::Close;
  });
}

bool SpanJudge::followsChain() const {
  return Options.Depth == Look::Chain || Options.Depth == Look::Close;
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

void SpanJudge::giveUp(std::string Reason) {
  report(Judgement::unknown(std::move(Reason), Gap::Input), {});
  IsSettled = true;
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
    if (Judgement Input = FormJudge().judge(Subject); !Input.isCorrect())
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

  if (Allocation)
    followAllocation(At, *Subject.Code, Assignment);
  if (Chain)
    Chain->see(At, *Subject.Code);
  while (!IsSettled && NumEnded < Plan.Parts.size() &&
         Plan.Parts[NumEnded].End <= At)
    endPart(Plan.Parts[NumEnded++], At, Subject);
  for (const Span::Part &Part : Plan.Parts)
    if (!IsSettled && At == Part.Begin)
      beginPart(Part, Subject);
  if (Options.Depth == Look::Feasibility && Allocation &&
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
  else if (Part.Oracle == Span::Part::Allocation)
    beginAllocation(Part, *Subject.Code);
  else
    beginLate(Part, *Subject.Code);
}

void SpanJudge::endPart(const Span::Part &Part, Position At,
                        const PassSubject &Subject) {
  // Each kind of part keeps what it needs from its beginning in its own member.
  bool SawBeginning = Part.Pass ? Single.has_value()
                      : Part.Oracle == Span::Part::Late
                          ? Before || Chain
                          : Allocation.has_value();
  if (At != Part.End || !SawBeginning) {
    report(Judgement::unknown("the compiler did not show every part"), {});
  } else if (Part.Pass) {
    report(Single->judge(Subject), At);
    Single.reset();
  } else if (Part.Oracle == Span::Part::Late) {
    endLate(Part, *Subject.Code);
  } else {
    endAllocation(*Subject.Code);
  }
}

void SpanJudge::beginAllocation(const Span::Part &Part,
                                const MachineFunction &MF) {
  if (Options.Edit && !Options.Edit(const_cast<MachineFunction &>(MF)))
    return giveUp("the edit does not apply");
  // The verifier is quadratic in virtual registers, so a first look presumes
  // that the input would pass.
  bool Presumes = !explains() && !Options.VerifiesInput;
  Judgement Input = Presumes ? Judgement::correct()
                             : Verifier.tolerate({MF.getFunction(), &MF});
  if (!Input.isCorrect() && Options.IsGenerated && !Plan.describedAt(0))
    return rejectGenerated(Input);
  if (!Input.isCorrect() && Options.NeedsValidInput)
    return giveUp(InvalidInput + Input.Cause);
  Allocation.emplace(Plan, Part, MF, Verifier, detail(), Solver);
}

void SpanJudge::followAllocation(Position At, const MachineFunction &MF,
                                 const VirtRegMap *Assignment) {
  bool IsClose = Options.Depth == Look::Close;
  Allocation->recordAssignment(At, MF, Assignment, IsClose);
  if (At >= Allocation->end() || !followsChain())
    return;
  if (std::optional<Breach> Earlier = Allocation->passRedefinition(At, MF)) {
    if (Earlier->What.isCorrect())
      Worst.Trusted.push_back(Plan.Passes[At - 1]);
    report(std::move(Earlier->What), Earlier->At);
  }
  if (IsClose)
    Allocation->judgeStep(At, MF);
}

void SpanJudge::judgeWorkDone(Position End, const MachineFunction &MF) {
  if (Plan.assignsAll())
    report(judgeCompleteness(MF, Leftover::VirtualRegister),
           *Plan.LastAllocator + 1);
  for (auto [Pass, Gone] :
       {std::pair(Role::FrameLowering, Leftover::FrameIndex),
        std::pair(Role::PseudoExpansion, Leftover::Copy)})
    if (Plan.hasRun(Pass, End))
      report(judgeCompleteness(MF, Gone), Pass);
}

void SpanJudge::judgePromise(const MachineFunction &MF) {
  if (Promise.empty() || !Worst.isCorrect() || !Plan.facts().IsProvedToTheEnd)
    return;
  Judgement Kept =
      (Chain ? Chain->anchor() : *Before).judgePromise(MF, Promise);
  if (Kept.Result == Verdict::Unknown && !Kept.IsOracleFault)
    Worst.Trusted.push_back(nameOf(Role::UsageCollector).str());
  else
    report(std::move(Kept), Role::UsageCollector);
}

void SpanJudge::endAllocation(const MachineFunction &MF) {
  Position End = Allocation->end();
  Breach Graver = Allocation->judgeValues(MF);
  bool KeepsValues = Graver.What.isCorrect();
  if (!KeepsValues && Options.Depth == Look::First &&
      any_of(Plan.Passes, redefinesCode)) {
    report(Judgement::unknown("the allocation needs a closer look"), {});
    NeedsChain = IsSettled = true;
    return;
  }
  Graver = Allocation->addAssignment(std::move(Graver));
  Worst.IsLatent = KeepsValues && Graver.What.Result == Verdict::Wrong;
  report(std::move(Graver.What), Graver.At);
  judgeWorkDone(End, MF);
  if (Plan.LastAllocator && !Plan.IsRewritten)
    report(Judgement::unknown("the flags stop before the rewriter, so the "
                              "assignment cannot be seen"),
           {});
  Breach Output = Allocation->judgeForm(MF);
  report(std::move(Output.What), Output.At);
  if (Plan.hasRun(Role::Stackifier, Plan.Passes.size()))
    FloatStack = judgeFloatStack(MF);
  else
    report(judgeFloatStack(MF), End);
  HasSpilled |= hasSpillSlot(MF);
  ListsUndefinedLane = listsUndefinedLane(MF);
  if (Options.Measures && Worst.isCorrect())
    Allocated = measureQuality(MF);
  Before = Allocation->takeInput();
  Allocation.reset();
}

void SpanJudge::beginLate(const Span::Part &Part, const MachineFunction &MF) {
  if (!Worst.isCorrect())
    Before.reset();
  if (followsChain() || !Plan.facts().IsProvedToTheEnd)
    Chain.emplace(Plan, Part, MF, std::exchange(Before, std::nullopt),
                  detail());
  else if (!Before)
    Before.emplace(MF, detail());
}

void SpanJudge::endLate(const Span::Part &Part, const MachineFunction &MF) {
  // The assembly printer relies on no flag.
  LivenessFlags Liveness = Plan.hasRun(lastPassOf(Plan.Family), Part.End)
                               ? LivenessFlags::Ignored
                               : LivenessFlags::Believed;
  // Only now is it known that the stackifier did not crash on it.
  report(std::exchange(FloatStack, Judgement::correct()), Role::Stackifier);
  if (Chain) {
    if (std::optional<Breach> Found = Chain->breach(Liveness))
      report(std::move(Found->What), Found->At);
    append_range(Worst.Trusted, Chain->trusted());
  } else {
    // Only pass by pass can a fault be told from a pass that has no rules.
    NeedsChain = !Before->judge(MF, Rewrites::Any, Liveness).isCorrect();
    if (NeedsChain)
      report(Judgement::unknown("the final code needs a closer look"), {});
  }
  if (Chain || NeedsChain)
    FinalCode = fingerprint(MF);
  append_range(Worst.Trusted, Plan.Unseen);
  judgeWorkDone(Part.End, MF);
  judgePromise(MF);
  // The rewriter makes those lists, and the verifier may object only now.
  if (ListsUndefinedLane && Worst.isCorrect())
    if (Judgement Final = Verifier.judge({MF.getFunction(), &MF});
        Final.Cause == "Using an undefined physical register") {
      report(std::move(Final), Part.End);
      Worst.Pass = nameOf(Role::Rewriter);
    }
  if (Allocated) {
    Allocated->FrameBytes = MF.getFrameInfo().getStackSize();
    Worst.Measured = Allocated;
  }
  Chain.reset();
  Before.reset();
}

} // namespace rafuzz
