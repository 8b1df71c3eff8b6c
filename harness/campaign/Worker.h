// The child processes of a campaign.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_WORKER_H
#define RAFUZZ_HARNESS_CAMPAIGN_WORKER_H

#include "harness/campaign/Campaign.h"
#include "harness/campaign/CaseRunner.h"
#include "harness/campaign/CostlyBugs.h"
#include "harness/campaign/Pace.h"

#include <atomic>

namespace rafuzz {

/// From a worker, about a case that is not correct, had a pass taken on trust
/// or was not executed.
struct CaseReport {
  uint64_t Number = 0;
  /// In its place, libFuzzer's bytes in hex.
  std::string Input = {};
  uint64_t Microseconds = 0;
  /// Nothing if it is correct.
  std::optional<Outcome> What = std::nullopt;
  /// As in ExecutionReport.
  std::string Obstacle = {};
  /// Of a correct case.
  std::vector<std::string> Trusted = {};
  Variation Varied = {};
  /// As in CaseResult. There is then no outcome.
  std::string EarlyFailure = {};
};

llvm::json::Value toJSON(const CaseReport &Report);
bool fromJSON(const llvm::json::Value &Value, CaseReport &Report,
              llvm::json::Path P);

/// Shared between the campaign and its workers, so that a correct case costs no
/// message.
struct SharedProgress {
  static constexpr unsigned MaxPairings = Pace::MaxPairings;

  std::atomic<uint64_t> NextCase = 0;
  std::atomic<uint64_t> NextBlock = 0;
  std::atomic<unsigned> NumWorkers = 0;
  std::atomic<bool> IsOver = false;
  /// Failures that are seen and not yet reported. The campaign waits for them.
  std::atomic<unsigned> InTriage = 0;
  std::atomic<uint64_t> Interpreted = 0;
  std::atomic<uint64_t> Run = 0;
  std::atomic<uint64_t> ToFinalCode = 0;
  std::atomic<uint64_t> Skipped = 0;
  std::atomic<uint64_t> FromIR = 0;
  Pace Shares;
  CostlyBugs Costly;
  std::array<std::atomic<uint64_t>, MaxPairings> Correct = {};
  std::array<std::atomic<uint64_t>, MaxPairings> Spilled = {};
};

/// LLVM never frees its symbols and constants, so a worker retires in time.
inline constexpr unsigned CasesInALife = 50'000;

/// Takes cases from \p Shared. Returns when none are left, or when it is time
/// for a fresh process.
llvm::Error work(const CampaignOptions &Options, SharedProgress &Shared);
/// The same for a compiler that is slow to start.
llvm::Error workInBatches(const CampaignOptions &Options,
                          SharedProgress &Shared);

/// In a worker: gives a finding in \p Result its root and its excuse.
void examine(const Triage &By, CaseRunner &Runner, const Case &Drawn,
             CaseResult &Result);

/// Counts towards SharedProgress::InTriage while it lives.
class TriageInProgress {
public:
  TriageInProgress(SharedProgress &Shared, bool Counts)
      : Shared(Shared), Counts(Counts) {
    Shared.InTriage += Counts;
  }
  /// Counts if there is a finding.
  TriageInProgress(SharedProgress &Shared, llvm::ArrayRef<CaseResult> Results);
  TriageInProgress(const TriageInProgress &) = delete;
  TriageInProgress &operator=(const TriageInProgress &) = delete;
  ~TriageInProgress() { Shared.InTriage -= Counts; }

private:
  SharedProgress &Shared;
  bool Counts;
};

/// \p Report says which case it is.
void reportCase(SharedProgress &Shared, unsigned Pairing,
                const CaseResult &Result, CaseReport Report);

} // namespace rafuzz

#endif
