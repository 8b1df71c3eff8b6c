// `reduce` on stored findings, each in its place.

#include "harness/campaign/Campaign.h"
#include "harness/campaign/Journal.h"
#include "harness/cli/Command.h"
#include "harness/process/Interruption.h"
#include "harness/reduce/ReductionQueue.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace rafuzz {

/// Why \p F cannot be reduced with \p Check. Empty if it can.
static std::string obstacleToReducing(const Finding &F, const std::string &Path,
                                      const Arguments &Args,
                                      const CheckOptions &Check) {
  if (sys::path::filename(Path) != F.What.id())
    return "the folder does not have the name of its finding";
  if (F.Origin.get("llc") && !Args.has("--llc"))
    return "it came from another llc; name that with --llc";
  Candidate Start =
      Candidate::printed(F.IR.empty() ? F.Reproducer : F.IR, Args.llcFlags());
  Start.Input.Name.insert(0, Path + "/");
  readFileFlags(Start.Input, Args);
  return Goal{F.What, Check}.confirm(Start)
             ? ""
             : "it does not fail like that on " + Check.Tested->title();
}

Expected<ExitCode> reduceFolder(Arguments &Args, const CheckOptions &Check,
                                std::optional<double> Seconds) {
  SmallString<128> Given;
  if (std::error_code Problem = sys::fs::real_path(Args.files().front(), Given))
    return createFileError(Args.files().front(), Problem);
  CampaignOptions Options;
  Options.Check = Check;
  Options.Space.Flags = Args.llcFlags();
  bool IsOne = sys::fs::exists(Given + "/finding.json");
  std::string Store = IsOne ? sys::path::parent_path(Given).str()
                      : sys::path::filename(Given) == "findings"
                          ? Given.str().str()
                          : (Given + "/findings").str();
  if (!sys::fs::is_directory(Store))
    return createStringError(Args.files().front() + ": no findings here");
  Options.Folder = sys::path::parent_path(Store);
  std::unique_ptr<Journal> Lock;
  if (sys::fs::is_directory(Options.Folder + "/runs"))
    if (Error E = Journal::open(Options.Folder).moveInto(Lock))
      return E;
  std::vector<std::string> Paths = {Given.str().str()};
  if (!IsOne)
    if (Error E = listFolder(Store).moveInto(Paths))
      return E;

  json::Array Results, Errors;
  auto Fail = [&](const std::string &Path, const std::string &Message) {
    printError(Message);
    Errors.push_back(
        json::Object{{"file", jsonText(Path)}, {"message", jsonText(Message)}});
  };
  ReductionQueue Queue(FindingStore(Store), Check, Args.llcFlags());
  Queue.takeAllTheTime();
  Queue.OnEnd = [&](const Finding &F, StringRef Problem) {
    std::string Path = FindingStore(Store).pathOf(F.What.id());
    const json::Object *Done = F.Origin.getObject("reduction");
    if (!Done)
      return Fail(Path, Path + ": " +
                            (Problem.empty() ? "stopped before the first result"
                                             : Problem.str()));
    if (!Problem.empty())
      printWarning(Path + ": " + Problem);
    Results.push_back(json::Object(*Done));
    (*Results.back().getAsObject())["path"] = jsonText(Path);
    if (!Args.has("--json"))
      (outs() << formatv("{0}: {1} instructions, from {2}{3}\n", Path,
                         *Done->get("instructions"),
                         *Done->get("instructions_before"),
                         F.awaitsReduction() ? " (stopped early)" : ""))
          .flush();
  };
  for (const std::string &Path : Paths) {
    Expected<Finding> F = FindingStore::read(Path);
    if (!F)
      Fail(Path, toString(F.takeError()));
    else if (!F->awaitsReduction())
      continue;
    else if (std::string Why = obstacleToReducing(*F, Path, Args, Check);
             !Why.empty())
      Fail(Path, formatv("{0}: {1}", Path, Why));
    else
      Queue.add(std::move(*F));
  }

  Interruption Signals;
  if (Error E = Queue.finish(readJobs(Args), Seconds.value_or(INFINITY)))
    return E;
  if (Lock)
    if (Error E = publishReport(History::read(Options.Folder), Options))
      return E;
  ExitCode Code = Errors.empty() ? NothingFound : BadUsageOrInput;
  if (Args.has("--json"))
    printJSON(json::Object{{"results", std::move(Results)},
                           {"errors", std::move(Errors)}});
  else if (Results.empty() && Errors.empty())
    outs() << "Nothing is left to reduce\n";
  return Code;
}

} // namespace rafuzz
