// Reduces a finding in a described pass.

#ifndef RAFUZZ_HARNESS_REDUCE_SINGLEPASS_H
#define RAFUZZ_HARNESS_REDUCE_SINGLEPASS_H

#include "harness/reduce/Search.h"

namespace rafuzz {

bool isReducedAtItsPass(const Outcome &O);

/// The guilty function of \p C as it enters the guilty pass, with flags that
/// run only that pass, as far as the fault survives each of those changes.
Candidate moveToItsPass(Candidate C, const Goal &Aim);

} // namespace rafuzz

#endif
