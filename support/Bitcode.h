// Between bitcode and text, with the LLVM inside rafuzz. Every later LLVM
// reads its bitcode, which does not hold for its text.

#ifndef RAFUZZ_SUPPORT_BITCODE_H
#define RAFUZZ_SUPPORT_BITCODE_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace rafuzz {

/// The first number of \p Text, such as "LLVM22.1.8", or 0.
unsigned majorVersionIn(llvm::StringRef Text);

/// Nothing if it is damaged, or so new that we might lose a part of it.
std::optional<std::string> bitcodeAsText(llvm::StringRef Bitcode);
/// Nothing if \p Text does not parse.
std::optional<std::string> textAsBitcode(const std::string &Text);

} // namespace rafuzz

#endif
