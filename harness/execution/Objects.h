#ifndef RAFUZZ_HARNESS_EXECUTION_OBJECTS_H
#define RAFUZZ_HARNESS_EXECUTION_OBJECTS_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/pipeline/Source.h"

#include "llvm/ADT/SmallString.h"

namespace rafuzz {

/// What llc would write for \p Input, had \p Flags no stop.
llvm::Expected<llvm::SmallString<0>> compileToObject(const Source &Input,
                                                     LlcFlags Flags);

} // namespace rafuzz

#endif
