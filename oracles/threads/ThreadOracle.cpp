#include "oracles/threads/ThreadOracle.h"

#include "oracles/threads/Lanes.h"
#include "oracles/threads/NeedlessSkips.h"
#include "oracles/threads/OneThread.h"
#include "oracles/threads/PlainMasks.h"
#include "oracles/threads/Sinking.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

bool treatsThreadsApart(const flat::Function &F) {
  return !F.Mask.empty() &&
         (any_of(F.Locations,
                 [](auto &Each) { return Each.Kind == Location::Lanes; }) ||
          any_of(F.Steps, [&](const Step &S) { return writesMask(F, S); }));
}

/// The hardware's vector registers that \p Out names, if it must spare them.
static std::vector<Location> sparedBy(const flat::Function &Out) {
  std::vector<Location> Spared;
  for (const Location &Each : Out.Locations)
    if (Out.SparesDisabledThreads && Each.Kind == Location::Physical &&
        Each.IsPerThread)
      Spared.push_back(Each);
  return Spared;
}

static Judgement judgeViews(const flat::Function &In, const flat::Function &Out,
                            MayAlias Aliases, const ThreadChoice &Which) {
  std::optional<flat::Function> OfIn = followOneThread(In, Which),
                                OfOut = followOneThread(Out, Which);
  return OfIn && OfOut
             ? judgeValuesAcrossBlocks(*OfIn, *OfOut, Aliases)
             : Judgement::unknown(
                   "the masks that may hold a thread are too many", Gap::Input);
}

static Judgement judgeEveryThread(const flat::Function &In,
                                  const flat::Function &Out, MayAlias Aliases,
                                  Disabling Model = Disabling::Real) {
  std::vector<Location> Spared = sparedBy(Out);
  Judgement Found = judgeViews(In, Out, Aliases, {Spared, Model});
  if (Found.Cause != NotRestored || Spared.empty())
    return Found;
  // A thread that is killed returns disabled too, and is owed nothing.
  Found = judgeViews(In, Out, Aliases, {Spared, Model, false});
  return Found.isCorrect() ? judgeViews(In, Out, Aliases, {{}, Model}) : Found;
}

static Judgement judgeWithSwitches(flat::Function In, flat::Function Out,
                                   MayAlias Aliases) {
  Judgement Found = judgeEveryThread(In, Out, Aliases);
  if (Found.Cause == WrongValue &&
      judgeEveryThread(In, Out, Aliases, Disabling::Ignored).isCorrect())
    Found.Cause = LeftOutThreads;
  // Not at first, since a constant of one side may be a merge on the other.
  if (Found.isCorrect() || !foldPlainMasks(In))
    return Found;
  foldPlainMasks(Out);
  return judgeEveryThread(In, Out, Aliases).isCorrect() ? Judgement::correct()
                                                        : Found;
}

Judgement judgeValuesByThread(const flat::Function &GivenIn,
                              const flat::Function &GivenOut,
                              MayAlias Aliases) {
  flat::Function In = withLanesAndSwitches(GivenIn),
                 Out = withLanesAndSwitches(GivenOut);
  // A skip that seems to have gone may only have moved, so a failure of this
  // proof shows nothing.
  if (std::optional<flat::Function> Shorter = withoutNeedlessSkips(In, Out);
      Shorter &&
      judgeWithSwitches(std::move(*Shorter), Out, Aliases).isCorrect())
    return Judgement::correct();
  Judgement Found = judgeWithSwitches(std::move(In), std::move(Out), Aliases);
  // A thread that has left a loop keeps its values through merges. The prover
  // follows a computation across one such join, and not across nested ones.
  if (Found.Cause == WrongValue && sinksOutOfNestedLoops(GivenIn, GivenOut))
    return Judgement::unknown(SunkComputation);
  return Found;
}

} // namespace rafuzz
