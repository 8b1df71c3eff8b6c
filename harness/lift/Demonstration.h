// A program that prints the wrong value of a miscompile.

#ifndef RAFUZZ_HARNESS_LIFT_DEMONSTRATION_H
#define RAFUZZ_HARNESS_LIFT_DEMONSTRATION_H

#include "harness/reduce/Goal.h"

namespace rafuzz {

/// \p Reproducer is IR with one function, which shows wrong code to the LLVM
/// inside rafuzz. Returns IR with a `main`, under its command and what it
/// prints. An error says why there is none.
llvm::Expected<std::string> demonstrate(const Candidate &Reproducer,
                                        const CheckOptions &Check);

} // namespace rafuzz

#endif
