// All that some output folders know about each signature.
//
// A folder's runs fall into periods: the replays before a campaign, and that
// campaign. The status of a finding compares the latest period of each folder
// with the earlier ones, so it stays the same until something else is run.

#ifndef RAFUZZ_REPORTS_HISTORY_H
#define RAFUZZ_REPORTS_HISTORY_H

#include "reports/RunRecord.h"
#include "reports/Suppressions.h"

#include <set>

namespace rafuzz {

/// The most urgent first.
enum class Status { New, Back, Known, Flaky, Fixed };
llvm::StringRef statusName(Status S);

struct History {
  struct Entry {
    Outcome What;
    Status Now = Status::New;
    bool IsInBaseline = false;
    uint64_t Count = 0;
    ExcusedCases Excused;
    /// How far into its campaign the first case came.
    double SecondsToFind = 0;
    /// Seconds since 1970, and the versions of LLVM at those times.
    double FirstSeen = 0;
    double LastSeen = 0;
    std::string FirstVersion;
    std::string LastVersion;
    /// The folder of the stored finding, or else the file that showed it.
    std::string Path;
    /// All that have shown it.
    std::set<std::string> Files;
    std::optional<Finding> Stored;
    /// When it was stored, or in the latest replay.
    bool IsReproducerExcused = false;

    bool isAlarming() const { return Now <= Status::Back; }
  };

  struct Problem {
    std::string Path;
    std::string Message;
  };

  /// What cannot be read becomes a problem, and costs nothing else.
  static History read(llvm::ArrayRef<std::string> Folders,
                      const Suppressions &Baseline = {});

  /// The most urgent first.
  std::vector<Entry> Findings;
  std::vector<Entry> Undecided;
  /// Oldest first.
  std::vector<RunRecord> Campaigns;
  /// Summed over the campaigns.
  std::vector<CampaignSummary::Pairing> Pairings;
  /// The cases that the latest period decided.
  uint64_t LatestCases = 0;
  std::vector<Problem> Problems;

  Tally verdicts() const;
  /// Something is new or back again, or nothing was fuzzed.
  bool isRed() const;
  /// \p Baseline without the fixed findings, and with all the others.
  std::string accept(llvm::StringRef Baseline) const;
};

} // namespace rafuzz

#endif
