// Starting an outside llc costs as much as allocating some dozens of functions,
// so this worker gathers functions into batches. A timed campaign also leaves
// out or puts off most of what would need processes of its own.

#include "harness/campaign/Worker.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// In a timed campaign the first batches are small, so that it reaches every
/// pairing.
constexpr unsigned FirstBatchSize = 24;
/// A whole batch is in memory, and takes a dozen runs more if anything fails.
constexpr unsigned InstructionsInABatch = 100'000;
constexpr unsigned LastBatchSize = 1024;
/// A batch that takes this long grows no further.
constexpr std::chrono::seconds LongBatch(3);
/// Drawn options make small batches, and the whole span takes four runs.
constexpr unsigned TunedBlockPeriod = 8;
constexpr unsigned WholeSpanBlockPeriod = 4;
/// So does a drawn subtarget.
constexpr unsigned SubtargetBlockPeriod = 4;
constexpr unsigned LoneIRPeriod = 5;

class BatchWorker {
public:
  BatchWorker(const CampaignOptions &Options, SharedProgress &Shared)
      : Options(Options), Space(Options.Space), Shared(Shared),
        IsTimed(!Options.Cases), Runner(Options.Check) {}

  // A worker takes one pairing of one block at a time, since those functions
  // share their options.
  Error run() {
    constexpr unsigned Length = CaseSpace::FunctionsInABlock;
    uint64_t Pairings = Space.numPairings();
    uint64_t End = Options.Cases.value_or(UINT64_MAX);
    while (!Shared.IsOver && NumClaimed < CasesInALife) {
      uint64_t Unit = Shared.NextBlock++;
      uint64_t First = Unit / Pairings * Pairings * Length + Unit % Pairings;
      if (First >= End) {
        Shared.NextCase = End;
        break;
      }
      bool IsDue = Shared.Shares.isDue(Space.pairingOf(First));
      for (uint64_t Number = First;
           Number < std::min(First + Length * Pairings, End);
           Number += Pairings) {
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
  /// Cases of one pairing that wait for their run.
  struct Batch {
    std::vector<uint64_t> Numbers;
    unsigned Capacity = FirstBatchSize;
  };

  bool skips(const Case &C, unsigned Pairing) {
    uint64_t Block = *C.Index / CaseSpace::FunctionsInABlock;
    if (Shared.Costly.avoids(Pairing, C))
      return true;
    // Among others, a case from IR shares its flags with none.
    if (C.IsFromIR)
      return Space.From == Origin::Both && *C.Index % LoneIRPeriod;
    // Most functions of a target that cannot spill need a process of their own.
    if (C.facts().LacksSpillCode && !Shared.Shares.isDue(Pairing))
      return true;
    if (C.RunsWholeSpan && !Space.AlwaysWholeSpan && !chosenPass(C.Flags) &&
        (Block % WholeSpanBlockPeriod != 1))
      return true;
    if (!C.Selection.empty() && Block % SubtargetBlockPeriod != 1)
      return true;
    return !C.Tuning.empty() &&
           (Block % TunedBlockPeriod != TunedBlockPeriod - 1 || C.isSlow());
  }

  /// Cases with the same pairing, the same span and the same options.
  using Kind = std::tuple<bool, unsigned, bool>;

  Error flush(bool OnlyTuned) {
    for (auto &[Which, Group] : Batches)
      if (!OnlyTuned || std::get<0>(Which))
        if (Error E = runBatch(Group))
          return E;
    return Error::success();
  }

  Error enqueue(uint64_t Number) {
    Case C = Space[Number];
    unsigned Pairing = Space.pairingOf(Number);
    if (IsTimed && skips(C, Pairing)) {
      ++Shared.Skipped;
      return Error::success();
    }
    ++NumClaimed;
    auto [Entry, IsNew] = Batches.try_emplace(
        {!C.Tuning.empty() || C.IsFromIR, Pairing, C.RunsWholeSpan});
    Batch &Group = Entry->second;
    unsigned Most =
        std::clamp(InstructionsInABatch / std::max(C.Shape.Size, 1U),
                   FirstBatchSize, LastBatchSize);
    if (IsNew && C.facts().LacksSpillCode)
      Group.Capacity /= 4;
    else if (IsNew && !IsTimed)
      Group.Capacity = std::clamp<uint64_t>(
          *Options.Cases / Space.numPairings() / Options.Jobs, 1, Most);
    Group.Numbers.push_back(Number);
    if (!C.Tuning.empty() || Group.Numbers.size() < Group.Capacity)
      return Error::success();
    auto Began = std::chrono::steady_clock::now();
    Error Failure = runBatch(Group);
    if (std::chrono::steady_clock::now() - Began < LongBatch)
      Group.Capacity = std::min(3 * Group.Capacity, Most);
    return Failure;
  }

  Error runBatch(Batch &Group) {
    std::vector<uint64_t> Numbers = std::exchange(Group.Numbers, {});
    if (Numbers.empty() || Shared.IsOver)
      return Error::success();
    auto Began = std::chrono::steady_clock::now();
    unsigned Pairing = Space.pairingOf(Numbers.front());
    std::vector<Case> Cases;
    Cases.reserve(Numbers.size());
    for (uint64_t Number : Numbers)
      Cases.push_back(Space[Number]);
    noteCase(Numbers.front());
    setTimeLimit(Options.checkFor(Cases.front()).Bounds.CPUSeconds);
    Expected<std::vector<CaseResult>> Results = Runner.run(Cases);
    if (!Results)
      return Results.takeError();
    TriageInProgress Pending(Shared, *Results);
    std::chrono::microseconds Cost =
        Shared.Shares.chargeSince(Pairing, Began) / Cases.size();
    Began = std::chrono::steady_clock::now();
    for (auto [Number, C, Result] : zip_equal(Numbers, Cases, *Results)) {
      examine(Options.triage(), Runner, C, Result);
      Shared.Shares.chargeForLimit(Pairing, Result.What, Cost);
      reportCase(Shared, Pairing, Result, {.Number = Number});
    }
    Shared.Shares.chargeSince(Pairing, Began);
    return Error::success();
  }

  const CampaignOptions &Options;
  const CaseSpace &Space;
  SharedProgress &Shared;
  bool IsTimed;
  CaseRunner Runner;
  uint64_t NumClaimed = 0;
  std::map<Kind, Batch> Batches;
};

} // namespace

Error workInBatches(const CampaignOptions &Options, SharedProgress &Shared) {
  return BatchWorker(Options, Shared).run();
}

} // namespace rafuzz
