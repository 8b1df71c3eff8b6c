#include "harness/campaign/Journal.h"
#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"
#include "harness/compare/Comparer.h"

using namespace llvm;

namespace rafuzz {
namespace {

CompareOptions readCompareOptions(Arguments &Args) {
  CompareOptions Options;
  CampaignOptions &New = Options.New;
  std::vector<std::string> Compilers = Args.texts("--llc");
  if (Compilers.size() != 2) {
    Args.reject("compare needs two compilers: --llc OLD --llc NEW");
    return Options;
  }
  readBudget(Args, New);
  New.Folder = Args.text("--out", "rafuzz-compare");
  Options.Old = New.Check = readCaseLimits(Args);
  Options.Old.Tested = findLlc(Args, Compilers.front());
  New.Space = readCaseSpace(Args, {Options.Old, New.Check});
  if (!Args.files().empty())
    Args.reject("compare takes no files, and got '" + Args.files().front() +
                "'");
  return Options;
}

Expected<ExitCode> runCompare(Arguments &Args) {
  CompareOptions Options = readCompareOptions(Args);
  if (Error E = Args.takeError())
    return E;
  auto Lock = Journal::open(Options.New.Folder);
  if (!Lock)
    return Lock.takeError();
  errs() << "Comparing " << Options.Old.Tested->title() << " (old) and "
         << Options.New.Check.Tested->title() << " (new) with seed "
         << Options.New.Space.Seed << '\n';
  Expected<Comparison> Result = runComparison(Options);
  if (!Result)
    return Result.takeError();
  if (Args.has("--json"))
    printJSON(Result->json());
  else
    Result->print(outs());
  if (Result->hasBroken())
    return FoundSomething;
  return Result->gaps().empty() ? NothingFound : SomethingUnknown;
}

} // namespace

Command compareCommand() {
  return {
      "compare",
      "--llc OLD --llc NEW [-- llc flags]",
      "run the same cases on two compilers",
      withCaseOptions(
          {{"--llc", "PATH", "twice: the old compiler, and then the new one",
            OptionSpec::Adds},
           TimeOption,
           CasesOption,
           JobsOption,
           NoReduceOption,
           {"--out", "DIR", "where differences go (default: rafuzz-compare)"},
           TimeoutOption,
           MemoryOption}),
      "  rafuzz compare --llc llc-19 --llc llc-22 --target x86,aarch64\n"
      "  rafuzz compare --llc main/bin/llc --llc patched/bin/llc --allocator "
      "greedy --time 10m\n",
      runCompare};
}

} // namespace rafuzz
