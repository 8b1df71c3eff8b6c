#include "harness/campaign/Worker.h"

#include "harness/campaign/CaseRunner.h"
#include "harness/check/Checker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

/// LLVM never frees its symbols and constants, so a worker retires in time.
static constexpr unsigned CasesInALife = 50'000;
/// Starting an llc costs as much as allocating some dozens of functions.
static constexpr unsigned FunctionsInABatch = 128;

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
    while (std::optional<Range> Claimed = claim(1)) {
      noteCase(Claimed->Begin);
      Expected<CaseResult> Result = Runner.run(Space[Claimed->Begin]);
      if (!Result)
        return Result.takeError();
      Shared.Spilled[Space.laneOf(Claimed->Begin)] += Result->HasSpilled;
      report(Claimed->Begin, Result->What);
    }
    return Error::success();
  }

  Error runThroughLlc() {
    // Small batches at first, so that a short campaign reaches every lane.
    for (unsigned Size = 16;; Size = std::min(2 * Size, FunctionsInABatch)) {
      std::optional<Range> Claimed = claim(Size * Space.numLanes());
      if (!Claimed)
        return Error::success();
      for (unsigned Lane = 0; Lane < Space.numLanes(); ++Lane)
        if (Error E = runLane(Lane, *Claimed))
          return E;
    }
  }

private:
  struct Range {
    uint64_t Begin;
    uint64_t End;
  };

  /// The functions that one llc command compiles.
  struct Batch {
    LlcFlags Flags;
    std::vector<uint64_t> Numbers;
  };

  std::optional<Range> claim(unsigned Count) {
    if (Shared.IsOver || NumClaimed >= CasesInALife)
      return std::nullopt;
    NumClaimed += Count;
    uint64_t Begin = Shared.NextCase.fetch_add(Count);
    uint64_t End = std::min(Begin + Count, Options.Cases.value_or(UINT64_MAX));
    if (Begin >= End)
      return std::nullopt;
    return Range{Begin, End};
  }

  void report(uint64_t Number, const Outcome &O) {
    if (O.isCorrect())
      ++Shared.Correct[Space.laneOf(Number)];
    else
      sendToParent(json::Object{{"case", Number}, {"outcome", O}});
  }

  Error runLane(unsigned Lane, Range Claimed) {
    std::unique_ptr<CaseMaker> &Maker = Makers[Space.targetOf(Lane)];
    if (!Maker)
      if (Error E = CaseMaker::create(Space.targetOf(Lane), Space.Flags)
                        .moveInto(Maker))
        return E;
    noteStage(Stage::Judging);
    std::map<std::string, Batch> Batches;
    for (uint64_t Number = Claimed.Begin; Number < Claimed.End; ++Number) {
      if (Space.laneOf(Number) != Lane)
        continue;
      noteCase(Number);
      restartClock();
      Case C = Space[Number];
      LlcFlags Flags =
          Maker->flagsFor(C, Maker->build(C)->getRegInfo().isSSA());
      Batch &Group = Batches[Flags.command()];
      Group.Flags = std::move(Flags);
      Group.Numbers.push_back(Number);
    }
    for (const auto &[Command, Group] : Batches)
      if (!Shared.IsOver)
        if (Error E = runBatch(*Maker, Group))
          return E;
    return Error::success();
  }

  Error runBatch(CaseMaker &Maker, const Batch &Group) {
    std::vector<Case> Cases;
    std::vector<std::string> Names;
    for (uint64_t Number : Group.Numbers) {
      Cases.push_back(Space[Number]);
      Names.push_back(functionName(Space, Number));
    }
    CaseMaker::Printed Text = Maker.print(Cases, Names);
    Source Input{"generated.mir", Text.IRDocument, /*IsMIR=*/true};
    for (const CaseMaker::Printed::Function &Each : Text.Functions)
      Input.Text += Each.Document;

    CheckResult Result =
        checkContained(std::move(Input), Group.Flags, Options.Check);
    if (!Result.Problem.empty())
      return createStringError(Result.Problem);
    for (auto [Number, O] : zip_equal(Group.Numbers, Result.Outcomes))
      report(Number, O);
    return Error::success();
  }

  const CampaignOptions &Options;
  const CaseSpace &Space;
  Board &Shared;
  uint64_t NumClaimed = 0;
  StringMap<std::unique_ptr<CaseMaker>> Makers;
};

} // namespace

Error work(const CampaignOptions &Options, Board &Shared) {
  Worker Self(Options, Shared);
  return Options.Check.Llc.empty() ? Self.runInProcess() : Self.runThroughLlc();
}

} // namespace rafuzz
