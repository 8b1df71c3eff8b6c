// The options for allocators that take neutral problems.

#ifndef RAFUZZ_HARNESS_CLI_PROBLEMOPTIONS_H
#define RAFUZZ_HARNESS_CLI_PROBLEMOPTIONS_H

#include "harness/cases/ProblemCase.h"
#include "harness/cli/Arguments.h"
#include "harness/judge/Checker.h"

namespace rafuzz {

inline constexpr OptionSpec ExternalOption = {
    "--external", "PROGRAM", "test this allocator of neutral problems instead",
    OptionSpec::IsWrong};
inline constexpr OptionSpec MachineOption = {
    "--machine", "FILE", "for neutral problems: your own machine"};

/// The allocator that \p Command starts. \p Option is for the message.
std::shared_ptr<const Compiler>
findExternal(Arguments &Args, const std::string &Command, const Limits &Bounds,
             llvm::StringRef Option = ExternalOption.Name);

/// --machine, or else --target, which defaults to \p Targets.
ProblemSetting readSetting(Arguments &Args, problem::Support For,
                           std::vector<std::string> Targets);

/// Has a pairing for each machine.
CaseSpace spaceOf(ProblemSetting Setting);

/// The cases that all of \p Checks can be given.
CaseSpace readProblemSpace(Arguments &Args,
                           llvm::ArrayRef<CheckOptions> Checks);

} // namespace rafuzz

#endif
