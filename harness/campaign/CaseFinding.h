// A failing case as it is stored: its text, and the drawn options that it
// needs.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_CASEFINDING_H
#define RAFUZZ_HARNESS_CAMPAIGN_CASEFINDING_H

#include "harness/campaign/Campaign.h"

namespace rafuzz {

Finding describeCase(const CampaignOptions &Options, Case C, const Outcome &O);

} // namespace rafuzz

#endif
