#include "harness/campaign/Journal.h"
#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/judge/Trust.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/triage/Expectation.h"
#include "harness/triage/FileSuspect.h"
#include "harness/triage/Triage.h"
#include "reports/CrashLog.h"
#include "reports/FindingStore.h"
#include "reports/Records.h"
#include "support/Bitcode.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <deque>

using namespace llvm;

namespace rafuzz {
namespace {

enum class Replayed : uint8_t { Fails, Changed, Passes, Undecided };

StringRef wordFor(Replayed Status) {
  return std::array{"fails", "changed", "passes",
                    "undecided"}[unsigned(Status)];
}

struct Replay {
  std::string Path;
  /// The signature that a finding was stored with. Empty for a lone file.
  std::string StoredID = {};
  /// As much of its outcome as the finding has.
  Outcome Stored = {};
  /// Why it could not be started.
  std::string Damage = {};
  CheckResult Result = {};
  std::shared_ptr<const Source> Input = nullptr;
  LlcFlags Flags = {};
  /// The user has given flags beyond those of the file's llc command.
  bool HasAddedFlags = false;
  /// It says which versions of LLVM it is for, and ours is not among them.
  bool IsForOtherVersions = false;
  /// `Flags` with the file's own start and stop, if the user gave others.
  std::optional<LlcFlags> OverOwnSpan = std::nullopt;
  /// Why the fault could not show in this run, even if it is there.
  std::string Blindness = {};

  /// Those that reach the passes in which the fault was.
  const LlcFlags &flagsForFault() const {
    return OverOwnSpan ? *OverOwnSpan : Flags;
  }

  /// A finding if there is one, and otherwise something undecided.
  const Outcome *worst() const {
    auto Rank = [](const Outcome &O) {
      return isFinding(O.Result) ? 2 : O.Result == Verdict::Unknown;
    };
    auto Found = max_element(
        Result.Outcomes, [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
    return Found == Result.Outcomes.end() ? nullptr : &*Found;
  }

  /// Whether only its blindness keeps it from passing.
  bool isBlind() const {
    return status() == Replayed::Undecided && Result.Problem.empty() &&
           worst() && worst()->Result != Verdict::Unknown;
  }

  Replayed status() const {
    const Outcome *O = worst();
    if (O && isFinding(O->Result))
      return StoredID.empty() || O->id() == StoredID ? Replayed::Fails
                                                     : Replayed::Changed;
    if (!O || !Result.Problem.empty() || O->Result == Verdict::Unknown ||
        !Blindness.empty())
      return Replayed::Undecided;
    return Replayed::Passes;
  }
};

bool isFindingFolder(const std::string &Path) {
  return sys::fs::exists(Path + "/finding.json") ||
         sys::fs::exists(FindingStore::reproducerIn(Path));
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

constexpr StringLiteral NeedsAssignment =
    "only the interference oracle sees this fault, and that cannot run through "
    "--llc";

/// Only the ID is required, so that a finding cut down to it still replays. It
/// is then taken for wrong code, which is the hardest to show mended.
Error readStored(Replay &R, const Compiler &Tested) {
  std::string Path = R.Path + "/finding.json";
  Expected<json::Object> Fields = readRecord(Path, FindingStore::FormatVersion);
  if (!Fields)
    return Fields.takeError();
  if (!Fields->getString("id"))
    return damaged(Path, "no \"id\"");
  R.StoredID = *Fields->getString("id");
  json::Path::Root Ignored;
  R.Stored.Result = Verdict::Wrong;
  R.Stored.Pass = Fields->getString("pass").value_or("");
  fromJSON(json::Object(*Fields), R.Stored, Ignored);
  if (Fields->getBoolean("reproduces") == false)
    R.Blindness = "the reproducer did not fail when it was stored either";
  else if (Fields->getBoolean("latent") == true &&
           !Tested.traits().ShowsAssignment)
    R.Blindness = NeedsAssignment;
  else if (isFailedAssertion(Fields->getString("cause").value_or("")) &&
           !Tested.hasAssertions())
    R.Blindness =
        "an assertion found this fault, and " + Tested.title() + " has none";
  return Error::success();
}

/// \p Flags, but with the start and stop that \p Own has.
LlcFlags withSpanOf(const LlcFlags &Own, LlcFlags Flags) {
  for (StringRef Name : SpanFlags)
    Flags.remove(Name);
  for (const LlcFlags::Flag &Each : Own.all())
    if (is_contained(SpanFlags, Each.Name))
      Flags.add(Each);
  return Flags;
}

void rerun(Replay &R, Checker &Checks) {
  Checks.start(R.Input, R.Flags, [&R](CheckResult Result) {
    for (const Outcome &O : Result.Outcomes)
      if (O.isCorrect() && isFinding(R.Stored.Result) && !clears(O, R.Stored))
        R.Blindness =
            R.Stored.Pass.empty()
                ? "a pass is taken on trust, and the finding blames none"
                : R.Stored.Pass + ", which had the fault, is taken on trust";
      // Under its own flags, to refuse the function may be the very fix.
      else if (O.Result == Verdict::Infeasible && R.HasAddedFlags &&
               (R.StoredID.empty() || isFaultOfCode(R.Stored.Result)))
        R.Blindness = "the given flags leave too few registers to make code";
    R.Result = std::move(Result);
  });
}

Error start(Replay &R, const Arguments &Args, const CheckOptions &Check,
            Checker &Checks) {
  std::string File = R.Path;
  if (sys::fs::is_directory(R.Path)) {
    if (Error E = readStored(R, *Check.Tested))
      return E;
    File = FindingStore::reproducerIn(R.Path);
  }
  Expected<Source> Input = readInput(File);
  if (!Input)
    return Input.takeError();
  R.Input = std::make_shared<Source>(Source{Input->Name, std::move(Input->Text),
                                            Input->IsMIR, !R.StoredID.empty()});
  FileFlags Stored = readFileFlags(*R.Input, Args);
  if (!Stored.HasCommand && !R.StoredID.empty() && !R.Input->isProblem())
    return createStringError(File + ":1: damaged: no llc command");
  if (!Stored.Refused.empty())
    R.Blindness = "it ran without some of its flags";
  // The given flags come first, since -load must precede what it registers.
  R.Flags =
      Stored.HasCommand ? Args.llcFlags() : flagsFor(*R.Input, Args, Check);
  R.HasAddedFlags = Stored.HasCommand && !Args.llcFlags().empty();
  R.IsForOtherVersions = isForOtherVersions(R.Input->Text, LLVM_VERSION_MAJOR);
  LlcFlags Kept = Stored.Accepted;
  if (R.Flags.choosesStart())
    Kept.removeStart();
  if (R.Flags.choosesStop())
    Kept.removeStop();
  for (const LlcFlags::Flag &Given : R.Flags.all())
    Kept.remove(Given.Name);
  R.Flags.append(Kept);
  if (Stored.HasCommand && any_of(SpanFlags, [&](StringRef Name) {
        return R.Flags.values(Name) != Stored.Accepted.values(Name);
      }))
    R.OverOwnSpan = withSpanOf(Stored.Accepted, R.Flags);
  rerun(R, Checks);
  return Error::success();
}

/// Another start or stop may leave the guilty pass out, so what passes must
/// pass over its own span too.
void findFaultsLeftOut(std::deque<Replay> &Replays, Checker &Checks) {
  std::deque<std::pair<Replay *, Replay>> Reruns;
  for (Replay &R : Replays) {
    if (!R.OverOwnSpan || R.status() != Replayed::Passes)
      continue;
    Replay &Own = Reruns.emplace_back(&R, R).second;
    Own.Flags = *R.OverOwnSpan;
    rerun(Own, Checks);
  }
  Checks.finish();
  for (auto &[Given, Own] : Reruns)
    if (Own.status() != Replayed::Passes)
      Given->Blindness =
          Own.Result.Problem.empty()
              ? "it does not pass between its own start and stop"
              : "its own start and stop do not go with the given flags";
}

/// A lone file does not say what its fault is, but our own LLVM may show it.
void findLatentFaults(std::deque<Replay> &Replays, CheckOptions Check,
                      unsigned Jobs) {
  Check.Tested = builtInCompiler();
  Checker Checks(Check, Jobs);
  auto Search = [&](Replay &R, const LlcFlags &Flags) {
    Checks.start(R.Input, knownFlags(Flags), [&R](const CheckResult &Ours) {
      for (const Outcome &O : Ours.Outcomes)
        if (O.IsLatent && (R.StoredID.empty() || R.StoredID == O.id()))
          R.Blindness = NeedsAssignment;
    });
  };
  for (Replay &R : Replays) {
    if (!R.Input || R.status() != Replayed::Passes)
      continue;
    Search(R, R.Flags);
    if (R.OverOwnSpan)
      Search(R, *R.OverOwnSpan);
  }
  Checks.finish();
}

void printResult(const Replay &R) {
  outs() << R.Path << ": " << wordFor(R.status()) << '\n';
  if (const Outcome *O = R.worst(); O && !O->isCorrect())
    printDiagnostic(outs(), *O);
  if (!R.Result.Problem.empty())
    outs() << "  " << R.Result.Problem << '\n';
  if (R.isBlind())
    outs() << "  " << R.Blindness << '\n';
}

json::Object describe(const Replay &R) {
  const Outcome *O = R.worst();
  json::Object Fields = O ? std::move(*toJSON(*O).getAsObject())
                          : json::Object{{"verdict", "unknown"}};
  if (!R.Result.Problem.empty())
    Fields["reason"] = jsonText(R.Result.Problem);
  if (R.isBlind()) {
    Fields["verdict"] = verdictName(Verdict::Unknown);
    Fields["reason"] = jsonText(R.Blindness);
  }
  Fields["file"] = jsonText(R.Path);
  Fields["status"] = wordFor(R.status());
  if (!R.StoredID.empty())
    Fields["stored_id"] = R.StoredID;
  return Fields;
}

ExitCode report(const std::deque<Replay> &Replays, const Arguments &Args) {
  json::Array Results;
  json::Array Errors;
  std::map<Replayed, unsigned> Counts;
  for (const Replay &R : Replays) {
    // If our own LLVM cannot read a file, the file is at fault.
    bool ShouldRun = !Args.has("--llc") && !R.IsForOtherVersions;
    const std::string &Damage =
        R.Damage.empty() && ShouldRun ? R.Result.Problem : R.Damage;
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
  ExitCode Code =
      !Errors.empty()                                        ? BadUsageOrInput
      : Counts[Replayed::Fails] || Counts[Replayed::Changed] ? FoundSomething
      : !Counts[Replayed::Undecided]                         ? NothingFound
      : Args.has("--llc") || Args.has("--bisect")            ? CompilerNotJudged
                                                             : SomethingUnknown;
  if (Args.has("--json"))
    printJSON(json::Object{{"results", std::move(Results)},
                           {"errors", std::move(Errors)}});
  else
    outs() << formatv("{0} failing, {1} changed, {2} passing, {3} undecided\n",
                      Counts[Replayed::Fails], Counts[Replayed::Changed],
                      Counts[Replayed::Passes], Counts[Replayed::Undecided]);
  return Code;
}

/// Whether a crash that has just not come does come in another process.
bool crashesAtTimes(const Replay &R, const History &Past,
                    const CheckOptions &Check, Outcome &Crash) {
  auto Known = find_if(Past.Findings, [&](const History::Entry &Each) {
    return Each.What.Result == Verdict::Crash && Each.Now != Status::Fixed &&
           (Each.What.id() == R.StoredID || is_contained(Each.Files, R.Path));
  });
  if (Known == Past.Findings.end() || R.Input->isProblem() ||
      !everExitsWith(FoundSomething, RunsOfCrash, {*R.Input, R.flagsForFault()},
                     Check))
    return false;
  Crash = Known->What;
  Crash.Excused = {Excuse::Flaky};
  return true;
}

/// Notes in \p Log what fails and what passes, for the statuses of a report.
Error record(const std::deque<Replay> &Replays, const std::string &Folder,
             const Triage &By, Journal &Log) {
  RunRecord &Run = Log.run();
  Run.IsReplay = Run.IsFinished = true;
  Run.Version = By.Tested.Tested->version();
  auto Note = [&](const Outcome &O, const std::string &Path) {
    Run.Summary.Signatures.push_back({O, 1, Path});
    Run.Summary.Signatures.back().Excused.add(O.Excused);
  };
  for (const Replay &R : Replays) {
    Replayed Status = R.status();
    if (Outcome Crash; Status == Replayed::Passes &&
                       crashesAtTimes(R, Log.past(), By.Tested, Crash))
      Note(Crash, R.Path);
    else if (Status == Replayed::Passes || Status == Replayed::Changed)
      Run.Passed.push_back(R.StoredID.empty() ? R.Path : R.StoredID);
    if (Status != Replayed::Fails && Status != Replayed::Changed)
      continue;
    Outcome O = *R.worst();
    FileSuspect Failed({*R.Input, R.Flags}, O, By.Tested);
    // What only comes and goes has its excuse before any other.
    O.Excused =
        O.Result == Verdict::Crash && isFlaky(Failed, O, By.Tested)
            ? Excuse{Excuse::Flaky}
            : excuseOfReproducer(*R.Input, O, majorVersionIn(Run.Version));
    if (!O.Excused)
      O.Excused = By.excuse(Failed, O);
    Note(O, R.Path);
    FindingStore Store(Folder + "/findings");
    if (R.StoredID.empty() && R.Input->IsMIR && R.Flags.choosesStart() &&
        !Store.contains(O.id()))
      if (Error E = Store.add(Failed.describe(O.Excused)))
        return E;
  }
  Run.Updated = currentTime();
  return Log.save();
}

Expected<ExitCode> runReplay(Arguments &Args) {
  CheckOptions Check = readCheckOptions(Args);
  Checker Checks(Check, readJobs(Args));
  Triage By{Check, readReference(Args)};
  if (By.Reference && !Args.has("--record"))
    Args.reject("--reference needs --record");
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
      Replays.push_back({.Path = Given, .Damage = toString(std::move(E))});
    for (const std::string &Path : Paths) {
      Replay &R = Replays.emplace_back(Replay{Path});
      R.Damage = toString(start(R, Args, Check, Checks));
    }
  }
  Checks.finish();
  findFaultsLeftOut(Replays, Checks);
  if (Args.has("--llc"))
    findLatentFaults(Replays, Check, readJobs(Args));
  if (Log)
    if (Error E = record(Replays, Args.text("--record"), By, *Log))
      return E;
  return report(Replays, Args);
}

} // namespace

Command replayCommand() {
  return {
      "replay",
      "PATH... [-- more llc flags]",
      "rerun stored findings, reproducers or libFuzzer inputs",
      {LlcOption,
       ExternalOption,
       {"--record", "DIR", "note the results in a campaign's folder"},
       {"--reference", "LLC",
        "for --record: what fails alike on this llc is old",
        OptionSpec::IsWrong},
       {"--bisect", "", "exit as 'git bisect run' needs: 255 for a mistake"},
       JobsOption,
       TimeoutOption,
       MemoryOption},
      "  rafuzz replay rafuzz-out\n"
      "  rafuzz replay rafuzz-out/findings/ID --llc build/bin/llc --bisect\n",
      runReplay};
}

} // namespace rafuzz
