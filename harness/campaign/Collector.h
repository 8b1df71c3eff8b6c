// Sorts a run's cases that are not correct by signature, and stores one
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

  /// Is called only for a case that may be stored.
  using Describer = llvm::function_ref<Finding()>;
  /// The case \p IsPlain if it drew no options, and came \p Seconds into the
  /// run.
  llvm::Error add(const Outcome &O, Describer Describe, bool IsPlain = true,
                  double Seconds = 0, bool IsFromIR = false);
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
    /// Whether it was stored in this run, and no IR is known to show it.
    bool LacksIR = false;
  };

  bool deservesPlace(const Outcome &O, const std::string &Path) const;
  /// Makes \p O the case that stands for its signature.
  llvm::Error take(const Outcome &O, Describer Describe, Entry &Seen);
  llvm::Error store(Finding F, Entry &Seen);
  FindingStore storeFor(const Outcome &O) const;

  const CampaignOptions &Options;
  CampaignListener &Listener;
  ReductionQueue Reductions;
  llvm::StringMap<Entry> Known;
  /// By what earlier runs made of the stored reproducers.
  llvm::StringSet<> Fixed, Excused;
  std::vector<CampaignSummary::Signature> Signatures;
};

} // namespace rafuzz

#endif
