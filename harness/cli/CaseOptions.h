// The options that choose a campaign's cases.

#ifndef RAFUZZ_HARNESS_CLI_CASEOPTIONS_H
#define RAFUZZ_HARNESS_CLI_CASEOPTIONS_H

#include "harness/cases/Case.h"
#include "harness/check/Task.h"
#include "harness/cli/Arguments.h"

namespace rafuzz {

/// The options that readCaseSpace reads, and then \p Others.
std::vector<OptionSpec> withCaseOptions(llvm::ArrayRef<OptionSpec> Others);

/// If --pass is given, aims \p Space at it. The targets and allocators that
/// \p Space has are the user's choice.
void readPass(Arguments &Args, CaseSpace &Space);

/// As readCheckOptions, with default limits that suit --size.
CheckOptions readCaseLimits(Arguments &Args);
/// Only those allocator options are varied that the compiler of \p Check has.
CaseSpace readCaseSpace(Arguments &Args, const CheckOptions &Check);

} // namespace rafuzz

#endif
