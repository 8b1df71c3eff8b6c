// The ways out of a block that no branch names.

#ifndef RAFUZZ_ORACLES_LIFT_EXITS_H
#define RAFUZZ_ORACLES_LIFT_EXITS_H

#include "llvm/CodeGen/MachineBasicBlock.h"

namespace rafuzz {

/// The call that can leave \p MBB for a landing pad: the last one that a label
/// follows.
const llvm::MachineInstr *unwindingCall(const llvm::MachineBasicBlock &MBB);

/// Where the indirect \p Jump goes, in an order that no pass changes: by the
/// entries of its table, or else by the IR's blocks whose addresses are taken.
/// Empty if that cannot be told.
std::vector<const llvm::MachineBasicBlock *>
targetsOf(const llvm::MachineInstr &Jump);

/// Whether \p Call names a function such as `setjmp`.
bool returnsTwice(const llvm::MachineInstr &Call);

/// The only conditional branch of \p From, if just one of its outcomes leads to
/// \p To, and whether it is then taken. Otherwise null.
std::pair<const llvm::MachineInstr *, bool>
branchDeciding(const llvm::MachineBasicBlock &From,
               const llvm::MachineBasicBlock &To);

} // namespace rafuzz

#endif
