// The parts of a load or a store that has a base and an offset, on a target
// whose frame is followed.

#ifndef RAFUZZ_ORACLES_LIFT_ACCESSES_H
#define RAFUZZ_ORACLES_LIFT_ACCESSES_H

#include "oracles/lift/StepBuilder.h"

namespace rafuzz {

/// \p Base + \p Addend, which is put in the temporary \p Which if it must be
/// computed. \p Addend is a number, or else the hash of a symbol.
Place displaced(const llvm::MachineOperand &Base, int64_t Addend, bool IsNumber,
                unsigned Which, StepBuilder &Builder);

/// It lacks its result, or the data to store.
Operation plainAccess(bool Loads, unsigned Bytes, const Place &Address);

} // namespace rafuzz

#endif
