// The bugs in corpus/bugs, which are built into rafuzz.

#ifndef RAFUZZ_HARNESS_TRIAGE_CATALOGUE_H
#define RAFUZZ_HARNESS_TRIAGE_CATALOGUE_H

#include "harness/triage/KnownBug.h"

namespace rafuzz {

/// By name.
llvm::ArrayRef<KnownBug> knownBugs();
/// Those of this major \p Version whose title and sign \p Failure has. Those
/// that ask most of a failure come first.
std::vector<const KnownBug *> bugsThatShowAs(const Outcome &Failure,
                                             unsigned Version);

} // namespace rafuzz

#endif
