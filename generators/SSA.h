// Turns variables with many definitions into SSA values and PHIs, or into
// connected live ranges.

#ifndef RAFUZZ_GENERATORS_SSA_H
#define RAFUZZ_GENERATORS_SSA_H

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz::gen {

/// The variables are the first \p NumVariables virtual registers, and each is
/// defined on every path to a use. Every block must be reachable
/// from block 0, which has no predecessor.
void convertToSSA(llvm::MachineFunction &MF, unsigned NumVariables);

/// Keeps the many definitions, but gives each connected live range of a
/// variable a register of its own, as LLVM's liveness requires.
void separateLiveRanges(llvm::MachineFunction &MF, unsigned NumVariables);

/// \p Head begins a loop that has one way in and writes no variable.
void removeIdlePhis(llvm::MachineBasicBlock *Head);

/// Removes those of \p Copies whose source can stand in for their result.
void propagateCopies(llvm::MachineFunction &MF,
                     llvm::ArrayRef<llvm::MachineInstr *> Copies);

} // namespace rafuzz::gen

#endif
