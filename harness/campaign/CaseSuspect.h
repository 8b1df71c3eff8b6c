// The triage of a generated case.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_CASESUSPECT_H
#define RAFUZZ_HARNESS_CAMPAIGN_CASESUSPECT_H

#include "harness/campaign/CaseRunner.h"
#include "harness/triage/Triage.h"

namespace rafuzz {

/// \p C with the flags of \p Change.
Case amended(Case C, const Amendment &Change);

/// Is retried from memory, in copies of a process whose \p Runner is warm.
class CaseSuspect : public Suspect {
public:
  CaseSuspect(Case C, CaseRunner &Runner) : C(std::move(C)), Runner(Runner) {}

  std::optional<Outcome> retry(const CheckOptions &On,
                               const Amendment &Change) override;
  const LlcFlags &flags() const override { return C.Flags; }
  std::optional<uint64_t> index() const override { return C.Index; }
  std::optional<Candidate> text() override;

  /// The outcome up to the coalescer, under -verify-coalescing.
  Outcome askCoalescersVerifier(const CheckOptions &Tested);
  static bool isDamageByCoalescer(const Outcome &O) {
    return O.Result == Verdict::Malformed && roleOf(O.Pass) == Role::Coalescer;
  }
  /// The coalescer hands its live intervals on. If it leaves them broken, a
  /// later pass crashes or hangs, in one of many places and only with some
  /// layouts of memory. This makes such a \p Failure the coalescer's, and tells
  /// whether it did. The case then has the flag that shows the fault there.
  bool traceToCoalescer(const CheckOptions &Tested, Outcome &Failure);

private:
  Case C;
  CaseRunner &Runner;
};

} // namespace rafuzz

#endif
