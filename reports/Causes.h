// Findings as people read them: one entry for a cause, however many targets,
// allocators and signatures it shows under.

#ifndef RAFUZZ_REPORTS_CAUSES_H
#define RAFUZZ_REPORTS_CAUSES_H

#include "reports/History.h"

namespace rafuzz {

struct Cause {
  Status Now;
  Excuse Why;
  uint64_t Count = 0;
  /// The most urgent first.
  std::vector<const History::Entry *> Signatures = {};

  const History::Entry &first() const { return *Signatures.front(); }
  double firstSeen() const;
  /// The one that was seen last.
  const History::Entry &latest() const;
  /// One line.
  std::string title() const;
};

/// The most urgent first.
std::vector<Cause> causesIn(const History &All);
/// "1 new, 0 back again, 4 known, 2 fixed"
std::string headline(const History &All);
/// For a terminal.
std::string listCauses(const History &All);

} // namespace rafuzz

#endif
