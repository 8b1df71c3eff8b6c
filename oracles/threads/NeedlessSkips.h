// A branch skips a region when no thread is enabled. A late pass drops it if
// the region is short, and the region's scalar instructions then run with a
// mask of zero. One thread cannot see that all the others are disabled too, so
// this is decided for the wave.

#ifndef RAFUZZ_ORACLES_THREADS_NEEDLESSSKIPS_H
#define RAFUZZ_ORACLES_THREADS_NEEDLESSSKIPS_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

/// Takes from \p In each such branch that \p Out lacks, if with a mask of zero
/// the region has no effect, and leaves every scalar that is read later as it
/// was. \p In then does nothing that it might not have done before. Both have
/// their lanes and switches (Lanes.h).
void dropNeedlessSkips(flat::Function &In, const flat::Function &Out);

} // namespace rafuzz

#endif
