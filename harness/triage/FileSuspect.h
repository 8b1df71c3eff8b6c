// A failing function of a file.

#ifndef RAFUZZ_HARNESS_TRIAGE_FILESUSPECT_H
#define RAFUZZ_HARNESS_TRIAGE_FILESUSPECT_H

#include "harness/triage/Suspect.h"
#include "reports/FindingStore.h"

namespace rafuzz {

class FileSuspect : public Suspect {
public:
  FileSuspect(Candidate Whole, Outcome Failure, CheckOptions Check);
  /// For a file with no other function, whose flags name its triple.
  static FileSuspect ofLoneFunction(Candidate File, Outcome Failure,
                                    CheckOptions Check) {
    FileSuspect Made(std::move(File), std::move(Failure), std::move(Check));
    Made.HasTriedAlone = true;
    return Made;
  }

  std::optional<Outcome> retry(const CheckOptions &On,
                               const Amendment &Change) override;
  const LlcFlags &flags() const override { return Alone.Flags; }
  std::optional<Candidate> text() override { return alone(); }
  /// For the store.
  Finding describe(const Excuse &Why);

private:
  // Each takes runs of the compiler, so it is made when first needed.
  const Candidate &alone();
  const std::optional<Candidate> &inMIR();

  Goal Aim;
  Candidate Alone;
  bool HasTriedAlone = false, HasTriedMIR = false;
  std::optional<Candidate> MIR;
};

} // namespace rafuzz

#endif
