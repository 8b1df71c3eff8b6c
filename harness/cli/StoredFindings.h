// The folder of a finding or of a campaign, for a command that changes each
// finding in its place.

#ifndef RAFUZZ_HARNESS_CLI_STOREDFINDINGS_H
#define RAFUZZ_HARNESS_CLI_STOREDFINDINGS_H

#include "harness/campaign/Journal.h"
#include "harness/cli/Command.h"
#include "reports/FindingStore.h"

namespace rafuzz {

class StoredFindings {
public:
  /// A stored hang costs the whole limit each time that it is confirmed.
  static constexpr Limits DefaultLimits = {.CPUSeconds = 10, .Megabytes = 1024};

  /// The one file of \p Args. Sets the folder and the flags of \p Options.
  static llvm::Expected<StoredFindings> open(const Arguments &Args,
                                             CampaignOptions &Options);

  /// Nothing unless it is \p Wanted, and also after an error, as when it does
  /// not fail on the compiler at hand.
  std::optional<Finding> read(const std::string &Path,
                              llvm::function_ref<bool(const Finding &)> Wanted);
  void fail(const std::string &Path, const std::string &Message);
  /// Writes the report of a campaign again, and prints the JSON.
  llvm::Expected<ExitCode> finish(llvm::json::Array Results,
                                  llvm::StringRef IfNone);

  FindingStore Store;
  std::vector<std::string> Paths;

private:
  StoredFindings(const Arguments &Args, const CampaignOptions &Options,
                 std::string Folder)
      : Store(std::move(Folder)), Args(&Args), Options(&Options) {}

  std::string obstacleTo(const Finding &F, const std::string &Path) const;

  const Arguments *Args;
  const CampaignOptions *Options;
  std::unique_ptr<Journal> Lock;
  llvm::json::Array Errors;
};

} // namespace rafuzz

#endif
