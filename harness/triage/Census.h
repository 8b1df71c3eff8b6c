// The count and the tables of the bugs that rafuzz has found.

#ifndef RAFUZZ_HARNESS_TRIAGE_CENSUS_H
#define RAFUZZ_HARNESS_TRIAGE_CENSUS_H

#include "harness/triage/KnownBug.h"

namespace rafuzz {

/// The part of docs/findings.md that comes from \p Bugs.
std::string censusInMarkdown(llvm::ArrayRef<KnownBug> Bugs);

} // namespace rafuzz

#endif
