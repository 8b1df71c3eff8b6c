// When a verdict of `correct` shows that an earlier failure is gone.

#ifndef RAFUZZ_HARNESS_JUDGE_TRUST_H
#define RAFUZZ_HARNESS_JUDGE_TRUST_H

#include "reports/Outcome.h"

namespace rafuzz {

/// Such a fault shows only where code is made and judged.
inline bool isFaultOfCode(Verdict V) {
  return V == Verdict::Wrong || V == Verdict::Malformed;
}

/// Whether \p Now is correct, and \p Failure is a finding that would have shown
/// in it. Trust hides no crash, and nothing that was found in spite of it.
bool clears(const Outcome &Now, const Outcome &Failure);

} // namespace rafuzz

#endif
