// What `check --out` keeps: a run's record, its findings and a report.

#ifndef RAFUZZ_HARNESS_CLI_FILEFINDINGS_H
#define RAFUZZ_HARNESS_CLI_FILEFINDINGS_H

#include "harness/campaign/Collector.h"
#include "harness/campaign/Journal.h"
#include "harness/cli/Command.h"

namespace rafuzz {

class FileFindings {
public:
  static llvm::Expected<std::unique_ptr<FileFindings>>
  open(Arguments &Args, const CheckOptions &Check);

  /// Counts \p O, and gives it its excuse if it has one.
  void add(const Source &Input, const LlcFlags &Flags, Outcome &O);
  llvm::Error finish();

private:
  FileFindings(CampaignOptions Given, std::unique_ptr<Journal> Log)
      : Options(std::move(Given)), Log(std::move(Log)),
        Found(Options, Silence) {}

  CampaignOptions Options;
  std::unique_ptr<Journal> Log;
  CampaignListener Silence;
  Collector Found;
  std::map<std::pair<std::string, std::string>, Tally> Pairings;
  std::string Problem;
};

} // namespace rafuzz

#endif
