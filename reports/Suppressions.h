// Known findings that must not stop a libFuzzer run, and the last words of one
// that does.

#ifndef RAFUZZ_REPORTS_SUPPRESSIONS_H
#define RAFUZZ_REPORTS_SUPPRESSIONS_H

#include "reports/Outcome.h"

namespace rafuzz {

class Suppressions {
public:
  /// The line that stands for every bug of the catalogue.
  static constexpr llvm::StringLiteral AllKnownBugs = "known bugs";

  /// Each line is a finding's ID, a part of its title, or the name of a known
  /// bug. '#' starts a comment.
  static llvm::Expected<Suppressions> read(llvm::StringRef Path);
  static Suppressions parse(llvm::StringRef Text);

  bool covers(const Outcome &O) const;
  /// Names the lines that can cover wrong code whatever its cause. Empty if
  /// there are none.
  std::string warning() const;

private:
  std::vector<std::string> Entries;
  std::vector<std::string> RiskyLines;
};

/// The diagnostic, and lines by which ClusterFuzz and libFuzzer's minimizer
/// tell one signature from another, although all abort in the same place.
void printAbortMessage(llvm::raw_ostream &OS, const Outcome &O);

} // namespace rafuzz

#endif
