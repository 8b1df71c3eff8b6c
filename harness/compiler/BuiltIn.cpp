// Compiles with the LLVM inside rafuzz, whose passes have probes between them.

#include "harness/compiler/Compiler.h"
#include "harness/pipeline/Program.h"
#include "harness/pipeline/SinglePassFlags.h"
#include "harness/process/Recovery.h"
#include "reports/CrashLog.h"
#include "support/MIRModule.h"

#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Passes what a pipeline shows of one function at a time on to its observer.
class Relay : public PipelineObserver {
public:
  Relay(const Pipeline &Passes, RunObserver &Run) : Passes(Passes), Run(Run) {
    std::vector<Position> Bounds = Passes.span().boundaries();
    Last = Bounds.empty() ? 0 : Bounds.back();
  }

  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *Assignment) override {
    return advance(At,
                   observer(MF.getFunction(), MF.getTarget().getTargetTriple())
                       .observe(At, MF, Assignment));
  }
  bool observeIR(Position At, const Function &F,
                 const Triple &Target) override {
    return advance(At, observer(F, Target).observeIR(At, F, Target));
  }
  void onListing(const Listing &Printed) override {
    Current->onListing(Printed);
  }
  void onPromise(ArrayRef<uint32_t> Mask) override {
    if (Current)
      Current->onPromise(Mask);
  }
  void onOutOfRegisters(StringRef Message) override {
    Current->onOutOfRegisters(Message);
  }

protected:
  /// Its number and its name.
  virtual std::pair<unsigned, std::string> identify(const Function &F) = 0;

  const Pipeline &Passes;
  RunObserver &Run;
  /// Ends the function's run at the next probe.
  std::optional<Outcome> Failure;

private:
  PassObserver &observer(const Function &F, const Triple &Target) {
    if (!Current) {
      std::string Name;
      std::tie(Index, Name) = identify(F);
      Current = &Run.begin(Index, Name, Target, Passes.span());
    }
    return *Current;
  }

  bool advance(Position At, bool GoesOn) {
    if (GoesOn && At < Last && !Failure)
      return true;
    if (Failure)
      Run.fail(Index, *std::exchange(Failure, std::nullopt));
    else
      Run.end(Index, [] { return true; });
    Current = nullptr;
    return false;
  }

  Position Last;
  unsigned Index = 0;
  PassObserver *Current = nullptr;
};

class ModuleRelay : public Relay {
public:
  ModuleRelay(const Source &Input, const LlcFlags &Flags,
              const Pipeline &Passes, RunObserver &Run)
      : Relay(Passes, Run), Input(Input),
        NeedsCode(Input.IsMIR && !startsAtPassOnIR(Flags)) {}

  bool wants(const Function &F) override {
    // The IR of a MIR file may define functions that have no machine code.
    const MachineFunction *MF = Passes.machineInfo().getMachineFunction(F);
    if (NeedsCode && (!MF || MF->empty()))
      return false;
    unsigned Index = Indices.size();
    Indices[&F] = Index;
    Name = F.getName().str();
    noteFunction(Name);
    restartClock();
    return Run.wants(Index, Name);
  }

  bool isHarmless(const Function &F) override {
    return Indices.contains(&F) && Run.isCleared(Indices[&F]);
  }

  // LLVM would go on with broken code, and likely crash on it.
  void onError(StringRef Message) override {
    abandonInput(Name.empty() ? Input.errorAt("", Message)
                              : Input.errorIn(Name, Message));
  }

private:
  std::pair<unsigned, std::string> identify(const Function &F) override {
    Name = F.getName().str();
    return {Indices.lookup(&F), Name};
  }

  const Source &Input;
  bool NeedsCode;
  DenseMap<const Function *, unsigned> Indices;
  std::string Name;
};

class LiveRelay : public Relay {
public:
  LiveRelay(unsigned Index, std::string Name, const Pipeline &Passes,
            RunObserver &Run)
      : Relay(Passes, Run), Identity(Index, std::move(Name)) {}

  void onError(StringRef Message) override {
    if (!Failure)
      Failure = Outcome::of({Verdict::Unknown,
                             "LLVM rejects the generated function: " +
                                 withoutParticulars(Message),
                             {},
                             /*IsOracleFault=*/true});
  }

private:
  std::pair<unsigned, std::string> identify(const Function &) override {
    return Identity;
  }

  std::pair<unsigned, std::string> Identity;
};

class FinalPrinter : public PipelineObserver {
public:
  FinalPrinter(const Pipeline &Passes, StringRef Name)
      : Passes(Passes), Name(Name) {}

  bool wants(const Function &F) override { return F.getName() == Name; }
  void onError(StringRef) override {}
  bool observe(Position, const MachineFunction &MF,
               const VirtRegMap *) override {
    Text = printIRDocument(*MF.getFunction().getParent());
    if (!MF.empty())
      Text += printFunctionDocument(MF, Passes.machineInfo());
    return false;
  }

  std::string Text;

private:
  const Pipeline &Passes;
  StringRef Name;
};

Expected<Program> loadVerified(const Source &Input, const LlcFlags &Flags) {
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Flags);
  if (!Scope)
    return Input.errorAt("", toString(Scope.takeError()));
  Expected<Program> Loaded = Program::load(Input, Flags);
  if (Loaded)
    if (Error E = Loaded->verifyMachineFunctions(Input))
      return E;
  return Loaded;
}

/// Loads \p Input, and calls \p Use with its pipeline and its final flags.
Error withPipeline(const Source &Input, LlcFlags Flags, Pipeline::Use How,
                   function_ref<void(Pipeline &, const LlcFlags &)> Use) {
  auto AboutInput = [&](Error E) {
    return createStringError(Input.Name + ": " + toString(std::move(E)));
  };
  if (Flags.has("run-pass") && !Input.IsMIR)
    return AboutInput(createStringError("-run-pass needs MIR"));
  Expected<Program> Loaded = loadVerified(Input, Flags);
  if (!Loaded)
    return Loaded.takeError();
  Loaded->chooseStart(Flags);
  if (Error E = Pipeline::fit(*Loaded->Machine, Flags).moveInto(Flags))
    return AboutInput(std::move(E));

  ScopedOptions Scope = cantFail(ScopedOptions::apply(Flags));
  auto Passes = Pipeline::create(*Loaded->Machine, *Loaded->Module,
                                 std::move(Loaded->Info), Flags, How);
  if (!Passes)
    return AboutInput(Passes.takeError());
  Use(**Passes, Flags);
  // A child is about to end, and freeing a large module takes time.
  if (!isRecovering()) {
    BuryPointer(std::move(*Passes));
    BuryPointer(std::make_unique<Program>(std::move(*Loaded)));
  }
  return Error::success();
}

class BuiltInCompiler : public Compiler {
public:
  Traits traits() const override {
    return {.ShowsAssignment = true, .IsLinkedIn = true};
  }
  bool hasAssertions() const override { return RAFUZZ_LLVM_ASSERTS; }
  std::string title() const override { return "LLVM " + version(); }

  Error run(const Source &Input, const Request &How,
            RunObserver &Observer) const override {
    return withPipeline(Input, How.Flags, Pipeline::Use::WholeModule,
                        [&](Pipeline &Passes, const LlcFlags &Flags) {
                          ModuleRelay Relay(Input, Flags, Passes, Observer);
                          Passes.run(Relay);
                        });
  }

  Error run(LiveFunctions &Input, const Request &How,
            RunObserver &Observer) const override {
    for (unsigned Index : seq(Input.size())) {
      std::string Name = Input.name(Index);
      if (!Observer.wants(Index, Name))
        continue;
      restartClock();
      noteStage(Stage::Judging);
      std::unique_ptr<MachineFunction> MF = Input.build(Index);
      noteStage(Stage::Preparing);
      if (Error E = Input.pipelines().use(How.Flags, [&](Pipeline &Passes) {
            Function &F = MF->getFunction();
            Passes.machineInfo().insertFunction(F, std::move(MF));
            LiveRelay Relay(Index, Name, Passes, Observer);
            Passes.run(F, Relay);
          }))
        return E;
    }
    return Error::success();
  }

  Expected<Source> textAtStop(const Source &Input, const Request &How,
                              StringRef Function) const override {
    Source Printed{Input.Name, "", /*IsMIR=*/true, /*IsPrinted=*/true};
    if (Error E = withPipeline(Input, How.Flags, Pipeline::Use::ToTheEnd,
                               [&](Pipeline &Passes, const LlcFlags &) {
                                 FinalPrinter Printer(Passes, Function);
                                 Passes.run(Printer);
                                 Printed.Text = std::move(Printer.Text);
                               }))
      return E;
    if (Printed.Text.empty())
      return createStringError("the function does not get that far");
    return Printed;
  }

  Expected<Spelled> spell(const Source &Input,
                          const Request &How) const override {
    auto Machine = machineFor(Input, How.Flags);
    if (!Machine)
      return Machine.takeError();
    Expected<LlcFlags> Fitted = Pipeline::fit(**Machine, How.Flags);
    if (!Fitted)
      return Fitted.takeError();
    return Spelled{inOwnSpelling(*Fitted), Input.Text};
  }
};

} // namespace

std::shared_ptr<const Compiler> builtInCompiler() {
  static const auto Only = std::make_shared<const BuiltInCompiler>();
  return Only;
}

} // namespace rafuzz
