// The ways to make a machine function smaller. Search chooses where they act,
// and Mender cleans up.

#ifndef RAFUZZ_HARNESS_REDUCE_REDUCTIONS_H
#define RAFUZZ_HARNESS_REDUCE_REDUCTIONS_H

#include "harness/reduce/Draft.h"
#include "harness/reduce/Sweep.h"

namespace rafuzz {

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
