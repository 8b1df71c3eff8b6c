#include "harness/campaign/Campaign.h"
#include "harness/cli/Command.h"
#include "harness/guided/GuidedWorker.h"
#include "harness/outside/Llc.h"

#include "llvm/Support/Process.h"

#include <random>

using namespace llvm;

namespace rafuzz {
namespace {

/// A terminal gets one line that keeps changing, and a log gets plain lines.
class ProgressPrinter : public CampaignListener {
public:
  explicit ProgressPrinter(bool AsJSON) : Findings(AsJSON ? errs() : outs()) {}

  void onProgress(const CampaignSummary &Summary) override {
    if (IsTerminal) {
      clearLine();
      errs() << Summary.progress();
    } else if (Summary.Seconds >= NextLine) {
      NextLine = Summary.Seconds + std::clamp(Summary.Seconds / 10, 10., 300.);
      errs() << Summary.progress() << '\n';
    }
  }

  void onSignature(const CampaignSummary::Signature &S) override {
    if (!S.First.IsOracleFault && !(S.IsNew && isFinding(S.First.Result)))
      return;
    clearLine();
    printDiagnostic(Findings, S.First);
    if (!S.Needs.Options.empty())
      Findings << "  " << S.Needs.str() << '\n';
    Findings << "  stored in " << S.Path << "\n\n";
    Findings.flush();
  }

  void clearLine() const {
    if (IsTerminal)
      errs() << "\r\033[K";
  }

private:
  raw_ostream &Findings;
  bool IsTerminal = sys::Process::StandardErrIsDisplayed();
  double NextLine = 10;
};

Execution readExecution(Arguments &Args) {
  std::string How = Args.text("--execute", "sample");
  if (How == "sample")
    return Execution::Sample;
  if (How != "always" && How != "real")
    Args.reject("--execute takes sample, always or real, not '" + How + "'");
  if (Args.has("--llc"))
    Args.reject("--execute does not work with --llc");
  return How == "real" ? Execution::Real : Execution::Interpret;
}

CaseSpace readCaseSpace(Arguments &Args) {
  CaseSpace Space;
  Space.Flags = Args.llcFlags();
  for (StringRef Flag : {"mtriple", "march", "run-pass", "start-before",
                         "start-after", "stop-before", "stop-after"})
    if (Space.Flags.has(Flag))
      Args.reject("a campaign sets -" + Flag + " itself");

  Space.Targets = Args.choices("--target", Generator::targetNames());
  if (Space.Targets.empty())
    Space.Targets = Generator::defaultTargetNames();
  Space.Allocators = Args.choices("--allocator", allocatorNames());
  if (Space.Allocators.empty() &&
      (Space.Flags.has("regalloc") || !Space.Flags.optimizesAllocation()))
    Space.Allocators = {Space.Flags.allocator()};
  if (Space.Allocators.empty())
    for (StringRef Allocator : allocatorNames())
      Space.Allocators.push_back(Allocator.str());

  Space.Seed = Args.number("--seed").value_or(std::random_device()());
  Space.Shape.Size = readSize(Args);
  Space.Executes = readExecution(Args);
  return Space;
}

Tuner readTuner(Arguments &Args, const CheckOptions &Check) {
  std::string Which = Args.text("--options", "offered");
  if (Which == "none")
    return {};
  if (Which != "offered" && Which != "all")
    Args.reject("--options takes none, offered or all, not '" + Which + "'");
  if (Check.Llc.empty())
    return {Tuner::inProcessHas, Which == "all"};
  std::string Help = Llc(Check.Llc, Check.Bounds)
                         .run("", false, LlcFlags().set("help-hidden", ""))
                         .Output;
  auto IsListed = [&](StringRef Name) {
    return StringRef(Help).contains(("-" + Name + " ").str()) ||
           StringRef(Help).contains(("-" + Name + "=").str());
  };
  return {IsListed, Which == "all"};
}

CampaignOptions readCampaignOptions(Arguments &Args) {
  CampaignOptions Options;
  Options.Space = readCaseSpace(Args);
  Options.Cases = Args.number("--cases", 1);
  Options.Seconds = Args.seconds("--time");
  if (!Options.Cases && !Options.Seconds)
    Options.Seconds = 60;
  Options.Jobs = readJobs(Args);
  Options.Reduces = !Args.has("--no-reduce");
  Options.Folder = Args.text("--out", "rafuzz-out");
  unsigned Size = Options.Space.Shape.Size;
  Options.Check = readCheckOptions(
      Args, {std::max(10U, Size / 20), std::max(1024U, Size / 4)});
  Options.Space.AlwaysSolve = Options.Check.AlwaysSolve;
  Options.Space.Options = readTuner(Args, Options.Check);
  if (Args.has("--guided"))
    Options.Work = workGuided;
  if (Args.has("--guided") && Args.has("--llc"))
    Args.reject("--guided does not work with --llc");
  if (!Args.files().empty())
    Args.reject("fuzz takes no files, and got '" + Args.files().front() + "'");
  return Options;
}

Expected<ExitCode> runFuzz(Arguments &Args) {
  CampaignOptions Options = readCampaignOptions(Args);
  if (Error E = Args.takeError())
    return E;
  errs() << "Fuzzing "
         << (Options.Check.Llc.empty() ? "LLVM " LLVM_VERSION_STRING
                                       : Options.Check.Llc)
         << " with seed " << Options.Space.Seed << '\n';
  ProgressPrinter Progress(Args.has("--json"));
  Expected<CampaignSummary> Summary = runCampaign(Options, Progress);
  Progress.clearLine();
  if (!Summary)
    return Summary.takeError();
  if (Args.has("--json"))
    printJSON(Summary->json());
  else
    Summary->print(outs());
  return Summary->numFindings() ? FoundSomething : NothingFound;
}

} // namespace

Command fuzzCommand() {
  return {
      "fuzz",
      "[-- llc flags]",
      "generate functions, allocate them and judge the results",
      {{"--target", "T",
        "x86, aarch64, r600 (the default three), i386, aarch64_be or all"},
       {"--allocator", "A", "greedy, basic, fast, pbqp or all (default)"},
       {"--time", "TIME", "how long to run: 30s, 10m, 2h (default: 60s)"},
       {"--cases", "N", "stop after this many cases instead"},
       {"--seed", "N", "the same seed gives the same cases (default: random)"},
       SizeOption,
       JobsOption,
       LlcOption,
       {"--guided", "", "let libFuzzer choose the cases"},
       {"--options", "WHICH",
        "vary the allocators' options: none, offered (default) or all"},
       {"--no-reduce", "", "store findings as they were generated"},
       {"--out", "DIR", "where findings go (default: rafuzz-out)"},
       SolverOption,
       {"--execute", "WHEN",
        "interpret a sample (default) or always, or run real code too"},
       TimeoutOption,
       MemoryOption},
      "  rafuzz fuzz --target x86 --allocator greedy --time 10m\n"
      "  rafuzz fuzz --llc llc-22 -- -load=./MyAllocator.so -regalloc=mine\n",
      runFuzz};
}

} // namespace rafuzz
