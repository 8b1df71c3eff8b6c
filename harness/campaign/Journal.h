// The right to write to an output folder, and the record of the run that has
// it.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_JOURNAL_H
#define RAFUZZ_HARNESS_CAMPAIGN_JOURNAL_H

#include "reports/History.h"

namespace rafuzz {

class Journal {
public:
  /// Fails if another process has the folder. Removes what a killed one left
  /// half-written.
  static llvm::Expected<std::unique_ptr<Journal>>
  open(const std::string &Folder);
  Journal(const Journal &) = delete;
  Journal &operator=(const Journal &) = delete;
  ~Journal();

  /// What the folder held when it was opened.
  const History &past() const { return Past; }
  RunRecord &run() { return Run; }

  /// Takes over the folder's last campaign if that is unfinished and has the
  /// key of run().
  llvm::Error resume();
  llvm::Error save() const;

private:
  Journal() = default;

  int Lock = -1;
  History Past;
  RunRecord Run;
  std::vector<std::string> EarlierPaths;
  std::string Path;
};

} // namespace rafuzz

#endif
