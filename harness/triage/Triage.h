// Tells whether a failure is news.
//
// Most bugs give the same few signatures, so a signature only chooses the
// experiments. It is an experiment on the failing function that excuses it.

#ifndef RAFUZZ_HARNESS_TRIAGE_TRIAGE_H
#define RAFUZZ_HARNESS_TRIAGE_TRIAGE_H

#include "harness/triage/Suspect.h"

namespace rafuzz {

struct Triage {
  CheckOptions Tested;
  /// A compiler whose bugs are old. May be null.
  std::shared_ptr<const Compiler> Reference = nullptr;
  /// How its flags differ.
  Amendment ForReference = {};

  /// Only by the catalogue.
  Excuse recognize(Suspect &Failed, const Outcome &Failure) const;
  /// By the catalogue, then by the reference, then by trying again.
  Excuse excuse(Suspect &Failed, const Outcome &Failure) const;
  /// Whether it has been news so often in a row, in any process of this
  /// command, that excuse() no longer looks.
  static bool isSettled(const Outcome &Failure);
};

/// A crash that comes with any chance p looks steady on one compiler and absent
/// on the other in p^n (1-p)^n of the cases, so in under one of 1,000.
inline constexpr unsigned RunsOfCrash = 5;

/// Whether the function passes when it is compiled afresh from its text.
bool isFlaky(Suspect &Failed, const Outcome &Failure, CheckOptions Check);

/// Whether `rafuzz check`, in processes of its own, gives \p C the exit code
/// \p Wanted in any of so many \p Runs. Only a new process has a new layout of
/// memory.
bool everExitsWith(int Wanted, unsigned Runs, const Candidate &C,
                   const CheckOptions &Check);

} // namespace rafuzz

#endif
