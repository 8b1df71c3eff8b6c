#include "harness/outside/Walk.h"

#include "harness/outside/Printout.h"
#include "harness/pipeline/Program.h"
#include "harness/process/Recovery.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

#include <deque>

using namespace llvm;

namespace rafuzz {
namespace {

class PortionWalk {
public:
  /// All of \p Sent are compiled, and those among them that are \p Wanted are
  /// shown.
  PortionWalk(const Walk &Whole, std::vector<unsigned> Sent,
              ArrayRef<unsigned> Wanted)
      : Whole(Whole), Input(Whole.Work.Input), Plan(Whole.Route.span()),
        Sent(std::move(Sent)), Wanted(Wanted) {
    std::vector<Position> Bounds = Plan.boundaries();
    Last = Bounds.empty() ? 0 : Bounds.back();
    const auto *InCode = find_if_not(ArrayRef(Bounds), [&](Position At) {
      return Plan.adjoinsPassOnIR(At);
    });
    FirstInCode = InCode == ArrayRef(Bounds).end() ? 0 : *InCode;
  }

  Error run() {
    for (Position At = 0; At <= Last && (!At || !Open.empty()); ++At)
      if (Error E = visit(At))
        return E;
    while (!Open.empty())
      end(Open.begin()->first, [] { return true; });
    return Error::success();
  }

private:
  struct Subject {
    PassObserver &Observer;
    BitVector Reserved = {};
    /// As it was last shown.
    MachineFunction *Code = nullptr;
  };

  LlcFlags flagsToReach(Position At) const {
    return Whole.Work.Compiler.spellForRun(Whole.Route.flagsToReach(At),
                                           Whole.Passes);
  }

  /// Whether llc would only print at \p At what it was given.
  bool isInputAt(Position At) const {
    return !At && Whole.Work.How.IsGenerated && Whole.Route.startsAtOnce() &&
           !Whole.Route.isAssembly(1);
  }

  Batch::Output reach(Position At, ArrayRef<unsigned> Needing) {
    if (isInputAt(At))
      return {{{Input.text(Needing), Needing}}, {}, ""};
    // Machine functions are independent, but IR is best compiled as it came.
    LlcFlags Flags = flagsToReach(At);
    // The run to the first stop has verified the same IR.
    if (At > FirstInCode && !Input.isMIR() && !Plan.adjoinsPassOnIR(At))
      Flags.set("disable-verify", "");
    // Source lines cost an eighth of llc's time, and only people read them.
    if (At && detailFor(Needing) == DebugDetail::None &&
        Whole.Work.Compiler.hasOption("mir-debug-loc"))
      Flags.set("mir-debug-loc", "0");
    Batch::Output Output =
        Whole.Work.compile(Input.isMIR() ? Needing.vec() : Sent, Flags);
    erase_if(Sent,
             [&](unsigned Index) { return Output.Failures.contains(Index); });
    return Output;
  }

  /// Whether llc would fail on the way to \p At whatever its allocator does.
  bool precedesSpan(Position At) const {
    return !At || (At == FirstInCode && Plan.adjoinsPassOnIR(At - 1));
  }

  Error checkStart(Position At, const Batch::Output &Output) const {
    if (!precedesSpan(At) || Output.Failures.empty() ||
        Whole.Work.How.IsGenerated)
      return Error::success();
    if (Error E = Whole.Validate())
      return E;
    if (Input.isMIR())
      return Error::success();
    if (Error E = Whole.Work.Compiler.program().checkWorks(
            flagsToReach(At), Whole.Work.How.Bounds))
      return E;
    const auto &[Index, Run] = *Output.Failures.begin();
    return Whole.Input.errorIn(Input.name(Index),
                               "llc fails before register allocation: " +
                                   Run.complaint());
  }

  Error visit(Position At) {
    std::vector<unsigned> Needing = At ? std::vector<unsigned>() : Wanted.vec();
    for (const auto &[Index, Each] : Open)
      if (Each.Observer.needs(At))
        Needing.push_back(Index);
    if (Needing.empty())
      return Error::success();
    noteStage(Stage::Judging);
    Batch::Output Output = reach(At, Needing);
    if (Error E = checkStart(At, Output))
      return E;
    if (!At) {
      errs() << Output.Log;
      erase_if(Needing, [Gone = discarded(Output)](unsigned Index) {
        return Gone.contains(Index);
      });
      for (unsigned Index : Needing)
        Open.try_emplace(Index, Subject{Whole.Observer.begin(
                                    Index, Input.name(Index),
                                    Whole.Machine.getTargetTriple(), Plan)});
    }

    for (const auto &[Index, Run] : Output.Failures)
      if (binary_search(Needing, Index))
        fail(At, Index, Run);
    for (auto &[Text, Functions] : Output.Texts) {
      erase_if(Functions,
               [&](unsigned Index) { return !binary_search(Needing, Index); });
      if (Whole.Route.isAssembly(At))
        showAssembly(At, Text, Functions);
      else if (isInputAt(At) && Whole.Work.How.Build && !Plan.describedAt(At))
        showBuilt(Functions);
      else
        showMIR(At, Text, Functions);
    }
    return Error::success();
  }

  /// The functions of \p Output that llc deleted, as it was free to.
  std::set<unsigned> discarded(const Batch::Output &Output) const {
    std::set<unsigned> Gone;
    for (const auto &[Text, Functions] : Output.Texts) {
      if (Input.isMIR())
        continue;
      std::string IR = MIRDocuments::split(Text).ir();
      StringSet<> Defined;
      for (IRText Module(IR); const IRText::Function &Each : Module.functions())
        Defined.insert(Each.Name);
      for (unsigned Index : Functions)
        if (!IR.empty() && Input.isDiscardable(Index) &&
            !Defined.contains(Input.name(Index)))
          Gone.insert(Index);
    }
    return Gone;
  }

  std::optional<DebugDetail> detailFor(ArrayRef<unsigned> Functions) const {
    // The debug values of MIR may be the very thing that it tests.
    if (Input.isMIR())
      return std::nullopt;
    return any_of(Functions,
                  [&](unsigned Index) {
                    return Open.at(Index).Observer.explains();
                  })
               ? DebugDetail::Locations
               : DebugDetail::None;
  }

  void showMIR(Position At, StringRef Text, ArrayRef<unsigned> Functions) {
    StringSet<> Names;
    for (unsigned Index : Functions)
      Names.insert(Input.name(Index));
    Printout &Read = Kept.emplace_back(Whole.Machine, detailFor(Functions));
    Read.read(Text, Names, /*HasCode=*/!Plan.adjoinsPassOnIR(At));
    for (unsigned Index : Functions) {
      const Printout::Entry *Found = Read.find(Input.name(Index));
      if (Found && Found->Problem.empty())
        show(At, Index, *Found);
      else
        unreadable(At, Index, Found);
    }
    // An oracle needs the module in which it saw the function first.
    if (none_of(Plan.Parts, [At](const Span::Part &Part) {
          return Part.Begin == At || (Part.Oracle == Span::Part::Late &&
                                      Part.Begin < At && At < Part.End);
        }))
      Kept.pop_back();
  }

  void showBuilt(ArrayRef<unsigned> Functions) {
    for (unsigned Index : Functions) {
      Printout::Entry Made;
      Made.Code = Built.emplace_back(Whole.Work.How.Build(Index)).get();
      show(0, Index, Made);
    }
  }

  void showAssembly(Position At, StringRef Text, ArrayRef<unsigned> Functions) {
    for (unsigned Index : Functions) {
      Subject &Each = Open.at(Index);
      guard(At, Index, [&] {
        std::optional<Listing> Emitted = readListing(Text, *Each.Code);
        if (Emitted)
          Each.Observer.onListing(*Emitted);
        return Each.Observer.observe(At, *Each.Code, nullptr);
      });
    }
  }

  void show(Position At, unsigned Index, const Printout::Entry &Found) {
    Subject &Each = Open.at(Index);
    guard(At, Index, [&] {
      if (!Found.Code)
        return Each.Observer.observeIR(At, *Found.IR,
                                       Whole.Machine.getTargetTriple());
      if (!std::exchange(Each.Code, Found.Code))
        Each.Reserved = Found.Code->getRegInfo().getReservedRegs();
      // Our LLVM chose the set of a built function. That of llc may know sooner
      // that RISC-V needs no base pointer, and then says so in what it prints.
      else if (!Built.empty())
        Each.Reserved &= Found.Code->getRegInfo().getReservedRegs();
      restoreReservedRegisters(*Found.Code, Each.Reserved);
      if (Found.HidesSpills)
        Each.Observer.onHiddenSpills();
      return Each.Observer.observe(At, *Found.Code, nullptr);
    });
  }

  /// Many functions are under way, so a fault of an oracle must not end the
  /// process. \p Observe tells whether the function goes on.
  void guard(Position At, unsigned Index, function_ref<bool()> Observe) {
    bool GoesOn = false;
    restartClock();
    if (std::optional<Outcome> Crash =
            runRecovering([&] { GoesOn = Observe(); }, Catch::Everything,
                          Whole.Work.How.Bounds.patience()))
      return drop(Index, std::move(*Crash));
    if (!GoesOn || At == Last)
      end(Index, [&] {
        return !Whole.Work
                    .compile({Index},
                             flagsToReach(At).set("verify-machineinstrs", ""))
                    .Failures.empty();
      });
  }

  /// A position inside a part only sharpens the blame.
  bool canDoWithout(Position At) const {
    return At && !is_contained(Plan.boundaries(), At);
  }

  void unreadable(Position At, unsigned Index, const Printout::Entry *Found) {
    if (Found && !precedesSpan(At) && isDanglingReference(Found->Problem)) {
      Open.at(Index).Observer.onInvalidCode(At, Found->Problem);
      return end(Index, [&] {
        LlcFlags Flags = targetFlags(Whole.Work.How.Flags).remove("x");
        return isDanglingReference(Whole.Work.Compiler.program()
                                       .run(Found->Text, /*IsMIR=*/true,
                                            Flags.set("run-pass", "none"),
                                            Whole.Work.How.Bounds)
                                       .complaint());
      });
    }
    if (!canDoWithout(At))
      drop(Index, Outcome::of(Judgement::unknown(
                      Found ? "cannot read llc's MIR: " + Found->Problem
                            : "llc printed no MIR for the function")));
  }

  void fail(Position At, unsigned Index, const LlcRun &Run) {
    if (Run.How == LlcRun::Status::Refused && Run.ranOutOfRegisters()) {
      Open.at(Index).Observer.onOutOfRegisters(Run.complaint());
      return end(Index, [] { return true; });
    }
    Outcome Failure = Run.failure();
    // A pass on IR runs under a manager, whose name the log gives instead.
    if (const PassRow *Pass = At ? Plan.describedAt(At - 1) : nullptr;
        Pass && Pass->Level != PassLevel::Assembly && isFinding(Failure.Result))
      Failure.Pass = Pass->Name;
    drop(Index, std::move(Failure));
  }

  void end(unsigned Index, function_ref<bool()> RejectsToo) {
    Whole.Observer.end(Index, RejectsToo);
    Open.erase(Index);
  }

  void drop(unsigned Index, Outcome Failure) {
    Whole.Observer.fail(Index, std::move(Failure));
    Open.erase(Index);
  }

  const Walk &Whole;
  const Portions &Input;
  const Span &Plan;
  std::vector<unsigned> Sent;
  ArrayRef<unsigned> Wanted;
  Position FirstInCode, Last;
  std::deque<Printout> Kept;
  std::vector<std::unique_ptr<MachineFunction>> Built;
  std::map<unsigned, Subject> Open;
};

} // namespace

Error Walk::run() const {
  const Portions &Functions = Work.Input;
  std::vector<unsigned> All, Wanted;
  for (unsigned Index : seq(Functions.size())) {
    if (!Work.How.IsGenerated &&
        Functions.numInstructions(Index) > Program::MaxInstructions)
      return Program::tooLong(Input, Functions.name(Index));
    All.push_back(Index);
    if (Observer.wants(Index, Functions.name(Index)))
      Wanted.push_back(Index);
  }
  if (Wanted.empty())
    return Error::success();
  // With this flag, the code of a function depends on that of its callees.
  if (Work.How.Flags.has("enable-ipra") || Functions.divide(All).size() == 1)
    return PortionWalk(*this, All, Wanted).run();
  for (const std::vector<unsigned> &Portion : Functions.divide(Wanted))
    if (Error E = PortionWalk(*this, Portion, Portion).run())
      return E;
  return Error::success();
}

} // namespace rafuzz
