// Starting an llc costs as much as allocating some dozens of functions, so this
// worker gathers functions into batches. A timed campaign also leaves out or
// puts off most of what would need processes of its own.

#include "harness/campaign/Worker.h"
#include "harness/check/Checker.h"
#include "harness/outside/Batch.h"
#include "support/Targets.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// The first batches are small, so that a short campaign reaches every lane.
constexpr unsigned FirstBatchSize = 24;
constexpr unsigned LastBatchSize = 256;
/// A batch that takes this long grows no further.
constexpr std::chrono::seconds LongBatch(3);
constexpr unsigned MostSuspects = 16;
/// Drawn options make small batches, and the whole span takes four runs.
constexpr unsigned TunedBlockPeriod = 8;
constexpr unsigned WholeSpanBlockPeriod = 4;

class LlcWorker {
public:
  LlcWorker(const CampaignOptions &Options, Board &Shared)
      : Options(Options), Space(Options.Space), Shared(Shared),
        IsTimed(!Options.Cases) {}

  // A worker takes one lane of one block at a time, since those functions share
  // their options.
  Error run() {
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
    /// Those that failed at a first look, and wait for the blame.
    std::vector<uint64_t> Suspects;
  };

  bool skips(const Case &C, unsigned Lane) {
    uint64_t Block = *C.Index / CaseSpace::FunctionsInABlock;
    if (Shared.Route.avoids(Lane, C))
      return true;
    // Most functions of a target that cannot spill need a process of their own.
    if (lacksSpillCode(C.Target) && !Shared.Shares.isDue(Lane))
      return true;
    if (C.RunsWholeSpan && !chosenPass(C.Flags) &&
        (Block % WholeSpanBlockPeriod != 1))
      return true;
    return !C.Tuning.empty() &&
           (Block % TunedBlockPeriod != TunedBlockPeriod - 1 ||
            slownessOf(C.Target, C.Allocator) > 1);
  }

  Error flush(bool OnlyTuned) {
    auto IsDue = [&](const auto &Entry) {
      return !OnlyTuned || Entry.second.IsTuned;
    };
    for (auto &Entry : Batches)
      if (IsDue(Entry))
        if (Error E = runBatch(Entry.second, /*IsLast=*/true))
          return E;
    std::erase_if(Batches, IsDue);
    return Error::success();
  }

  Error enqueue(uint64_t Number) {
    Case C = Space[Number];
    if (IsTimed && skips(C, Space.laneOf(Number))) {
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
    LlcFlags Flags = Maker->flagsFor(C, Maker->build(C)->getRegInfo().isSSA());
    Batch &Group = Batches[Flags.command()];
    if (!std::exchange(Group.Maker, Maker.get()) && lacksSpillCode(C.Target))
      Group.Capacity /= 4;
    Group.Flags = std::move(Flags);
    Group.Numbers.push_back(Number);
    Group.IsTuned = !C.Tuning.empty();
    if (Group.IsTuned || Group.Numbers.size() < Group.Capacity)
      return Error::success();
    auto Began = std::chrono::steady_clock::now();
    Error Failure = runBatch(Group, /*IsLast=*/false);
    if (std::chrono::steady_clock::now() - Began < LongBatch)
      Group.Capacity = std::min(3 * Group.Capacity, LastBatchSize);
    return Failure;
  }

  /// Blame takes a dozen runs, so a cause that keeps coming back waits for more
  /// of its kind. A wrong value never waits: too many bugs show as that.
  bool mayWait(const Batch &Group, const Outcome &O) {
    unsigned Earlier = Sightings[O.Target + O.Allocator + O.Cause]++;
    return Earlier && O.Cause != WrongValue &&
           Group.Suspects.size() < MostSuspects;
  }

  Error runBatch(Batch &Group, bool IsLast) {
    std::vector<uint64_t> Numbers = std::exchange(Group.Numbers, {});
    Expected<std::vector<Outcome>> Glimpsed =
        judge(Group, Numbers, /*LooksOnce=*/true);
    if (!Glimpsed)
      return Glimpsed.takeError();
    bool Blames = IsLast;
    for (auto [Number, O] : zip_equal(Numbers, *Glimpsed)) {
      if (!secondLook(O)) {
        report(Number, O);
        continue;
      }
      Group.Suspects.push_back(Number);
      Blames |= !mayWait(Group, O);
    }
    if (!Blames)
      return Error::success();
    Numbers = std::exchange(Group.Suspects, {});
    Expected<std::vector<Outcome>> Blamed =
        judge(Group, Numbers, /*LooksOnce=*/false);
    if (!Blamed)
      return Blamed.takeError();
    for (auto [Number, O] : zip_equal(Numbers, *Blamed))
      report(Number, O);
    return Error::success();
  }

  /// Removes from \p Numbers the functions that llc is known to refuse.
  Source print(CaseMaker &Maker, std::vector<uint64_t> &Numbers) {
    std::vector<Case> Cases;
    std::vector<std::string> Names;
    for (uint64_t Number : Numbers) {
      Cases.push_back(Space[Number]);
      Names.push_back(Cases.back().name());
    }
    CaseMaker::Printed Text = Maker.print(Cases, Names);
    Source Input{"generated.mir", Text.IRDocument, /*IsMIR=*/true};
    std::vector<StringRef> Refused = Shared.RefusedOpcodes.answers();
    std::vector<uint64_t> Taken;
    for (auto [Number, Each] : zip(Numbers, Text.Functions))
      if (none_of(Refused,
                  std::bind_front(hasOpcode, StringRef(Each.Document)))) {
        Taken.push_back(Number);
        Input.Text += Each.Document;
      }
    if (Taken.size() == Numbers.size())
      return Input;
    Shared.Skipped += Numbers.size() - Taken.size();
    Numbers = std::move(Taken);
    // The IR must name just the functions that follow it.
    return Numbers.empty() ? Input : print(Maker, Numbers);
  }

  /// Gives one outcome for each function that it leaves in \p Numbers.
  Expected<std::vector<Outcome>>
  judge(const Batch &Group, std::vector<uint64_t> &Numbers, bool LooksOnce) {
    if (Shared.IsOver)
      Numbers.clear();
    if (Numbers.empty())

      return std::vector<Outcome>();
    auto Began = std::chrono::steady_clock::now();
    Source Input = print(*Group.Maker, Numbers);
    if (Numbers.empty())
      return std::vector<Outcome>();
    CheckOptions Check = Options.checkFor(Space[Numbers.front()]);
    Check.IsGenerated = true;
    Check.LooksOnce = LooksOnce;
    CheckResult Result = checkContained(std::move(Input), Group.Flags, Check);
    Shared.Shares.chargeSince(Space.laneOf(Numbers.front()), Began);
    if (!Result.Problem.empty())
      return createStringError(Result.Problem);
    return std::move(Result.Outcomes);
  }

  void report(uint64_t Number, const Outcome &O) {
    reportCase(Shared, Space.laneOf(Number), {O},
               json::Object{{"case", Number}, {"microseconds", 0}});
    // An llc of another version lacks some instructions.
    if (std::string Opcode = refusedOpcode(O);
        IsTimed && !Opcode.empty() && !Shared.RefusedOpcodes.recall(Opcode))
      Shared.RefusedOpcodes.keep(Opcode, Opcode);
  }

  const CampaignOptions &Options;
  const CaseSpace &Space;
  Board &Shared;
  bool IsTimed;
  uint64_t NumClaimed = 0;
  StringMap<std::unique_ptr<CaseMaker>> Makers;
  std::map<std::string, Batch> Batches;
  StringMap<unsigned> Sightings;
};

} // namespace

Error workThroughLlc(const CampaignOptions &Options, Board &Shared) {
  return LlcWorker(Options, Shared).run();
}

} // namespace rafuzz
