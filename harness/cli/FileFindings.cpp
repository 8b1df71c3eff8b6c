#include "harness/cli/FileFindings.h"

#include "harness/triage/FileSuspect.h"
#include "harness/triage/Triage.h"
#include "reports/Records.h"

using namespace llvm;

namespace rafuzz {

Expected<std::unique_ptr<FileFindings>>
FileFindings::open(Arguments &Args, const CheckOptions &Check) {
  CampaignOptions Options;
  Options.Check = Check;
  Options.Check.Looks.Functions.clear();
  Options.Space.Flags = Args.llcFlags();
  Options.Folder = Args.text("--out");
  Options.Jobs = readJobs(Args);
  Options.Reduces = !Args.has("--no-reduce");
  Expected<std::unique_ptr<Journal>> Log = Journal::open(Options.Folder);
  if (!Log)
    return Log.takeError();
  std::unique_ptr<FileFindings> Self(
      new FileFindings(std::move(Options), std::move(*Log)));
  Self->Found.remember(Self->Log->past());
  return Self;
}

void FileFindings::add(const Source &Input, const LlcFlags &Flags, Outcome &O) {
  Pairings[{O.Target, O.Allocator}].add(O.Result);
  if (!isFinding(O.Result))
    return;
  FileSuspect Failed({Input, Flags}, O, Options.Check);
  O.Excused = Triage{Options.Check}.excuse(Failed, O);
  if (Error E = Found.add(O, [&] { return Failed.describe(O.Excused); }))
    Problem = toString(std::move(E));
}

Error FileFindings::finish() {
  if (!Problem.empty())
    return createStringError(Problem);
  RunRecord &Run = Log->run();
  CampaignSummary Summary;
  Summary.Seconds = currentTime() - Run.Started;
  Summary.Signatures = Found.signatures();
  for (const auto &[Pairing, Verdicts] : Pairings)
    Summary.Pairings.push_back({Pairing.first, Pairing.second, Verdicts, {}});
  Run.Key = "check";
  Run.Version = Options.Check.Tested->version();
  Run.IsFinished = true;
  Run.update(std::move(Summary));
  if (Error E = Log->save())
    return E;
  if (Error E = Found.reductions().finish(Options.Jobs))
    return E;
  return publishReport(History::read(Options.Folder), Options);
}

} // namespace rafuzz
