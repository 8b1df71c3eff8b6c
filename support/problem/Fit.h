// Whether a problem is one that an allocator must be able to answer.

#ifndef RAFUZZ_SUPPORT_PROBLEM_FIT_H
#define RAFUZZ_SUPPORT_PROBLEM_FIT_H

#include "rafuzz/Problem.h"

namespace rafuzz::problem {

/// Those that show in a function, and not only in its machine.
unsigned featuresOf(const Function &F);

/// What the problem has that \p For does not declare, or nothing.
std::string excessOver(const Support &For, const Machine &M, const Function &F);

/// What both can be given, under the name of \p A.
Support commonSupport(const Support &A, const Support &B);

/// Whether the operands of each instruction can have registers as the generator
/// chooses them: apart from each other and from the clobbers, except where a
/// tie or a fixed use asks otherwise. Another function may still have an
/// answer.
bool isSeatable(const Machine &M, const Function &F);

} // namespace rafuzz::problem

#endif
