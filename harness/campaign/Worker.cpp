#include "harness/campaign/Worker.h"

#include "harness/campaign/CaseRunner.h"
#include "harness/check/Checker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

/// LLVM never frees its symbols and constants, so a worker retires in time.
static constexpr unsigned CasesInALife = 50'000;
/// Starting an llc costs as much as allocating some dozens of functions. The
/// first batches are small, so that a short campaign reaches every lane.
static constexpr unsigned FirstBatchSize = 24;
static constexpr unsigned LastBatchSize = 256;

std::string functionName(const CaseSpace &Space, uint64_t Number) {
  return "f" + utostr(Space.functionOf(Number));
}

namespace {

class Worker {
public:
  Worker(const CampaignOptions &Options, Board &Shared)
      : Options(Options), Space(Options.Space), Shared(Shared) {}

  Error runInProcess() {
    CaseRunner Runner;
    while (std::optional<uint64_t> Number = claim()) {
      Expected<CaseResult> Result = Runner.run(Space[*Number]);
      if (!Result)
        return Result.takeError();
      Shared.Spilled[Space.laneOf(*Number)] += Result->HasSpilled;
      Shared.Interpreted += Result->Executed.WasInterpreted;
      Shared.Run += Result->Executed.WasRun;
      if (!Result->Executed.Obstacle.empty())
        sendToParent(json::Object{{"obstacle", Result->Executed.Obstacle}});
      report(*Number, Result->What);
    }
    return Error::success();
  }

  Error runThroughLlc() {
    while (std::optional<uint64_t> Number = claim())
      if (Error E = enqueue(*Number))
        return E;
    for (auto &[Command, Group] : Batches)
      if (!Group.Numbers.empty() && !Shared.IsOver)
        if (Error E = runBatch(Group))
          return E;
    return Error::success();
  }

private:
  /// Functions that wait for one llc command.
  struct Batch {
    CaseMaker *Maker = nullptr;
    LlcFlags Flags;
    std::vector<uint64_t> Numbers;
    unsigned Capacity = FirstBatchSize;
  };

  std::optional<uint64_t> claim() {
    if (Shared.IsOver || NumClaimed++ >= CasesInALife)
      return std::nullopt;
    uint64_t Number = Shared.NextCase++;
    if (Options.Cases && Number >= *Options.Cases)
      return std::nullopt;
    noteCase(Number);
    return Number;
  }

  void report(uint64_t Number, const Outcome &O) {
    if (O.isCorrect())
      ++Shared.Correct[Space.laneOf(Number)];
    else
      sendToParent(json::Object{{"case", Number}, {"outcome", O}});
  }

  Error enqueue(uint64_t Number) {
    Case C = Space[Number];
    std::unique_ptr<CaseMaker> &Maker = Makers[C.Target];
    if (!Maker)
      if (Error E = CaseMaker::create(C.Target, C.Flags).moveInto(Maker))
        return E;
    noteStage(Stage::Judging);
    restartClock();
    LlcFlags Flags = Maker->flagsFor(C, Maker->build(C)->getRegInfo().isSSA());
    Batch &Group = Batches[Flags.command()];
    Group.Maker = Maker.get();
    Group.Flags = std::move(Flags);
    Group.Numbers.push_back(Number);
    if (Group.Numbers.size() < Group.Capacity)
      return Error::success();
    Group.Capacity = std::min(2 * Group.Capacity, LastBatchSize);
    return runBatch(Group);
  }

  Error runBatch(Batch &Group) {
    std::vector<Case> Cases;
    std::vector<std::string> Names;
    for (uint64_t Number : Group.Numbers) {
      Cases.push_back(Space[Number]);
      Names.push_back(functionName(Space, Number));
    }
    CaseMaker::Printed Text = Group.Maker->print(Cases, Names);
    Source Input{"generated.mir", Text.IRDocument, /*IsMIR=*/true};
    for (const CaseMaker::Printed::Function &Each : Text.Functions)
      Input.Text += Each.Document;

    CheckResult Result =
        checkContained(std::move(Input), Group.Flags, Options.Check);
    if (!Result.Problem.empty())
      return createStringError(Result.Problem);
    for (auto [Number, O] : zip_equal(Group.Numbers, Result.Outcomes))
      report(Number, O);
    Group.Numbers.clear();
    return Error::success();
  }

  const CampaignOptions &Options;
  const CaseSpace &Space;
  Board &Shared;
  uint64_t NumClaimed = 0;
  StringMap<std::unique_ptr<CaseMaker>> Makers;
  std::map<std::string, Batch> Batches;
};

} // namespace

Error work(const CampaignOptions &Options, Board &Shared) {
  Worker Self(Options, Shared);
  return Options.Check.Llc.empty() ? Self.runInProcess() : Self.runThroughLlc();
}

} // namespace rafuzz
