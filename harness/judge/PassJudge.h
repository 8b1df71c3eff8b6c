// Applies the oracle of one described pass, and LLVM's verifier.

#ifndef RAFUZZ_HARNESS_JUDGE_PASSJUDGE_H
#define RAFUZZ_HARNESS_JUDGE_PASSJUDGE_H

#include "harness/judge/FormJudge.h"
#include "harness/pipeline/PassTable.h"

namespace rafuzz {

class PassJudge {
public:
  /// \p IsLast says that no later pass is judged, so none can mend the form.
  PassJudge(const PassRow &Pass, const PassSubject &Before, Detail Level,
            SolverUse Solver, bool IsLast);

  Judgement judge(const PassSubject &After) const;

private:
  std::unique_ptr<PassOracle> Oracle;
  bool NeedsListing;
  std::optional<FormJudge> Verifier;
};

} // namespace rafuzz

#endif
