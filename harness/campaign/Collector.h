// Sorts a campaign's cases that are not correct by signature, and stores one
// case of each.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_COLLECTOR_H
#define RAFUZZ_HARNESS_CAMPAIGN_COLLECTOR_H

#include "harness/campaign/Campaign.h"
#include "reports/FindingStore.h"

#include "llvm/ADT/StringMap.h"

namespace rafuzz {

class Collector {
public:
  Collector(const CampaignOptions &Options, CampaignListener &Listener)
      : Options(Options), Listener(Listener) {}

  llvm::Error add(uint64_t Number, Outcome O);
  /// In the order of their first cases.
  const std::vector<CampaignSummary::Signature> &signatures() const {
    return Signatures;
  }

private:
  struct Entry {
    size_t Index;
    /// How many more cases to try, while the stored one does not reproduce.
    unsigned Retries;
  };

  Finding describe(uint64_t Number, const Outcome &O) const;
  FindingStore storeFor(const Outcome &O) const;

  const CampaignOptions &Options;
  CampaignListener &Listener;
  llvm::StringMap<Entry> Known;
  std::vector<CampaignSummary::Signature> Signatures;
};

} // namespace rafuzz

#endif
