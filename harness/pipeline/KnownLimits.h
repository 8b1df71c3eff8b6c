// What a target is known not to support shows in countless ways. Each such
// limit gets one signature.

#ifndef RAFUZZ_HARNESS_PIPELINE_KNOWNLIMITS_H
#define RAFUZZ_HARNESS_PIPELINE_KNOWNLIMITS_H

#include "harness/pipeline/LlcFlags.h"
#include "reports/Outcome.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace rafuzz {

bool lacksSpillCode(llvm::StringRef Target);
bool hasSpillSlot(const llvm::MachineFunction &MF);

/// Rewrites the signature of \p O if a known limit explains it.
void foldKnownLimit(Outcome &O, bool HasSpilled = false);

/// Some flags take registers or search depth away from the allocator, which is
/// then free to give up.
void excuseGivingUp(Outcome &O, const LlcFlags &Flags);

/// A target that cannot spill counts spill slots as reserved registers when it
/// reads MIR, and crashes on too many. This removes them from the function in
/// \p Document, and tells whether it did.
bool removeDroppedSpillSlots(llvm::StringRef Target, std::string &Document);

} // namespace rafuzz

#endif
