// Conditions that are tested in one block and again in a later one, as where a
// selection has been expanded to a branch.

#ifndef RAFUZZ_GENERATORS_SELECTIONS_H
#define RAFUZZ_GENERATORS_SELECTIONS_H

#include "generators/Builder.h"

namespace rafuzz::gen {

/// Skips some of \p Steps, which must leave the flags alone, and then reads the
/// flags again. Nothing that LLVM puts in between may write them.
void addFlagsAcrossBlocks(Builder &B,
                          llvm::ArrayRef<void (*)(Builder &)> Steps);

} // namespace rafuzz::gen

#endif
