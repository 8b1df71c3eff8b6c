// Sorts a campaign's cases that are not correct by signature, and stores one
// case of each.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_COLLECTOR_H
#define RAFUZZ_HARNESS_CAMPAIGN_COLLECTOR_H

#include "harness/campaign/Campaign.h"
#include "harness/reduce/ReductionQueue.h"
#include "reports/History.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace rafuzz {

class Collector {
public:
  Collector(const CampaignOptions &Options, CampaignListener &Listener)
      : Options(Options), Listener(Listener),
        Reductions(FindingStore(Options.Folder + "/findings"), Options.Check,
                   Options.Space.Flags) {}

  /// A finding that was fixed gets a new reproducer if it comes back.
  void remember(const History &Past);
  /// Takes over the signatures of an unfinished campaign, and its reductions.
  void goOnFrom(llvm::ArrayRef<CampaignSummary::Signature> Earlier);

  /// \p Seconds is how far into the campaign the case came.
  llvm::Error add(const Case &C, Outcome O, double Seconds = 0);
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

  llvm::Error addFirst(const Case &C, const Outcome &O, double Seconds,
                       Entry &Seen);
  Finding describe(Case C, const Outcome &O) const;
  /// Whether the text of \p F gives its signature with \p Flags.
  bool reproduce(Finding &F, const LlcFlags &Flags, const Case &C) const;
  FindingStore storeFor(const Outcome &O) const;

  const CampaignOptions &Options;
  CampaignListener &Listener;
  ReductionQueue Reductions;
  llvm::StringMap<Entry> Known;
  llvm::StringSet<> Fixed;
  std::vector<CampaignSummary::Signature> Signatures;
};

} // namespace rafuzz

#endif
