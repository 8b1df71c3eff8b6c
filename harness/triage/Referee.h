// Gives a failing function to the reference compiler, which must be there.

#ifndef RAFUZZ_HARNESS_TRIAGE_REFEREE_H
#define RAFUZZ_HARNESS_TRIAGE_REFEREE_H

#include "harness/triage/Triage.h"

namespace rafuzz {

class Referee {
public:
  Referee(const Triage &By, Suspect &Failed, const Outcome &Failure)
      : By(By), Failed(Failed), Failure(Failure) {}

  /// With the \p Drawn options on top of the function's own flags.
  bool failsAlike(const LlcFlags &Drawn = {}) const;
  /// A change of heuristics may only have led the function into an old bug.
  bool failsAlikeWithOtherHeuristics() const;

  /// A new fault may have the trigger of a known \p Bug. Then the reference
  /// passes nearly all that is taken for that bug, while it fails on a good
  /// part of the cases of a bug that has only moved. This weighs one more case,
  /// with those of every process of this command.
  bool lacks(const Excuse &Bug) const;

private:
  bool seesAlike() const;
  std::vector<LlcFlags> otherHeuristics() const;
  Outcome compile(const LlcFlags &Drawn, bool LooksClosely) const;
  bool isProvedRight(const LlcFlags &Drawn, bool MayLookClosely) const;

  const Triage &By;
  Suspect &Failed;
  const Outcome &Failure;
};

} // namespace rafuzz

#endif
