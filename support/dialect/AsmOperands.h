// Each group of operands of inline assembly begins with a word of flags. Up to
// LLVM 22 it is printed as a number with a comment, and later by name. The
// number holds that of a register class, which differs between versions.

#ifndef RAFUZZ_SUPPORT_DIALECT_ASMOPERANDS_H
#define RAFUZZ_SUPPORT_DIALECT_ASMOPERANDS_H

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace llvm {
class MCRegisterInfo;
} // namespace llvm

namespace rafuzz {

using ClassNumbers = llvm::StringMap<unsigned>;
ClassNumbers classNumbers(const llvm::MCRegisterInfo &Registers);

/// The classes that inline assembly names in \p MIR, in order.
std::vector<std::string> asmClassesIn(llvm::StringRef MIR);

/// Writes every word as a number, with the class that \p Numbers gives its
/// name. All versions read that, and only that can stand for several operands.
std::string numberAsmOperands(llvm::StringRef MIR, const ClassNumbers &Numbers);

} // namespace rafuzz

#endif
