// What a campaign has done so far.

#ifndef RAFUZZ_REPORTS_CAMPAIGNSUMMARY_H
#define RAFUZZ_REPORTS_CAMPAIGNSUMMARY_H

#include "reports/FindingStore.h"
#include "reports/Gaps.h"
#include "reports/Tally.h"

#include <map>

namespace rafuzz {

struct CampaignSummary {
  struct Pairing {
    std::string Target;
    std::string Allocator;
    Tally Verdicts;
    /// A stored run may lack it.
    std::optional<uint64_t> Spilled;
  };

  /// A finding, or a reason for `unknown`.
  struct Signature {
    /// The first of the gravest cases that are not suppressed.
    Outcome First;
    uint64_t Count = 0;
    std::string Path;
    /// No earlier campaign in this folder had stored it.
    bool IsNew = false;
    /// Known only if it is new.
    Prerequisites Needs = {};
    /// How far into the campaign its first case came.
    double Seconds = 0;
    /// Only counted: it is not stored, and is no finding of this campaign.
    bool IsSuppressed = false;
    ExcusedCases Excused = {};

    uint64_t unexcused() const { return Count - Excused.total(); }
  };

  uint64_t Seed = 0;
  double Seconds = 0;
  bool WasInterrupted = false;
  /// It went on from an unfinished campaign, whose counts it includes.
  bool WasResumed = false;
  uint64_t PeakWorkerKilobytes = 0;
  /// Numbered cases that were left out to share the time among the pairings.
  uint64_t Skipped = 0;
  /// The cases that the execution oracle decided in each of its two ways, and
  /// how often each reason kept it from deciding.
  uint64_t Interpreted = 0;
  uint64_t Run = 0;
  std::map<std::string, uint64_t> NotExecuted;
  /// The cases that began as IR. Those that LLVM failed on before allocation
  /// are not among these or any others, and are counted by its message.
  uint64_t FromIR = 0;
  std::map<std::string, uint64_t> EarlyFailures;
  /// The correct cases that were judged to the final code.
  uint64_t ToFinalCode = 0;
  TrustTally Trusted;
  /// The opcodes that the compiler refused, and that cases did without.
  std::vector<std::string> Avoided;
  Expectation Expected = Expectation::SomeCase;
  std::vector<Pairing> Pairings;
  std::vector<Signature> Signatures;

  Tally verdicts() const;
  uint64_t numEarlyFailures() const;
  /// Those that are not suppressed.
  size_t numFindings() const;
  /// Whether one of them is graver than a failure with the excuse \p Enough.
  bool hasFindingBeyond(Excuse::Kind Enough) const;
  std::vector<std::string> gaps() const;

  /// One line, without its newline.
  std::string progress() const;
  /// \p Findings goes after the table of cases.
  void print(llvm::raw_ostream &OS, llvm::StringRef Findings) const;
  llvm::json::Object json() const;
};

} // namespace rafuzz

#endif
