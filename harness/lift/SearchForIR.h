// Looks for IR that shows the bug of a finding in MIR, with plain llc.

#ifndef RAFUZZ_HARNESS_LIFT_SEARCHFORIR_H
#define RAFUZZ_HARNESS_LIFT_SEARCHFORIR_H

#include "harness/campaign/Campaign.h"
#include "reports/FindingStore.h"

namespace rafuzz {

/// Generates IR for the target, the allocator and the options of \p F, until a
/// case has both its signature and its excuse. Returns that case, reduced and
/// under its command, or nothing once the seconds of \p Options are over.
llvm::Expected<std::string> searchForIR(const Finding &F,
                                        CampaignOptions Options);

} // namespace rafuzz

#endif
