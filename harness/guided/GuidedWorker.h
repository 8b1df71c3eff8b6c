// A campaign's worker that lets libFuzzer choose the cases.

#ifndef RAFUZZ_HARNESS_GUIDED_GUIDEDWORKER_H
#define RAFUZZ_HARNESS_GUIDED_GUIDEDWORKER_H

#include "harness/campaign/Worker.h"

namespace rafuzz {

/// Workers share their corpus through the campaign's folder. Ends the process
/// instead of returning, unless it cannot start.
llvm::Error workGuided(const CampaignOptions &Options, SharedProgress &Shared);

} // namespace rafuzz

#endif
