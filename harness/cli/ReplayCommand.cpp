#include "harness/campaign/Campaign.h"
#include "harness/campaign/Journal.h"
#include "harness/check/Checker.h"
#include "harness/cli/Command.h"
#include "reports/FindingStore.h"
#include "reports/Records.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <deque>
#include <set>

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
  /// If not, its passing says nothing about the fault.
  bool OnceFailed = true;
  /// Of a lone file of MIR, with the command that it ran with.
  std::string Reproducer = {};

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

/// Only these are read, so that a finding cut down to them still replays.
Error readStored(Replay &R) {
  std::string Path = R.Path + "/finding.json";
  Expected<json::Object> Fields = readRecord(Path, FindingStore::FormatVersion);
  if (!Fields)
    return Fields.takeError();
  if (!Fields->getString("id"))
    return damaged(Path, "no \"id\"");
  R.StoredID = *Fields->getString("id");
  R.OnceFailed = Fields->getBoolean("reproduces") != false;
  return Error::success();
}

Error start(Replay &R, const Arguments &Args, Checker &Checks) {
  std::string File = R.Path;
  if (sys::fs::is_directory(R.Path)) {
    if (Error E = readStored(R))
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
  Flags.append(Stored);
  if (R.StoredID.empty() && Input->IsMIR && Flags.choosesStart())
    R.Reproducer =
        "# " + Flags.command() + "\n" +
        Input->Text.substr(Stored.empty() ? 0 : Input->Text.find('\n') + 1);
  Checks.start({std::make_shared<Source>(std::move(*Input)), Flags, {}},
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

Error store(const Replay &R, const std::string &Folder,
            const CheckOptions &Check, const std::string &Version) {
  Finding F{
      *R.worst(), R.Reproducer, /*Reproduces=*/true,
      json::Object{{"file", jsonText(R.Path)},
                   {"stored_at", currentTime()},
                   {Check.Llc.empty() ? "llvm" : "llc_version", Version}}};
  if (!Check.Llc.empty())
    F.Origin["llc"] = jsonText(Check.Llc);
  return FindingStore(Folder + "/findings").add(F);
}

/// Notes in \p Log what fails and what passes, for the statuses of a report.
Error record(const std::deque<Replay> &Replays, const std::string &Folder,
             const CheckOptions &Check, Journal &Log) {
  RunRecord &Run = Log.run();
  Run.IsReplay = Run.IsFinished = true;
  Run.Version = versionOf(Check);
  std::set<std::string> Counted;
  for (const Replay &R : Replays) {
    StringRef Status = R.status();
    if ((Status == "passes" && R.OnceFailed) || Status == "changed")
      Run.Passed.push_back(R.StoredID.empty() ? R.Path : R.StoredID);
    if (Status != "fails" && Status != "changed")
      continue;
    Run.Summary.Signatures.push_back(
        {*R.worst(), Counted.insert(R.worst()->id()).second, R.Path});
    if (!R.Reproducer.empty())
      if (Error E = store(R, Folder, Check, Run.Version))
        return E;
  }
  Run.Updated = currentTime();
  return Log.save();
}

Expected<ExitCode> runReplay(Arguments &Args) {
  CheckOptions Check = readCheckOptions(Args);
  Checker Checks(Check, readJobs(Args));
  if (Args.files().empty())
    Args.reject("replay needs a finding, a campaign's folder or a file");
  if (Error E = Args.takeError())
    return E;
  std::unique_ptr<Journal> Log;
  if (Args.has("--record"))
    if (Error E = Journal::open(Args.text("--record")).moveInto(Log))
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
  if (Log)
    if (Error E = record(Replays, Args.text("--record"), Check, *Log))
      return E;
  return report(Replays, Args);
}

} // namespace

Command replayCommand() {
  return {"replay",
          "PATH... [-- more llc flags]",
          "rerun stored findings, reproducers or libFuzzer inputs",
          {LlcOption,
           {"--record", "DIR", "note the results in a campaign's folder"},
           JobsOption,
           TimeoutOption,
           MemoryOption},
          "  rafuzz replay rafuzz-out\n"
          "  rafuzz replay rafuzz-out/findings/ID --llc build/bin/llc\n",
          runReplay};
}

} // namespace rafuzz
