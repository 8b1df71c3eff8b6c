#include "harness/campaign/Campaign.h"
#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"
#include "harness/guided/GuidedWorker.h"

#include "llvm/Support/Process.h"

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

CampaignOptions readCampaignOptions(Arguments &Args) {
  CampaignOptions Options;
  Options.Cases = Args.number("--cases", 1);
  Options.Seconds = Args.seconds("--time");
  if (!Options.Cases && !Options.Seconds)
    Options.Seconds = 60;
  Options.Jobs = readJobs(Args);
  Options.Reduces = !Args.has("--no-reduce");
  Options.Folder = Args.text("--out", "rafuzz-out");
  Options.Check = readCaseLimits(Args);
  Options.Space = readCaseSpace(Args, Options.Check);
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
      withCaseOptions(
          {{"--time", "TIME", "how long to run: 30s, 10m, 2h (default: 60s)"},
           {"--cases", "N", "stop after this many cases instead"},
           JobsOption,
           LlcOption,
           {"--guided", "", "let libFuzzer choose the cases"},
           {"--no-reduce", "", "store findings as they were generated"},
           {"--out", "DIR", "where findings go (default: rafuzz-out)"},
           SolverOption,
           {"--execute", "WHEN",
            "interpret a sample (default) or always, or run real code too"},
           TimeoutOption,
           MemoryOption}),
      "  rafuzz fuzz --target x86 --allocator greedy --time 10m\n"
      "  rafuzz fuzz --llc llc-22 -- -load=./MyAllocator.so -regalloc=mine\n",
      runFuzz};
}

} // namespace rafuzz
