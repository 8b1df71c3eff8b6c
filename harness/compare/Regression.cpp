// Shrinks a function for as long as the new compiler allocates it worse than
// the old one, by no smaller a share.

#include "harness/cases/CaseMaker.h"
#include "harness/compare/Comparer.h"
#include "harness/compare/Gauge.h"
#include "harness/process/Interruption.h"
#include "harness/reduce/Reductions.h"
#include "harness/reduce/Workbench.h"
#include "reports/Records.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace rafuzz {
namespace {

constexpr auto TimeToReduce = 60s;

class Shrinker {
public:
  Shrinker(const CompareOptions &Options, const CaseMaker &Maker,
           const Comparison::Regression &Worst)
      : Old(Llc(Options.Old.Llc, Options.Old.Bounds), Maker.machine(),
            Maker.targetFlags()),
        New(Llc(Options.New.Check.Llc, Options.Old.Bounds), Maker.machine(),
            Maker.targetFlags()),
        Worst(Worst) {
    Aim.Check = Options.New.Check;
    Aim.Wanted.Function = Worst.Function;
    // So that no edit leaves a use undefined.
    Aim.Wanted.Result = Verdict::Wrong;
  }

  Error run(Candidate Start, bool Reduces) {
    if (Error E = Workbench::open(std::move(Start), Aim).moveInto(Current))
      return E;
    report(Worst.Old, Worst.New);
    for (bool HasShrunk = Reduces; std::exchange(HasShrunk, false);)
      for (Edit *Reduce : {returnEarly, removeEdges, undefineResults,
                           removeInstructions, bypassBlocks, mergeBlocks})
        HasShrunk |= sweep(Reduce);
    if (Reduces)
      for (Edit *Reduce : {removeAnnotations, stripModule, removeModule})
        sweep(Reduce);
    return Error::success();
  }

private:
  void report(const Quality &Before, const Quality &After) const {
    const Candidate &C = Current->candidate();
    sendToParent(
        json::Object{{"text", jsonText("# " + C.Flags.command() + "\n" +
                                       New.numbered(C.Input.Text))},
                     {"instructions", Current->cost().Instructions},
                     {"old", Before},
                     {"new", After}});
  }

  bool isAsBad(const Quality &Before, const Quality &After) const {
    double Rise = Worst.New.cost() - Worst.Old.cost();
    return After.cost() - Before.cost() >= std::min(Rise, 1.0) &&
           After.cost() * Worst.Old.cost() >= Before.cost() * Worst.New.cost();
  }

  bool attempt(Edit *Reduce, size_t Begin, size_t End) {
    auto Change = [&](Draft &D) {
      size_t Place = 0;
      Reduce(D, [&] {
        size_t Here = Place++;
        return Here < Begin || Here >= End;
      });
    };
    std::optional<Candidate> C =
        Current->editInFork(Change, {/*MustShrink=*/true, Tried});
    if (!C)
      return false;
    StringMap<Quality> After = New.measure(C->Input.Text, C->Flags);
    if (After.empty() || !isAsBad({}, After[Worst.Function]))
      return false;
    StringMap<Quality> Before = Old.measure(C->Input.Text, C->Flags);
    if (Before.empty() ||
        !isAsBad(Before[Worst.Function], After[Worst.Function]))
      return false;
    auto Opened = expectedToOptional(Workbench::open(std::move(*C), Aim));
    if (!Opened)
      return false;
    Current = std::move(*Opened);
    report(Before[Worst.Function], After[Worst.Function]);
    return true;
  }

  size_t countPlaces(Edit *Reduce) const {
    size_t Count = 0;
    Draft D = Current->draft();
    Reduce(D, [&] { return ++Count, true; });
    return Count;
  }

  bool sweep(Edit *Reduce) {
    bool HasShrunk = false;
    for (size_t Run = countPlaces(Reduce); Run; Run /= 2)
      for (size_t End = countPlaces(Reduce); End;) {
        size_t Begin = End - std::min(Run, End);
        HasShrunk |= attempt(Reduce, Begin, End);
        End = std::min(Begin, countPlaces(Reduce));
      }
    return HasShrunk;
  }

  Gauge Old, New;
  const Comparison::Regression &Worst;
  Goal Aim;
  std::shared_ptr<Workbench> Current;
  DenseSet<uint64_t> Tried;
};

Error shrink(const CompareOptions &Options, const Case &C,
             const Comparison::Regression &Worst) {
  auto Maker = CaseMaker::create(C.Target, C.allFlags());
  if (!Maker)
    return Maker.takeError();
  CaseMaker::Printed Text = (*Maker)->print(C, Worst.Function);
  const CaseMaker::Printed::Function &Only = Text.Functions.front();
  return Shrinker(Options, **Maker, Worst)
      .run({{"regression.mir", Text.IRDocument + Only.Document, /*IsMIR=*/true},
            Gauge::stopped((*Maker)->flagsFor(C, Only.IsSSA))},
           Options.New.Reduces);
}

} // namespace

Error storeRegression(const CompareOptions &Options, const Case &C,
                      Comparison::Regression &Worst) {
  std::string Text, Problem;
  auto Work = [&] {
    if (Error E = shrink(Options, C, Worst))
      failInChild(std::move(E));
  };
  auto OnMessage = [&](const json::Object &Message) {
    (Text.empty() ? Worst.InstructionsBefore : Worst.Instructions) =
        *Message.getInteger("instructions");
    Text = *Message.getString("text");
    json::Path::Root Root;
    fromJSON(*Message.get("old"), Worst.ReducedOld, Root);
    fromJSON(*Message.get("new"), Worst.ReducedNew, Root);
  };
  auto OnEnd = [&](const Ending &End) {
    Problem = End.IsClean ? End.Problem : End.outcome().Cause;
  };
  ProcessPool Pool;
  if (Error E = Pool.start(Options.Old.Bounds, Work, {OnMessage, OnEnd}))
    return E;
  auto Deadline = std::chrono::steady_clock::now() + TimeToReduce;
  while (Pool.size() &&
         (Text.empty() || (!Interruption::Happened &&
                           std::chrono::steady_clock::now() < Deadline)))
    Pool.wait(50ms);
  if (Text.empty())
    return createStringError("cannot print the worst regression: " + Problem);
  Worst.Path = Options.New.Folder + "/regression.mir";
  return replaceFile(Worst.Path, Text);
}

} // namespace rafuzz
