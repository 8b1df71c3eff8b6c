// Applies the oracle of one described pass, and LLVM's verifier.

#ifndef RAFUZZ_HARNESS_PIPELINE_PASSJUDGE_H
#define RAFUZZ_HARNESS_PIPELINE_PASSJUDGE_H

#include "harness/pipeline/Passes.h"

namespace rafuzz {

/// `malformed` if the verifier of IR or of machine code rejects \p Subject.
Judgement judgeForm(const PassSubject &Subject);

/// For a pass that shows in the assembly: \p Final is the function as printed.
Judgement judgeAgainstAssembly(const PassDescription &Pass,
                               const llvm::MachineFunction &Final,
                               llvm::StringRef Assembly);

class PassJudge {
public:
  /// \p IsLast says that no later pass is judged, so none can mend the form.
  PassJudge(const PassDescription &Pass, const PassSubject &Before,
            Detail Level, SolverUse Solver, bool IsLast);

  Judgement judge(const PassSubject &After) const;

private:
  std::unique_ptr<PassOracle> Oracle;
  bool ChecksForm;
};

} // namespace rafuzz

#endif
