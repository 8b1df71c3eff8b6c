// Runs cases in worker processes until the time or the cases are used up.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_CAMPAIGN_H
#define RAFUZZ_HARNESS_CAMPAIGN_CAMPAIGN_H

#include "harness/cases/Case.h"
#include "harness/triage/Triage.h"
#include "reports/CampaignSummary.h"
#include "reports/Suppressions.h"

namespace rafuzz {

struct SharedProgress;
class Journal;

struct CampaignOptions {
  CaseSpace Space;
  /// The campaign ends at whichever comes first.
  std::optional<double> Seconds;
  /// The cases are those from FirstCase up to this number.
  std::optional<uint64_t> Cases;
  uint64_t FirstCase = 0;
  unsigned Jobs = 1;
  /// The compiler, and the limits of a worker.
  CheckOptions Check;
  /// As in Triage.
  std::shared_ptr<const Compiler> Reference;
  std::string Folder;
  bool Reduces = true;
  /// Findings that are only counted.
  Suppressions Suppressed;
  /// What a worker does, if not to take the numbered cases in turn.
  llvm::Error (*Work)(const CampaignOptions &, SharedProgress &) = nullptr;

  /// `Check`, with a time limit that suits \p C.
  CheckOptions checkFor(const Case &C) const;
  Triage triage() const { return {Check, Reference}; }
};

class CampaignListener {
public:
  virtual ~CampaignListener() = default;
  /// Several times a second.
  virtual void onProgress(const CampaignSummary &) {}
  /// For the first case of each signature, and the first with less of an
  /// excuse, once it is stored.
  virtual void onSignature(const CampaignSummary::Signature &) {}
  /// The pairing of this finding now leaves out most functions that provoke it.
  virtual void onDetour(const Outcome &) {}
};

/// Goes on from the run of \p Log, and keeps that up to date. SIGINT and
/// SIGTERM end the campaign early, with its summary.
llvm::Expected<CampaignSummary> runCampaign(const CampaignOptions &Options,
                                            Journal &Log,
                                            CampaignListener &Listener);

} // namespace rafuzz

#endif
