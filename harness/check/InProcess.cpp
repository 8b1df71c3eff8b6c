// Compiles with the LLVM inside rafuzz, and judges between its passes.

#include "harness/check/Task.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Z3 repeats one check in this many, of functions that are small enough.
constexpr unsigned SolverPeriod = 64;
constexpr unsigned SolverMaxInstructions = 300;

class ModuleJudge : public PassObserver {
public:
  ModuleJudge(const Source &Input, const LlcFlags &Flags,
              const Pipeline &Passes, const Agenda &ToDo,
              const CheckOptions &Options)
      : Input(Input), Passes(Passes), ToDo(ToDo), Options(Options),
        NeedsCode(Input.IsMIR && !startsAtPassOnIR(Flags)) {
    std::vector<Position> Bounds = Passes.span().boundaries();
    Last = Bounds.empty() ? 0 : Bounds.back();
  }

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
    return ToDo.lookAt(Index).has_value();
  }

  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *Assignment) override {
    if (!Judge)
      begin(MF.getFunction(), MF.getTarget().getTargetTriple(),
            MF.getInstructionCount());
    return advance(At, MF.getFunction(), Judge->observe(At, MF, Assignment));
  }

  bool observeIR(Position At, const Function &F,
                 const Triple &Target) override {
    if (!Judge)
      begin(F, Target, F.getInstructionCount());
    return advance(At, F, Judge->observeIR(At, F, Target));
  }

  void onListing(const Listing &Printed) override { Judge->onListing(Printed); }

  void onError(StringRef Message) override {
    if (!Judge || currentActivity().Now == Stage::Preparing)
      fail(Message);
    Judge->onError(Message);
  }

private:
  bool advance(Position At, const Function &F, bool GoesOn) {
    if (!Judge->compileError().empty())
      fail(Judge->compileError());
    if (GoesOn && At < Last)
      return true;
    unsigned Index = Indices.lookup(&F);
    const Outcome &O = Judge->outcome();
    reportOutcome(Index, O, secondLook(O) == ToDo.lookAt(Index));
    Judge.reset();
    return false;
  }

  void begin(const Function &F, const Triple &Target, unsigned Size) {
    unsigned Index = Indices.lookup(&F);
    Name = F.getName().str();
    reportBegin(Index, Name, targetFamily(Target));
    bool Solves =
        Options.AlwaysSolve || (xxh3_64bits(Name) % SolverPeriod == 0 &&
                                Size <= SolverMaxInstructions);
    Judge.emplace(Passes.span(), JudgeOptions{*ToDo.lookAt(Index),
                                              Solves ? SolverUse::Always
                                                     : SolverUse::OnFailure});
  }

  [[noreturn]] void fail(StringRef Message) const {
    failInChild(Name.empty() ? Input.errorAt("", Message)
                             : Input.errorIn(Name, Message));
  }

  const Source &Input;
  const Pipeline &Passes;
  const Agenda &ToDo;
  const CheckOptions &Options;
  bool NeedsCode;
  Position Last;
  DenseMap<const Function *, unsigned> Indices;
  std::string Name;
  std::optional<SpanJudge> Judge;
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

} // namespace

Error judgeInProcess(const Task &Work, const Agenda &ToDo,
                     const CheckOptions &Options) {
  const Source &Input = *Work.Input;
  auto AboutInput = [&](Error E) {
    return createStringError(Input.Name + ": " + toString(std::move(E)));
  };
  LlcFlags Flags = Work.Flags;
  if (Flags.has("run-pass") && !Input.IsMIR)
    return AboutInput(createStringError("-run-pass needs MIR"));

  Expected<Program> Loaded = loadVerified(Input, Flags);
  if (!Loaded)
    return Loaded.takeError();
  Loaded->chooseStart(Flags);

  ScopedOptions Scope = cantFail(ScopedOptions::apply(Flags));
  auto Passes = Pipeline::create(*Loaded->Machine, *Loaded->Module,
                                 std::move(Loaded->Info), Flags,
                                 Pipeline::Use::WholeModule);
  if (!Passes)
    return AboutInput(Passes.takeError());
  ModuleJudge Judge(Input, Flags, **Passes, ToDo, Options);
  (*Passes)->run(Judge);
  // The process is about to end, and freeing a large module takes time.
  BuryPointer(std::move(*Passes));
  BuryPointer(std::make_unique<Program>(std::move(*Loaded)));
  return Error::success();
}

} // namespace rafuzz
