#include "harness/campaign/Campaign.h"
#include "harness/campaign/Journal.h"
#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/cli/ProgressLine.h"
#include "harness/guided/GuidedWorker.h"
#include "reports/Causes.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {
namespace {

class ProgressPrinter : public CampaignListener {
public:
  explicit ProgressPrinter(bool AsJSON) : Findings(AsJSON ? errs() : outs()) {}

  void onProgress(const CampaignSummary &Summary) override {
    Line.show(Summary.Seconds, Summary.progress());
  }

  void onSignature(const CampaignSummary::Signature &S) override {
    if (!S.First.IsOracleFault &&
        !(S.IsNew && isFinding(S.First.Result) && !S.First.Excused))
      return;
    Line.clear();
    printDiagnostic(Findings, S.First);
    if (!S.Needs.Options.empty())
      Findings << "  " << S.Needs.str() << '\n';
    Findings << "  stored in " << S.Path << "\n\n";
    Findings.flush();
  }

  void onDetour(const Outcome &O) override {
    Line.clear();
    errs() << O.Allocator << " now steers around: " << O.title() << '\n';
  }

  ProgressLine Line;

private:
  raw_ostream &Findings;
};

/// A shard is a run of consecutive cases, so that it has the same mix as the
/// whole.
void readShard(Arguments &Args, CampaignOptions &Options) {
  constexpr uint64_t MostShards = 1 << 16, FunctionsInAShard = 1ULL << 32;
  if (!Args.has("--shard"))
    return;
  std::string Given = Args.text("--shard");
  auto [Left, Right] = StringRef(Given).split('/');
  uint64_t Index = 0, Count = 0;
  if (!to_integer(Left, Index, 10) || !to_integer(Right, Count, 10) || !Count ||
      Index > Count || Count > MostShards)
    return Args.reject("--shard takes I/N, such as 2/4, with I at most N and N "
                       "from 1 to " +
                       Twine(MostShards) + ", not '" + Given + "'");
  Index %= Count; // CI systems count from 0 or from 1.
  if (!Options.Cases) {
    Options.FirstCase = Index * FunctionsInAShard * Options.Space.numPairings();
    return;
  }
  auto Boundary = [Count, All = *Options.Cases](uint64_t Shard) {
    return All / Count * Shard + std::min(Shard, All % Count);
  };
  Options.FirstCase = Boundary(Index);
  Options.Cases = Boundary(Index + 1);
}

CampaignOptions readCampaignOptions(Arguments &Args) {
  CampaignOptions Options;
  readBudget(Args, Options);
  Options.Folder = Args.text("--out", "rafuzz-out");
  Options.Check = readCaseLimits(Args);
  Options.Reference = readReference(Args);
  std::vector<CheckOptions> Checks = {Options.Check};
  if (Options.Reference)
    Checks.push_back({Options.Reference});
  Options.Space = readCaseSpace(Args, Checks);
  Options.Space.From = readOrigin(Args, Origin::Both);
  if (Args.has("--mutate"))
    readModels(Args, Options.Space);
  readShard(Args, Options);
  if (Args.has("--suppress"))
    if (Error E = Suppressions::read(Args.text("--suppress"))
                      .moveInto(Options.Suppressed))
      Args.reject(toString(std::move(E)));
  if (std::string Risk = Options.Suppressed.warning(); !Risk.empty())
    printWarning(Args.text("--suppress") + ": " + Risk);
  if (Args.has("--guided"))
    Options.Work = workGuided;
  if (Args.has("--guided") && !Options.Check.Tested->traits().IsLinkedIn)
    Args.reject("--guided does not work with --llc");
  if (Args.has("--guided") && Args.has("--mutate"))
    Args.reject("--guided does not work with --mutate");
  if (!Args.files().empty())
    Args.reject("fuzz takes no files, and got '" + Args.files().front() + "'");
  return Options;
}

/// A rebuilt compiler must not inherit the findings of the one before.
std::string keyOf(const Arguments &Args, const CampaignOptions &Options) {
  std::string Text = Args.spelling({"-j", "--json", "--out", "--restart"});
  std::vector<std::string> Paths = {
      "/proc/self/exe",
      Options.Check.Tested->program(),
      Args.text("--suppress"),
      Options.Reference ? Options.Reference->program() : "",
      Args.text("--mutate"),
      Args.llcFlags().value("load").str(),
      Args.text("--machine")};
  for (const std::string &Word : splitCommand(Args.text("--external")))
    if (ErrorOr<std::string> Found =
            Word.empty() ? Word : sys::findProgramByName(Word))
      Paths.push_back(*Found);
    else
      Paths.push_back(Word);
  for (const std::string &Path : Paths)
    if (sys::fs::file_status File; !sys::fs::status(Path, File))
      Text +=
          formatv(" {0} {1}", File.getSize(),
                  File.getLastModificationTime().time_since_epoch().count());
  return utohexstr(xxh3_64bits(Text));
}

Error begin(const Arguments &Args, CampaignOptions &Options, Journal &Log) {
  for (const History::Problem &Each : Log.past().Problems)
    printWarning(Each.Message);
  RunRecord &Run = Log.run();
  Run.Key = keyOf(Args, Options);
  Run.Version = Options.Check.Tested->version();
  if (!Args.has("--restart"))
    if (Error E = Log.resume())
      return E;
  if (Run.Summary.WasResumed) {
    Options.Space.Seed = Run.Summary.Seed;
    errs() << "Resuming after " << Run.Summary.progress()
           << " (--restart starts afresh)\n";
  }
  errs() << "Fuzzing " << Options.Check.Tested->title() << " with seed "
         << Options.Space.Seed << '\n';
  return Error::success();
}

std::string listFindings(const History &All) {
  if (All.Findings.empty())
    return "";
  size_t NumRuns = All.Campaigns.size();
  return formatv(
      "\nFindings{0}: {1}\n{2}",
      NumRuns > 1 ? formatv(" of this folder's {0} runs", NumRuns).str() : "",
      headline(All), listCauses(All));
}

Expected<ExitCode> runFuzz(Arguments &Args) {
  CampaignOptions Options = readCampaignOptions(Args);
  if (Error E = Args.takeError())
    return E;
  auto Log = Journal::open(Options.Folder);
  if (!Log)
    return Log.takeError();
  if (Error E = begin(Args, Options, **Log))
    return E;
  ProgressPrinter Progress(Args.has("--json"));
  Expected<CampaignSummary> Summary = runCampaign(Options, **Log, Progress);
  Progress.Line.clear();
  if (!Summary)
    return Summary.takeError();
  History All = History::read(Options.Folder);
  if (Args.has("--json"))
    printJSON(Summary->json());
  else
    Summary->print(outs(), listFindings(All));
  outs().flush();

  // The summary is out, and a second JSON object must not follow it.
  if (Error E = publishReport(All, Options)) {
    printError(toString(std::move(E)));
    return BadUsageOrInput;
  }
  if (Summary->hasFindingBeyond(Options.Reference ? Excuse::KnownBug
                                                  : Excuse::Flaky))
    return FoundSomething;
  return Summary->gaps().empty() ? NothingFound : SomethingUnknown;
}

} // namespace

Command fuzzCommand() {
  static const std::string PassHelp =
      ("aim at one pass instead, such as " + nameOf(Role::VectorMerger)).str();
  return {
      "fuzz",
      "[-- llc flags]",
      "generate functions, allocate them and judge the results",
      withCaseOptions(
          {{"--pass", "NAME", PassHelp, OptionSpec::Overrides, passChoices()},
           FromOption,
           {"--mutate", "PATH", "also mutate the real IR or bitcode there"},
           ClangOption,
           TimeOption,
           CasesOption,
           {"--shard", "I/N", "run only part I of N of the cases"},
           JobsOption,
           LlcOption,
           ExternalOption,
           ReferenceOption,
           {"--guided", "", "let libFuzzer choose the cases"},
           NoReduceOption,
           {"--out", "DIR", "where findings go (default: rafuzz-out)"},
           {"--suppress", "FILE", "only count the findings that this lists"},
           {"--restart", "", "do not resume an unfinished campaign there"},
           SolverOption,
           {"--whole-span", "",
            "judge every case to the final code, not one in 8"},
           ExecuteOption,
           TimeoutOption,
           MemoryOption}),
      "  rafuzz fuzz --target x86 --allocator greedy --time 10m\n"
      "  rafuzz fuzz --from ir --time 3m\n"
      "  rafuzz fuzz --seed 7 --cases 1000000 --shard 2/4 --out shard-2\n"
      "  rafuzz fuzz --external rafuzz-linear-scan --target aarch64\n"
      "  rafuzz fuzz --llc llc-22 -- -load=./MyAllocator.so -regalloc=mine\n",
      runFuzz};
}

} // namespace rafuzz
