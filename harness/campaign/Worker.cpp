#include "harness/campaign/Worker.h"

#include "harness/campaign/CaseSuspect.h"
#include "harness/triage/FileSuspect.h"

using namespace llvm;

namespace rafuzz {

/// What an abandoned pipeline counts towards a worker's life.
static constexpr unsigned CasesOfLeak = 200;

json::Value toJSON(const CaseReport &Report) {
  return json::Object{{"case", Report.Number},
                      {"input", Report.Input},
                      {"microseconds", Report.Microseconds},
                      {"outcome", Report.What},
                      {"trusted", Report.Trusted},
                      {"varied", Report.Varied},
                      {"early", jsonText(Report.EarlyFailure)},
                      {"obstacle", jsonText(Report.Obstacle)}};
}

bool fromJSON(const json::Value &Value, CaseReport &Report, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("case", Report.Number) &&
         Fields.map("input", Report.Input) &&
         Fields.map("microseconds", Report.Microseconds) &&
         Fields.map("outcome", Report.What) &&
         Fields.map("trusted", Report.Trusted) &&
         Fields.map("varied", Report.Varied) &&
         Fields.map("early", Report.EarlyFailure) &&
         Fields.map("obstacle", Report.Obstacle);
}

void examine(const Triage &By, CaseRunner &Runner, const Case &Drawn,
             CaseResult &Result) {
  Outcome &O = Result.What;
  if (!isFinding(O.Result) || Triage::isSettled(O))
    return;
  noteStage(Stage::Judging);
  Case C = Result.Varied.of(Drawn);
  O.Function = C.name();
  CaseSuspect Failed(C, Runner);
  Result.Varied.IsTraced = Failed.traceToCoalescer(By.Tested, O);
  if (!C.IsFromIR) {
    O.Excused = By.excuse(Failed, O);
  } else if (std::optional<Candidate> Text = Failed.text()) {
    // The catalogue's triggers are in machine code, which only its text gives.
    auto AsFile = FileSuspect::ofLoneFunction(std::move(*Text), O, By.Tested);
    O.Excused = By.excuse(AsFile, O);
  }
}

TriageInProgress::TriageInProgress(SharedProgress &Shared,
                                   ArrayRef<CaseResult> Results)
    : TriageInProgress(Shared, any_of(Results, [](const CaseResult &Each) {
                         return isFinding(Each.What.Result);
                       })) {}

void reportCase(SharedProgress &Shared, unsigned Pairing,
                const CaseResult &Result, CaseReport Report) {
  Report.EarlyFailure = Result.EarlyFailure;
  if (!Report.EarlyFailure.empty())
    return sendToParent(Report);
  Shared.FromIR += Result.IsFromIR;
  Shared.Spilled[Pairing] += Result.HasSpilled;
  Shared.Interpreted += Result.Executed.WasInterpreted;
  Shared.Run += Result.Executed.WasRun;
  Report.Obstacle = Result.Executed.Obstacle;
  if (Result.What.isCorrect()) {
    ++Shared.Correct[Pairing];
    Shared.ToFinalCode +=
        roleOf(Result.What.JudgedTo) == lastPassOf(Result.What.Target);
    Report.Trusted = Result.What.Trusted;
  } else {
    Report.What = Result.What;
    Report.Varied = Result.Varied;
  }
  if (Report.What || !Report.Obstacle.empty() || !Report.Trusted.empty())
    sendToParent(Report);
}

static std::optional<uint64_t> claimCase(const CampaignOptions &Options,
                                         SharedProgress &Shared) {
  uint64_t Number = Shared.NextCase++;
  for (; !Shared.Shares.isDue(Options.Space.pairingOf(Number));
       Number = Shared.NextCase++)
    ++Shared.Skipped;
  if (Options.Cases && Number >= *Options.Cases)
    return std::nullopt;
  noteCase(Number);
  return Number;
}

Error work(const CampaignOptions &Options, SharedProgress &Shared) {
  if (Options.Check.Tested->traits().IsSlowToStart)
    return workInBatches(Options, Shared);
  CaseRunner Runner(Options.Check);
  for (unsigned Age = 0; Age < CasesInALife && !(Age && Shared.IsOver); ++Age) {
    std::optional<uint64_t> Number = claimCase(Options, Shared);
    if (!Number)
      break;
    auto Began = std::chrono::steady_clock::now();
    unsigned Pairing = Options.Space.pairingOf(*Number);
    Case C = Options.Space[*Number];
    if (Shared.Costly.avoids(Pairing, C)) {
      ++Shared.Skipped;
      continue;
    }
    setTimeLimit(Options.checkFor(C).Bounds.CPUSeconds);
    Expected<CaseResult> Result = Runner.runRecovering(C, Catch::Aborts);
    if (!Result)
      return Result.takeError();
    TriageInProgress Pending(Shared, *Result);
    examine(Options.triage(), Runner, C, *Result);
    std::chrono::microseconds Cost = Shared.Shares.chargeSince(Pairing, Began);
    Shared.Shares.chargeForLimit(Pairing, Result->What, Cost);
    if (Result->hasLeaked())
      Age += Result->HasLeakedMuch ? CasesInALife : CasesOfLeak;
    reportCase(Shared, Pairing, *Result,
               {.Number = *Number, .Microseconds = uint64_t(Cost.count())});
  }
  return Error::success();
}

} // namespace rafuzz
