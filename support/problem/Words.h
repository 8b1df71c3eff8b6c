// The words of the text format that others than its reader need.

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

/// Whether the first word of \p Text is ours, as that of no MIR or IR is.
bool isProblemText(llvm::StringRef Text);

} // namespace rafuzz::problem

#endif
