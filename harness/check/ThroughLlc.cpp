// Has an outside llc print MIR at each position of the span, and judges that.

#include "harness/check/Task.h"
#include "harness/outside/Batch.h"
#include "harness/outside/OutsidePasses.h"
#include "harness/outside/Stops.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "reports/CrashLog.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

class OutsideJudge {
public:
  OutsideJudge(const Source &Input, const Agenda &ToDo, const Llc &Compiler,
               const Stops &Route, const compat::CodeGenTargetMachine &Machine,
               const PassOutcomes &Own)
      : Input(Input), ToDo(ToDo), Compiler(Compiler), Route(Route),
        Plan(Route.span()), Machine(Machine), Own(Own),
        Target(targetFamily(Machine.getTargetTriple())) {}

  /// What is known about the input. `Valid` means that rafuzz can read it.
  enum class Trust { None, Valid, Generated };

  Error run(Trust Known) {
    Expected<BatchOutput> First = reachStart(Known);
    if (!First)
      return First.takeError();
    bool LooksClosely = false;
    for (auto [Index, Each] : enumerate(Start.Functions))
      if (std::optional<Look> Depth = ToDo.lookAt(Index)) {
        Open.try_emplace(Index, Plan, *Depth);
        LooksClosely |= *Depth != Look::First;
      }
    IsResumed |= Open.size() < Start.Functions.size();

    observe(0, std::move(*First));
    for (Position At : positions(LooksClosely))
      if (!Open.empty())
        observe(At, reach(At));
    while (!Open.empty())
      settle(Open.begin()->first, Open.begin()->second.Judge.outcome());
    return Error::success();
  }

private:
  struct Subject {
    Subject(const Span &Plan, Look Depth)
        : Depth(Depth), Judge(Plan, {Depth}) {}
    Look Depth;
    SpanJudge Judge;
    BitVector Reserved;

    bool observe(Position At, MachineFunction &MF) {
      if (At == 0)
        Reserved = MF.getRegInfo().getReservedRegs();
      restoreReservedRegisters(MF, Reserved);
      return Judge.observe(At, MF, nullptr);
    }
  };

  std::vector<Position> positions(bool LooksClosely) const {
    std::vector<Position> Chosen;
    for (Position At = 1; At <= Plan.Passes.size(); ++At) {
      auto IsStop = [&](const std::optional<Span::Part> &Part) {
        return Part && (At == Part->Begin || At == Part->End ||
                        (LooksClosely && Part->Begin < At && At < Part->End));
      };
      if (IsStop(Plan.Allocation) || IsStop(Plan.Expansion) ||
          At == Plan.FrameLowered)
        Chosen.push_back(At);
    }
    return Chosen;
  }

  Expected<BatchOutput> reachStart(Trust Known) {
    LlcFlags Flags = Route.flagsToReach(0, /*IsResumed=*/false);
    if (Known == Trust::Generated && Flags.has("start-before") &&
        Flags.value("start-before") == Flags.value("stop-before")) {
      Start = MIRDocuments::split(Input.Text);
      IsResumed = true;
      return BatchOutput{Start, {}};
    }

    LlcRun Run = Compiler.run(Input.Text, Input.IsMIR, Flags);
    errs() << (Run.succeeded() ? Run.Log : "");
    if (Run.succeeded()) {
      Start = MIRDocuments::split(Run.Output);
      erase_if(Start.Functions, [](const MIRDocuments::Function &Each) {
        return !StringRef(Each.Text).contains("\n  bb.");
      });
      if (Start.Functions.empty())
        return Input.errorAt("", "no function with a body");
      return BatchOutput{Start, {}};
    }
    if (!Input.IsMIR || Known == Trust::None) {
      std::string Message =
          "llc fails before register allocation: " + Run.complaint();
      std::string Function = Run.culprit();
      return Function.empty() ? Input.errorAt("", Message)
                              : Input.errorIn(Function, Message);
    }
    // The MIR is for another version of LLVM. Go on with what this one takes.
    Start = MIRDocuments::split(Input.Text);
    auto All = to_vector(seq<size_t>(Start.Functions.size()));
    BatchOutput Taken = compileBatch(Compiler, Start, All, Flags);
    for (const MIRDocuments::Function &Printed : Taken.Text.Functions)
      for (MIRDocuments::Function &Each : Start.Functions)
        if (Each.Name == Printed.Name)
          Each = Printed;
    if (!Taken.Text.Functions.empty())
      Start.Head = Taken.Text.Head;
    IsResumed = true;
    return Taken;
  }

  // MIR does not hold all of a function, so compile the input itself for as
  // long as that works. Only MIR can be split.
  BatchOutput reach(Position At) {
    if (!IsResumed) {
      LlcRun Run =
          Compiler.run(Input.Text, Input.IsMIR, Route.flagsToReach(At, false));
      if (Run.succeeded())
        return {MIRDocuments::split(Run.Output), {}};
      IsResumed = true;
      FirstFailure = std::move(Run);
    }
    BatchOutput Output =
        compileBatch(Compiler, Start, to_vector(make_first_range(Open)),
                     Route.flagsToReach(At, true));
    if (FirstFailure && FirstFailure->How != LlcRun::Status::Hung)
      Output.Failures.try_emplace(FirstFailure->culprit(), *FirstFailure);
    FirstFailure.reset();
    return Output;
  }

  void observe(Position At, BatchOutput Output) {
    noteStage(Stage::Rereading);
    for (MIRDocuments::Function &Each : Output.Text.Functions)
      if (removeDroppedSpillSlots(Target, Each.Text))
        LostSpills.insert(Each.Name);
    ReadBatch Read = readBatch(std::move(Output.Text), Machine, ToDo.IsWary);
    for (size_t Index : to_vector(make_first_range(Open))) {
      const std::string &Name = Start.Functions[Index].Name;

      reportBegin(Index, Name, Target);
      MachineFunction *MF = Read.Module ? Read.Module->find(Name) : nullptr;
      if (auto Failed = Output.Failures.find(Name);
          Failed != Output.Failures.end())
        settle(Index, failure(Open.at(Index).Judge, Failed->second));
      else if (!MF)
        settle(Index, unreadable(Read.Problems.lookup(Name)));
      else if (!Open.at(Index).observe(At, *MF))
        settle(Index, confirmed(Index, At));
    }
    // A reference needs the module that it was taken from.
    for (const std::optional<Span::Part> &Part :
         {Plan.Allocation, Plan.Expansion})
      if (Part && Part->Begin == At)
        Kept.push_back(std::move(Read.Module));
  }

  static Outcome failure(SpanJudge &Judge, const LlcRun &Run) {
    if (Run.How != LlcRun::Status::Refused || !Run.ranOutOfRegisters())
      return Run.failure();
    Judge.ranOutOfRegisters(Run.complaint());
    return Judge.outcome();
  }

  static Outcome unreadable(const std::string &Problem) {
    Outcome O;
    O.Result = Verdict::Unknown;
    O.Cause = Problem.empty() ? "llc printed no MIR for the function"
                              : "cannot read llc's MIR: " + Problem;
    return O;
  }

  /// Our machine verifier may be stricter than that of this llc.
  Outcome confirmed(size_t Index, Position At) {
    const Subject &Settled = Open.at(Index);
    Outcome O = Settled.Judge.outcome();
    if (O.Result != Verdict::Malformed)
      return O;
    LlcFlags Flags =
        Route.flagsToReach(At, true).set("verify-machineinstrs", "");
    if (!compileBatch(Compiler, Start, Index, Flags).Failures.empty())
      return O;
    O.Result = Verdict::Unknown;
    O.Cause = "only the verifier inside rafuzz rejects the output: " + O.Cause;
    O.Pass.clear();
    return O;
  }

  void settle(size_t Index, Outcome O) {
    const std::string &Name = Start.Functions[Index].Name;
    O.Target = Target;
    normalizeSignature(O, LostSpills.contains(Name));
    bool IsFinal = !secondLook(O) || secondLook(O) == Open.at(Index).Depth ||
                   isFinding(Own.Early.lookup(Name).Result);
    O = Own.combine(Name, std::move(O));
    O.Function = Name;
    O.Target = Target;
    reportOutcome(Index, O, IsFinal);
    Open.erase(Index);
  }

  const Source &Input;
  const Agenda &ToDo;
  const Llc &Compiler;
  const Stops &Route;
  const Span &Plan;
  const compat::CodeGenTargetMachine &Machine;
  const PassOutcomes &Own;
  std::string Target;

  /// The functions at position 0.
  MIRDocuments Start;
  bool IsResumed = false;
  StringSet<> LostSpills;
  std::optional<LlcRun> FirstFailure;
  std::vector<std::unique_ptr<MIRModule>> Kept;
  std::map<size_t, Subject> Open;
};

/// For a span that has nothing but described passes.
Error reportAlone(const PassOutcomes &Own, const Source &Input,
                  const Agenda &ToDo, StringRef Target) {
  if (Own.Functions.empty())
    return Input.errorAt("", Own.Problem.empty() ? "no function with a body"
                                                 : "llc fails: " + Own.Problem);
  for (auto [Index, Name] : enumerate(Own.Functions)) {
    if (!ToDo.lookAt(Index))
      continue;
    reportBegin(Index, Name, Target);
    Outcome O = Own.combine(Name, {});
    O.Function = Name;
    O.Target = Target;
    reportOutcome(Index, O, /*IsFinal=*/true);
  }
  return Error::success();
}

/// Found without parsing, since the IR may be newer than our LLVM.
std::string moduleTriple(const Source &Input) {
  StringRef Text = Input.Text;
  if (isBitcode(Text.bytes_begin(), Text.bytes_end()))
    return expectedToOptional(getBitcodeTargetTriple({Text, Input.Name}))
        .value_or("");
  for (StringRef Line : split(Text, '\n'))
    if (Line.ltrim().starts_with("target triple"))
      return Line.split('"').second.split('"').first.str();
  return "";
}

} // namespace

Error judgeThroughLlc(const Task &Work, const Agenda &ToDo,
                      const CheckOptions &Options) {
  Source Input = *Work.Input;
  LlcFlags Flags = Work.Flags;
  LlcFlags Known = targetFlags(Flags);
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Known);
  if (!Scope)
    return Input.errorAt("", toString(Scope.takeError()));
  auto Machine = createMachineAsLlc(Known, moduleTriple(Input));
  if (!Machine)
    return Input.errorAt("target triple", toString(Machine.takeError()));
  if (!Flags.has("mtriple"))
    Flags.set("mtriple", (*Machine)->getTargetTriple().str());

  Llc Compiler(Options.Llc, Options.Bounds);
  const MCRegisterInfo &Registers = *(*Machine)->getMCRegisterInfo();
  auto LoadOurselves = [&]() -> Error {
    Expected<Program> Loaded = Program::load(*Work.Input, Known);
    if (!Loaded)
      return Loaded.takeError();
    Loaded->chooseStart(Flags);
    return Loaded->verifyMachineFunctions(*Work.Input);
  };
  if (Input.IsMIR && !Flags.choosesStart())
    if (Error E = LoadOurselves())
      return E;
  if (Input.IsMIR && namesAsmClasses(Input.Text))
    Input.Text = renumberAsmClasses(
        Input.Text, Compiler.classNumbers(targetFlags(Flags),
                                          Registers.getNumRegClasses()));

  Expected<Stops> Route = Stops::find(Compiler, Flags);
  if (!Route)
    return Input.errorAt("", toString(Route.takeError()));
  PassOutcomes Own = judgePassesOutside(Input, Compiler, Route->visits(),
                                        **Machine, ToDo.IsWary);
  Input.Text = std::move(Own.Survivors);
  noteStage(Stage::Preparing);
  using Trust = OutsideJudge::Trust;
  bool IsAlone = Route->span().Passes.empty() && !Route->visits().empty();
  Error Failure =
      IsAlone ? reportAlone(Own, Input, ToDo,
                            targetFamily((*Machine)->getTargetTriple()))
              : OutsideJudge(Input, ToDo, Compiler, *Route, **Machine, Own)
                    .run(Options.IsGenerated ? Trust::Generated : Trust::None);
  if (!Failure)
    return Error::success();
  // Our own reader says better what is wrong with a file, and where.
  if (Error Ours = LoadOurselves()) {
    consumeError(std::move(Failure));
    return Ours;
  }
  if (!Input.IsMIR || IsAlone)
    return Failure;
  consumeError(std::move(Failure));
  return OutsideJudge(Input, ToDo, Compiler, *Route, **Machine, Own)
      .run(Trust::Valid);
}

} // namespace rafuzz
