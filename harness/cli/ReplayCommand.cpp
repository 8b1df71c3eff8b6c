#include "harness/check/Checker.h"
#include "harness/cli/Command.h"
#include "reports/FindingStore.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <deque>

using namespace llvm;

namespace rafuzz {
namespace {

struct Replay {
  std::string Path;
  /// The signature that a finding was stored with. Empty for a lone file.
  std::string StoredID = {};
  /// Why it could not be started.
  std::string Damage = {};
  CheckResult Result = {};

  /// A finding if there is one, and otherwise something undecided.
  const Outcome *worst() const {
    auto Rank = [](const Outcome &O) {
      return isFinding(O.Result) ? 2 : O.Result == Verdict::Unknown;
    };
    auto Found = max_element(
        Result.Outcomes, [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
    return Found == Result.Outcomes.end() ? nullptr : &*Found;
  }

  StringRef status() const {
    const Outcome *O = worst();
    if (O && isFinding(O->Result))
      return StoredID.empty() || O->id() == StoredID ? "fails" : "changed";
    if (!O || !Result.Problem.empty() || O->Result == Verdict::Unknown)
      return "undecided";
    return "passes";
  }
};

bool isFindingFolder(const std::string &Path) {
  return sys::fs::exists(Path + "/finding.json") ||
         sys::fs::exists(Path + "/repro.mir");
}

/// \p Path itself, or the findings or libFuzzer inputs in it.
Expected<std::vector<std::string>> expand(const std::string &Path) {
  if (!sys::fs::is_directory(Path) || isFindingFolder(Path))
    return std::vector{Path};
  bool IsCampaign = sys::fs::is_directory(Path + "/findings");
  std::vector<std::string> Paths;
  std::error_code Problem;
  for (sys::fs::directory_iterator
           Each(IsCampaign ? Path + "/findings" : Path, Problem),
       End;
       Each != End && !Problem; Each.increment(Problem))
    Paths.push_back(Each->path());
  if (Problem)
    return createFileError(Path, Problem);
  if (Paths.empty() && !IsCampaign && sys::path::filename(Path) != "findings")
    return createStringError(Path + ": no findings here");
  sort(Paths);
  return Paths;
}

Expected<std::string> readStoredID(const std::string &Folder) {
  std::string Path = Folder + "/finding.json";
  Expected<Source> File = Source::read(Path);
  if (!File)
    return File.takeError();
  Expected<json::Value> Parsed = json::parse(File->Text);
  if (!Parsed)
    return createStringError(Path +
                             ": damaged: " + toString(Parsed.takeError()));
  const json::Object *Fields = Parsed->getAsObject();
  auto Format = Fields ? Fields->getInteger("format") : std::nullopt;
  if (Format > FindingStore::FormatVersion)
    return createStringError(
        formatv("{0}: format {1} is from a newer rafuzz; this one reads {2}",
                Path, *Format, FindingStore::FormatVersion)
            .str());
  if (!Format || !Fields->getString("id"))
    return createStringError(Path + ": damaged: no \"format\" or no \"id\"");
  return Fields->getString("id")->str();
}

Error start(Replay &R, const Arguments &Args, Checker &Checks) {
  std::string File = R.Path;
  if (sys::fs::is_directory(R.Path)) {
    if (Error E = readStoredID(R.Path).moveInto(R.StoredID))
      return E;
    File += "/repro.mir";
  }
  Expected<Source> Input = readInput(File);
  if (!Input)
    return Input.takeError();
  LlcFlags Stored = LlcFlags::fromFirstLine(Input->Text);
  if (Stored.empty() && !R.StoredID.empty())
    return createStringError(File + ":1: damaged: no llc command");
  // The given flags come first, since -load must precede what it registers.
  LlcFlags Flags = Args.llcFlags();
  for (const LlcFlags::Flag &Given : Flags.all())
    Stored.remove(Given.Name);
  Checks.start(
      {std::make_shared<Source>(std::move(*Input)), Flags.append(Stored), {}},
      [&R](CheckResult Result) { R.Result = std::move(Result); });
  return Error::success();
}

void printResult(const Replay &R) {
  outs() << R.Path << ": " << R.status() << '\n';
  if (const Outcome *O = R.worst(); O && !O->isCorrect())
    printDiagnostic(outs(), *O);
  if (!R.Result.Problem.empty())
    outs() << "  " << R.Result.Problem << '\n';
}

json::Object describe(const Replay &R) {
  const Outcome *O = R.worst();
  json::Object Fields = O ? std::move(*toJSON(*O).getAsObject())
                          : json::Object{{"verdict", "unknown"}};
  if (!R.Result.Problem.empty())
    Fields["reason"] = jsonText(R.Result.Problem);
  Fields["file"] = jsonText(R.Path);
  Fields["status"] = R.status();
  if (!R.StoredID.empty())
    Fields["stored_id"] = R.StoredID;
  return Fields;
}

ExitCode report(const std::deque<Replay> &Replays, const Arguments &Args) {
  json::Array Results;
  json::Array Errors;
  StringMap<unsigned> Counts;
  for (const Replay &R : Replays) {
    // If our own LLVM cannot read a file, the file is at fault.
    const std::string &Damage =
        R.Damage.empty() && !Args.has("--llc") ? R.Result.Problem : R.Damage;
    if (!Damage.empty()) {
      printError(Damage);
      Errors.push_back(json::Object{{"file", jsonText(R.Path)},
                                    {"message", jsonText(Damage)}});
      continue;
    }
    ++Counts[R.status()];
    Results.push_back(describe(R));
    if (!Args.has("--json"))
      printResult(R);
  }
  ExitCode Code = !Errors.empty()                        ? BadUsageOrInput
                  : Counts["fails"] || Counts["changed"] ? FoundSomething
                  : !Counts["undecided"]                 ? NothingFound
                  : Args.has("--llc")                    ? CompilerNotJudged
                                                         : SomethingUnknown;
  if (Args.has("--json"))
    printJSON(json::Object{{"results", std::move(Results)},
                           {"errors", std::move(Errors)}});
  else
    outs() << formatv("{0} failing, {1} changed, {2} passing, {3} undecided\n",
                      Counts.lookup("fails"), Counts.lookup("changed"),
                      Counts.lookup("passes"), Counts.lookup("undecided"));
  return Code;
}

Expected<ExitCode> runReplay(Arguments &Args) {
  Checker Checks(readCheckOptions(Args), readJobs(Args));
  if (Args.files().empty())
    Args.reject("replay needs a finding, a campaign's folder or a file");
  if (Error E = Args.takeError())
    return E;
  std::deque<Replay> Replays;
  for (const std::string &Given : Args.files()) {
    std::vector<std::string> Paths;
    if (Error E = expand(Given).moveInto(Paths))
      Replays.push_back({Given, "", toString(std::move(E))});
    for (const std::string &Path : Paths) {
      Replay &R = Replays.emplace_back(Replay{Path});
      R.Damage = toString(start(R, Args, Checks));
    }
  }
  Checks.finish();
  return report(Replays, Args);
}

} // namespace

Command replayCommand() {
  return {"replay",
          "PATH... [-- more llc flags]",
          "rerun stored findings, reproducers or libFuzzer inputs",
          {LlcOption, JobsOption, TimeoutOption, MemoryOption},
          "  rafuzz replay rafuzz-out\n"
          "  rafuzz replay rafuzz-out/findings/ID --llc build/bin/llc\n",
          runReplay};
}

} // namespace rafuzz
