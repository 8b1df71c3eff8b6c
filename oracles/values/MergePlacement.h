// Which locations need a merge at which joins.

#ifndef RAFUZZ_ORACLES_VALUES_MERGEPLACEMENT_H
#define RAFUZZ_ORACLES_VALUES_MERGEPLACEMENT_H

#include "oracles/values/ControlFlow.h"

namespace rafuzz {

/// By block: the iterated dominance frontier of each location's writes, leaving
/// out locations whose reads cannot see a merge.
std::vector<llvm::SmallVector<flat::LocationId, 12>>
placeMerges(const flat::Function &F, const ControlFlow &Flow);

} // namespace rafuzz

#endif
