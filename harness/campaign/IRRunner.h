// Runs cases that begin as IR. They are checked as a user's file is, in
// children, since instruction selection may crash too.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_IRRUNNER_H
#define RAFUZZ_HARNESS_CAMPAIGN_IRRUNNER_H

#include "harness/campaign/CaseRunner.h"

namespace rafuzz {

/// Fills in the results of those of \p Cases that are from IR.
void runFromIR(llvm::ArrayRef<Case> Cases,
               llvm::MutableArrayRef<CaseResult> Results,
               const CheckOptions &Check);

} // namespace rafuzz

#endif
