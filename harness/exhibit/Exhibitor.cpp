#include "harness/exhibit/Exhibitor.h"

#include "harness/pipeline/FileFlags.h"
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

std::string bodyOf(StringRef Document) {
  return Document.split("\nbody:")
      .second.split('\n')
      .second.split("\n...")
      .first.rtrim()
      .str();
}

/// Where the bad output was seen.
struct Sighting {
  bool IsShown = false;
  /// The pass to stop after for it. Empty for the end of the span.
  std::string Stop;
  bool IsInMIR = false;
};

/// Shows bad output at both ends of the part that was judged, as the diagnostic
/// does, and anything else just before the guilty pass.
class Exhibitor : public PassObserver {
public:
  Exhibitor(const Span &Plan, const Outcome &Fault, Exhibit &Shown,
            Sighting &Seen)
      : Plan(Plan), Fault(Fault), Shown(Shown), Where(Seen),
        Judge(Plan, {Look::Close}) {}

  bool needs(Position At) const override {
    const Span::Part *Late = Plan.find(Span::Part::Late);
    return hasOutput() ? is_contained(Plan.boundaries(), At) ||
                             (Late && At > Late->Begin && Judge.needs(At))
                       : At >= beforeGuiltyPass();
  }
  bool explains() const override { return true; }

  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *Assignment) override {
    if (!hasOutput())
      return awaitGuiltyPass(At, MF);
    if (!Judge.observe(At, MF, Assignment)) {
      if (isShown())
        showOutput(At, MF);
      return false;
    }
    if (any_of(Plan.Parts, [At](const Span::Part &Part) {
          return !Part.Pass && Part.Begin == At;
        })) {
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
      Where.IsShown = true;
      Shown.After = listingOf(F, "After " + Plan.Passes[At - 1]);
      markRemarks(Shown, Judge.outcome().Remarks);
    }
    return false;
  }

  void onListing(const Listing &Printed) override { Judge.onListing(Printed); }
  void onPromise(ArrayRef<uint32_t> Mask) override { Judge.onPromise(Mask); }
  void onOutOfRegisters(StringRef Message) override {
    Judge.onOutOfRegisters(Message);
  }
  void onHiddenSpills() override { Judge.onHiddenSpills(); }

private:
  bool hasOutput() const { return isFaultOfCode(Fault.Result); }

  /// The spiller is blamed by a name that no pass has.
  Position beforeGuiltyPass() const {
    auto Guilty = find(Plan.Passes, Fault.Pass);
    return Guilty == Plan.Passes.end() ? Plan.FirstAllocator.value_or(0)
                                       : Guilty - Plan.Passes.begin();
  }

  template <typename Code> bool awaitGuiltyPass(Position At, const Code &Now) {
    if (At < beforeGuiltyPass())
      return true;
    Shown.Before = listingOf(Now, "Before " + Fault.Pass);
    Where.IsShown = true;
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
    Outcome Seen = Judge.outcome();
    bool IsAllocated =
        Plan.LastAllocator && At == Plan.find(Span::Part::Allocation)->End;
    Shown.After = listingOf(
        MF, "After " + (IsAllocated ? "allocation" : Plan.Passes[At - 1]));
    Tracer::Result Trace;
    if (Seen.Result == Verdict::Wrong && Values)
      Trace = Values->trace(MF, Seen);
    Shown.Values = std::move(Trace.Values);
    markRemarks(Shown, Seen.Remarks, Trace.Twins);
    if (Trace.Counterpart)
      if (Exhibit::Line *Line = findLine(Shown.Before, *Trace.Counterpart))
        Line->IsGuilty = true;
    const PassRow *Own = Plan.describedAt(At - 1);
    Where = {/*IsShown=*/true,
             At < Plan.Passes.size() ? Plan.Passes[At - 1] : "",
             /*IsInMIR=*/!Own || Own->Level == PassLevel::Machine};
  }

  const Span &Plan;
  const Outcome &Fault;
  Exhibit &Shown;
  Sighting &Where;
  SpanJudge Judge;
  std::optional<Tracer> Values;
};

/// Gives \p Shown the command for \p How in the compiler's own words.
Error spellCommand(const Compiler &Tested, const Source &Input,
                   const Request &How, Exhibit &Shown) {
  Expected<Compiler::Spelled> Own = Tested.spell(Input, How);
  if (Own)
    Shown.Command = Own->Flags.command();
  return Own.takeError();
}

Error compileAgain(const Compiler &Tested, const Source &Input, Request How,
                   const Outcome &Fault, Exhibit &Shown) {
  Sighting Where;
  if (Error E = Tested.show(Input, How, Fault.Function, [&](const Span &Plan) {
        return std::make_unique<Exhibitor>(Plan, Fault, Shown, Where);
      }))
    return E;
  // A compiler with assertions may stop before it shows malformed code.
  if (!Where.IsShown &&
      (Fault.Result != Verdict::Malformed || Shown.Before.Lines.empty()))
    return createStringError("this compiler does not show the fault");
  if (Where.IsInMIR && Fault.Result == Verdict::Wrong) {
    if (!Where.Stop.empty() && !How.Flags.has("run-pass"))
      How.Flags.removeStop().set("stop-after", Where.Stop);
    Expected<Source> Output = Tested.textAtStop(Input, How, Fault.Function);
    if (!Output)
      return Output.takeError();
    Shown.WrongBody = bodyOf(Output->Text);
    Shown.IsVerifiable =
        any_of(checkContained(Input, How.Flags,
                              {filePair(std::move(*Output)), How.Bounds})
                   .Outcomes,
               [](const Outcome &O) { return O.Result == Verdict::Wrong; });
  }
  return spellCommand(Tested, Input, How, Shown);
}

} // namespace

void markRemarks(Exhibit &Shown, ArrayRef<Remark> Remarks, unsigned Twins) {
  for (auto [Index, Each] : enumerate(Remarks)) {
    Exhibit::Line *Line = findLine(Shown.After, Each, Index ? 0 : Twins);
    if (!Line)
      Line = findLine(Shown.Before, Each);
    if (Line && Line->Note.empty())
      *Line = {Line->Text, Each.Text, /*IsGuilty=*/Index == 0};
  }
}

std::string mismatchOf(const Finding &F, const Compiler &Tested) {
  if (F.isProblem() != Tested.traits().IsNeutral)
    return F.isProblem()
               ? "it came from an allocator of neutral problems; name that "
                 "with --external"
               : "it came from LLVM, and not from an --external allocator";
  return F.Origin.get("llc") && !Tested.origin().get("llc")
             ? "it came from another llc; name that with --llc"
             : "";
}

Exhibit makeExhibit(const Finding &F, const CheckOptions &Check,
                    const LlcFlags &Given) {
  LlcFlags Flags = FileFlags::read(F.Reproducer, Given).Accepted;
  Exhibit Shown;
  Shown.Command = harmlessCommand(F.Reproducer, Given);
  Shown.Obstacle = mismatchOf(F, *Check.Tested);
  if (!Shown.Obstacle.empty())
    return Shown;

  auto Compile = [&]() -> Expected<std::string> {
    Source Input{F.fileName().str(), F.Reproducer, /*IsMIR=*/true,
                 /*IsPrinted=*/true};
    if (Error E = F.isProblem()
                      ? exhibitProblem(Input, F.What, Check, Shown)
                      : compileAgain(*Check.Tested, Input, Check.request(Flags),
                                     F.What, Shown))
      return E;
    return formatv("{0}", toJSON(Shown)).str();
  };
  Expected<std::string> Text = callContained(Check.Bounds, Compile);
  Shown.Obstacle = toString(Text ? json::parse<Exhibit>(*Text).moveInto(Shown)
                                 : Text.takeError());
  return Shown;
}

} // namespace rafuzz
