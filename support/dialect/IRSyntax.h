// IR that the LLVM inside rafuzz cannot read, because another version wrote it.
// Under MIR, the IR matters only for the subtarget and for alias analysis, so
// what is new in it can be left out.

#ifndef RAFUZZ_SUPPORT_DIALECT_IRSYNTAX_H
#define RAFUZZ_SUPPORT_DIALECT_IRSYNTAX_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace rafuzz {

/// \p IR without the attribute, flag or field at which the parser stopped,
/// wherever it occurs. An unknown instruction costs its function the body.
/// Nothing if there is no such thing at that \p Line, from 1, and \p Column.
std::optional<std::string> withoutSyntaxAt(llvm::StringRef IR, unsigned Line,
                                           unsigned Column,
                                           llvm::StringRef Complaint);

enum class DebugDetail : uint8_t { None, Locations };

/// Debug information changes with every version, and each debug value takes
/// LLVM's parser as long as the module has metadata.
std::string irWithDebugDetail(llvm::StringRef IR, DebugDetail Kept);
std::string codeWithDebugDetail(llvm::StringRef Document, DebugDetail Kept);

} // namespace rafuzz

#endif
