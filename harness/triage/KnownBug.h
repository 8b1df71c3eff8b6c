// A bug of LLVM that rafuzz knows, as its file in corpus/bugs describes it.
// docs/known-bugs.md has the format.

#ifndef RAFUZZ_HARNESS_TRIAGE_KNOWNBUG_H
#define RAFUZZ_HARNESS_TRIAGE_KNOWNBUG_H

#include "harness/triage/Expectation.h"
#include "harness/triage/Triggers.h"
#include "reports/Outcome.h"

namespace rafuzz {

struct KnownBug {
  static constexpr unsigned Main = ~0U;

  /// Only of a bug that rafuzz has found, and that counts as a finding.
  struct Discovery {
    std::string Verdict, Pass;
    /// The bug with the same cause, as which this one is counted.
    std::string SameAs;
    /// The allocator and the options, beside the target and its features.
    std::string Needs;
    /// How IR is known to reach it, if none of its files is IR.
    std::string FromIR;
    /// The runs that show the harm.
    std::string Witness;
    /// The state of the report, or that none was found. Empty if not searched.
    std::string Tracker;
    /// Why it may be no bug.
    std::string Doubt;
  };

  std::string Name, Summary;
  /// The major versions that have it. On any other, it is a regression.
  unsigned First = 0, Last = 0;
  /// Its reproducers, below corpus/.
  std::vector<std::string> Files;
  /// Below the address of LLVM's repository.
  std::string Upstream;
  std::optional<Discovery> Found;
  /// The edits of LLVM 22 that cure it, which scripts/fixes applies.
  std::string Fix;
  /// Another bug that its reproducer has, and so must be fixed too.
  std::string WithFix;

  /// Matches the whole title of each signature that it has.
  std::string Titles;
  /// Matches somewhere in the diagnostic.
  std::string Sign;
  /// The failure must go once this trigger is removed, and this flag is set.
  /// With neither, the title and the sign name the very cause.
  Trigger *Remove = nullptr;
  std::string Cure;
  /// Its experiment cures other bugs too, so those are tried first.
  bool IsBroad = false;

  static llvm::Expected<KnownBug> read(llvm::StringRef Name,
                                       llvm::StringRef Text);

  bool isIn(unsigned Version) const {
    return std::min(First, LastRelease + 1) <= Version && Version <= Last;
  }
  /// "19 to main".
  std::string versions() const;
  /// Empty if it is not reported.
  std::string link() const;
  Excuse excuse() const;
};

} // namespace rafuzz

#endif
