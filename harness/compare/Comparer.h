// Runs a campaign's cases on two compilers.

#ifndef RAFUZZ_HARNESS_COMPARE_COMPARER_H
#define RAFUZZ_HARNESS_COMPARE_COMPARER_H

#include "harness/campaign/Campaign.h"
#include "reports/Comparison.h"

namespace rafuzz {

struct CompareOptions {
  /// A campaign on the new compiler.
  CampaignOptions New;
  CheckOptions Old;
};

/// Stores what broke in the folder, what was fixed in its subfolder "fixed",
/// and the worst regression as regression.mir. SIGINT ends it early.
llvm::Expected<Comparison> runComparison(const CompareOptions &Options);

/// Writes \p Worst, which is case \p C, and shrinks it if the options say so.
llvm::Error storeRegression(const CompareOptions &Options, const Case &C,
                            Comparison::Regression &Worst);

} // namespace rafuzz

#endif
