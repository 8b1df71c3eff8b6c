#include "harness/campaign/Worker.h"

using namespace llvm;

namespace rafuzz {

/// What an abandoned pipeline counts towards a worker's life.
static constexpr unsigned CasesOfLeak = 200;

void reportCase(Board &Shared, unsigned Lane, const CaseResult &Result,
                json::Object Identity) {
  Shared.Spilled[Lane] += Result.HasSpilled;
  Shared.Interpreted += Result.Executed.WasInterpreted;
  Shared.Run += Result.Executed.WasRun;
  if (!Result.Executed.Obstacle.empty())
    sendToParent(json::Object{{"obstacle", Result.Executed.Obstacle}});
  if (Result.What.isCorrect()) {
    ++Shared.Correct[Lane];
    return;
  }
  Identity["outcome"] = Result.What;
  sendToParent(std::move(Identity));
}

static std::optional<uint64_t> claimCase(const CampaignOptions &Options,
                                         Board &Shared) {
  uint64_t Number = Shared.NextCase++;
  for (; !Shared.Shares.isDue(Options.Space.laneOf(Number));
       Number = Shared.NextCase++)
    ++Shared.Skipped;
  if (Options.Cases && Number >= *Options.Cases)
    return std::nullopt;
  noteCase(Number);
  return Number;
}

Error work(const CampaignOptions &Options, Board &Shared) {
  if (!Options.Check.Llc.empty())
    return workThroughLlc(Options, Shared);
  CaseRunner Runner;
  for (unsigned Age = 0; Age < CasesInALife && !Shared.IsOver; ++Age) {
    std::optional<uint64_t> Number = claimCase(Options, Shared);
    if (!Number)
      break;
    auto Began = std::chrono::steady_clock::now();
    unsigned Lane = Options.Space.laneOf(*Number);
    Case C = Options.Space[*Number];
    if (Shared.Route.avoids(Lane, C)) {
      ++Shared.Skipped;
      continue;
    }
    setTimeLimit(Options.checkFor(C).Bounds.CPUSeconds);
    Expected<CaseResult> Result = Runner.runRecovering(C, Catch::Aborts);
    if (!Result)
      return Result.takeError();
    std::chrono::microseconds Cost = Shared.Shares.chargeSince(Lane, Began);
    if (Result->What.Result == Verdict::Crash)
      Age += CasesOfLeak;
    reportCase(Shared, Lane, *Result,
               json::Object{{"case", *Number}, {"microseconds", Cost.count()}});
  }
  return Error::success();
}

} // namespace rafuzz
