// Writes a report in all its formats.

#ifndef RAFUZZ_HARNESS_EXHIBIT_REPORTER_H
#define RAFUZZ_HARNESS_EXHIBIT_REPORTER_H

#include "harness/judge/Checker.h"
#include "reports/History.h"

namespace rafuzz {

/// Into \p Folder: index.html, junit.xml, summary.md and report/ID. Reproducers
/// that no earlier report has shown are compiled as \p Check and \p Given say.
llvm::Error writeReport(const History &All, const std::string &Folder,
                        const CheckOptions &Check, const LlcFlags &Given);

} // namespace rafuzz

#endif
