// Whether the lists of live-in registers agree with the blocks before them.

#ifndef RAFUZZ_ORACLES_CONSTRAINTS_LIVEINS_H
#define RAFUZZ_ORACLES_CONSTRAINTS_LIVEINS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// Whether a block lists a lane that a predecessor neither lists nor writes.
/// The verifier lets that pass until a later pass joins the two blocks.
bool listsUndefinedLane(const llvm::MachineFunction &MF);

/// Whether the allocated \p MF reads a register in which, by its live-ins and
/// flags, no value is live. The verifier lets that pass for a part of a tuple.
bool readsDeadRegister(const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
