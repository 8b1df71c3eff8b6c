// A comparison on generated functions.

#include "harness/campaign/CaseFinding.h"
#include "harness/campaign/CaseSuspect.h"
#include "harness/campaign/Worker.h"
#include "harness/compare/Ledger.h"
#include "harness/compare/Shares.h"
#include "harness/process/Interruption.h"
#include "harness/process/Shared.h"

using namespace llvm;

namespace rafuzz {

namespace {

/// Shares are cut to end in time, so one that runs over is slow to no purpose.
constexpr double SecondsOfGrace = 2, SecondsOfGraceInTriage = 120;

/// In a smaller share, a second length of span would cost more runs than it
/// saves.
constexpr uint64_t MostAlwaysWhole = 64;

/// From a worker.
struct Pairing {
  uint64_t Number = 0;
  CaseResult Old = {}, New = {};
  bool IsWhole = true, IsLeftOut = false;

  bool isAlike() const { return Old.What.id() == New.What.id(); }
};

json::Value toJSON(const Pairing &P) {
  return json::Object{{"case", P.Number},
                      {"old", P.Old},
                      {"new", P.New},
                      {"whole", P.IsWhole},
                      {"left_out", P.IsLeftOut}};
}

bool fromJSON(const json::Value &Value, Pairing &P, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("case", P.Number) && Fields.map("old", P.Old) &&
         Fields.map("new", P.New) && Fields.map("whole", P.IsWhole) &&
         Fields.map("left_out", P.IsLeftOut);
}

class CaseComparer {
public:
  explicit CaseComparer(const CompareOptions &Options)
      : Options(Options), Space(Options.New.Space), Book(Options),
        Shares(Options.New) {
    Book.Result.Seed = Space.Seed;
    if (!Options.New.Cases)
      Book.Result.Expected = Expectation::EveryAllocator;
    for (unsigned Pairing : seq(Space.numPairings()))
      Book.Result.Pairings.push_back(
          {Space.targetOf(Pairing), Space.allocatorOf(Pairing)});
  }

  Expected<Comparison> run() {
    Interruption Signals;
    compare();
    Comparison &Result = Book.Result;
    Result.Avoided = avoidedNames();
    if (Error E = Book.finish())
      return E;
    CompareOptions Hurried = Options;
    Hurried.New.Reduces &= !Result.hasBroken();
    if (Result.Worst)
      if (Error E =
              storeRegression(Hurried, caseAt(WorstCase, true), *Result.Worst))
        return E;
    return Result;
  }

private:
  Case caseAt(uint64_t Number, bool IsWhole) const {
    Case C = Space[Number];
    C.RunsWholeSpan = IsWhole;
    C.Executes = Execution::Sample;
    return C;
  }

  void compare() {
    ProcessPool Pool;
    double Limit = Options.New.Seconds.value_or(INFINITY);
    auto MayGoOn = [&] {
      return !Book.isOver() ||
             (Book.Result.Seconds >= Limit && !Interruption::Happened &&
              Book.Result.Seconds < Limit + (State->InTriage
                                                 ? SecondsOfGraceInTriage
                                                 : SecondsOfGrace));
    };
    do {
      Book.tick();
      for (std::optional<Share> Next;
           Pool.size() < Options.New.Jobs && !Book.isOver() &&
           (Next = Shares.next(Limit - Book.Result.Seconds));)
        startWorker(Pool, *Next);
      if (!Pool.size())
        break;
      Pool.wait(std::chrono::milliseconds(50));
    } while (MayGoOn());
  }

  void startWorker(ProcessPool &Pool, const Share &Part) {
    struct Counts {
      uint64_t Judged = 0, Differing = 0;
    };
    auto Seen = std::make_shared<Counts>();
    auto OnEnd = [=, this, Began = Book.Result.Seconds](const Ending &End) {
      Book.keep(createStringError((End.IsClean ? "" : "a worker died: ") +
                                  End.problem()));
      Book.tick();
      Book.Result.addSame(Part.Pairing, Part.Count - Seen->Judged);
      Shares.account(Part, Book.Result.Seconds - Began, Seen->Differing);
    };
    Book.keep(Pool.start<Pairing>(
        Options.Old.Bounds, [&] { return work(Part); },
        [=, this](const Pairing &Both) {
          ++Seen->Judged;
          // One that kills both compilers has no code to sift by.
          Seen->Differing += Both.Old.What.isCorrect() || !Both.isAlike();
          if (!Both.IsLeftOut)
            record(Both);
        },
        OnEnd));
  }

  /// Leaves the cases for which the two sides do not print the same final code.
  Error sift(std::vector<uint64_t> &Numbers, CaseRunner &Runner) const {
    MapVector<std::pair<CaseMaker *, unsigned>, std::vector<Case>>
        ByMakerAndForm;
    for (uint64_t Number : Numbers) {
      Case C = caseAt(Number, true);
      Expected<CaseMaker &> Maker = Runner.makerFor(C);
      if (!Maker)
        return Maker.takeError();
      ByMakerAndForm[{&*Maker, Maker->build(C)->getRegInfo().isSSA()}]
          .push_back(std::move(C));
      restartClock();
    }
    StringSet<> Same;
    for (const auto &[Kind, Alike] : ByMakerAndForm) {
      CaseMaker *Maker = Kind.first;
      CaseMaker::Printed All = Maker->print(Alike);
      Source Input{"generated.mir", std::move(All.Text), /*IsMIR=*/true,
                   /*IsPrinted=*/true};
      auto HashesOn = [&](const CampaignOptions &Side, const Amendment &Own) {
        Case First = amended(Alike.front(), Own);
        return Side.Check.Tested->hashesAtStop(
            Input,
            {Maker->flagsFor(First, All.NumSSA), Side.checkFor(First).Bounds,
             /*IsGenerated=*/true, First.Tuning});
      };
      StringMap<uint64_t> Old = HashesOn(Book.onOld(), Options.forOld());
      for (const auto &[Name, Hash] : HashesOn(Book.onNew(), Options.forNew()))
        if (Old.lookup(Name) == Hash)
          Same.insert(Name);
    }
    erase_if(Numbers, [&](uint64_t Number) {
      return Same.contains(Space[Number].name());
    });
    return Error::success();
  }

  /// Gives each of the \p Chosen pairings its outcome on one side.
  Error judgeOn(bool IsNew, bool Closely, ArrayRef<Pairing *> Chosen,
                CaseRunner &Runner) const {
    std::vector<Case> Cases;
    for (const Pairing *Each : Chosen)
      Cases.push_back(amended(caseAt(Each->Number, Each->IsWhole),
                              IsNew ? Options.forNew() : Options.forOld()));
    CheckOptions Check = IsNew ? Options.New.Check : Options.Old;
    Check.Looks.Measures = true;
    if (Check.Tested->traits().IsSlowToStart)
      Check.Looks.Explain = Check.Looks.LooksClosely =
          Check.Looks.AsksFeasibility = Closely;
    Runner.use(std::move(Check));
    Expected<std::vector<CaseResult>> Results = Runner.runContained(Cases);
    if (!Results)
      return Results.takeError();
    for (auto [Each, Result] : zip_equal(Chosen, *Results))
      (IsNew ? Each->New : Each->Old) = std::move(Result);
    return Error::success();
  }

  Error judgeBoth(std::vector<Pairing> &All, bool IsThorough,
                  CaseRunner &Runner) const {
    auto Those = [&](function_ref<bool(const Pairing &)> IsWanted) {
      return to_vector(make_pointer_range(make_filter_range(All, IsWanted)));
    };
    // Both must see the same functions, whatever either turns out to refuse.
    for (std::optional<std::vector<std::string>> Avoided;
         Avoided != avoidedNames();) {
      Avoided = avoidedNames();
      for (bool IsNew : {false, true})
        if (Error E = judgeOn(IsNew, /*Closely=*/false,
                              to_vector(make_pointer_range(All)), Runner))
          return E;
    }
    for (Pairing &Each : All)
      Each.IsLeftOut = !IsThorough && Each.Old.What.IsProvisional;
    bool MayHaveBroken = any_of(All, [](const Pairing &Each) {
      return !Each.IsLeftOut && !Each.New.What.isCorrect() && !Each.isAlike();
    });
    TriageInProgress Pending(*State, MayHaveBroken);
    for (bool IsNew : {false, true})
      if (Error E =
              judgeOn(IsNew, /*Closely=*/true, Those([&](const Pairing &Each) {
                        return !Each.IsLeftOut &&
                               (IsNew ? Each.New : Each.Old).What.IsProvisional;
                      }),
                      Runner))
        return E;
    for (Pairing &Each : All) {
      Case C = amended(caseAt(Each.Number, Each.IsWhole), Options.forNew());
      if (!Each.IsLeftOut &&
          Comparison::needsExcuse(Each.Old.What, Each.New.What))
        examine(Options.triage(), Runner, C, Each.New);
      // Quality under randomly drawn options interests nobody.
      if (!C.Tuning.empty())
        Each.New.What.Measured.reset();
      sendToParent(Each);
    }
    return Error::success();
  }

  Error work(const Share &Part) const {
    CaseRunner Runner;
    std::vector<uint64_t> Numbers;
    for (uint64_t Place : seq(Part.Count))
      Numbers.push_back((Part.First + Place * Part.Step) * Space.numPairings() +
                        Part.Pairing);
    setTimeLimit(
        Options.New.checkFor(Space[Numbers.front()]).Bounds.CPUSeconds);
    if (Part.Sifts)
      if (Error E = sift(Numbers, Runner))
        return E;
    // As in a campaign, a timed survey stops some functions after allocation,
    // at half the cost.
    bool AreAllWhole =
        Options.New.Cases || Part.Sifts || Part.Count < MostAlwaysWhole;
    std::vector<Pairing> All;
    All.reserve(Numbers.size());
    for (uint64_t Number : Numbers)
      All.push_back(
          {.Number = Number,
           .IsWhole = AreAllWhole || Space.functionOf(Number) % 4 < 2});
    return judgeBoth(All, Part.IsThorough, Runner);
  }

  void record(const Pairing &Both) {
    Case Plain = caseAt(Both.Number, Both.IsWhole);
    auto DescribeOld = [&] {
      return describeCase(Book.onOld(),
                          Both.Old.Varied.of(amended(Plain, Options.forOld())),
                          Both.Old.What);
    };
    auto DescribeNew = [&] {
      return describeCase(Book.onNew(),
                          Both.New.Varied.of(amended(Plain, Options.forNew())),
                          Both.New.What);
    };
    if (Book.add(Space.pairingOf(Both.Number), {Both.Old.What, DescribeOld},
                 {Both.New.What, DescribeNew}))
      WorstCase = Both.Number;
  }

  const CompareOptions &Options;
  const CaseSpace &Space;
  Ledger Book;
  Dealer Shares;
  Shared<SharedProgress> State;
  uint64_t WorstCase = 0;
};

} // namespace

Expected<Comparison> compareCases(const CompareOptions &Options) {
  return CaseComparer(Options).run();
}

} // namespace rafuzz
