#ifndef RAFUZZ_EXAMPLES_LINEAR_SCAN_LINEARSCAN_H
#define RAFUZZ_EXAMPLES_LINEAR_SCAN_LINEARSCAN_H

#include "rafuzz/Problem.h"

namespace linear_scan {

using namespace rafuzz::problem;

/// It takes two registers to be either the same or apart, and all to be usable.
inline const Support Declared = {"linear-scan",
                                 AllFeatures & ~(Overlaps | Reserved)};

Answer allocate(const Machine &M, const Function &F);

} // namespace linear_scan

#endif
