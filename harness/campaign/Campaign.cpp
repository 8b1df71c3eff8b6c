#include "harness/campaign/Campaign.h"

#include "harness/campaign/Collector.h"
#include "harness/campaign/Worker.h"
#include "harness/guided/FuzzerInput.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/process/Interruption.h"
#include "harness/process/Shared.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace rafuzz {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// How long workers get to finish their cases once the campaign is over.
constexpr auto Grace = 1s;

class Campaign {
public:
  Campaign(const CampaignOptions &Options, CampaignListener &Listener)
      : Options(Options), Space(Options.Space), Listener(Listener),
        Found(Options, Listener), Others(Space.numLanes()) {}

  Expected<CampaignSummary> run() {
    Interruption Signals;
    Clock::time_point Reported = Start;
    while (!isOver()) {
      while (Pool.size() < Options.Jobs && hasCasesLeft() && Problem.empty())
        startWorker();
      Pool.wait(50ms);
      keep(Found.reductions().advance(/*Jobs=*/1, 0ms));
      if (Clock::now() - Reported >= 200ms) {
        Reported = Clock::now();
        Listener.onProgress(summary());
      }
    }
    State->IsOver = true;
    for (auto Deadline = Clock::now() + Grace;
         Pool.size() && Problem.empty() && Clock::now() < Deadline;)
      Pool.wait(50ms);
    if (!Problem.empty())
      return createStringError(Problem);
    CampaignSummary Summary = summary();
    if (Error E = Found.reductions().finish(Options.Jobs))
      return E;
    return Summary;
  }

private:
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - Start).count();
  }

  bool hasCasesLeft() const {
    return !Options.Cases || State->NextCase < *Options.Cases;
  }

  bool isOver() const {
    return Interruption::Happened || !Problem.empty() ||
           (Options.Seconds && seconds() >= *Options.Seconds) ||
           (!hasCasesLeft() && !Pool.size());
  }

  void keep(Error E) {
    std::string Message = toString(std::move(E));
    if (Problem.empty())
      Problem = std::move(Message);
  }

  void startWorker() {
    auto Work = [&] {
      if (Error E = (Options.Work ? Options.Work : work)(Options, *State))
        failInChild(std::move(E));
    };
    keep(
        Pool.start(Options.Check.Bounds, Work,
                   {[this](const json::Object &Message) { onMessage(Message); },
                    [this](const Ending &End) { onEnd(End); }}));
  }

  void onMessage(const json::Object &Message) {
    if (std::optional<StringRef> Obstacle = Message.getString("obstacle")) {
      ++NotExecuted[Obstacle->str()];
      return;
    }
    Outcome O;
    json::Path::Root Root;
    fromJSON(*Message.get("outcome"), O, Root);
    std::optional<StringRef> Input = Message.getString("input");
    record(Input ? input::decode(arrayRefFromStringRef(fromHex(*Input)), Space)
                 : Space[*Message.get("case")->getAsUINT64()],
           std::move(O));
  }

  void onEnd(const Ending &End) {
    PeakKilobytes = std::max(PeakKilobytes, End.PeakKilobytes);
    if (End.IsClean)
      return keep(createStringError(End.Problem));
    Outcome O = End.outcome();
    if (End.Last.Now == Stage::Preparing)
      return keep(createStringError("a worker failed to start: " + O.Cause));
    ArrayRef Input(End.Last.Input.data(), End.Last.InputSize);
    Case C = Input.empty() ? Space[End.Last.Case] : input::decode(Input, Space);
    O.Target = C.Target;
    O.Allocator = C.Allocator;
    foldKnownLimit(O);
    record(C, std::move(O));
  }

  void record(const Case &C, Outcome O) {
    Others[Space.laneOf(C)].add(O.Result);
    keep(Found.add(C, std::move(O)));
  }

  CampaignSummary summary() const {
    CampaignSummary Summary;
    Summary.Seed = Space.Seed;
    Summary.Seconds = seconds();
    Summary.WasInterrupted = Interruption::Happened;
    Summary.PeakWorkerKilobytes = PeakKilobytes;
    Summary.Interpreted = State->Interpreted;
    Summary.Run = State->Run;
    Summary.NotExecuted = NotExecuted;
    Summary.Signatures = Found.signatures();
    for (unsigned Lane = 0; Lane < Space.numLanes(); ++Lane) {
      CampaignSummary::Lane &Row = Summary.Lanes.emplace_back();
      Row.Target = Space.targetOf(Lane);
      Row.Allocator = Space.allocatorOf(Lane);
      Row.Verdicts = Others[Lane];
      Row.Verdicts.add(Verdict::Correct, State->Correct[Lane]);
      if (Options.Check.Llc.empty())
        Row.Spilled = State->Spilled[Lane];
    }
    return Summary;
  }

  const CampaignOptions &Options;
  const CaseSpace &Space;
  CampaignListener &Listener;
  Clock::time_point Start = Clock::now();
  Shared<Board> State;
  Collector Found;
  /// By lane, the cases that are not correct.
  std::vector<Tally> Others;
  std::map<std::string, uint64_t> NotExecuted;
  uint64_t PeakKilobytes = 0;
  std::string Problem;
  ProcessPool Pool;
};

} // namespace

Expected<CampaignSummary> runCampaign(const CampaignOptions &Options,
                                      CampaignListener &Listener) {
  if (Options.Space.numLanes() > Board::MaxLanes)
    return createStringError("too many targets and allocators");
  std::string Findings = Options.Folder + "/findings";
  std::error_code Problem = sys::fs::create_directories(Findings);
  if (!Problem)
    Problem = sys::fs::access(Findings, sys::fs::AccessMode::Write);
  if (Problem)
    return createFileError(Findings, Problem);
  return Campaign(Options, Listener).run();
}

} // namespace rafuzz
