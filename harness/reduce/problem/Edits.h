// The ways to make a neutral problem smaller.

#ifndef RAFUZZ_HARNESS_REDUCE_PROBLEM_EDITS_H
#define RAFUZZ_HARNESS_REDUCE_PROBLEM_EDITS_H

#include "harness/reduce/Sweep.h"
#include "harness/reduce/problem/Draft.h"

namespace rafuzz::problem {

using Reduction = void(Draft &, Keeper Keep);

/// Those that usually remove most come first.
llvm::ArrayRef<Reduction *> reductionsOfFunctions();
/// With fewer registers, the values that only served to fill them can go.
llvm::ArrayRef<Reduction *> reductionsOfMachines();
/// These rarely find anything while the others still do.
llvm::ArrayRef<Reduction *> lastReductions();

} // namespace rafuzz::problem

#endif
