// The loops with which a prologue touches each page of a new frame. They
// compute nothing but the stack pointer, so one way through them stands for
// all.

#ifndef RAFUZZ_ORACLES_FRAME_PROBES_H
#define RAFUZZ_ORACLES_FRAME_PROBES_H

#include "llvm/CodeGen/MachineBasicBlock.h"

namespace rafuzz {

/// If \p MBB moves the stack pointer down page by page, until it equals a
/// register: that register.
const llvm::MachineOperand *
boundOfProbeLoop(const llvm::MachineBasicBlock &MBB);

/// Where the number of pages is not known, the loop overshoots, and the block
/// after it sets the stack pointer. If \p MBB ends with a branch of such a
/// loop, this is its successor on the shortest way to that block.
const llvm::MachineBasicBlock *
wayThroughProbes(const llvm::MachineBasicBlock &MBB);

/// Whether \p MBB is such a successor.
bool followsProbes(const llvm::MachineBasicBlock &MBB);

/// The same after a loop that is skipped if the stack is aligned already.
bool followsSkippedProbes(const llvm::MachineBasicBlock &MBB);

/// That way alone, or else all of them.
llvm::SmallVector<const llvm::MachineBasicBlock *, 2>
followedSuccessors(const llvm::MachineBasicBlock &MBB);

} // namespace rafuzz

#endif
