// Applies the oracle of one described pass, and LLVM's verifier.

#ifndef RAFUZZ_HARNESS_JUDGE_PASSJUDGE_H
#define RAFUZZ_HARNESS_JUDGE_PASSJUDGE_H

#include "harness/pipeline/PassTable.h"

namespace rafuzz {

/// `malformed` if the verifier of IR or of machine code rejects \p Subject.
Judgement judgeForm(const PassSubject &Subject);

class PassJudge {
public:
  /// \p IsLast says that no later pass is judged, so none can mend the form.
  PassJudge(const PassRow &Pass, const PassSubject &Before, Detail Level,
            SolverUse Solver, bool IsLast);

  Judgement judge(const PassSubject &After) const;

private:
  std::unique_ptr<PassOracle> Oracle;
  bool NeedsListing;
  bool ChecksForm;
};

} // namespace rafuzz

#endif
