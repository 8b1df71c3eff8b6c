// The words of the text format that both its reader and its printer need.

#ifndef RAFUZZ_SUPPORT_PROBLEM_WORDS_H
#define RAFUZZ_SUPPORT_PROBLEM_WORDS_H

#include "llvm/ADT/StringRef.h"

namespace rafuzz::problem {

/// By the number of the feature's bit.
inline constexpr llvm::StringLiteral FeatureWords[] = {
    "branches",  "loops",    "critical-edges", "phis",     "copies",
    "constants", "fixed",    "tied",           "early",    "stack",
    "parts",     "clobbers", "narrow",         "overlaps", "reserved"};

/// By Instruction::KindType.
inline constexpr llvm::StringLiteral KindWords[] = {"op", "const", "copy",
                                                    "exit"};

} // namespace rafuzz::problem

#endif
