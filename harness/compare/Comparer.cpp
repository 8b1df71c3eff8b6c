#include "harness/compare/Comparer.h"

#include "harness/campaign/Collector.h"
#include "harness/cases/CaseMaker.h"
#include "harness/compare/Gauge.h"
#include "harness/process/Interruption.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace rafuzz {
namespace {

/// The first units are short, so that a short run reaches every lane.
constexpr unsigned FunctionsInFirstUnit = 32;

/// A worker's share: some functions of one lane.
struct Unit {
  uint64_t First, End;

  static Unit at(uint64_t Index, unsigned Lanes) {
    auto Boundary = [](uint64_t Round) -> uint64_t {
      return Round < 2 ? Round * FunctionsInFirstUnit
                       : (Round - 1) * CaseSpace::FunctionsInABlock;
    };
    return {Boundary(Index / Lanes) * Lanes + Index % Lanes,
            Boundary(Index / Lanes + 1) * Lanes};
  }
};

class Comparer {
public:
  explicit Comparer(const CompareOptions &Options)
      : Options(Options), Space(Options.New.Space), OnOld(Options.New),
        Broken(Options.New, Silence), Mended(onOld(), Silence),
        Help(Llc(Options.New.Check.Llc, Options.New.Check.Bounds)
                 .run("", false, LlcFlags().set("help-hidden", ""))
                 .Output) {
    Result.Seed = Space.Seed;
    Result.OldVersion = OnOld.Version;
    Result.NewVersion = Options.New.Version;
    for (unsigned Lane : seq(Space.numLanes()))
      Result.Lanes.push_back({Space.targetOf(Lane), Space.allocatorOf(Lane)});
  }

  Expected<Comparison> run() {
    Interruption Signals;
    compare();
    if (!Problem.empty())
      return createStringError(Problem);
    for (Collector *Found : {&Broken, &Mended})
      if (Error E = Found->reductions().finish(Options.New.Jobs))
        return E;
    for (auto &[ID, S] : Result.Signatures) {
      if (S.Broke)
        S.BrokeFile = telling(Options.New, ID, Options.Old);
      if (S.Fixed)
        S.FixedFile = telling(OnOld, ID, Options.New.Check);
    }
    if (Result.Worst)
      if (Error E = storeRegression(Options, caseAt(WorstCase), *Result.Worst))
        return E;
    return Result;
  }

private:
  const CampaignOptions &onOld() {
    OnOld.Check = Options.Old;
    OnOld.Version = versionOf(Options.Old);
    OnOld.Folder += "/fixed";
    return OnOld;
  }

  /// The space draws the old compiler's options, of which some may be gone.
  Case caseAt(uint64_t Number) const {
    Case C = Space[Number];
    C.RunsWholeSpan = true;
    for (const LlcFlags::Flag &Each : std::vector(C.Tuning.all().vec()))
      if (!StringRef(Help).contains("-" + Each.Name + " ") &&
          !StringRef(Help).contains("-" + Each.Name + "="))
        C.Tuning.remove(Each.Name);
    return C;
  }

  void keep(Error E) {
    std::string Message = toString(std::move(E));
    if (Problem.empty())
      Problem = std::move(Message);
  }

  void compare() {
    ProcessPool Pool;
    auto Start = std::chrono::steady_clock::now();
    uint64_t Limit = Options.New.Cases.value_or(UINT64_MAX), Next = 0;
    do {
      for (Unit Share; Pool.size() < Options.New.Jobs && Problem.empty() &&
                       (Share = Unit::at(Next, Space.numLanes())).First < Limit;
           ++Next) {
        Share.End = std::min(Share.End, Limit);
        startWorker(Pool, Share);
      }
      Pool.wait(50ms);
      for (Collector *Found : {&Broken, &Mended})
        keep(Found->reductions().advance(/*Jobs=*/1, 0ms));
      Result.Seconds = std::chrono::duration<double>(
                           std::chrono::steady_clock::now() - Start)
                           .count();
    } while (Problem.empty() && !Interruption::Happened &&
             Result.Seconds < Options.New.Seconds.value_or(INFINITY) &&
             (Pool.size() || Unit::at(Next, Space.numLanes()).First < Limit));
  }

  void startWorker(ProcessPool &Pool, Unit Share) {
    auto Work = [&] {
      if (Error E = work(Share))
        failInChild(std::move(E));
    };
    auto OnEnd = [this](const Ending &End) {
      keep(createStringError(
          End.IsClean ? End.Problem : "a worker died: " + End.outcome().Cause));
    };
    keep(Pool.start(
        Options.Old.Bounds, Work,
        {[this](const json::Object &Message) { onMessage(Message); }, OnEnd}));
  }

  /// Cases with the same flags go through one llc command.
  Error work(Unit Share) const {
    struct Batch {
      CaseMaker *Maker;
      LlcFlags Flags;
      std::vector<uint64_t> Numbers;
    };
    StringMap<std::unique_ptr<CaseMaker>> Makers;
    std::map<std::string, Batch> Batches;
    for (uint64_t At = Share.First; At < Share.End; At += Space.numLanes()) {
      Case C = caseAt(At);
      std::unique_ptr<CaseMaker> &Maker = Makers[CaseMaker::keyFor(C)];
      if (!Maker)
        if (Error E = CaseMaker::create(C.Target, C.allFlags()).moveInto(Maker))
          return E;
      restartClock();
      LlcFlags Flags =
          Maker->flagsFor(C, Maker->build(C)->getRegInfo().isSSA());
      Batches.try_emplace(Flags.command(), Batch{Maker.get(), Flags, {}})
          .first->second.Numbers.push_back(At);
    }
    for (const auto &[Command, Each] : Batches)
      if (Error E = runBatch(*Each.Maker, Each.Flags, Each.Numbers))
        return E;
    return Error::success();
  }

  static std::string print(CaseMaker &Maker, ArrayRef<Case> Cases) {
    std::vector<std::string> Names;
    for (const Case &C : Cases)
      Names.push_back(C.name());
    CaseMaker::Printed Text = Maker.print(Cases, Names);
    for (const CaseMaker::Printed::Function &Each : Text.Functions)
      Text.IRDocument += Each.Document;
    return Text.IRDocument;
  }

  Error runBatch(CaseMaker &Maker, const LlcFlags &Flags,
                 ArrayRef<uint64_t> Numbers) const {
    std::vector<Case> Cases;
    for (uint64_t Number : Numbers)
      Cases.push_back(caseAt(Number));
    Source Input{"generated.mir", print(Maker, Cases), /*IsMIR=*/true};
    CheckResult Old = checkContained(Input, Flags, Options.Old);
    if (!Old.Problem.empty())
      return createStringError(Options.Old.Llc + ": " + Old.Problem);
    CheckResult New = checkContained(Input, Flags, Options.New.Check);
    if (!New.Problem.empty())
      return createStringError(Options.New.Check.Llc + ": " + New.Problem);

    // Quality under randomly drawn options interests nobody.
    std::vector<Case> Right;
    for (auto [C, Was, Is] : zip_equal(Cases, Old.Outcomes, New.Outcomes))
      if (Was.isCorrect() && Is.isCorrect() && C.Tuning.empty())
        Right.push_back(C);
    auto Measure = [&, Text = print(Maker, Right)](const CheckOptions &Check) {
      return Right.empty()
                 ? StringMap<Quality>()
                 : Gauge(Llc(Check.Llc, Check.Bounds), Maker.machine(), Flags)
                       .measure(Text, Flags);
    };
    StringMap<Quality> Before = Measure(Options.Old),
                       After = Measure(Options.New.Check);
    for (auto [Number, C, Was, Is] :
         zip_equal(Numbers, Cases, Old.Outcomes, New.Outcomes)) {
      json::Object Message{{"case", Number}, {"old", Was}, {"new", Is}};
      if (Before.contains(C.name()) && After.contains(C.name()))
        Message["quality"] = json::Array{Before[C.name()], After[C.name()]};
      sendToParent(std::move(Message));
    }
    return Error::success();
  }

  void onMessage(const json::Object &Message) {
    uint64_t Number = *Message.get("case")->getAsUINT64();
    Outcome Old, New;
    std::vector<Quality> Both;
    json::Path::Root Root;
    fromJSON(*Message.get("old"), Old, Root);
    fromJSON(*Message.get("new"), New, Root);
    Result.add(Old, New);
    if (Old.isCorrect() && isFinding(New.Result))
      keep(Broken.add(caseAt(Number), New));
    if (New.isCorrect() && isFinding(Old.Result))
      keep(Mended.add(caseAt(Number), Old));
    if (Message.get("quality") &&
        json::fromJSON(*Message.get("quality"), Both, Root) &&
        Result.add(Space.laneOf(Number), New.Function, Both[0], Both[1]))
      WorstCase = Number;
  }

  /// Reduction keeps the fault, but may make the other compiler fail too.
  static std::string telling(const CampaignOptions &Failing, StringRef ID,
                             const CheckOptions &Other) {
    std::string Path = FindingStore(Failing.Folder + "/findings").pathOf(ID);
    std::optional<Finding> F = expectedToOptional(FindingStore::read(Path));
    if (!F || F->Unreduced.empty())
      return Path + "/repro.mir";
    LlcFlags Flags;
    if (Failing.Space.Flags.has("load"))
      Flags.set("load", Failing.Space.Flags.value("load"));
    CheckResult Again = checkContained(
        {"repro.mir", F->Reproducer, /*IsMIR=*/true},
        Flags.append(LlcFlags::fromFirstLine(F->Reproducer)), Other);
    bool Passes = !Again.Outcomes.empty() && Again.Outcomes[0].isCorrect();
    return Path + (Passes ? "/repro.mir" : "/unreduced.mir");
  }

  const CompareOptions &Options;
  const CaseSpace &Space;
  CampaignOptions OnOld;
  CampaignListener Silence;
  Collector Broken, Mended;
  std::string Help;
  Comparison Result;
  uint64_t WorstCase = 0;
  std::string Problem;
};

} // namespace

Expected<Comparison> runComparison(const CompareOptions &Options) {
  return Comparer(Options).run();
}

} // namespace rafuzz
