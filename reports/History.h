// All that some output folders know about each signature.
//
// A folder's runs fall into rounds: the replays before a campaign, and that
// campaign. The status of a finding compares the latest round of each folder
// with the earlier ones, so it stays the same until something else is run.

#ifndef RAFUZZ_REPORTS_HISTORY_H
#define RAFUZZ_REPORTS_HISTORY_H

#include "reports/RunRecord.h"
#include "reports/Suppressions.h"

namespace rafuzz {

/// The most urgent first.
enum class Status { New, Back, Known, Fixed };
llvm::StringRef statusName(Status S);

struct History {
  struct Entry {
    Outcome What;
    Status Now = Status::New;
    bool IsInBaseline = false;
    uint64_t Count = 0;
    /// Seconds since 1970, and the versions of LLVM at those times.
    double FirstSeen = 0;
    double LastSeen = 0;
    std::string FirstVersion;
    std::string LastVersion;
    /// The folder of the stored finding, or else the file that showed it.
    std::string Path;
    std::optional<Finding> Stored;

    bool isAlarming() const { return Now <= Status::Back; }
  };

  struct Problem {
    std::string Path;
    std::string Message;
  };

  /// What cannot be read becomes a problem, and costs nothing else.
  static History read(llvm::ArrayRef<std::string> Folders,
                      const Suppressions &Baseline = {});

  /// By status, and then by title.
  std::vector<Entry> Findings;
  std::vector<Entry> Undecided;
  /// Oldest first.
  std::vector<RunRecord> Campaigns;
  /// Summed over the campaigns.
  std::vector<CampaignSummary::Lane> Lanes;
  /// The cases that the latest round decided.
  uint64_t LatestCases = 0;
  std::vector<Problem> Problems;

  Tally verdicts() const;
  size_t count(Status S) const;
  /// Something is new or back again, or nothing was fuzzed.
  bool isRed() const;
  /// "1 new, 0 back again, 4 known, 2 fixed"
  std::string headline() const;
  /// \p Baseline without the fixed findings, and with all the others.
  std::string accept(llvm::StringRef Baseline) const;
};

} // namespace rafuzz

#endif
