// A branch skips a region when no thread is enabled. A late pass drops it if
// the region is short, and the region's scalar instructions then run with a
// mask of zero. One thread cannot see that all the others are disabled too, so
// this is decided for the wave.

#ifndef RAFUZZ_ORACLES_THREADS_NEEDLESSSKIPS_H
#define RAFUZZ_ORACLES_THREADS_NEEDLESSSKIPS_H

#include "oracles/FlatFunction.h"

#include <optional>

namespace rafuzz {

/// \p In without each such branch that \p Out seems to lack, if with a mask of
/// zero the region has no effect, and leaves every scalar that is read later as
/// it was. So the result does nothing that \p In might not. Nothing if no
/// branch goes. Both have their lanes and switches (Lanes.h).
std::optional<flat::Function> withoutNeedlessSkips(const flat::Function &In,
                                                   const flat::Function &Out);

} // namespace rafuzz

#endif
