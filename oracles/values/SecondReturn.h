// When `setjmp` returns again, registers are as they were the first time, but
// slots are as the call of `longjmp` left them. So a slot that is overwritten
// in between holds nothing after `setjmp`. Nor, in the input, does a variable
// that the program changes in between.

#ifndef RAFUZZ_ORACLES_VALUES_SECONDRETURN_H
#define RAFUZZ_ORACLES_VALUES_SECONDRETURN_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

bool hasSecondReturn(const flat::Function &F);

/// \p F, in which each call that returns twice destroys those places.
flat::Function atSecondReturn(flat::Function F, flat::Side Which);

} // namespace rafuzz

#endif
