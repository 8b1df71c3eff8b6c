// What a function and its calling convention ask of any frame that it is given.

#ifndef RAFUZZ_ORACLES_FRAME_FRAMEFACTS_H
#define RAFUZZ_ORACLES_FRAME_FRAMEFACTS_H

#include "oracles/frame/FrameRules.h"
#include "oracles/lift/InputFacts.h"

namespace rafuzz {

/// Adds to \p Facts, which may have those of an earlier form of \p Input.
void addFrameFacts(const llvm::MachineFunction &Input, const FrameRules &Rules,
                   InputFacts &Facts);

/// The frame indices of the program's own objects, in order. Printing MIR drops
/// dead objects, so only this order is the same from one process to the next.
std::vector<int> programObjects(const llvm::MachineFunction &MF);

/// By frame index. A slot whose address is taken is memory like any other.
llvm::BitVector spillSlotsOf(const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
