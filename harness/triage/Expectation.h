// What a reproducer says becomes of it, in lines such as
// "# expect 19 22 main: wrong register-coalescer".

#ifndef RAFUZZ_HARNESS_TRIAGE_EXPECTATION_H
#define RAFUZZ_HARNESS_TRIAGE_EXPECTATION_H

#include "harness/pipeline/Source.h"
#include "reports/Outcome.h"

namespace rafuzz {

/// Any later version is "main".
inline constexpr unsigned LastRelease = 23;

/// The verdict and perhaps the pass. Empty if \p Text names none for this major
/// \p Version.
llvm::StringRef expectationIn(llvm::StringRef Text, unsigned Version);
/// Whether \p Text has such lines, and none for \p Version.
bool isForOtherVersions(llvm::StringRef Text, unsigned Version);
/// A file that says that it fails like this is its own bug's best test.
Excuse excuseOfReproducer(const Source &File, const Outcome &Failure,
                          unsigned Version);

} // namespace rafuzz

#endif
