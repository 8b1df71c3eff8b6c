// The options that choose a campaign's cases.

#ifndef RAFUZZ_HARNESS_CLI_CASEOPTIONS_H
#define RAFUZZ_HARNESS_CLI_CASEOPTIONS_H

#include "harness/cases/Case.h"
#include "harness/cli/Arguments.h"
#include "harness/judge/Checker.h"

namespace rafuzz {

/// The options that readCaseSpace reads, and then \p Others.
std::vector<OptionSpec> withCaseOptions(llvm::ArrayRef<OptionSpec> Others);

/// If --pass is given, aims \p Space at it. The targets and allocators that
/// \p Space has are the user's choice.
void readPass(Arguments &Args, CaseSpace &Space);

/// As readBounds and readCheckOptions, with default limits that suit --size.
Limits readCaseBounds(Arguments &Args);
CheckOptions readCaseLimits(Arguments &Args);
/// Only those allocator options are varied that every compiler has.
CaseSpace readCaseSpace(Arguments &Args, llvm::ArrayRef<CheckOptions> Checks);

inline constexpr OptionSpec FromOption = {
    "--from", "WHAT", "what cases begin as: mir, ir, or both (default)",
    OptionSpec::Overrides, "mir ir both"};
inline constexpr OptionSpec ExecuteOption = {
    "--execute", "WHEN",
    "interpret a sample (default) or always, or run real code too",
    OptionSpec::Overrides, "sample always real"};
/// MIR, if another option needs that.
Origin readOrigin(Arguments &Args, Origin Default);

/// --mutate.
void readModels(Arguments &Args, CaseSpace &Space);

} // namespace rafuzz

#endif
