// Sorts a campaign's cases that are not correct by signature, and stores one
// case of each.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_COLLECTOR_H
#define RAFUZZ_HARNESS_CAMPAIGN_COLLECTOR_H

#include "harness/campaign/Campaign.h"
#include "harness/reduce/ReductionQueue.h"

#include "llvm/ADT/StringMap.h"

namespace rafuzz {

class Collector {
public:
  Collector(const CampaignOptions &Options, CampaignListener &Listener)
      : Options(Options), Listener(Listener),
        Reductions(FindingStore(Options.Folder + "/findings"), Options.Check,
                   Options.Space.Flags) {}

  llvm::Error add(const Case &C, Outcome O);
  /// In the order of their first cases.
  const std::vector<CampaignSummary::Signature> &signatures() const {
    return Signatures;
  }
  ReductionQueue &reductions() { return Reductions; }

private:
  struct Entry {
    size_t Index;
    /// Of the stored case. See merit().
    unsigned Merit;
    /// How many more cases may be tried in its place.
    unsigned Retries;
  };

  Finding describe(Case C, const Outcome &O) const;
  /// Whether the text of \p F gives its signature with \p Flags. If so, \p F
  /// takes those flags.
  bool reproduce(Finding &F, const LlcFlags &Flags, bool Solves) const;
  FindingStore storeFor(const Outcome &O) const;

  const CampaignOptions &Options;
  CampaignListener &Listener;
  ReductionQueue Reductions;
  llvm::StringMap<Entry> Known;
  std::vector<CampaignSummary::Signature> Signatures;
};

} // namespace rafuzz

#endif
