// The value oracle for a GPU, whose vector instructions touch only the threads
// that a mask enables.
//
// Both functions are rewritten as one arbitrary thread sees them (OneThread.h),
// and those are proved equal as any others are. What holds for every thread
// holds for the wave. A mask is thereby compared bit by bit, each bit by its
// own thread, so the many ways to compute one need no rules.

#ifndef RAFUZZ_ORACLES_THREADS_THREADORACLE_H
#define RAFUZZ_ORACLES_THREADS_THREADORACLE_H

#include "oracles/values/ValueOracle.h"

namespace rafuzz {

/// Whether \p F changes the mask, or keeps scalars in lanes.
bool treatsThreadsApart(const flat::Function &F);

Judgement judgeValuesByThread(const flat::Function &In,
                              const flat::Function &Out, MayAlias Aliases);

} // namespace rafuzz

#endif
