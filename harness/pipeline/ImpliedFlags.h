// A front end tells its code generator some things that llc does not take from
// the module. Without them, llc would compile code that the program never has.

#ifndef RAFUZZ_HARNESS_PIPELINE_IMPLIEDFLAGS_H
#define RAFUZZ_HARNESS_PIPELINE_IMPLIEDFLAGS_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/pipeline/Source.h"

namespace rafuzz {

/// The level and the relocation model that \p M shows, where those are not
/// llc's defaults. The bodies of its functions need not be loaded.
LlcFlags impliedFlags(const llvm::Module &M);

/// The same for IR or bitcode that our LLVM can read.
llvm::Expected<LlcFlags> impliedFlags(const Source &Input);

} // namespace rafuzz

#endif
