// Shrinks a function for as long as the new compiler allocates it worse than
// the old one, by no smaller a share.

#include "harness/campaign/CaseSuspect.h"
#include "harness/cases/CaseMaker.h"
#include "harness/cases/ProblemCase.h"
#include "harness/compare/Comparer.h"
#include "harness/process/Interruption.h"
#include "harness/reduce/Reductions.h"
#include "harness/reduce/Workbench.h"
#include "harness/reduce/problem/Shrink.h"
#include "reports/Records.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace rafuzz {
namespace {

/// A shorter comparison gives it a third of its own time.
constexpr double SecondsToReduce = 60;

/// From the child: the smallest function so far.
struct Smallest {
  std::string Text;
  uint64_t Instructions = 0;
  Quality Old, New;
};

json::Value toJSON(const Smallest &S) {
  return json::Object{{"text", jsonText(S.Text)},
                      {"instructions", S.Instructions},
                      {"old", S.Old},
                      {"new", S.New}};
}

bool fromJSON(const json::Value &Value, Smallest &S, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("text", S.Text) &&
         Fields.map("instructions", S.Instructions) &&
         Fields.map("old", S.Old) && Fields.map("new", S.New);
}

bool isAsBad(const Quality &Before, const Quality &After,
             const Comparison::Regression &Worst) {
  return After.cost() - Before.cost() >= std::min(Worst.rise(), 1.0) &&
         After.cost() * Worst.Old.cost() >= Before.cost() * Worst.New.cost();
}

class Shrinker {
public:
  Shrinker(const CompareOptions &Options, const Comparison::Regression &Worst)
      : Old(Options.Old), New(Options.New.Check), ForOld(Options.forOld()),
        Worst(Worst) {
    Aim.Check = Options.New.Check;
    Aim.Wanted.Function = Worst.Name;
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
    Expected<std::string> Text =
        New.Tested->reproducer(C.Input, New.request(C.Flags));
    if (!Text)
      endChild(Text.takeError());
    sendToParent(Smallest{*Text, Current->cost().Instructions, Before, After});
  }

  static std::optional<Quality> measure(Candidate C, CheckOptions On,
                                        const Amendment &Own) {
    On.Looks.Measures = On.IsGenerated = C.Input.IsPrinted = true;
    Own.applyTo(C.Flags);
    CheckResult Result = checkContained(C.Input, C.Flags, On);
    return !Result.Outcomes.empty() && Result.Outcomes[0].isCorrect()
               ? Result.Outcomes[0].Measured
               : std::nullopt;
  }

  bool attempt(Edit *Reduce, Keeper Keep) {
    auto Change = [&](Draft &D) { Reduce(D, Keep); };
    std::optional<Candidate> C =
        Current->editInFork(Change, {/*MustShrink=*/true, Tried});
    if (!C)
      return false;
    std::optional<Quality> After = measure(*C, New, {});
    if (!After || !isAsBad({}, *After, Worst))
      return false;
    std::optional<Quality> Before = measure(*C, Old, ForOld);
    if (!Before || !isAsBad(*Before, *After, Worst))
      return false;
    auto Opened = expectedToOptional(Workbench::open(std::move(*C), Aim));
    if (!Opened)
      return false;
    Current = std::move(*Opened);
    report(*Before, *After);
    return true;
  }

  bool sweep(Edit *Reduce) {
    auto Walk = [&](Keeper Keep) {
      Draft D = Current->draft();
      Reduce(D, Keep);
    };
    return sweepPlaces(Walk,
                       [&](Keeper Keep) { return attempt(Reduce, Keep); });
  }

  const CheckOptions &Old, &New;
  Amendment ForOld;
  const Comparison::Regression &Worst;
  Goal Aim;
  std::shared_ptr<Workbench> Current;
  DenseSet<uint64_t> Tried;
};

void shrinkProblem(const CompareOptions &Options, const Case &C,
                   const Comparison::Regression &Worst) {
  Quality Old = Worst.Old, New = Worst.New;
  auto Measure = [](const problem::Problem &P, const CheckOptions &On) {
    return On.Tested->answering()
        ->attempt(P.M, P.F, On.Bounds, {.Measures = true})
        .What.Measured;
  };
  auto IsAsBad = [&](const problem::Problem &P) {
    std::optional<Quality> Before = Measure(P, Options.Old),
                           After = Measure(P, Options.New.Check);
    if (!Before || !After || !isAsBad(*Before, *After, Worst))
      return false;
    Old = *Before;
    New = *After;
    return true;
  };
  auto Report = [&](const problem::Problem &P) {
    sendToParent(Smallest{P.text(), P.F.Instructions.size(), Old, New});
    return true;
  };
  problem::Problem Start{C.Setting->machineOf(C.Target), functionOf(C)};
  Report(Start);
  if (Options.New.Reduces)
    problem::Shrinking{C.Setting->For, /*ChangesMachine=*/true, IsAsBad, Report}
        .run(std::move(Start));
}

Error shrink(const CompareOptions &Options, const Case &C,
             const Comparison::Regression &Worst) {
  if (C.Setting) {
    shrinkProblem(Options, C, Worst);
    return Error::success();
  }
  auto Maker = CaseMaker::create(C);
  if (!Maker)
    return Maker.takeError();
  CaseMaker::Printed Only = (*Maker)->print(C);
  return Shrinker(Options, Worst)
      .run({{"regression.mir", Only.Text, /*IsMIR=*/true},
            (*Maker)->flagsFor(C, Only.NumSSA)},
           Options.New.Reduces);
}

} // namespace

Error storeRegression(const CompareOptions &Options, const Case &C,
                      Comparison::Regression &Worst) {
  std::string Text, Problem;
  auto OnSmaller = [&](Smallest Now) {
    (Text.empty() ? Worst.InstructionsBefore : Worst.Instructions) =
        Now.Instructions;
    Text = std::move(Now.Text);
    Worst.ReducedOld = Now.Old;
    Worst.ReducedNew = Now.New;
  };
  ProcessPool Pool;
  if (Error E = Pool.start<Smallest>(
          Options.Old.Bounds,
          [&] { return shrink(Options, amended(C, Options.forNew()), Worst); },
          OnSmaller, [&](const Ending &End) { Problem = End.problem(); }))
    return E;
  auto Deadline =
      std::chrono::steady_clock::now() +
      std::chrono::duration<double>(std::min(
          SecondsToReduce, Options.New.Seconds.value_or(INFINITY) / 3));
  while (Pool.size() &&
         (Text.empty() || (!Interruption::Happened &&
                           std::chrono::steady_clock::now() < Deadline)))
    Pool.wait(50ms);
  if (Text.empty())
    return createStringError("cannot print the worst regression: " + Problem);
  Worst.Path =
      Options.New.Folder + (C.Setting ? "/regression.txt" : "/regression.mir");
  return replaceFile(Worst.Path, Text);
}

} // namespace rafuzz
