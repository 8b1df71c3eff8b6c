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

/// A parser takes a word that is given by name to have one operand.
enum class AsmWords : uint8_t { All, OfSeveralOperands };

/// Writes words as numbers, with the class that \p Numbers gives each name. All
/// versions read that.
std::string numberAsmOperands(llvm::StringRef MIR, const ClassNumbers &Numbers,
                              AsmWords Which = AsmWords::All);

} // namespace rafuzz

#endif
