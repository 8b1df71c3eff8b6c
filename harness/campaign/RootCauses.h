// The coalescer hands its live intervals on. If it leaves them broken, a later
// pass crashes or hangs, in one of many places and only with some layouts of
// memory. Such cases are filed under the coalescer, with the flag that has
// stock llc show the fault there.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_ROOTCAUSES_H
#define RAFUZZ_HARNESS_CAMPAIGN_ROOTCAUSES_H

#include "harness/campaign/Campaign.h"

#include "llvm/ADT/StringMap.h"

namespace rafuzz {

class RootCauses {
public:
  explicit RootCauses(const CampaignOptions &Options) : Options(Options) {}

  /// Changes both if the coalescer is behind \p O.
  void trace(Case &C, Outcome &O);

private:
  const CampaignOptions &Options;
  /// By signature, how many cases in a row had another cause.
  llvm::StringMap<unsigned> Misses;
};

} // namespace rafuzz

#endif
