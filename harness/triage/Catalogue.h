// The bugs of LLVM that rafuzz knows, each with a test of whether a failure is
// that bug. docs/findings.md describes them.

#ifndef RAFUZZ_HARNESS_TRIAGE_CATALOGUE_H
#define RAFUZZ_HARNESS_TRIAGE_CATALOGUE_H

#include "harness/triage/Triggers.h"
#include "reports/Outcome.h"

namespace rafuzz {

struct KnownBug {
  static constexpr unsigned Main = ~0U;

  /// That of its reproducer in corpus/findings or corpus/regressions.
  llvm::StringRef Name;
  llvm::StringRef Summary;
  /// The major versions that have it. On any other, it is a regression.
  unsigned First = 19, Last = Main;
  /// Below the address of LLVM's repository.
  llvm::StringRef Upstream = "";

  /// Matches the whole title of each signature that it has.
  llvm::StringRef Titles;
  /// Matches somewhere in the diagnostic.
  llvm::StringRef Sign = "";
  /// The failure must go once this trigger is removed, and this flag is set.
  /// With neither, the title and the sign name the very cause.
  Trigger *Remove = nullptr;
  llvm::StringRef Cure = "";

  Excuse excuse() const;
};

llvm::ArrayRef<KnownBug> knownBugs();
/// Those of this major \p Version whose title and sign \p Failure has.
std::vector<const KnownBug *> bugsThatShowAs(const Outcome &Failure,
                                             unsigned Version);

} // namespace rafuzz

#endif
