// Some flags take registers or search depth away from the allocator, which is
// then free to give up.

#ifndef RAFUZZ_HARNESS_JUDGE_HANDICAPS_H
#define RAFUZZ_HARNESS_JUDGE_HANDICAPS_H

#include "harness/pipeline/LlcFlags.h"
#include "reports/Outcome.h"

namespace rafuzz {

/// Makes a `gave-up` under such a flag `unknown`, and names the flag that left
/// \p O undecided, if one did.
void noteHandicaps(Outcome &O, const LlcFlags &Flags);

} // namespace rafuzz

#endif
