// The subcommands, and what they share.

#ifndef RAFUZZ_HARNESS_CLI_COMMAND_H
#define RAFUZZ_HARNESS_CLI_COMMAND_H

#include "harness/cli/Arguments.h"
#include "harness/judge/Checker.h"
#include "harness/pipeline/FileFlags.h"

namespace rafuzz {

struct CampaignOptions;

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
Command replayCommand();
Command compareCommand();
Command reportCommand();

inline constexpr OptionSpec JobsOption = {
    "-j", "N", "processes to run at once (default: one for each core)"};
inline constexpr OptionSpec LlcOption = {
    "--llc", "PATH", "test this llc instead of the LLVM inside rafuzz",
    OptionSpec::IsWrong};
inline constexpr OptionSpec SolverOption = {
    "--solver", "WHEN",
    "Z3 repeats the interference check: sample (default) or always"};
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

/// --time, --cases, -j and --no-reduce.
void readBudget(Arguments &Args, CampaignOptions &Options);
/// The program that --llc calls \p Name.
std::shared_ptr<const Compiler> findLlc(Arguments &Args, llvm::StringRef Name);
unsigned readJobs(Arguments &Args);
unsigned readSize(Arguments &Args);
/// --llc, --solver, --timeout, --memory and --explain.
CheckOptions readCheckOptions(Arguments &Args, Limits Defaults = {});
/// Reads IR, bitcode or MIR. A libFuzzer input becomes the MIR that it stands
/// for.
llvm::Expected<Source> readInput(llvm::StringRef Path);
/// --allocator, which must agree with the llc flags.
std::vector<std::string> readAllocators(Arguments &Args);
/// The command on the first line of \p Input. Warns of what is left out of it.
FileFlags readFileFlags(const Source &Input, const Arguments &Args);
/// The flags on the first line of \p Input, and then those after "--". If the
/// latter name a target, they are all. With no first line to go by, the module
/// supplies what they leave open.
LlcFlags flagsFor(const Source &Input, const Arguments &Args,
                  const CheckOptions &Check);

void printJSON(llvm::json::Object Fields);
void printError(const llvm::Twine &Message);
void printWarning(const llvm::Twine &Message);

} // namespace rafuzz

#endif
