#include "harness/pipeline/Pipeline.h"

#include "harness/pipeline/Advisors.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/ListingPrinter.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Activity.h"
#include "support/Targets.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Instructions.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Takes the passes that a target asks for, without scheduling them.
class Recorder : public legacy::PassManagerBase {
public:
  void add(Pass *P) override {
    (P->getAsImmutablePass() ? Immutable : Others).emplace_back(P);
  }

  std::vector<std::unique_ptr<Pass>> Immutable;
  std::vector<std::unique_ptr<Pass>> Others;
};

/// Preserves everything, so LLVM's passes see the analyses they always see.
class Probe : public FunctionPass {
public:
  using Action = std::function<void(Function &, const Pass &)>;
  explicit Probe(Action Act) : FunctionPass(ID), Act(std::move(Act)) {}

  StringRef getPassName() const override { return "rafuzz probe"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }
  bool runOnFunction(Function &F) override {
    Act(F, *this);
    return false;
  }

private:
  static inline char ID = 0;
  Action Act;
};

std::string nameOfPass(const Pass &P) {
  if (const PassInfo *Info = Pass::lookupPassInfo(P.getPassID()))
    if (StringRef Name = passName(Info->getPassArgument());
        findRow(Name) || !findRowByTitle(P.getPassName()))
      return Name.str();
  const PassRow *Row = findRowByTitle(P.getPassName());
  return (Row ? Row->Name : P.getPassName()).str();
}

std::vector<std::string> namesOf(const Recorder &Recorded) {
  std::vector<std::string> Names;
  Names.reserve(Recorded.Others.size());
  for (const std::unique_ptr<Pass> &P : Recorded.Others)
    Names.push_back(nameOfPass(*P));
  return Names;
}

Error checkPassNames(const LlcFlags &Flags) {
  std::vector<std::string> Names = Flags.values("run-pass");
  erase(Names, "none");
  for (StringRef Flag :
       {"start-before", "start-after", "stop-before", "stop-after"}) {
    if (!Flags.has(Flag))
      continue;
    if (Flags.has("run-pass"))
      return createStringError("-run-pass cannot be used with -" + Flag);
    Names.push_back(Flags.value(Flag).split(',').first.str());
  }
  for (const std::string &Name : Names)
    if (const PassInfo *Info =
            PassRegistry::getPassRegistry()->getPassInfo(Name);
        !Info || !Info->getNormalCtor())
      return createStringError("LLVM has no pass named '" + Name + "'");
  return Error::success();
}

Error recordPasses(compat::CodeGenTargetMachine &Machine, const LlcFlags &Flags,
                   Recorder &Passes) {
  TargetPassConfig *Config = Machine.createPassConfig(Passes);
  Passes.add(Config);
  Config->setDisableVerify(true); // The module was verified as it was read.
  if (Flags.has("run-pass")) {
    for (const std::string &Name : Flags.values("run-pass"))
      if (Name != "none")
        Passes.add(
            PassRegistry::getPassRegistry()->getPassInfo(Name)->createPass());
  } else if (Config->addISelPasses()) {
    return createStringError("this target cannot select instructions");
  } else {
    Config->addMachinePasses();
    if (Passes.Others.size() <= 1 && Flags.choosesStart() &&
        !Flags.has("stop-after") && !Flags.has("stop-before"))
      return createStringError("the pass to start at is not among those that "
                               "these flags run: " +
                               Flags.command());
  }
  Config->setInitialized();
  return Error::success();
}

bool isAtLevel(const PassRow *Pass, PassLevel Level) {
  return Pass && Pass->Level == Level;
}

/// From here up to \p At, one function goes through all passes before the next.
Position gateBefore(Position At, ArrayRef<std::unique_ptr<Pass>> Passes) {
  while (At && Passes[At - 1]->getPassKind() <= PT_Function)
    --At;
  return At;
}

/// A judge follows one function at a time, so it cannot look across a pass that
/// takes in the whole module. Gives the passes that are lost by that.
std::vector<std::string> cutAtModulePass(Recorder &Recorded, const Module &M,
                                         const LlcFlags &Flags) {
  std::vector<std::unique_ptr<Pass>> &Passes = Recorded.Others;
  // By default the outliner leaves alone what is not optimized for size.
  if (!Flags.has("enable-machine-outliner") &&
      none_of(M, [](const Function &F) { return F.hasMinSize(); }))
    erase_if(Passes, [](const std::unique_ptr<Pass> &P) {
      return roleOf(nameOfPass(*P)) == Role::Outliner;
    });
  std::vector<std::string> Names = namesOf(Recorded);
  size_t At =
      find_if(Names,
              [](StringRef Name) { return phaseOf(Name) == Phase::Late; }) -
      Names.begin();
  while (At < Passes.size() && Passes[At]->getPassKind() <= PT_Function)
    ++At;
  if (At == Passes.size())
    return {};
  Passes.resize(At);
  return {Names[At]};
}

/// Nor can it reach a described pass on the other side of such a pass.
void dropUnreachableOracles(Span &Plan,
                            ArrayRef<std::unique_ptr<Pass>> Passes) {
  if (Plan.Parts.empty())
    return;
  const Span::Part *Allocation = Plan.find(Span::Part::Allocation);
  Position Anchor = (Allocation ? *Allocation : Plan.Parts.back()).Begin;
  erase_if(Plan.Parts, [&](const Span::Part &Each) {
    return Each.Pass &&
           gateBefore(Each.Begin, Passes) != gateBefore(Anchor, Passes);
  });
}

} // namespace

Pipeline::Pipeline(compat::CodeGenTargetMachine &Machine, Module &M,
                   MachineModuleInfo &Info, Span Plan)
    : Machine(Machine), M(M), Info(Info), Plan(std::move(Plan)) {}

Pipeline::~Pipeline() = default;

Expected<LlcFlags> Pipeline::fit(compat::CodeGenTargetMachine &Machine,
                                 LlcFlags Flags) {
  if (!namesOptionalPass(Flags))
    return Flags;
  LlcFlags Whole = LlcFlags(Flags).removeStart().removeStop();
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Whole);
  if (!Scope)
    return Scope.takeError();
  Recorder Recorded;
  if (Error E = recordPasses(Machine, Whole, Recorded))
    return E;
  return passOverMissing(std::move(Flags), namesOf(Recorded));
}

Expected<std::unique_ptr<Pipeline>>
Pipeline::create(compat::CodeGenTargetMachine &Machine, Module &M,
                 std::unique_ptr<MachineModuleInfoWrapperPass> Info,
                 const LlcFlags &Flags, Use How) {
  LlcFlags Spelled = inOwnSpelling(Flags);
  if (Error E = checkPassNames(Spelled))
    return E;
  Recorder Recorded;
  if (Error E = recordPasses(Machine, Spelled, Recorded))
    return E;
  std::vector<std::string> Unseen;
  if (How != Use::ToTheEnd)
    Unseen = cutAtModulePass(Recorded, M, Flags);
  std::unique_ptr<Pipeline> Result(new Pipeline(
      Machine, M, Info->getMMI(),
      Span(namesOf(Recorded), targetFamily(Machine.getTargetTriple()))));
  if (!Result->Plan.facts().IsLeftAfterExpansion)
    Result->Plan.Unseen = std::move(Unseen);
  if (How == Use::ToTheEnd)
    Result->Plan.Parts.clear();
  dropUnreachableOracles(Result->Plan, Recorded.Others);

  legacy::PassManagerBase *Manager = nullptr;
  if (How == Use::WholeModule || How == Use::ToTheEnd) {
    Result->ModulePasses = std::make_unique<legacy::PassManager>();
    Manager = Result->ModulePasses.get();
  } else {
    Result->FunctionPasses = std::make_unique<legacy::FunctionPassManager>(&M);
    Manager = Result->FunctionPasses.get();
  }
  TargetLibraryInfoImpl Library((Triple(M.getTargetTriple())));
  if (Flags.has("disable-simplify-libcalls"))
    Library.disableAllFunctions();
  Manager->add(new TargetLibraryInfoWrapperPass(Library));
  compat::addRuntimeLibraryInfo(*Manager, Machine);
  addAdvisors(*Manager);
  Manager->add(Info.release());
  for (std::unique_ptr<Pass> &P : Recorded.Immutable)
    Manager->add(P.release());
  Result->schedule(*Manager, Recorded.Others, How);
  if (Result->FunctionPasses)
    Result->FunctionPasses->doInitialization();
  return Result;
}

void Pipeline::schedule(legacy::PassManagerBase &Manager,
                        MutableArrayRef<std::unique_ptr<Pass>> Passes,
                        Use How) {
  std::vector<Position> Bounds = Plan.boundaries();
  Position First = Bounds.empty() ? Passes.size() : Bounds.front();
  Position Last = Bounds.empty() ? Passes.size() : Bounds.back();
  Position Gate = gateBefore(First, Passes);
  erase_if(Bounds, [&](Position At) { return Plan.adjoinsPassOnIR(At); });
  Position FirstInCode = !Bounds.empty()              ? Bounds.front()
                         : Plan.adjoinsPassOnIR(Last) ? Last + 1
                                                      : Last;

  auto AddProbe = [&](Probe::Action Act) {
    if (How != Use::Unobserved)
      Manager.add(new Probe(std::move(Act)));
  };
  for (Position At = 0; At <= Last; ++At) {
    if (At == Gate)
      AddProbe([this](Function &F, const Pass &) { enter(F); });
    if (Plan.adjoinsPassOnIR(At))
      AddProbe([this, At](Function &F, const Pass &) { probeIR(At, F); });
    else if (At >= FirstInCode)
      AddProbe([this, At](Function &F, const Pass &P) { probe(At, F, P); });
    if (At < Last)
      Manager.add(Passes[At].release());
    if (isAtLevel(Plan.describedAt(At), PassLevel::Assembly))
      addListingPrinter(Manager, Machine, Info.getContext(), Emitted);
  }
  AddProbe([this](Function &F, const Pass &) { leave(F); });
  Manager.add(createFreeMachineFunctionPass());
}

void Pipeline::enter(Function &F) {
  Emitted = {};
  if (F.hasAvailableExternallyLinkage() || Watcher->wants(F))
    return;
  // Its callers are then allocated around the registers that it really uses.
  if (Machine.Options.EnableIPRA && Watcher->isHarmless(F)) {
    Unwatched = &F;
    return;
  }
  // Only machine passes skip a spared function. It may be one that crashes a
  // pass on IR, so that gets an empty body.
  if (!Plan.Parts.empty() && Plan.adjoinsPassOnIR(Plan.Parts.front().Begin)) {
    GlobalValue::LinkageTypes Linkage = F.getLinkage();
    F.deleteBody();
    F.setLinkage(Linkage);
    new UnreachableInst(F.getContext(),
                        BasicBlock::Create(F.getContext(), "", &F));
  }
  spare(F);
}

void Pipeline::probeIR(Position At, Function &F) {
  if (!isWatched(F))
    return;
  noteStage(Stage::Judging);
  if (!Watcher->observeIR(At, F, Machine.getTargetTriple()))
    spare(F);
  // What instruction selection cannot take is still bad input.
  if (Plan.describedAt(At))
    noteStage(Stage::Compiling, Plan.Passes[At]);
  else
    noteStage(Stage::Preparing);
}

void Pipeline::probe(Position At, Function &F, const Pass &Probe) {
  if (!isWatched(F))
    return;
  noteStage(Stage::Judging);
  noteSelected();
  const Span::Round *Round = Plan.roundAt(At);
  const VirtRegMap *Assignment = Round && At == Round->Rewriter
                                     ? compat::availableAssignment(Probe)
                                     : nullptr;
  MachineFunction &MF = Info.getOrCreateMachineFunction(F);
  Trap.reset();
  IsInAllocator = false;
  if (isAtLevel(Plan.describedAt(At - 1), PassLevel::Assembly))
    Watcher->onListing(Emitted);
  if (Machine.Options.EnableIPRA && Plan.hasRun(Role::UsageCollector, At))
    Watcher->onPromise(compat::collectedMask(Probe, F));
  if (!Watcher->observe(At, MF, Assignment))
    return spare(F);
  if (At == Plan.Passes.size())
    return;
  if (SpillTrap::isNeeded(Plan.Passes[At], MF))
    Trap = std::make_unique<SpillTrap>(MF);
  IsInAllocator = isAllocator(Plan.Passes[At]);
  noteStage(Stage::Compiling, Plan.Passes[At]);
}

// Every machine pass skips a function with this linkage. Unlike deleting the
// function, it leaves the code of the others as it was.
void Pipeline::spare(Function &F) {
  Spared[&F] = F.getLinkage();
  F.setLinkage(GlobalValue::AvailableExternallyLinkage);
}

void Pipeline::leave(Function &F) {
  if (auto Found = Spared.find(&F); Found != Spared.end()) {
    F.setLinkage(Found->second);
    Spared.erase(Found);
  }
  noteStage(Stage::Preparing);
}

void Pipeline::forwardError(const DiagnosticInfo *Diagnostic, void *Self) {
  if (Diagnostic->getSeverity() != DS_Error)
    return;
  std::string Message;
  raw_string_ostream OS(Message);
  DiagnosticPrinterRawOStream Printer(OS);
  Diagnostic->print(Printer);
  const auto &Running = *static_cast<Pipeline *>(Self);
  if (Running.IsInAllocator || saysOutOfRegisters(Message))
    Running.Watcher->onOutOfRegisters(StringRef(Message).trim());
  else
    Running.Watcher->onError(StringRef(Message).trim());
}

void Pipeline::watch(PipelineObserver &Observer) {
  Watcher = &Observer;
  M.getContext().setDiagnosticHandlerCallBack(forwardError, this);
  ScopedOptions::showTo(M.getContext());
}

void Pipeline::run(PipelineObserver &Observer) {
  watch(Observer);
  ModulePasses->run(M);
}

void Pipeline::run(Function &F, PipelineObserver &Observer) {
  watch(Observer);
  FunctionPasses->run(F);
}

} // namespace rafuzz
