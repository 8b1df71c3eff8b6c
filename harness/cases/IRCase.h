// Cases that begin as IR, and go through instruction selection.

#ifndef RAFUZZ_HARNESS_CASES_IRCASE_H
#define RAFUZZ_HARNESS_CASES_IRCASE_H

#include "harness/cases/Case.h"
#include "harness/pipeline/Source.h"

namespace rafuzz {

inline constexpr const char *NameOfModule = "repro.ll";

constexpr uint64_t FunctionsOfASelection = 8;

/// The subtarget, the selector and the level of \p C, as far as the user's
/// flags leave them open. Neighbouring functions have the same, and so can
/// share a run of llc.
LlcFlags drawSelection(uint64_t Seed, const Case &C);

/// Those with which llc compiles \p C, from its first pass to its last.
LlcFlags flagsOfIR(const Case &C);

/// A module with the functions of \p Cases, for the subtarget of the first. One
/// that mutates a real function must be alone.
llvm::Expected<Source> moduleOf(llvm::ArrayRef<Case> Cases);

} // namespace rafuzz

#endif
