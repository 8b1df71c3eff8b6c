// The target's own assembly printer, writing to a Listing instead of a file.

#ifndef RAFUZZ_HARNESS_PIPELINE_LISTINGPRINTER_H
#define RAFUZZ_HARNESS_PIPELINE_LISTINGPRINTER_H

#include "oracles/passes/Listing.h"
#include "support/LLVMVersion.h"

namespace rafuzz {

/// Adds passes that append each function to \p Into, which must outlive them.
void addListingPrinter(llvm::legacy::PassManagerBase &Manager,
                       compat::CodeGenTargetMachine &Machine,
                       llvm::MCContext &Context, Listing &Into);

} // namespace rafuzz

#endif
