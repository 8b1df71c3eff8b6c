#include "harness/exhibit/Exhibitor.h"

#include "harness/outside/Batch.h"
#include "harness/outside/Stops.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Passes.h"
#include "harness/pipeline/Program.h"
#include "oracles/lift/Text.h"
#include "oracles/values/Tracer.h"

#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;

namespace rafuzz {
namespace {

Exhibit::Listing listingOf(const MachineFunction &MF, std::string Caption) {
  Exhibit::Listing Code{std::move(Caption), {}};
  InstructionPrinter Printer(MF);
  for (const MachineBasicBlock &Block : MF) {
    Code.Lines.push_back(
        {"bb." + itostr(Block.getNumber()), "", false, /*IsLabel=*/true});
    for (const MachineInstr &MI : Block.instrs())
      Code.Lines.push_back({Printer.remarkAt(MI).Instruction});
  }
  return Code;
}

Exhibit::Listing listingOf(const Function &F, std::string Caption) {
  Exhibit::Listing Code{std::move(Caption), {}};
  for (const BasicBlock &Block : F) {
    std::string Label;
    raw_string_ostream OS(Label);
    Block.printAsOperand(OS, /*PrintType=*/false);
    Code.Lines.push_back({Label, "", false, /*IsLabel=*/true});
    for (const Instruction &Each : Block)
      Code.Lines.push_back({StringRef(to_string(Each)).trim().str()});
  }
  return Code;
}

/// The machine verifier prints more of an instruction than the oracles do.
std::string comparable(StringRef Instruction) {
  return join(split(Instruction.split(" :: ").first.split("<regmask").first,
                    "renamable "),
              "");
}

/// The line of \p At, after \p Twins others that read alike.
Exhibit::Line *findLine(Exhibit::Listing &Code, const Remark &At,
                        unsigned Twins = 0) {
  StringRef Block;
  for (Exhibit::Line &Each : Code.Lines)
    if (Each.IsLabel)
      Block = Each.Text;
    else if (Block == At.Block &&
             comparable(Each.Text) == comparable(At.Instruction) && !Twins--)
      return &Each;
  return nullptr;
}

/// Puts each remark on its line, in the output if that has it.
void mark(Exhibit &Shown, ArrayRef<Remark> Remarks, unsigned Twins = 0) {
  for (auto [Index, Each] : enumerate(Remarks)) {
    Exhibit::Line *Line = findLine(Shown.After, Each, Index ? 0 : Twins);
    if (!Line)
      Line = findLine(Shown.Before, Each);
    if (Line && Line->Note.empty())
      *Line = {Line->Text, Each.Text, /*IsGuilty=*/Index == 0};
  }
}

std::string bodyOf(StringRef Document) {
  return Document.split("\nbody:")
      .second.split('\n')
      .second.split("\n...")
      .first.rtrim()
      .str();
}

/// Shows bad output at both ends of the part that was judged, as the diagnostic
/// does, and anything else just before the guilty pass.
class Exhibitor : public PassObserver {
public:
  Exhibitor(const Span &Plan, const Outcome &Fault, Exhibit &Shown)
      : Plan(Plan), Fault(Fault), Shown(Shown), Judge(Plan, {Look::Close}) {}

  bool hasOutput() const {
    return Fault.Result == Verdict::Wrong || Fault.Result == Verdict::Malformed;
  }

  /// The spiller is blamed by a name that no pass has.
  Position beforeGuiltyPass() const {
    auto Guilty = find(Plan.Passes, Fault.Pass);
    return Guilty == Plan.Passes.end() ? Plan.FirstAllocator.value_or(0)
                                       : Guilty - Plan.Passes.begin();
  }

  bool wants(const Function &F) override {
    return F.getName() == Fault.Function;
  }

  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *Assignment) override {
    if (!hasOutput())
      return awaitGuiltyPass(At, MF);
    if (!Judge.observe(At, MF, Assignment)) {
      if (isShown())
        showOutput(At, MF);
      return false;
    }
    auto Begins = [At](const std::optional<Span::Part> &Part) {
      return Part && Part->Begin == At;
    };
    if (Begins(Plan.Allocation) || Begins(Plan.Expansion) ||
        At + 1 == Plan.FrameLowered) {
      Shown.Before = listingOf(MF, "Before " + Plan.Passes[At]);
      Values.emplace(MF);
    } else if (isBlamed(At)) {
      Shown.Before = listingOf(MF, "Before " + Plan.Passes[At]);
      Values.reset();
    }
    return true;
  }

  bool observeIR(Position At, const Function &F,
                 const Triple &Target) override {
    if (!hasOutput())
      return awaitGuiltyPass(At, F);
    if (Judge.observeIR(At, F, Target)) {
      if (isBlamed(At))
        Shown.Before = listingOf(F, "Before " + Plan.Passes[At]);
      return true;
    }
    if (isShown()) {
      End = At;
      Shown.After = listingOf(F, "After " + Plan.Passes[At - 1]);
      mark(Shown, Judge.outcome().Remarks);
    }
    return false;
  }

  void onListing(const Listing &Printed) override { Judge.onListing(Printed); }
  void onError(StringRef Message) override { Judge.onError(Message); }

  Error verdict() const {
    if (hasOutput() ? !End : Shown.Before.Lines.empty())
      return createStringError("this compiler does not show the fault");
    return Error::success();
  }

  /// Where the bad output was seen.
  std::optional<Position> End;
  std::function<void(const MachineFunction &)> OnOutput;

private:
  template <typename Code> bool awaitGuiltyPass(Position At, const Code &Now) {
    if (At < beforeGuiltyPass())
      return true;
    Shown.Before = listingOf(Now, "Before " + Fault.Pass);
    return false;
  }

  /// Whether the guilty pass comes next, and has an oracle of its own.
  bool isBlamed(Position At) const {
    return Plan.describedAt(At) && Plan.Passes[At] == Fault.Pass;
  }

  bool isShown() const {
    return Judge.outcome().Result == Fault.Result &&
           !Shown.Before.Lines.empty();
  }

  void showOutput(Position At, const MachineFunction &MF) {
    End = At;
    const Outcome &Seen = Judge.outcome();
    bool IsAllocated = Plan.LastAllocator && At == Plan.Allocation->End;
    Shown.After = listingOf(
        MF, "After " + (IsAllocated ? "allocation" : Plan.Passes[At - 1]));
    Tracer::Result Trace;
    if (Seen.Result == Verdict::Wrong && Values)
      Trace = Values->trace(MF, Seen);
    Shown.Values = std::move(Trace.Values);
    mark(Shown, Seen.Remarks, Trace.Twins);
    if (Trace.Counterpart)
      if (Exhibit::Line *Line = findLine(Shown.Before, *Trace.Counterpart))
        Line->IsGuilty = true;
    const PassDescription *Own = Plan.describedAt(At - 1);
    if (OnOutput && (!Own || Own->Level == PassLevel::Machine))
      OnOutput(MF);
  }

  const Span &Plan;
  const Outcome &Fault;
  Exhibit &Shown;
  SpanJudge Judge;
  std::optional<Tracer> Values;
};

Error compileInProcess(const Source &Input, LlcFlags Flags,
                       const Outcome &Fault, Exhibit &Shown) {
  Expected<Program> Loaded = Program::loadWithOptions(Input, Flags);
  if (!Loaded)
    return Loaded.takeError();
  auto Passes = Pipeline::create(*Loaded->Machine, *Loaded->Module,
                                 std::move(Loaded->Info), Flags,
                                 Pipeline::Use::WholeModule);
  if (!Passes)
    return Passes.takeError();
  const Span &Plan = (*Passes)->span();
  Exhibitor Watcher(Plan, Fault, Shown);
  Watcher.OnOutput = [&](const MachineFunction &MF) {
    if (Fault.Result != Verdict::Wrong)
      return;
    Shown.WrongBody =
        bodyOf(printFunctionDocument(MF, (*Passes)->machineInfo()));
    if (!Flags.has("run-pass"))
      Shown.Command = LlcFlags(Flags)
                          .remove("stop-before")
                          .set("stop-after", Plan.Passes[*Watcher.End - 1])
                          .command();
  };
  (*Passes)->run(Watcher);
  return Watcher.verdict();
}

/// A pass with an oracle of its own is shown without being judged again.
Error showVisit(StringRef Text, const Stops::Visit &Visit, const Outcome &Fault,
                const Llc &Compiler, Exhibit &Shown) {
  auto Show = [&](const LlcFlags &Flags, const std::string &Side,
                  Exhibit::Listing &Code) -> Error {
    LlcRun Run = Compiler.run(Text, /*IsMIR=*/true, Flags);
    if (!Run.succeeded())
      return createStringError("llc fails: " + Run.complaint());
    Source Output{"llc's output", Run.Output, /*IsMIR=*/true};
    Expected<Program> Read = Program::load(Output, targetFlags(Flags));
    if (!Read)
      return Read.takeError();
    const Function *F = Read->Module->getFunction(Fault.Function);
    const MachineFunction *MF = Read->find(Fault.Function);
    if (Visit.Pass->Level == PassLevel::IR ? !F : !MF)
      return createStringError("llc does not print the function");
    Code = Visit.Pass->Level == PassLevel::IR
               ? listingOf(*F, Side + Fault.Pass)
               : listingOf(*MF, Side + Fault.Pass);
    return Error::success();
  };
  if (Error E = Show(Visit.Before, "Before ", Shown.Before))
    return E;
  if (Fault.Result == Verdict::Wrong &&
      Visit.Pass->Level != PassLevel::Assembly)
    if (Error E = Show(Visit.After, "After ", Shown.After))
      return E;
  mark(Shown, Fault.Remarks);
  return Error::success();
}

Error compileThroughLlc(const Source &Input, const LlcFlags &Flags,
                        const Outcome &Fault, const Llc &Compiler,
                        Exhibit &Shown) {
  LlcFlags Known = targetFlags(Flags);
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Known);
  if (!Scope)
    return Scope.takeError();
  auto Machine = createMachineAsLlc(Known);
  if (!Machine)
    return Machine.takeError();
  Expected<Stops> Route = Stops::find(Compiler, Flags);
  if (!Route)
    return Route.takeError();
  std::string Text = Input.Text;
  if (namesAsmClasses(Text))
    Text = renumberAsmClasses(
        Text, Compiler.classNumbers(
                  Known, (*Machine)->getMCRegisterInfo()->getNumRegClasses()));

  for (const Stops::Visit &Each : Route->visits())
    if (Each.Pass->Name == Fault.Pass)
      return showVisit(Text, Each, Fault, Compiler, Shown);

  std::vector<std::unique_ptr<MIRModule>> Kept;
  Exhibitor Watcher(Route->span(), Fault, Shown);
  BitVector Reserved;
  for (Position At : Watcher.hasOutput()
                         ? Route->span().boundaries()
                         : std::vector{Watcher.beforeGuiltyPass()}) {
    LlcFlags ToHere = Route->flagsToReach(At, /*IsResumed=*/false);
    LlcRun Run = Compiler.run(Text, /*IsMIR=*/true, ToHere);
    // An llc with assertions may stop before it prints malformed code.
    if (!Run.succeeded() && At && Fault.Result == Verdict::Malformed)
      return Error::success();
    if (!Run.succeeded())
      return createStringError("llc fails: " + Run.complaint());
    std::string Output = Run.Output;
    removeDroppedSpillSlots(Fault.Target, Output);
    if (Error E = MIRModule::parse(Output, "llc's output", **Machine)
                      .moveInto(Kept.emplace_back()))
      return E;
    MachineFunction *MF = Kept.back()->find(Fault.Function);
    if (!MF)
      break;
    if (Reserved.empty())
      Reserved = MF->getRegInfo().getReservedRegs();
    restoreReservedRegisters(*MF, Reserved);
    if (Watcher.observe(At, *MF, nullptr))
      continue;
    if (Watcher.End && Fault.Result == Verdict::Wrong) {
      Shown.WrongBody = bodyOf(Run.Output);
      Shown.Command = ToHere.command();
    }
    break;
  }
  return Watcher.verdict();
}

} // namespace

Exhibit makeExhibit(const Finding &F, const CheckOptions &Check,
                    const LlcFlags &Given) {
  LlcFlags Flags;
  if (Given.has("load"))
    Flags.set("load", Given.value("load"));
  Flags.append(LlcFlags::fromFirstLine(F.Reproducer));
  Exhibit Shown;
  Shown.Command = Flags.command();
  // The path in a finding is not run: a file must not choose our programs.
  if (F.Origin.get("llc") && Check.Llc.empty()) {
    Shown.Obstacle = "it came from another llc; name that with --llc";
    return Shown;
  }

  auto Compile = [&]() -> Expected<std::string> {
    Source Input{"repro.mir", F.Reproducer, /*IsMIR=*/true};
    if (Error E = Check.Llc.empty()
                      ? compileInProcess(Input, Flags, F.What, Shown)
                      : compileThroughLlc(Input, Flags, F.What,
                                          Llc(Check.Llc, Check.Bounds), Shown))
      return E;
    return formatv("{0}", toJSON(Shown)).str();
  };
  Expected<std::string> Text = callContained(Check.Bounds, Compile);
  Shown.Obstacle = toString(Text ? json::parse<Exhibit>(*Text).moveInto(Shown)
                                 : Text.takeError());
  return Shown;
}

} // namespace rafuzz
