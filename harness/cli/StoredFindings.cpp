#include "harness/cli/StoredFindings.h"
#include "harness/campaign/Campaign.h"
#include "harness/exhibit/Exhibitor.h"
#include "harness/reduce/Goal.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace rafuzz {

Expected<StoredFindings> StoredFindings::open(const Arguments &Args,
                                              CampaignOptions &Options) {
  SmallString<128> Given;
  if (std::error_code Problem = sys::fs::real_path(Args.files().front(), Given))
    return createFileError(Args.files().front(), Problem);
  bool IsOne = sys::fs::exists(Given + "/finding.json");
  std::string Store = IsOne ? sys::path::parent_path(Given).str()
                      : sys::path::filename(Given) == "findings"
                          ? Given.str().str()
                          : (Given + "/findings").str();
  if (!sys::fs::is_directory(Store))
    return createStringError(Args.files().front() + ": no findings here");
  Options.Space.Flags = Args.llcFlags();
  Options.Folder = sys::path::parent_path(Store);
  StoredFindings Made(Args, Options, Store);
  if (sys::fs::is_directory(Options.Folder + "/runs"))
    if (Error E = Journal::open(Options.Folder).moveInto(Made.Lock))
      return E;
  Made.Paths = {Given.str().str()};
  if (!IsOne)
    if (Error E = listFolder(Store).moveInto(Made.Paths))
      return E;
  return Made;
}

std::string StoredFindings::obstacleTo(const Finding &F,
                                       const std::string &Path) const {
  if (sys::path::filename(Path) != F.What.id())
    return "the folder does not have the name of its finding";
  if (std::string Why = mismatchOf(F, *Options->Check.Tested); !Why.empty())
    return Why;
  Candidate Start = Candidate::printed(F.leadingText(), Args->llcFlags());
  Start.Input.Name.insert(0, Path + "/");
  readFileFlags(Start.Input, *Args);
  return Goal{F.What, Options->Check}.confirm(Start)
             ? ""
             : "it does not fail like that on " +
                   Options->Check.Tested->title();
}

std::optional<Finding>
StoredFindings::read(const std::string &Path,
                     function_ref<bool(const Finding &)> Wanted) {
  Expected<Finding> F = FindingStore::read(Path);
  if (!F) {
    fail(Path, toString(F.takeError()));
    return std::nullopt;
  }
  if (!Wanted(*F))
    return std::nullopt;
  std::string Why = obstacleTo(*F, Path);
  if (Why.empty())
    return std::move(*F);
  fail(Path, Path + ": " + Why);
  return std::nullopt;
}

void StoredFindings::fail(const std::string &Path, const std::string &Message) {
  printError(Message);
  Errors.push_back(
      json::Object{{"file", jsonText(Path)}, {"message", jsonText(Message)}});
}

Expected<ExitCode> StoredFindings::finish(json::Array Results,
                                          StringRef IfNone) {
  if (Lock)
    if (Error E = publishReport(History::read(Options->Folder), *Options))
      return E;
  ExitCode Code = Errors.empty() ? NothingFound : BadUsageOrInput;
  if (Args->has("--json"))
    printJSON(json::Object{{"results", std::move(Results)},
                           {"errors", std::move(Errors)}});
  else if (Results.empty() && Errors.empty())
    outs() << IfNone << '\n';
  return Code;
}

} // namespace rafuzz
