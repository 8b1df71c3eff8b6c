// A failure, and the pass that brought it about.

#ifndef RAFUZZ_HARNESS_JUDGE_BREACH_H
#define RAFUZZ_HARNESS_JUDGE_BREACH_H

#include "harness/pipeline/Span.h"
#include "oracles/Verdict.h"

namespace rafuzz {

struct Breach {
  /// Just after the pass.
  Position At;
  Judgement What;
};

/// Of two judgements of one function, the more severe counts.
inline unsigned severity(const Judgement &J) {
  if (J.IsOracleFault)
    return 4;
  if (J.Result == Verdict::Wrong)
    return 3;
  if (isFinding(J.Result))
    return 2;
  return !J.isCorrect();
}

} // namespace rafuzz

#endif
