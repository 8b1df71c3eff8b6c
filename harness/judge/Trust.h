// When a verdict of `correct` shows that an earlier failure is gone.

#ifndef RAFUZZ_HARNESS_JUDGE_TRUST_H
#define RAFUZZ_HARNESS_JUDGE_TRUST_H

#include "reports/Outcome.h"

namespace rafuzz {

/// Whether \p Now is correct, and \p Failure is a finding that would have shown
/// in it. Trust hides no crash, and nothing that was found in spite of it.
bool clears(const Outcome &Now, const Outcome &Failure);

} // namespace rafuzz

#endif
