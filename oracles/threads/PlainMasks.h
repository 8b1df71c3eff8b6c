// Once blocks are duplicated, a condition is often a mask of all ones or of
// none, and a late peephole then decides the branch on it.

#ifndef RAFUZZ_ORACLES_THREADS_PLAINMASKS_H
#define RAFUZZ_ORACLES_THREADS_PLAINMASKS_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

/// Makes a move of each bitwise step that such a constant settles. A branch on
/// no bits gets a literal, and so does one whose two ways are the same: among
/// many on exec, it is hard to tell which a pass has dropped. Returns whether
/// \p F has changed. It must have its lanes (Lanes.h), or one that is
/// overwritten would still seem constant.
bool foldPlainMasks(flat::Function &F);

} // namespace rafuzz

#endif
