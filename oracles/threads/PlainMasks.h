// Once blocks are duplicated, a condition is often a mask of all ones or of
// none, and a late peephole then decides the branch on it.

#ifndef RAFUZZ_ORACLES_THREADS_PLAINMASKS_H
#define RAFUZZ_ORACLES_THREADS_PLAINMASKS_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

/// Makes a move of each bitwise step that such a constant settles, and has a
/// branch on no bits read a literal. Returns whether \p F has changed.
bool foldPlainMasks(flat::Function &F);

} // namespace rafuzz

#endif
