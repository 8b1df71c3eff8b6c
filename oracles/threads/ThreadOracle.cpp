#include "oracles/threads/ThreadOracle.h"

#include "oracles/threads/Lanes.h"
#include "oracles/threads/OneThread.h"
#include "oracles/threads/PlainMasks.h"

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
                            MayAlias Aliases, ArrayRef<Location> Spared,
                            Disabling Model = Disabling::Real) {
  std::optional<flat::Function> OfIn = followOneThread(In, Spared, Model),
                                OfOut = followOneThread(Out, Spared, Model);
  return OfIn && OfOut
             ? judgeValuesAcrossBlocks(*OfIn, *OfOut, Aliases)
             : Judgement::unknown(
                   "the masks that may hold a thread are too many", Gap::Input);
}

Judgement judgeValuesByThread(const flat::Function &In,
                              const flat::Function &Out, MayAlias Aliases) {
  std::vector<Location> Spared = sparedBy(Out);
  Judgement Found = judgeViews(In, Out, Aliases, Spared);
  if (Found.isCorrect())
    return Found;
  // A thread that is killed returns disabled, and its caller needs nothing.
  if (Found.Cause == NotRestored && !Spared.empty() && !returnsAsEntered(In)) {
    Spared.clear();
    Found = judgeViews(In, Out, Aliases, Spared);
  }
  // Not at first, since a constant of one side may be a merge on the other.
  flat::Function PlainIn = In, PlainOut = Out;
  if (!Found.isCorrect() && foldPlainMasks(PlainIn)) {
    foldPlainMasks(PlainOut);
    if (judgeViews(PlainIn, PlainOut, Aliases, Spared).isCorrect())
      return Judgement::correct();
  }
  if (Found.Cause == WrongValue &&
      judgeViews(In, Out, Aliases, Spared, Disabling::Ignored).isCorrect())
    Found.Cause = LeftOutThreads;
  return Found;
}

} // namespace rafuzz
