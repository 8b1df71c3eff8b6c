// What a target is known not to support shows in countless ways. Each such
// limit gets one signature.

#ifndef RAFUZZ_HARNESS_PIPELINE_KNOWNLIMITS_H
#define RAFUZZ_HARNESS_PIPELINE_KNOWNLIMITS_H

#include "reports/Outcome.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace rafuzz {

bool hasSpillSlot(const llvm::MachineFunction &MF);

/// Rewrites the signature of \p O if a known limit explains it. \p Output is
/// the allocated function, if LLVM got that far.
void foldKnownLimit(Outcome &O, const llvm::MachineFunction *Output);

} // namespace rafuzz

#endif
