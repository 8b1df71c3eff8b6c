#include "harness/campaign/Worker.h"

#include "harness/check/Checker.h"
#include "harness/outside/Llc.h"
#include "support/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz {

/// LLVM never frees its symbols and constants, so a worker retires in time.
static constexpr unsigned CasesInALife = 50'000;
/// What an abandoned pipeline counts towards that.
static constexpr unsigned CasesOfLeak = 200;
/// Starting an llc costs as much as allocating some dozens of functions. The
/// first batches are small, so that a short campaign reaches every lane.
static constexpr unsigned FirstBatchSize = 24;
static constexpr unsigned LastBatchSize = 256;
/// A batch that takes this long grows no further.
static constexpr std::chrono::seconds LongBatch(3);
static constexpr unsigned TunedBlockPeriod = 8;

void reportCase(Board &Shared, unsigned Lane, const CaseResult &Result,
                json::Object Identity) {
  Shared.Spilled[Lane] += Result.HasSpilled;
  Shared.Interpreted += Result.Executed.WasInterpreted;
  Shared.Run += Result.Executed.WasRun;
  if (!Result.Executed.Obstacle.empty())
    sendToParent(json::Object{{"obstacle", Result.Executed.Obstacle}});
  if (Result.What.isCorrect()) {
    ++Shared.Correct[Lane];
    return;
  }
  Identity["outcome"] = Result.What;
  sendToParent(std::move(Identity));
}

namespace {

using Clock = std::chrono::steady_clock;

class Worker {
public:
  Worker(const CampaignOptions &Options, Board &Shared)
      : Options(Options), Space(Options.Space), Shared(Shared) {}

  Error runInProcess() {
    CaseRunner Runner;
    while (std::optional<uint64_t> Number = claim()) {
      Clock::time_point Began = Clock::now();
      Case C = Space[*Number];
      if (Shared.Route.avoids(Space.laneOf(*Number), C)) {
        ++Shared.Skipped;
        continue;
      }
      setTimeLimit(Options.checkFor(C).Bounds.CPUSeconds);
      Expected<CaseResult> Result = Runner.runRecovering(C, Catch::Aborts);
      if (!Result)
        return Result.takeError();
      std::chrono::microseconds Cost = charge(*Number, Began);
      if (Result->What.Result == Verdict::Crash)
        NumClaimed += CasesOfLeak;
      report(*Number, *Result, Cost);
    }
    return Error::success();
  }

  // A worker takes one lane of one block at a time, since those functions share
  // their options.
  Error runThroughLlc() {
    constexpr unsigned Length = CaseSpace::FunctionsInABlock;
    uint64_t Lanes = Space.numLanes();
    uint64_t End = Options.Cases.value_or(UINT64_MAX);
    while (!Shared.IsOver && NumClaimed < CasesInALife) {
      uint64_t Unit = Shared.NextBlock++;
      uint64_t First = Unit / Lanes * Lanes * Length + Unit % Lanes;
      if (First >= End) {
        Shared.NextCase = End;
        break;
      }
      bool IsDue = Shared.Shares.isDue(Space.laneOf(First));
      for (uint64_t Number = First;
           Number < std::min(First + Length * Lanes, End); Number += Lanes) {
        if (!IsDue)
          ++Shared.Skipped;
        else if (Number >= Options.FirstCase)
          if (Error E = enqueue(Number))
            return E;
      }
      if (Error E = flush(/*OnlyTuned=*/true))
        return E;
    }
    return flush(/*OnlyTuned=*/false);
  }

private:
  /// Functions that wait for one llc command.
  struct Batch {
    CaseMaker *Maker = nullptr;
    LlcFlags Flags;
    std::vector<uint64_t> Numbers;
    unsigned Capacity = FirstBatchSize;
    bool IsTuned = false;
  };

  std::optional<uint64_t> claim() {
    if (Shared.IsOver || NumClaimed++ >= CasesInALife)
      return std::nullopt;
    uint64_t Number = Shared.NextCase++;
    for (; !Shared.Shares.isDue(Space.laneOf(Number));
         Number = Shared.NextCase++)
      ++Shared.Skipped;
    if (Options.Cases && Number >= *Options.Cases)
      return std::nullopt;
    noteCase(Number);
    return Number;
  }

  /// Drawn options make small batches, so a timed campaign leaves most out.
  bool skips(const Case &C, unsigned Lane) const {
    uint64_t Block = *C.Index / CaseSpace::FunctionsInABlock;
    if (Options.Cases)
      return false;
    if (Shared.Route.avoids(Lane, C))
      return true;
    // Most functions of a target that cannot spill need a process of their own.
    if (lacksSpillCode(C.Target) && !Shared.Shares.isDue(Lane))
      return true;
    return !C.Tuning.empty() &&
           (Block % TunedBlockPeriod != TunedBlockPeriod - 1 ||
            slownessOf(C.Target, C.Allocator) > 1);
  }

  /// An llc of another version lacks some instructions, and each costs a
  /// process.
  bool wouldBeRefused(const MachineFunction &MF) const {
    if (Options.Cases || Refused.empty())
      return false;
    const TargetInstrInfo &Info = *MF.getSubtarget().getInstrInfo();
    return any_of(MF, [&](const MachineBasicBlock &Block) {
      return any_of(Block.instrs(), [&](const MachineInstr &MI) {
        return isTargetSpecificOpcode(MI.getOpcode()) &&
               Refused.contains(Info.getName(MI.getOpcode()));
      });
    });
  }

  std::chrono::microseconds charge(uint64_t Number, Clock::time_point Began) {
    auto Cost = std::chrono::duration_cast<std::chrono::microseconds>(
        Clock::now() - Began);
    Shared.Shares.charge(Space.laneOf(Number), Cost);
    return Cost;
  }

  void report(uint64_t Number, const CaseResult &Result,
              std::chrono::microseconds Cost = {}) {
    reportCase(Shared, Space.laneOf(Number), Result,
               json::Object{{"case", Number}, {"microseconds", Cost.count()}});
  }

  Error flush(bool OnlyTuned) {
    auto IsDue = [&](const auto &Entry) {
      return !OnlyTuned || Entry.second.IsTuned;
    };
    for (auto &Entry : Batches)
      if (IsDue(Entry) && !Entry.second.Numbers.empty())
        if (Error E = runBatch(Entry.second))
          return E;
    std::erase_if(Batches, IsDue);
    return Error::success();
  }

  Error enqueue(uint64_t Number) {
    Case C = Space[Number];
    if (skips(C, Space.laneOf(Number))) {
      ++Shared.Skipped;
      return Error::success();
    }
    ++NumClaimed;
    std::unique_ptr<CaseMaker> &Maker = Makers[CaseMaker::keyFor(C)];
    if (!Maker)
      if (Error E = CaseMaker::create(C.Target, C.allFlags()).moveInto(Maker))
        return E;
    noteCase(Number);
    noteStage(Stage::Judging);
    restartClock();
    std::unique_ptr<MachineFunction> MF = Maker->build(C);
    if (wouldBeRefused(*MF)) {
      ++Shared.Skipped;
      return Error::success();
    }
    LlcFlags Flags = Maker->flagsFor(C, MF->getRegInfo().isSSA());
    MF.reset();

    Batch &Group = Batches[Flags.command()];
    if (!std::exchange(Group.Maker, Maker.get()) && lacksSpillCode(C.Target))
      Group.Capacity /= 4;
    Group.Flags = std::move(Flags);
    Group.Numbers.push_back(Number);
    Group.IsTuned = !C.Tuning.empty();
    if (Group.IsTuned || Group.Numbers.size() < Group.Capacity)
      return Error::success();
    Clock::time_point Began = Clock::now();
    Error Failure = runBatch(Group);
    if (Clock::now() - Began < LongBatch)
      Group.Capacity = std::min(3 * Group.Capacity, LastBatchSize);
    return Failure;
  }

  Error runBatch(Batch &Group) {
    if (Shared.IsOver)
      return Error::success();
    Clock::time_point Began = Clock::now();
    std::vector<Case> Cases;
    std::vector<std::string> Names;
    for (uint64_t Number : Group.Numbers) {
      Cases.push_back(Space[Number]);
      Names.push_back(Cases.back().name());
    }
    CaseMaker::Printed Text = Group.Maker->print(Cases, Names);
    Source Input{"generated.mir", Text.IRDocument, /*IsMIR=*/true};
    for (const CaseMaker::Printed::Function &Each : Text.Functions)
      Input.Text += Each.Document;

    CheckOptions Check = Options.checkFor(Cases.front());
    Check.IsGenerated = true;
    CheckResult Result = checkContained(std::move(Input), Group.Flags, Check);
    charge(Group.Numbers.front(), Began);
    if (!Result.Problem.empty())
      return createStringError(Result.Problem);
    for (auto [Number, O] : zip_equal(Group.Numbers, Result.Outcomes)) {
      report(Number, {O});
      if (std::string Opcode = refusedOpcode(O); !Opcode.empty())
        Refused.insert(Opcode);
    }

    Group.Numbers.clear();
    return Error::success();
  }

  const CampaignOptions &Options;
  const CaseSpace &Space;
  Board &Shared;
  uint64_t NumClaimed = 0;
  StringMap<std::unique_ptr<CaseMaker>> Makers;
  std::map<std::string, Batch> Batches;
  StringSet<> Refused;
};

} // namespace

Error work(const CampaignOptions &Options, Board &Shared) {
  Worker Self(Options, Shared);
  return Options.Check.Llc.empty() ? Self.runInProcess() : Self.runThroughLlc();
}

} // namespace rafuzz
