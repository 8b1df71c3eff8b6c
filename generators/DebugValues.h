// Debug instructions, which every pass must carry along and none may heed.

#ifndef RAFUZZ_GENERATORS_DEBUGVALUES_H
#define RAFUZZ_GENERATORS_DEBUGVALUES_H

#include "generators/Builder.h"

namespace rafuzz::gen {

/// Gives \p F the variable that its debug values describe.
void addDebugScope(llvm::Function &F);
void addDebugValue(Builder &B);

} // namespace rafuzz::gen

#endif
