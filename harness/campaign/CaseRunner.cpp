#include "harness/campaign/CaseRunner.h"

#include "harness/campaign/IRRunner.h"
#include "harness/cases/ProblemCase.h"
#include "harness/problem/Allocator.h"
#include "harness/problem/Cost.h"
#include "harness/process/Activity.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

#include <sys/resource.h>

using namespace llvm;

namespace rafuzz {

json::Value toJSON(const CaseResult &Result) {
  return json::Object{{"outcome", Result.What}, {"varied", Result.Varied}};
}

bool fromJSON(const json::Value &Value, CaseResult &Result, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("outcome", Result.What) &&
         Fields.map("varied", Result.Varied);
}

/// Cases with the same flags.
class CaseRunner::Group : public LiveFunctions {
public:
  Group(Bench &On, LlcFlags Flags) : Flags(std::move(Flags)), On(On) {}

  /// \p Built is its function, which serves for the first run.
  void add(const Case &C, unsigned Place,
           std::unique_ptr<MachineFunction> Built) {
    Members.push_back({C, Place, std::move(Built)});
  }

  unsigned size() const override { return Members.size(); }
  std::string name(unsigned Index) const override {
    return Members[Index].C.name();
  }
  std::unique_ptr<MachineFunction> build(unsigned Index) override {
    Member &Each = Members[Index];
    if (!Each.Built)
      return On.Maker->build(Each.C);
    // An edit may have changed the attributes too, and its case runs alone.
    if (!Each.C.Edit)
      On.Maker->returnTo(Each.C);
    return std::move(Each.Built);
  }
  PipelineCache &pipelines() override { return *On.Pipelines; }
  std::string print(ArrayRef<unsigned> Indices) override {
    std::vector<Case> Cases;
    for (unsigned Index : Indices)
      Cases.push_back(Members[Index].C);
    return On.Maker->print(Cases).Text;
  }

  struct Member {
    const Case &C;
    /// Among all the cases of the run.
    unsigned Place;
    std::unique_ptr<MachineFunction> Built;
  };
  std::vector<Member> Members;
  LlcFlags Flags;

private:
  Bench &On;
};

std::vector<PipelineCache *> CaseRunner::caches() {
  std::vector<PipelineCache *> All;
  for (auto &Entry : Benches)
    if (std::optional<PipelineCache> &Each = Entry.second.Pipelines)
      All.push_back(&*Each);
  return All;
}

Expected<CaseRunner::Bench &> CaseRunner::benchFor(const Case &C) {
  Bench &On = Benches[CaseMaker::keyFor(C)];
  if (On.Maker)
    return On;
  if (Error E = CaseMaker::create(C).moveInto(On.Maker))
    return E;
  On.Pipelines.emplace(On.Maker->machine(), On.Maker->module());
  return On;
}

Expected<CaseMaker &> CaseRunner::makerFor(const Case &C) {
  Expected<Bench &> On = benchFor(C);
  if (!On)
    return On.takeError();
  return *On->Maker;
}

Error CaseRunner::execute(const Case &C, Snapshots &Taken, CaseResult &Result) {
  Outcome &O = Result.What;
  if (Taken.Programs.empty() || !(O.isCorrect() || O.Result == Verdict::Wrong))
    return Error::success();
  restartClock();
  Executor.interpret(Taken, O, Result.Executed);
  if (C.Executes != Execution::Real || O.IsOracleFault)
    return Error::success();

  CaseMaker &Maker = cantFail(makerFor(C));
  StringRef Obstacle = Executor.obstacleToRunning(Maker);
  if (Obstacle.empty())
    Obstacle = Taken.Programs.front().ObstacleToRunning;
  Case Other = C;
  Other.Allocator = C.Allocator == "fast" ? "greedy" : "fast";
  Other.Executes = Execution::Sample;
  if (Obstacle.empty()) {
    Expected<std::vector<CaseResult>> Control = run(Other);
    if (!Control)
      return Control.takeError();
    if (Control->front().What.isCorrect() && Control->front().IsAsDrawn)
      return Executor.runForReal(Maker, C, Other, O, Result.Executed);
    Obstacle = "the allocator to compare with fails too";
  }
  Result.Executed.Obstacle = Obstacle.str();
  return Error::success();
}

Expected<std::vector<CaseResult>> CaseRunner::runGroup(Group &Cases) {
  std::vector<Snapshots> Taken(Cases.size());
  JudgeOptions Looks = Check.Looks;
  Looks.Adjust = [&](unsigned Index, LookOptions &Options) {
    const Case &C = Cases.Members[Index].C;
    Options.SolverLimit = C.Solves ? UINT_MAX : 0;
    Options.VerifiesInput = C.RunsWholeSpan;
    // The interpreter knows nothing of what the described passes work on.
    bool IsFirst = Options.Depth == Look::First;
    bool Keeps = IsFirst ? C.Executes > Execution::Sample
                         : C.Executes != Execution::Never &&
                               Taken[Index].Programs.empty() &&
                               !chosenPass(C.Flags);
    if (Keeps || (IsFirst && Watch))
      Options.Watch = [&, Index, Keeps, IsFirst](const Sight &Now) {
        if (Keeps)
          Taken[Index].take(Now);
        if (IsFirst && Watch)
          Watch(Now);
      };
  };
  const Case &First = Cases.Members.front().C;
  Request How{Cases.Flags, First.limitsFor(Check.Bounds), /*IsGenerated=*/true,
              First.Tuning};
  Expected<std::vector<Ruling>> Rulings =
      judge(*Check.Tested, Cases, How, Looks);
  if (!Rulings)
    return Rulings.takeError();

  std::vector<CaseResult> Results;
  for (auto [Each, Member, Programs] : zip(*Rulings, Cases.Members, Taken)) {
    CaseResult &Result =
        Results.emplace_back(CaseResult{std::move(Each.What), Each.HasSpilled});
    Result.What.Allocator = Member.C.Allocator;
    if (Error E = execute(Member.C, Programs, Result))
      return E;
  }
  return Results;
}

/// \p C without what we put into it and that left nothing to judge, if \p O
/// names such a thing.
static std::optional<Case> plainer(Case C, const Outcome &O) {
  if (C.Tuning.has(O.Handicap)) {
    C.Tuning.remove(O.Handicap);
    return C;
  }
  if (O.RefusedName.empty() || is_contained(C.Shape.Avoided, O.RefusedName))
    return std::nullopt;
  avoidName(O.RefusedName);
  C.Shape.Avoided = avoidedNames();
  // Once the list is full, it takes no more.
  return is_contained(C.Shape.Avoided, O.RefusedName) ? std::optional(C)
                                                      : std::nullopt;
}

Error CaseRunner::runFromMIR(ArrayRef<Case> Cases,
                             MutableArrayRef<CaseResult> Results) {
  std::map<std::string, Group> Groups;
  for (auto [Place, C] : enumerate(Cases)) {
    if (C.IsFromIR)
      continue;
    noteStage(Stage::Preparing);
    Expected<Bench &> On = benchFor(C);
    if (!On)
      return On.takeError();
    restartClock();
    noteStage(Stage::Judging);
    std::unique_ptr<MachineFunction> MF = On->Maker->build(C);
    LlcFlags Flags = On->Maker->flagsFor(C, MF->getRegInfo().isSSA());
    Groups.try_emplace(Cases.size() > 1 ? Flags.command() : "", *On, Flags)
        .first->second.add(C, Place, std::move(MF));
  }
  for (auto &[Command, Each] : Groups) {
    PipelineCache::makeRoom(caches());
    Expected<std::vector<CaseResult>> Done = runGroup(Each);
    if (!Done)
      return Done.takeError();
    for (auto [Result, Member] : zip(*Done, Each.Members))
      Results[Member.Place] = std::move(Result);
  }
  return Error::success();
}

static CaseResult runProblem(const Case &C, const CheckOptions &Check) {
  noteStage(Stage::Judging);
  restartClock();
  problem::Attempt Made = Check.Tested->answering()->attempt(
      C.Setting->machineOf(C.Target), functionOf(C), Check.Bounds,
      {C.Solves, Check.Looks.Measures});
  return {std::move(Made.What), Made.Given && usesStack(*Made.Given)};
}

Expected<std::vector<CaseResult>> CaseRunner::run(ArrayRef<Case> Cases) {
  std::vector<CaseResult> Results(Cases.size());
  if (Check.Tested->answering()) {
    for (auto [C, Result] : zip(Cases, Results))
      Result = runProblem(C, Check);
    return Results;
  }
  if (Error E = runFromMIR(Cases, Results))
    return E;
  CheckOptions Watched = Check;
  if (Watch)
    Watched.Looks.Adjust = [&](unsigned, LookOptions &Options) {
      if (Options.Depth == Look::First)
        Options.Watch = Watch;
    };
  runFromIR(Cases, Results, Watched);

  std::vector<Case> Again;
  std::vector<unsigned> Places;
  for (auto [Place, C, Result] : enumerate(Cases, Results))
    if (Result.What.Result == Verdict::Unknown)
      if (std::optional<Case> Other = plainer(C, Result.What)) {
        Again.push_back(std::move(*Other));
        Places.push_back(Place);
      }
  if (Again.empty())
    return Results;
  Expected<std::vector<CaseResult>> Redone = run(Again);
  if (!Redone)
    return Redone;
  for (auto [Result, Plainer, Place] : zip(*Redone, Again, Places)) {
    Results[Place] = std::move(Result);
    Results[Place].IsAsDrawn = false;
    for (const LlcFlags::Flag &Drawn : Cases[Place].Tuning.all())
      if (!Plainer.Tuning.has(Drawn.Name))
        Results[Place].Varied.Untuned.push_back(Drawn.Name);
  }
  return Results;
}

Expected<std::vector<CaseResult>>
CaseRunner::runContained(ArrayRef<Case> Cases) {
  if (Check.Tested->traits().IsSlowToStart)
    return run(Cases);
  std::vector<CaseResult> Results;
  std::string Problem;
  auto Work = [&]() -> Error {
    for (const Case &C : Cases.drop_front(Results.size())) {
      setTimeLimit(C.limitsFor(Check.Bounds).CPUSeconds);
      Expected<CaseResult> Result = runRecovering(C, Catch::Aborts);
      if (!Result)
        return Result.takeError();
      sendToParent(*Result);
    }
    return Error::success();
  };
  auto OnEnd = [&](const Ending &End) {
    if (End.IsClean || Results.size() == Cases.size()) {
      Problem = End.problem();
    } else if (Expected<CaseResult> Result = resultOfDeath(
                   Cases[Results.size()], End.outcome(), End.Last)) {
      Results.push_back(std::move(*Result));
    } else {
      Problem = toString(Result.takeError());
    }
  };
  for (ProcessPool Pool; Results.size() < Cases.size() && Problem.empty();
       Pool.finish())
    if (Error E = Pool.start<CaseResult>(
            Check.Bounds, Work,
            [&](CaseResult Each) { Results.push_back(std::move(Each)); },
            OnEnd))
      return E;
  if (!Problem.empty())
    return createStringError(Problem);
  return Results;
}

/// A leak below an earlier peak goes unseen. That much memory was to be had,
/// and the next leak shows.
static long peakMegabytes() {
  rusage Usage = {};
  getrusage(RUSAGE_SELF, &Usage);
  return Usage.ru_maxrss / 1024;
}

Expected<CaseResult>
CaseRunner::runRecovering(const Case &C, Catch What,
                          std::chrono::milliseconds Limit) {
  constexpr long MegabytesOfLargeLeak = 100;
  long Before = peakMegabytes();
  std::optional<Expected<std::vector<CaseResult>>> Results;
  std::optional<Outcome> Crash =
      rafuzz::runRecovering([&] { Results.emplace(run(C)); }, What, Limit);
  if (!Crash && !*Results)
    return Results->takeError();
  if (!Crash)
    return std::move((*Results)->front());
  for (PipelineCache *Each : caches())
    Each->abandon();
  Expected<CaseResult> Result =
      resultOfDeath(C, std::move(*Crash), currentActivity());
  noteSelection(false);
  if (Result)
    Result->HasLeakedMuch = peakMegabytes() - Before > MegabytesOfLargeLeak;
  return Result;
}

Expected<CaseResult> resultOfDeath(const Case &C, Outcome Death,
                                   const Activity &Last) {
  if (Last.failedToSelect(Death.Cause))
    return earlyFailure(C, Death.Cause);
  if (Last.failedToStart(Death.Cause))
    return createStringError("LLVM fails to start: " + Death.Cause);
  return CaseResult{
      .What = judgeFailure(std::move(Death), C.name(), C.family(), C.Allocator),
      .IsFromIR = C.IsFromIR};
}

} // namespace rafuzz
