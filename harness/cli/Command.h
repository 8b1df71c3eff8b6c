// The subcommands, and what they share.

#ifndef RAFUZZ_HARNESS_CLI_COMMAND_H
#define RAFUZZ_HARNESS_CLI_COMMAND_H

#include "harness/cli/Arguments.h"
#include "harness/judge/Checker.h"
#include "harness/pipeline/FileFlags.h"
#include "harness/project/Inputs.h"

namespace rafuzz {

struct CampaignOptions;
struct History;

enum ExitCode {
  NothingFound = 0,
  FoundSomething = 1,
  BadUsageOrInput = 2,
  SomethingUnknown = 3,
  /// Has `git bisect run` skip the commit.
  CompilerNotJudged = 125,
  /// Has it stop.
  BisectionImpossible = 255,
};

struct Command {
  llvm::StringRef Name;
  llvm::StringRef Operands; ///< "FILE... [-- llc flags]"
  llvm::StringRef Summary;
  /// Every command has --json and --help besides.
  std::vector<OptionSpec> Options;
  llvm::StringRef Examples;
  /// An error means BadUsageOrInput.
  llvm::Expected<ExitCode> (*Run)(Arguments &Args);
};

Command fuzzCommand();
Command checkCommand();
Command verifyCommand();
Command genCommand();
Command reduceCommand();
Command liftCommand();
Command replayCommand();
Command compareCommand();
Command rankCommand();
Command reportCommand();
Command bugsCommand();

inline constexpr OptionSpec JobsOption = {
    "-j", "N", "processes to run at once (default: one for each core)"};
inline constexpr OptionSpec LlcOption = {
    "--llc", "PATH", "test this llc instead of the LLVM inside rafuzz",
    OptionSpec::IsWrong};
inline constexpr OptionSpec SolverOption = {
    "--solver", "WHEN",
    "Z3 repeats the interference check: sample (default) or always",
    OptionSpec::Overrides, "sample always"};
inline constexpr OptionSpec TimeoutOption = {
    "--timeout", "TIME", "CPU time after which a function is a hang"};
inline constexpr OptionSpec MemoryOption = {
    "--memory", "MB", "memory after which a process is out of it"};
inline constexpr OptionSpec SizeOption = {
    "--size", "N", "mean number of instructions in a function (default: 100)"};
inline constexpr OptionSpec TimeOption = {
    "--time", "TIME", "how long to run: 30s, 10m, 2h (default: 60s)"};
inline constexpr OptionSpec CasesOption = {
    "--cases", "N", "stop after this many cases instead"};
inline constexpr OptionSpec NoReduceOption = {
    "--no-reduce", "", "store findings as they were generated"};

inline constexpr OptionSpec ReferenceOption = {
    "--reference", "LLC", "what fails alike on this llc, or allocator, is old",
    OptionSpec::IsWrong};
inline constexpr OptionSpec FunctionOption = {
    "--function", "NAME", "only this function, mangled or not",
    OptionSpec::Adds};
inline constexpr OptionSpec ClangOption = {
    "--clang", "PATH", "the clang for compile_commands.json"};

/// The Choices of --target, --allocator and --pass.
llvm::StringRef targetChoices();
llvm::StringRef allocatorChoices();
llvm::StringRef passChoices();

/// --time, --cases, -j and --no-reduce.
void readBudget(Arguments &Args, CampaignOptions &Options);
/// The program that \p Option calls \p Name.
std::shared_ptr<const Compiler> findLlc(Arguments &Args, llvm::StringRef Name,
                                        llvm::StringRef Option = "--llc");
/// Null without --reference.
std::shared_ptr<const Compiler> readReference(Arguments &Args);
/// --clang and -j.
InputOptions readInputOptions(Arguments &Args);
/// For inputs that have no error, and nothing to judge either.
std::string describeNoFunction(const Arguments &Args);
unsigned readJobs(Arguments &Args);
unsigned readSize(Arguments &Args);
/// --timeout and --memory.
Limits readBounds(Arguments &Args, Limits Defaults);
/// --llc, --external, --solver, --timeout, --memory, --explain and --function.
CheckOptions readCheckOptions(Arguments &Args, Limits Defaults = {});
/// --allocator, which must agree with the llc flags.
std::vector<std::string> readAllocators(Arguments &Args);
/// The command on the first line of \p Input. Warns of what is left out of it.
FileFlags readFileFlags(const Source &Input, const Arguments &Args);
/// The flags on the first line of \p Input, and then those after "--". If the
/// latter name a target, they are all. With no first line to go by, the flags
/// of its \p Project and then the module supply what they leave open.
LlcFlags flagsFor(const Source &Input, const Arguments &Args,
                  const CheckOptions &Check, const LlcFlags &Project = {});

/// Writes the report of a run's folder, and says what is left to do there.
llvm::Error publishReport(const History &All, const CampaignOptions &Options);
/// `rafuzz reduce` on the folder of a finding or of a campaign.
llvm::Expected<ExitCode> reduceFolder(Arguments &Args,
                                      const CheckOptions &Check,
                                      std::optional<double> Seconds);

void printJSON(llvm::json::Object Fields);
void printError(const llvm::Twine &Message);
void printWarning(const llvm::Twine &Message);

} // namespace rafuzz

#endif
