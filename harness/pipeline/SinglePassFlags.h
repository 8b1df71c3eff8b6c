// The flags with which llc runs a described pass.

#ifndef RAFUZZ_HARNESS_PIPELINE_SINGLEPASSFLAGS_H
#define RAFUZZ_HARNESS_PIPELINE_SINGLEPASSFLAGS_H

#include "harness/pipeline/LlcFlags.h"

namespace rafuzz {

/// Has \p Flags compile a case of \p Pass with \p Allocator.
void aimFlagsAt(const PassRow &Pass, LlcFlags &Flags,
                llvm::StringRef Allocator);

/// The described pass that \p Flags run and nothing else, if there is one.
const PassRow *lonePass(const LlcFlags &Flags);

/// Whether \p Flags start at a described pass on IR. A MIR file then needs to
/// hold nothing but IR.
bool startsAtPassOnIR(const LlcFlags &Flags);

} // namespace rafuzz

#endif
