// The child processes of a campaign.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_WORKER_H
#define RAFUZZ_HARNESS_CAMPAIGN_WORKER_H

#include "harness/campaign/Campaign.h"
#include "harness/campaign/CaseRunner.h"
#include "harness/campaign/Detours.h"
#include "harness/campaign/Pace.h"
#include "harness/process/Memo.h"

#include <atomic>

namespace rafuzz {

/// Shared between the campaign and its workers, so that a correct case costs no
/// message. Any other is sent as {"case": number, "microseconds": ...,
/// "outcome": ...}, and a reason why a case was not executed as {"obstacle":
/// ...}.
struct Board {
  static constexpr unsigned MaxLanes = Pace::MaxLanes;

  std::atomic<uint64_t> NextCase = 0;
  std::atomic<uint64_t> NextBlock = 0;
  std::atomic<unsigned> NumWorkers = 0;
  std::atomic<bool> IsOver = false;
  std::atomic<uint64_t> Interpreted = 0;
  std::atomic<uint64_t> Run = 0;
  std::atomic<uint64_t> Skipped = 0;
  Pace Shares;
  Detours Route;
  Memo RefusedOpcodes;
  std::array<std::atomic<uint64_t>, MaxLanes> Correct = {};
  std::array<std::atomic<uint64_t>, MaxLanes> Spilled = {};
};

/// LLVM never frees its symbols and constants, so a worker retires in time.
inline constexpr unsigned CasesInALife = 50'000;

/// Takes cases from \p Shared. Returns when none are left, or when it is time
/// for a fresh process.
llvm::Error work(const CampaignOptions &Options, Board &Shared);
llvm::Error workThroughLlc(const CampaignOptions &Options, Board &Shared);

/// In a worker. \p Identity has "case", or "input" with libFuzzer's bytes in
/// hex.
void reportCase(Board &Shared, unsigned Lane, const CaseResult &Result,
                llvm::json::Object Identity);

} // namespace rafuzz

#endif
