#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/exhibit/Reporter.h"
#include "reports/Causes.h"
#include "reports/Records.h"
#include "reports/render/Render.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Each only once, however it is spelled.
std::vector<std::string> readFolders(Arguments &Args) {
  std::vector<std::string> Folders;
  for (const std::string &Path : Args.files()) {
    if (!sys::fs::is_directory(Path))
      Args.reject(Path + ": no such folder");
    else if (!sys::fs::is_directory(Path + "/findings") &&
             !sys::fs::is_directory(Path + "/runs"))
      Args.reject(Path + ": not a campaign's folder: it has no findings/");
    else if (none_of(Folders, [&](const std::string &Earlier) {
               return sys::fs::equivalent(Earlier, Path);
             }))
      Folders.push_back(Path);
  }
  if (Args.files().empty())
    Args.reject("report needs a campaign's folder");
  return Folders;
}

Expected<std::string> readBaseline(const Arguments &Args) {
  std::string Path = Args.text("--baseline");
  if (Path.empty() || (Args.has("--accept") && !sys::fs::exists(Path)))
    return "";
  return readFile(Path);
}

void print(const History &All, StringRef Folder) {
  outs() << listCauses(All);
  outs() << formatv("{0}; the latest run decided {1} cases\n"
                    "Report: {2}/index.html\n",
                    headline(All), All.LatestCases, Folder);
}

Expected<ExitCode> runReport(Arguments &Args) {
  std::vector<std::string> Folders = readFolders(Args);
  CheckOptions Check = readCheckOptions(Args);
  if (Args.has("--accept") && !Args.has("--baseline"))
    Args.reject("--accept needs --baseline");
  if (Error E = Args.takeError())
    return E;
  Expected<std::string> Baseline = readBaseline(Args);
  if (!Baseline)
    return Baseline.takeError();
  if (Args.has("--accept")) {
    *Baseline = History::read(Folders).accept(*Baseline);
    Expected<std::string> Path = resolveOutput(Args.text("--baseline"));
    if (Error E = Path ? replaceFile(*Path, *Baseline) : Path.takeError())
      return E;
  }

  Suppressions Listed = Suppressions::parse(*Baseline);
  if (std::string Risk = Listed.warning(); !Risk.empty())
    printWarning(Args.text("--baseline") + ": " + Risk);
  History All = History::read(Folders, Listed);
  for (const History::Entry &Each : All.Findings)
    if (Each.Stored)
      readFileFlags({Each.Path + "/repro.mir", Each.Stored->Reproducer}, Args);
  std::string Out = Args.text("--out", Folders.front());
  if (Error E = writeReport(All, Out, Check, Args.llcFlags()))
    return E;
  if (Args.has("--json"))
    printJSON(renderJSON(All));
  else
    print(All, Out);
  // One damaged file must not keep a nightly job red.
  bool IsGate = Args.has("--baseline");
  for (const History::Problem &Each : All.Problems)
    (IsGate ? printWarning : printError)(Each.Message);
  if (IsGate)
    return All.isRed() ? FoundSomething : NothingFound;
  return All.Problems.empty() ? NothingFound : BadUsageOrInput;
}

} // namespace

Command reportCommand() {
  return {
      "report",
      "DIR... [-- -load=PLUGIN]",
      "write a page, JUnit XML, Markdown, lit tests and bug reports",
      {{"--out", "DIR", "where the report goes (default: the first DIR)"},
       {"--baseline", "FILE",
        "the known findings; exit 1 for a new one, or if nothing was fuzzed"},
       {"--accept", "", "first bring the baseline up to date"},
       {"--llc", "PATH", "the llc that the findings came from",
        OptionSpec::IsWrong},
       {"--external", "PROGRAM", "the allocator that they came from",
        OptionSpec::IsWrong}},
      "  rafuzz report rafuzz-out\n"
      "  rafuzz report shard-1 shard-2 --out merged --baseline known.txt\n",
      runReport};
}

} // namespace rafuzz
