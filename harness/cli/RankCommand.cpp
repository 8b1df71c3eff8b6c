#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/cli/ProgressLine.h"
#include "harness/compare/Ranker.h"
#include "harness/problem/Optimum.h"
#include "reports/render/Render.h"
#include "support/Files.h"
#include "support/problem/Fit.h"

#include <random>

using namespace llvm;

namespace rafuzz {
namespace {

/// Why LLVM cannot be given these problems, or nothing. It allocates all the
/// registers that its target has, and R600 cannot spill.
std::string obstacleToLLVM(const Arguments &Args,
                           const problem::Support &Common) {
  if (Args.has("--machine") ||
      any_of(Args.texts("--target"), [](StringRef List) {
        return List.contains("r600") || List.contains("all");
      }))
    return "it is ranked only on x86 and aarch64";
  constexpr unsigned LargestClass = 32;
  return Common.MostRegisters < LargestClass
             ? "it cannot keep to an allocator's most-registers"
             : "";
}

RankOptions readRankOptions(Arguments &Args) {
  RankOptions Options;
  Options.Bounds = readCaseBounds(Args);
  problem::Support Common = {"", problem::ModelledFeatures};
  std::vector<std::string> Names;
  auto Add = [&](std::shared_ptr<const Compiler> Next) {
    if (!Next->answering())
      return;
    const problem::Support &Own = Next->answering()->support();
    if (is_contained(Names, Own.Name))
      Args.reject("two allocators are named " + Own.Name);
    Names.push_back(Own.Name);
    Common = commonSupport(Own, Common);
    Options.Allocators.push_back(std::move(Next));
  };
  for (const std::string &Command : Args.texts("--external"))
    Add(findExternal(Args, Command, Options.Bounds));

  std::string Obstacle = obstacleToLLVM(Args, Common);
  std::vector<std::string> OfLLVM;
  if (!Args.has("--allocator"))
    append_range(OfLLVM,
                 map_range(allocatorNames(), std::mem_fn(&StringRef::str)));
  else if (Args.text("--allocator") != NoAllocator)
    OfLLVM = Args.choices("--allocator", allocatorNames());
  if (Obstacle.empty())
    for (const std::string &Name : OfLLVM)
      Add(problem::allocatorOfLLVM(Name));
  else if (!OfLLVM.empty() && (Args.has("--allocator") || Names.empty()))
    Args.reject("LLVM cannot take part: " + Obstacle);
  else if (!OfLLVM.empty())
    printWarning("left out LLVM: " + Obstacle);
  if (Names.empty())
    Args.reject("rank needs an allocator");

  Options.Space = spaceOf(readSetting(Args, Common, {"x86", "aarch64"}));
  Options.Space.Seed = Args.number("--seed").value_or(std::random_device()());
  Options.Space.Shape.Size = readSize(Args);
  Options.Functions = Args.number("--count", 1, 10'000'000).value_or(500);
  Options.Jobs = readJobs(Args);
  Options.Folder = Args.text("--out", "rafuzz-rank");
  Options.Reduces = !Args.has("--no-reduce");
  if (!Args.files().empty() || !Args.llcFlags().empty())
    Args.reject("rank takes no files and no llc flags");
  return Options;
}

Expected<ExitCode> runRank(Arguments &Args) {
  RankOptions Options = readRankOptions(Args);
  if (Error E = Args.takeError())
    return E;
  if (sys::fs::is_directory(Options.Folder + "/runs"))
    return createStringError(Options.Folder +
                             ": a campaign's folder, which has its own page");
  if (Error E = makeFolder(Options.Folder))
    return E;
  ProgressLine Line;
  Options.OnProgress =
      [&, Began = std::chrono::steady_clock::now()](uint64_t NumDone) {
        std::chrono::duration<double> Passed =
            std::chrono::steady_clock::now() - Began;
        Line.show(Passed.count(),
                  formatv("{0} of {1} functions", NumDone,
                          Options.Functions * Options.Space.numPairings())
                      .str());
      };
  Expected<Ranking> Result = rank(Options);
  Line.clear();
  if (!Result)
    return Result.takeError();
  std::string Page = Options.Folder + "/index.html";
  if (Error E = replaceFile(Page, renderPage(*Result)))
    return E;
  if (Args.has("--json"))
    printJSON(Result->json());
  else
    Result->print(outs());
  outs().flush();
  errs() << "Report: " << Page << '\n';
  Tally All = Result->verdicts();
  if (All.findings())
    return FoundSomething;
  return All[Verdict::Unknown] || !All.total() ? SomethingUnknown
                                               : NothingFound;
}

} // namespace

Command rankCommand() {
  return {
      "rank",
      "[--external PROGRAM]...",
      "set allocators side by side: correctness, spill cost and time",
      {{"--external", "PROGRAM", "an allocator of neutral problems",
        OptionSpec::Adds},
       {"--allocator", "A",
        "of LLVM's: greedy, basic, fast, pbqp, none or all (default)",
        OptionSpec::Adds, allocatorChoices()},
       {"--target", "T", "x86, aarch64 or r600 (default: x86,aarch64)",
        OptionSpec::Adds, "x86 aarch64 r600"},
       MachineOption,
       {"--count", "N", "functions for each target (default: 500)"},
       {"--seed", "N", "the same seed gives the same cases (default: random)"},
       SizeOption,
       JobsOption,
       {"--no-reduce", "", "keep the worst cases as they were generated"},
       {"--out", "DIR", "where the page goes (default: rafuzz-rank)"},
       TimeoutOption,
       MemoryOption},
      "  rafuzz rank --external rafuzz-linear-scan\n"
      "  rafuzz rank --external ./mine --allocator greedy --target aarch64\n",
      runRank};
}

} // namespace rafuzz
