// Compiles a finding's reproducer again, to show the code around its fault.

#ifndef RAFUZZ_HARNESS_EXHIBIT_EXHIBITOR_H
#define RAFUZZ_HARNESS_EXHIBIT_EXHIBITOR_H

#include "harness/judge/Checker.h"
#include "reports/FindingStore.h"
#include "reports/render/Exhibit.h"

namespace rafuzz {

/// Works in a child, with the compiler of \p Check. \p Given are
/// as for FileFlags::read. A failure becomes the exhibit's obstacle.
Exhibit makeExhibit(const Finding &F, const CheckOptions &Check,
                    const LlcFlags &Given);

} // namespace rafuzz

#endif
