#include "harness/compare/Comparer.h"

#include "harness/campaign/CaseRunner.h"
#include "harness/campaign/Collector.h"
#include "harness/compare/Gauge.h"
#include "harness/pipeline/FileFlags.h"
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

/// From a worker.
struct Pairing {
  uint64_t Number = 0;
  Outcome Old = {}, New = {};
  /// On both, or on neither.
  std::vector<Quality> Qualities = {};
};

json::Value toJSON(const Pairing &P) {
  return json::Object{{"case", P.Number},
                      {"old", P.Old},
                      {"new", P.New},
                      {"quality", P.Qualities}};
}

bool fromJSON(const json::Value &Value, Pairing &P, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("case", P.Number) && Fields.map("old", P.Old) &&
         Fields.map("new", P.New) && Fields.map("quality", P.Qualities);
}

class Comparer {
public:
  explicit Comparer(const CompareOptions &Options)
      : Options(Options), Space(Options.New.Space), OnOld(Options.New),
        Broken(Options.New, Silence), Mended(onOld(), Silence) {
    Result.Seed = Space.Seed;
    Result.OldVersion = Options.Old.Tested->version();
    Result.NewVersion = Options.New.Check.Tested->version();
    if (!Options.New.Cases)
      Result.Expected = Expectation::EveryAllocator;
    for (unsigned Lane : seq(Space.numLanes()))
      Result.Lanes.push_back({Space.targetOf(Lane), Space.allocatorOf(Lane)});
  }

  Expected<Comparison> run() {
    Interruption Signals;
    compare();
    Result.Avoided = avoidedNames();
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
    OnOld.Folder += "/fixed";
    return OnOld;
  }

  Case caseAt(uint64_t Number) const {
    Case C = Space[Number];
    C.RunsWholeSpan = true;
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
    auto OnEnd = [this](const Ending &End) {
      keep(createStringError((End.IsClean ? "" : "a worker died: ") +
                             End.problem()));
    };
    keep(Pool.start<Pairing>(
        Options.Old.Bounds, [&] { return work(Share); },
        [this](const Pairing &Both) { record(Both); }, OnEnd));
  }

  Error work(Unit Share) const {
    CaseRunner OldRunner(Options.Old), NewRunner(Options.New.Check);
    std::vector<Case> Cases;
    std::vector<CaseResult> Old, New;
    // Both must see the same functions, whatever either turns out to refuse.
    do {
      Cases.clear();
      for (uint64_t At = Share.First; At < Share.End; At += Space.numLanes())
        Cases.push_back(caseAt(At));
      setTimeLimit(Options.New.checkFor(Cases.front()).Bounds.CPUSeconds);
      if (Error E = OldRunner.run(Cases).moveInto(Old))
        return E;
      if (Error E = NewRunner.run(Cases).moveInto(New))
        return E;
    } while (avoidedNames() != Cases.front().Shape.Avoided);

    // Quality under randomly drawn options interests nobody.
    std::vector<Case> Right;
    for (auto [C, Was, Is] : zip_equal(Cases, Old, New))
      if (Was.What.isCorrect() && Is.What.isCorrect() && C.Tuning.empty())
        Right.push_back(C);
    StringMap<std::vector<Quality>> Qualities = measure(Right, NewRunner);
    uint64_t Number = Share.First;
    for (auto [C, Was, Is] : zip_equal(Cases, Old, New)) {
      sendToParent(
          Pairing{Number, Was.What, Is.What, Qualities.lookup(C.name())});
      Number += Space.numLanes();
    }
    return Error::success();
  }

  /// By function, on the old compiler and on the new.
  StringMap<std::vector<Quality>> measure(ArrayRef<Case> Cases,
                                          CaseRunner &Runner) const {
    StringMap<std::vector<Quality>> Both;
    if (Cases.empty())
      return Both;
    CaseMaker &Maker = cantFail(Runner.makerFor(Cases.front()));
    std::array<std::vector<Case>, 2> ByForm;
    for (const Case &C : Cases)
      ByForm[Maker.build(C)->getRegInfo().isSSA()].push_back(C);
    for (auto [IsSSA, Alike] : enumerate(ByForm)) {
      if (Alike.empty())
        continue;
      std::string Text = Maker.print(Alike).Text;
      LlcFlags Flags = Maker.flagsFor(Alike.front(), IsSSA);
      StringMap<Quality> Before = measureQuality(Options.Old, Text, Flags);
      for (const auto &[Name, After] :
           measureQuality(Options.New.Check, Text, Flags))
        if (Before.contains(Name))
          Both[Name] = {Before[Name], After};
    }
    return Both;
  }

  void record(const Pairing &Both) {
    unsigned Lane = Space.laneOf(Both.Number);
    Result.add(Lane, Both.Old, Both.New);
    if (Both.Old.isCorrect() && isFinding(Both.New.Result))
      keep(Broken.add(caseAt(Both.Number), Both.New));
    if (Both.New.isCorrect() && isFinding(Both.Old.Result))
      keep(Mended.add(caseAt(Both.Number), Both.Old));
    if (Both.Qualities.size() == 2 &&
        Result.add(Lane, Both.New.Function, Both.Qualities[0],
                   Both.Qualities[1]))
      WorstCase = Both.Number;
  }

  /// Reduction keeps the fault, but may make the other compiler fail too.
  static std::string telling(const CampaignOptions &Failing, StringRef ID,
                             const CheckOptions &Other) {
    std::string Path = FindingStore(Failing.Folder + "/findings").pathOf(ID);
    std::optional<Finding> F = expectedToOptional(FindingStore::read(Path));
    if (!F || F->Unreduced.empty())
      return Path + "/repro.mir";
    CheckResult Again = checkContained(
        {"repro.mir", F->Reproducer, /*IsMIR=*/true, /*IsPrinted=*/true},
        FileFlags::read(F->Reproducer, Failing.Space.Flags).Accepted, Other);
    bool Passes = !Again.Outcomes.empty() && Again.Outcomes[0].isCorrect();
    return Path + (Passes ? "/repro.mir" : "/unreduced.mir");
  }

  const CompareOptions &Options;
  const CaseSpace &Space;
  CampaignOptions OnOld;
  CampaignListener Silence;
  Collector Broken, Mended;
  Comparison Result;
  uint64_t WorstCase = 0;
  std::string Problem;
};

} // namespace

Expected<Comparison> runComparison(const CompareOptions &Options) {
  return Comparer(Options).run();
}

} // namespace rafuzz
