// From LLVM 23 on, a floating-point constant may be printed as "f0x3F9E0651",
// "+inf", "-nan(0x1)" or as a decimal that its type must round.

#ifndef RAFUZZ_SUPPORT_DIALECT_FLOATLITERALS_H
#define RAFUZZ_SUPPORT_DIALECT_FLOATLITERALS_H

#include "llvm/ADT/StringRef.h"

namespace rafuzz {

/// Writes those in the hexadecimal forms that every version reads.
std::string withPortableFloats(llvm::StringRef Text);

} // namespace rafuzz

#endif
