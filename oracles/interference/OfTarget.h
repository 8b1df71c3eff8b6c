// The assignment of a function of one of LLVM's targets.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_OFTARGET_H
#define RAFUZZ_ORACLES_INTERFERENCE_OFTARGET_H

#include "oracles/interference/Assignment.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

namespace rafuzz::interference {

/// \p RegisterOf is null for a virtual register that has none.
Assignment
assignmentOf(const llvm::MachineFunction &MF, Detail Level, LaneEnds Ends,
             llvm::function_ref<llvm::MCRegister(llvm::Register)> RegisterOf);

std::vector<int64_t> slotSizes(const llvm::MachineFrameInfo &Frame);

} // namespace rafuzz::interference

#endif
