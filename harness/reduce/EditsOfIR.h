// As in the search on MIR, each edit walks over its places and asks "keep this
// one?". None brings in an undefined value, which would excuse the fault.

#ifndef RAFUZZ_HARNESS_REDUCE_EDITSOFIR_H
#define RAFUZZ_HARNESS_REDUCE_EDITSOFIR_H

#include "harness/reduce/Sweep.h"

#include "llvm/IR/Function.h"

namespace rafuzz::ir {

/// It may put a new function of the same name in the place of the given one.
using Edit = void(llvm::Function &, Keeper Keep);

/// Those that remove most come first.
llvm::ArrayRef<Edit *> allEdits();

// In CallsOfIR.cpp.
Edit removeParameters, removeResult, takeAsParameters, removeCallOperands,
    useUsualConvention;

} // namespace rafuzz::ir

#endif
