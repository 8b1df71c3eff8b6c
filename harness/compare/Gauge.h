// Measures the allocations of a compiler.

#ifndef RAFUZZ_HARNESS_COMPARE_GAUGE_H
#define RAFUZZ_HARNESS_COMPARE_GAUGE_H

#include "harness/judge/Checker.h"
#include "reports/Comparison.h"

namespace rafuzz {

/// \p MF has its frame. Saving and restoring callee-saved registers counts only
/// towards the frame's size.
Quality measureQuality(llvm::MachineFunction &MF);

/// \p Flags, made to stop where quality is measured.
LlcFlags stoppedAtFrame(LlcFlags Flags);

/// By function. Those that the compiler fails on are missing.
llvm::StringMap<Quality> measureQuality(const CheckOptions &Check,
                                        std::string MIR, const LlcFlags &Flags);

} // namespace rafuzz

#endif
