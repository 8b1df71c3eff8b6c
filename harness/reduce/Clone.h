// A copy of a machine function, which is far cheaper than parsing its text.

#ifndef RAFUZZ_HARNESS_REDUCE_CLONE_H
#define RAFUZZ_HARNESS_REDUCE_CLONE_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"

namespace rafuzz {

/// The copy borrows names, masks and memory operands from \p From, which must
/// outlive it. It lacks call sites, debug tables and the target's own notes, so
/// compare its text to learn whether it is whole.
std::unique_ptr<llvm::MachineFunction>
cloneFunction(llvm::MachineFunction &From, llvm::MachineModuleInfo &Info);

} // namespace rafuzz

#endif
