#include "harness/campaign/Campaign.h"

#include "harness/campaign/CaseFinding.h"
#include "harness/campaign/CaseSuspect.h"
#include "harness/campaign/Collector.h"
#include "harness/campaign/Journal.h"
#include "harness/campaign/Worker.h"
#include "harness/cases/FuzzerInput.h"
#include "harness/process/Interruption.h"
#include "harness/process/Shared.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// How long workers get to finish their cases once the campaign is over.
constexpr auto Grace = 1s;
/// The same for those that have seen a failure, which must not be lost.
constexpr auto GraceOfTriage = 120s;
/// About what a new worker needs to build its targets and tables.
constexpr auto TimeToRestart = 100ms;

/// A kill loses at most this much of the counts, and no finding.
constexpr auto SavePeriod = 2s;

class Campaign {
public:
  Campaign(const CampaignOptions &Given, Journal &Log,
           CampaignListener &Listener)
      : Options(Given), Space(Options.Space), Log(Log), Listener(Listener),
        Found(Options, Listener), Others(Space.numPairings()) {
    Found.remember(Log.past());
    goOnFrom(Log.run().Summary);
    if (!Options.Cases)
      State->Shares.share(Space);
  }

  Expected<CampaignSummary> run() {
    Interruption Signals;
    save(summary());
    fuzz();
    CampaignSummary Summary = summary();
    save(Summary);
    if (Problem.empty())
      keep(Found.reductions().finish(Options.Jobs));
    Log.run().IsFinished = !Summary.WasInterrupted;
    if (Problem.empty())
      keep(Log.save());
    if (!Problem.empty())
      return createStringError(Problem);
    return Summary;
  }

private:
  // Cases end out of order, so the few that were under way may be skipped or
  // repeated. Their number comes out right.
  void goOnFrom(const CampaignSummary &Earlier) {
    WasResumed = Earlier.WasResumed;
    SecondsBefore = Earlier.Seconds;
    NotExecuted = Earlier.NotExecuted;
    EarlyFailures = Earlier.EarlyFailures;
    State->FromIR = Earlier.FromIR;
    State->Interpreted = Earlier.Interpreted;
    State->Run = Earlier.Run;
    State->ToFinalCode = Earlier.ToFinalCode;
    Trusted = Earlier.Trusted;
    State->Skipped = Earlier.Skipped;
    for (auto [Row, Counted, Spilled] :
         zip(Earlier.Pairings, Others, State->Spilled)) {
      Counted = Row.Verdicts;
      Spilled = Row.Spilled.value_or(0);
    }
    Found.goOnFrom(Earlier.Signatures);

    Options.FirstCase += Earlier.verdicts().total() + Earlier.Skipped +
                         Earlier.numEarlyFailures();
    State->NextCase = Options.FirstCase;
    State->NextBlock = Space.functionOf(Options.FirstCase) /
                       CaseSpace::FunctionsInABlock * Space.numPairings();
    // Guided workers seed themselves with this, and must not repeat others.
    State->NumWorkers = Options.FirstCase * 0x9E3779B97F4A7C15 >> 32;
  }

  void fuzz() {
    Clock::time_point Reported = Start;
    while (!isOver()) {
      while (Pool.size() < Options.Jobs && hasCasesLeft() && Problem.empty())
        startWorker();
      Pool.wait(50ms);
      if (Clock::now() - Saved >=
              std::min<std::chrono::duration<double>>(
                  SavePeriod, (Saved - Start) / 4 + 100ms) ||
          Found.signatures().size() > Log.run().Summary.Signatures.size())
        save(summary());
      keep(Found.reductions().advance(/*Jobs=*/1, 0ms));
      if (Clock::now() - Reported >= 200ms) {
        Reported = Clock::now();
        Listener.onProgress(summary());
      }
    }
    State->IsOver = true;
    auto Patience = [&] {
      return State->InTriage && !Interruption::Happened ? GraceOfTriage : Grace;
    };
    for (auto Ended = Clock::now();
         Pool.size() && Problem.empty() && Clock::now() - Ended < Patience();)
      Pool.wait(50ms);
    Pool.wait(0ms);
  }

  /// A resumed campaign skips the cases that the record counts. After a problem
  /// those may include one whose finding was not stored.
  void save(CampaignSummary Summary) {
    if (!Problem.empty())
      return;
    Saved = Clock::now();
    Log.run().update(std::move(Summary));
    keep(Log.save());
  }

  double seconds() const {
    return SecondsBefore +
           std::chrono::duration<double>(Clock::now() - Start).count();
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
    keep(Pool.start<CaseReport>(
        Options.Check.Bounds,
        [&] { return (Options.Work ? Options.Work : work)(Options, *State); },
        [this](CaseReport Report) { onReport(std::move(Report)); },
        [this](const Ending &End) { onEnd(End); }));
  }

  void onReport(CaseReport Report) {
    if (!Report.Obstacle.empty())
      ++NotExecuted[Report.Obstacle];
    if (!Report.EarlyFailure.empty())
      ++EarlyFailures[Report.EarlyFailure];
    for (const std::string &Pass : Report.Trusted)
      ++Trusted[Pass];
    if (!Report.What)
      return;
    Case C = Report.Input.empty()
                 ? Space[Report.Number]
                 : input::decode(arrayRefFromStringRef(fromHex(Report.Input)),
                                 Space);
    record(C, {.What = std::move(*Report.What), .Varied = Report.Varied},
           std::chrono::microseconds(Report.Microseconds));
  }

  void onEnd(const Ending &End) {
    PeakKilobytes = std::max(PeakKilobytes, End.PeakKilobytes);
    if (End.IsClean)
      return keep(createStringError(End.Problem));
    ArrayRef Input(End.Last.Input.data(), End.Last.InputSize);
    Case C = Input.empty() ? Space[End.Last.Case] : input::decode(Input, Space);
    Expected<CaseResult> Death = resultOfDeath(C, End.outcome(), End.Last);
    if (!Death)
      return keep(Death.takeError());
    std::chrono::seconds Waited(isTimeLimitSignal(End.Last.Signal)
                                    ? Options.checkFor(C).Bounds.CPUSeconds
                                    : 0);
    State->Shares.charge(Space.pairingOf(C), Waited + TimeToRestart);
    if (!Death->EarlyFailure.empty())
      return onReport({.EarlyFailure = Death->EarlyFailure});
    State->FromIR += C.IsFromIR;
    State->Shares.chargeForLimit(Space.pairingOf(C), Death->What,
                                 TimeToRestart);
    examineDeath(C, *Death, Waited + TimeToRestart);
  }

  /// In a child, which takes the dead worker's place until it is done.
  void examineDeath(const Case &C, const CaseResult &Death,
                    std::chrono::microseconds Cost) {
    auto Result = std::make_shared<CaseResult>(Death);
    auto Examine = [&] {
      CaseRunner Runner(Options.Check);
      examine(Options.triage(), Runner, C, *Result);
      sendToParent(*Result);
      return Error::success();
    };
    auto OnReport = [Result](CaseResult Examined) {
      *Result = std::move(Examined);
    };
    auto OnEnd = [=, this, Began = Clock::now()](const Ending &) {
      --State->InTriage;
      record(C, *Result,
             Cost + State->Shares.chargeSince(Space.pairingOf(C), Began));
    };
    ++State->InTriage;
    keep(
        Pool.start<CaseResult>(Options.Check.Bounds, Examine, OnReport, OnEnd));
  }

  void record(Case C, CaseResult Result, std::chrono::microseconds Cost) {
    Outcome &O = Result.What;
    unsigned Pairing = Space.pairingOf(C);
    Others[Pairing].add(O.Result);
    // The time of a batch is not known by case.
    if (O.Result == Verdict::Hang)
      Cost = std::max<std::chrono::microseconds>(
          Cost, std::chrono::seconds(Options.checkFor(C).Bounds.CPUSeconds));
    if (!Options.Cases && isFinding(O.Result) &&
        State->Costly.learn(Pairing, C, O.id(), Cost,
                            State->Shares.spent(Pairing)))
      Listener.onDetour(O);
    C = Result.Varied.of(std::move(C));
    O.Function = C.name();
    keep(Found.add(
        O, [&] { return describeCase(Options, C, O); }, C.Tuning.empty(),
        seconds(), C.IsFromIR));
  }

  CampaignSummary summary() const {
    CampaignSummary Summary;
    Summary.Seed = Space.Seed;
    Summary.Seconds = seconds();
    Summary.WasInterrupted = Interruption::Happened;
    Summary.WasResumed = WasResumed;
    Summary.PeakWorkerKilobytes = PeakKilobytes;
    Summary.Interpreted = State->Interpreted;
    Summary.Run = State->Run;
    Summary.ToFinalCode = State->ToFinalCode;
    Summary.Trusted = Trusted;
    Summary.Skipped = State->Skipped;
    Summary.NotExecuted = NotExecuted;
    Summary.FromIR = State->FromIR;
    Summary.EarlyFailures = EarlyFailures;
    Summary.Avoided = avoidedNames();
    Summary.Expected = Options.Cases || Summary.WasInterrupted
                           ? Expectation::SomeCase
                           : Expectation::EveryTarget;
    Summary.Signatures = Found.signatures();
    for (unsigned Pairing = 0; Pairing < Space.numPairings(); ++Pairing) {
      CampaignSummary::Pairing &Row = Summary.Pairings.emplace_back();
      Row.Target = Space.targetOf(Pairing);
      Row.Allocator = Space.allocatorOf(Pairing);
      Row.Verdicts = Others[Pairing];
      Row.Verdicts.add(Verdict::Correct, State->Correct[Pairing]);
      Row.Spilled = State->Spilled[Pairing];
    }
    return Summary;
  }

  CampaignOptions Options;
  const CaseSpace &Space;
  Journal &Log;
  CampaignListener &Listener;
  Clock::time_point Start = Clock::now(), Saved = Start;
  bool WasResumed = false;
  double SecondsBefore = 0;
  Shared<SharedProgress> State;
  Collector Found;
  /// By pairing, the cases that the workers do not count themselves.
  std::vector<Tally> Others;
  std::map<std::string, uint64_t> NotExecuted, EarlyFailures;
  TrustTally Trusted;
  uint64_t PeakKilobytes = 0;
  std::string Problem;
  ProcessPool Pool;
};

} // namespace

CheckOptions CampaignOptions::checkFor(const Case &C) const {
  CheckOptions Fitted = Check;
  Fitted.Bounds = C.limitsFor(Check.Bounds);
  return Fitted;
}

Expected<CampaignSummary> runCampaign(const CampaignOptions &Options,
                                      Journal &Log,
                                      CampaignListener &Listener) {
  if (Options.Space.numPairings() > SharedProgress::MaxPairings)
    return createStringError("too many targets and allocators");
  return Campaign(Options, Log, Listener).run();
}

} // namespace rafuzz
