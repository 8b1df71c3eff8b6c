// What the known bugs need in a function. Each of these takes its trigger out,
// and tells whether it was there.
//
// Any change may make a failure go by chance, so each changes as little as it
// can. The function must stay valid, and need not keep its meaning.

#ifndef RAFUZZ_HARNESS_TRIAGE_TRIGGERS_H
#define RAFUZZ_HARNESS_TRIAGE_TRIGGERS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

using Trigger = bool(llvm::MachineFunction &);

// Undefined values.
Trigger twoUndefinedReads, tiedUndefinedRead, undefinedLane,
    undefinedLaneWrittenAgain, undefinedCopy, undefinedValue,
    copyOfUndefinedLanes, undefinedOrDeadCopy, undefinedInputOfAssembly,
    undefinedPhysicalRead;
// Copies and PHIs.
Trigger deadCopyOfLane, identityCopy, copyIntoReserved, equalPhis,
    laneOfCommutedResult, laneRedefiningWhole, laneComputedFromWhole,
    laneWrittenOverDeadOnes, laneWrittenAlone, copyBetweenOwnLanes;
// Inline assembly and landing pads.
Trigger crowdedAssembly, codeAfterJump, laneWrittenAfterJump,
    loopOfOneLabelledBlock, repeatedLabel, liveInOfLandingPad, typeAtSideEntry;
// Operands with constraints.
Trigger earlyClobberOfFirstLane, earlyClobberOfLaterLane, deadEarlyClobber,
    deadLength, narrowOperandBesideTuple, argumentOutsideNarrowClass,
    crowdedFixedRegisters, partInAccumulation;
// Conventions and frames.
Trigger savedWideVectors, savedVectors, registerSavedTwice,
    savedScratchRegister, interruptConvention, calleeThatPops,
    assemblyOverRedZone, vectorsSavedBeforeRealigning, savingByRoutine,
    vectorWrittenOnlyInGroup;
// Of AMDGCN.
Trigger wholeWaveRegion, waterfall, scalarSumWithStackObject, tuplesUnderALimit;
// Others.
Trigger numberedInstruction, rematerializableValue, partAddedTo,
    valueCarriedByOneBlock, bundle;
// Of single passes.
Trigger loopWithSeveralExits, irreducibleLoop, hoistableInputOfPhi,
    vectorWithSeveralKin, repeatedInputOfVector, partAsInputOfVector;

} // namespace rafuzz

#endif
