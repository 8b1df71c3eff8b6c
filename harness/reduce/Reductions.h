// The ways to make a function smaller. Each walks over the places where it
// could act, asks "keep this one?", and edits only when the answer is no.
// Search chooses the answers, and Mender cleans up.

#ifndef RAFUZZ_HARNESS_REDUCE_REDUCTIONS_H
#define RAFUZZ_HARNESS_REDUCE_REDUCTIONS_H

#include "harness/reduce/Draft.h"

namespace rafuzz {

using Keeper = llvm::function_ref<bool()>;
using Edit = void(Draft &, Keeper Keep);

// Blocks.cpp
Edit returnEarly, removeEdges, bypassBlocks, mergeBlocks, removeJumps;

// Instructions.cpp
Edit removeInstructions, undefineResults, removeInstructionsAlone,
    removeCallFrames, fuseInstructions;

// Operands.cpp
Edit removeOperands, removeAsmOperands, forwardInputs, reuseRegisters,
    readFixedRegisters, undefineInputs, removeLanes, shrinkTuples;

// Surroundings.cpp
Edit removeAnnotations, stripModule, removeModule, removeOptions, removeLiveIns;

// Pressure.cpp. These make nothing smaller. They make registers scarce, so that
// the values that only served to fill them can go.
Edit limitRegisters, addClobbers, narrowClasses;

/// Of the file's top-level \p Fields, leaves out those that the code does not
/// need.
void omitFields(Draft &D, std::vector<std::string> Fields);

} // namespace rafuzz

#endif
