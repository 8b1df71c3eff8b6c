#include "harness/campaign/Journal.h"
#include "harness/cli/Command.h"
#include "harness/cli/StoredFindings.h"
#include "harness/lift/Demonstration.h"
#include "harness/lift/SearchForIR.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/process/Interruption.h"

using namespace llvm;

namespace rafuzz {

/// Adds to \p F what it lacks, and says how that went.
static Expected<std::string> liftOne(Finding &F,
                                     const CampaignOptions &Options) {
  if (F.IR.empty()) {
    if (Error E = searchForIR(F, Options).moveInto(F.IR))
      return E;
    if (F.IR.empty())
      return "no IR was found";
    F.Origin["lifted"] = true;
  }
  if (F.What.Result != Verdict::Wrong)
    return "repro.ll";
  if (F.Program.empty())
    if (Error E = demonstrate(Candidate::printed(F.IR, Options.Space.Flags),
                              Options.Check)
                      .moveInto(F.Program))
      return "repro.ll, and no program: " + toString(std::move(E));
  return "repro.ll and program.ll";
}

static Expected<ExitCode> runLift(Arguments &Args) {
  CampaignOptions Options;
  Options.Check = readCheckOptions(Args, StoredFindings::DefaultLimits);
  Options.Seconds = Args.seconds("--time").value_or(60);
  Options.Jobs = readJobs(Args);
  Options.Space.Seed = Args.number("--seed").value_or(0);
  if (Args.files().size() != 1)
    Args.reject("lift needs the folder of a finding or of a campaign");
  if (Error E = Args.takeError())
    return E;
  Expected<StoredFindings> Stored = StoredFindings::open(Args, Options);
  if (!Stored)
    return Stored.takeError();

  Interruption Signals;
  json::Array Results;
  for (const std::string &Path : Stored->Paths) {
    std::optional<Finding> F = Stored->read(Path, [](const Finding &Each) {
      return Each.Reproduces && isFinding(Each.What.Result) &&
             !StringRef(Each.What.Cause).contains(TargetLimit);
    });
    if (!F || Interruption::Happened)
      continue;
    Expected<std::string> Said = liftOne(*F, Options);
    if (!Said) {
      Stored->fail(Path, Path + ": " + toString(Said.takeError()));
      continue;
    }
    if (Error E = Stored->Store.replace(*F))
      return E;
    Results.push_back(json::Object{{"path", jsonText(Path)},
                                   {"ir", !F->IR.empty()},
                                   {"program", !F->Program.empty()},
                                   {"message", jsonText(*Said)}});
    if (!Args.has("--json"))
      (outs() << Path << ": " << *Said << '\n').flush();
  }
  return Stored->finish(std::move(Results), "Nothing is there to lift");
}

Command liftCommand() {
  return {
      "lift",
      "FOLDER [-- llc flags]",
      "find IR that shows a finding, and a program that prints its wrong value",
      {{"--time", "TIME", "how long to search for each (default: 60s)"},
       {"--seed", "N", "another seed gives other cases (default: 0)"},
       LlcOption,
       JobsOption,
       TimeoutOption,
       MemoryOption},
      "  rafuzz lift rafuzz-out/findings/646d950f0d52\n"
      "  rafuzz lift rafuzz-out --time 10s\n",
      runLift};
}

} // namespace rafuzz
