#include "harness/triage/Referee.h"

#include "harness/cases/Tuner.h"
#include "harness/judge/Trust.h"
#include "harness/process/Shared.h"

#include "llvm/Support/xxhash.h"

#include <atomic>

using namespace llvm;

namespace rafuzz {

static constexpr unsigned NumOtherHeuristics = 8;
/// A case of a known bug that the reference passes adds one to the doubt, and
/// any other takes so much off, until the doubt is this far from zero.
static constexpr int8_t WeightOfFailure = 4, DoubtToDecide = 8;

static Shared<std::array<std::atomic<int8_t>, 1 << 16>> Doubts;

static bool areOfAllocator(const Outcome &A, const Outcome &B) {
  return isPartOfAllocator(A.Pass) && isPartOfAllocator(B.Pass);
}

bool Referee::seesAlike() const {
  return By.Tested.Tested->traits().ShowsAssignment ==
         By.Reference->traits().ShowsAssignment;
}

std::vector<LlcFlags> Referee::otherHeuristics() const {
  if (By.Reference->traits().IsNeutral)
    return {};
  Tuner Heuristics(
      [&](StringRef Name) { return By.Reference->hasOption(Name); },
      /*GoesBeyondTarget=*/false);
  std::vector<LlcFlags> All;
  for (unsigned Number : seq(NumOtherHeuristics))
    All.push_back(
        Heuristics.draw(0, Number, Failure.Target).remove("verify-coalescing"));
  return All;
}

Outcome Referee::compile(const LlcFlags &Drawn, bool LooksClosely) const {
  CheckOptions Old = By.Tested;
  Old.Tested = By.Reference;
  Old.Looks.LooksClosely &= LooksClosely;
  Amendment Change = By.ForReference;
  // To draw an option that is compared would make the two alike, and to draw
  // one that the user has set would try a compiler that they do not use.
  for (const LlcFlags::Flag &Each : Drawn.all())
    if (!Change.Flags.has(Each.Name) && !Change.Dropped.has(Each.Name) &&
        !Failed.flags().has(Each.Name))
      Change.Flags.add(Each);
  return Failed.retry(Old, Change).value_or(Outcome());
}

bool Referee::failsAlike(const LlcFlags &Drawn) const {
  Outcome Seen = compile(Drawn, /*LooksClosely=*/true);
  // With the same options, where damaged memory shows is chance.
  if (isDeath(Failure.Result))
    return isDeath(Seen.Result) &&
           (!Seen.Pass.empty() || Seen.id() == Failure.id()) &&
           (Drawn.empty() || Failure.Pass == Seen.Pass ||
            areOfAllocator(Failure, Seen));
  // A compiler that does not show the assignment blames the allocator for what
  // its helpers do, and sees only the harm of an interference.
  return Seen.Result == Failure.Result &&
         ((Failure.Pass == Seen.Pass && Failure.Cause == Seen.Cause) ||
          (!seesAlike() && areOfAllocator(Failure, Seen)));
}

bool Referee::failsAlikeWithOtherHeuristics() const {
  return any_of(otherHeuristics(),
                [&](const LlcFlags &Drawn) { return failsAlike(Drawn); });
}

bool Referee::isProvedRight(const LlcFlags &Drawn, bool MayLookClosely) const {
  Outcome Seen = compile(Drawn, /*LooksClosely=*/false);
  if (Seen.Result == Verdict::Unknown && MayLookClosely)
    Seen = compile(Drawn, /*LooksClosely=*/true);
  return clears(Seen, Failure);
}

bool Referee::lacks(const Excuse &Bug) const {
  if (!seesAlike() && (Failure.IsLatent || isDeath(Failure.Result)))
    return false;
  std::atomic<int8_t> &Doubt =
      (*Doubts)[xxh3_64bits(Bug.Name) % Doubts->size()];
  if (std::abs(Doubt) < DoubtToDecide) {
    // A close look takes seconds, so it waits for some doubt.
    bool Passes = isProvedRight({}, /*MayLookClosely=*/Doubt > 0) &&
                  all_of(otherHeuristics(), [&](const LlcFlags &Drawn) {
                    return isProvedRight(Drawn, /*MayLookClosely=*/true);
                  });
    Doubt += Passes ? 1 : -WeightOfFailure;
  }
  return Doubt >= DoubtToDecide;
}

} // namespace rafuzz
