// Counts the pairs of outcomes of a comparison, and stores their differences.

#ifndef RAFUZZ_HARNESS_COMPARE_LEDGER_H
#define RAFUZZ_HARNESS_COMPARE_LEDGER_H

#include "harness/campaign/Collector.h"
#include "harness/compare/Comparer.h"

namespace rafuzz {

class Ledger {
public:
  explicit Ledger(const CompareOptions &Options);

  struct Entry {
    const Outcome &What;
    Collector::Describer Describe;
  };
  /// As Comparison::add.
  bool add(unsigned Pairing, Entry Old, Entry New,
           const std::string &File = "");
  /// Keeps the time, the progress and the reductions going.
  void tick();
  /// Interrupted, out of time, or stopped by a problem.
  bool isOver() const;
  void keep(llvm::Error Problem);
  /// Names the files, once they are reduced.
  llvm::Error finish();

  const CampaignOptions &onOld() const { return OnOld; }
  const CampaignOptions &onNew() const { return OnNew; }
  Comparison Result;

private:
  using Clock = std::chrono::steady_clock;

  const CompareOptions &Options;
  CampaignOptions OnOld, OnNew;
  CampaignListener Silence;
  Collector Broken, Mended;
  Clock::time_point Start = Clock::now(), Reported = Start;
  std::string Problem;
};

} // namespace rafuzz

#endif
