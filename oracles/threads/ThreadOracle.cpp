#include "oracles/threads/ThreadOracle.h"

#include "oracles/threads/Lanes.h"
#include "oracles/threads/OneThread.h"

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

Judgement judgeValuesByThread(const flat::Function &In,
                              const flat::Function &Out, MayAlias Aliases) {
  std::vector<Location> Spared = sparedBy(Out);
  auto Judge = [&](Disabling Model) {
    std::optional<flat::Function> OfIn = followOneThread(In, Spared, Model),
                                  OfOut = followOneThread(Out, Spared, Model);
    return OfIn && OfOut ? judgeValuesAcrossBlocks(*OfIn, *OfOut, Aliases)
                         : Judgement::unknown(
                               "the masks that may hold a thread are too many",
                               Gap::Input);
  };
  Judgement Found = Judge(Disabling::Real);
  if (Found.Cause == WrongValue && Judge(Disabling::Ignored).isCorrect())
    Found.Cause = LeftOutThreads;
  return Found;
}

} // namespace rafuzz
