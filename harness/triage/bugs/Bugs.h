// The rows of the catalogue, by the part of the pipeline that has the bug.
// Where two bugs fit a failure, the earlier is tried first.

#ifndef RAFUZZ_HARNESS_TRIAGE_BUGS_BUGS_H
#define RAFUZZ_HARNESS_TRIAGE_BUGS_BUGS_H

#include "harness/triage/Catalogue.h"

namespace rafuzz {

llvm::ArrayRef<KnownBug> earlyBugs();
llvm::ArrayRef<KnownBug> allocatorBugs();
llvm::ArrayRef<KnownBug> lateBugs();
llvm::ArrayRef<KnownBug> singlePassBugs();

} // namespace rafuzz

#endif
