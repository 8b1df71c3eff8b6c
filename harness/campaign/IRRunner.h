// Runs cases that begin as IR. They are checked as a user's file is.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_IRRUNNER_H
#define RAFUZZ_HARNESS_CAMPAIGN_IRRUNNER_H

#include "harness/campaign/CaseRunner.h"

namespace rafuzz {

/// Fills in the results of those of \p Cases that are from IR. Instruction
/// selection may crash too, so that takes children, except under runRecovering.
void runFromIR(llvm::ArrayRef<Case> Cases,
               llvm::MutableArrayRef<CaseResult> Results,
               const CheckOptions &Check);

/// For a case from IR on which LLVM gave \p Problem outside the judged passes.
CaseResult earlyFailure(const Case &C, llvm::StringRef Problem);

} // namespace rafuzz

#endif
