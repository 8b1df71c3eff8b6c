// What LLVM's printer of MIR writes and its own parser refuses.

#ifndef RAFUZZ_SUPPORT_DIALECT_MISPRINTS_H
#define RAFUZZ_SUPPORT_DIALECT_MISPRINTS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace rafuzz {

/// Every line keeps its number.
std::string withoutMisprints(llvm::StringRef MIR);

} // namespace rafuzz

#endif
