// Tables of opcodes name them by regular expressions.

#ifndef RAFUZZ_SUPPORT_NAMEPATTERN_H
#define RAFUZZ_SUPPORT_NAMEPATTERN_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

namespace rafuzz {

/// Whether \p Pattern matches all of \p Name. Its first group is `Parts[2]`.
bool matches(const llvm::Twine &Pattern, llvm::StringRef Name,
             llvm::SmallVectorImpl<llvm::StringRef> *Parts = nullptr);

} // namespace rafuzz

#endif
