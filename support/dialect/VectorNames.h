// RISC-V opcodes that LLVM 19 and its successors both have, with other
// meanings. No parser complains of those, so no dialect can learn them.

#ifndef RAFUZZ_SUPPORT_DIALECT_VECTORNAMES_H
#define RAFUZZ_SUPPORT_DIALECT_VECTORNAMES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace rafuzz {

/// Only a version with the older names has this opcode.
inline constexpr llvm::StringLiteral OlderVectorOpcode = "PseudoVMAND_MM_M1";

bool hasVectorNames(llvm::StringRef MIR);
/// From the older names to the newer, or the other way.
std::string withVectorNames(llvm::StringRef MIR, bool Older);

} // namespace rafuzz

#endif
