// Asks LLVM's verifier of IR or of machine code, and leaves out what the input
// already breaks.

#ifndef RAFUZZ_HARNESS_JUDGE_FORMJUDGE_H
#define RAFUZZ_HARNESS_JUDGE_FORMJUDGE_H

#include "oracles/passes/PassOracle.h"

#include "llvm/ADT/StringSet.h"

namespace rafuzz {

class FormJudge {
public:
  /// `malformed` for the first complaint that is not tolerated.
  Judgement judge(const PassSubject &Subject) const;
  /// The same, and from then on tolerates all complaints like those about
  /// \p Input.
  Judgement tolerate(const PassSubject &Input);

private:
  llvm::StringSet<> Tolerated;
};

} // namespace rafuzz

#endif
