// What one campaign or one replay saw, as kept in DIR/runs.

#ifndef RAFUZZ_REPORTS_RUNRECORD_H
#define RAFUZZ_REPORTS_RUNRECORD_H

#include "reports/CampaignSummary.h"

namespace rafuzz {

struct RunRecord {
  static constexpr int FormatVersion = 1;

  struct Sample {
    double Seconds = 0;
    uint64_t Cases = 0;
  };

  bool IsReplay = false;
  /// Not killed, interrupted or stopped by an error.
  bool IsFinished = false;
  /// Seconds since 1970.
  double Started = 0;
  double Updated = 0;
  /// Of the LLVM under test.
  std::string Version;
  /// Equal for campaigns with the same options on the same compiler.
  std::string Key;
  /// Of a replay: only the signatures, with the paths that failed.
  CampaignSummary Summary;
  std::vector<Sample> Timeline;
  /// Of a replay: the IDs of stored findings, and the paths of other files,
  /// that show nothing any more.
  std::vector<std::string> Passed;

  /// Takes \p Now as the summary, and keeps a bounded number of samples.
  void update(CampaignSummary Now);

  std::string text() const;
  static llvm::Expected<RunRecord> read(const std::string &Path);
  /// Nothing if its name is no number.
  static std::optional<unsigned> numberOf(llvm::StringRef Path);
  /// The files in \p Folder/runs: the numbered ones, oldest first, and then any
  /// others.
  static llvm::Expected<std::vector<std::string>>
  pathsIn(const std::string &Folder);
};

} // namespace rafuzz

#endif
