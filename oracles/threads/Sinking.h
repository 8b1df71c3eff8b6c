// Whether a pass has moved a computation out of loops.

#ifndef RAFUZZ_ORACLES_THREADS_SINKING_H
#define RAFUZZ_ORACLES_THREADS_SINKING_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

/// Whether some operation on a thread's own values is in two loops fewer in
/// \p Out, though it is there as often.
bool sinksOutOfNestedLoops(const flat::Function &In, const flat::Function &Out);

} // namespace rafuzz

#endif
