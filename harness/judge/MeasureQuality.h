// Measures an allocation.

#ifndef RAFUZZ_HARNESS_JUDGE_MEASUREQUALITY_H
#define RAFUZZ_HARNESS_JUDGE_MEASUREQUALITY_H

#include "reports/Quality.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// Saving and restoring callee-saved registers counts only towards the frame's
/// size.
Quality measureQuality(const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
