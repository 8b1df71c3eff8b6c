// Code addresses to function names, without starting a symbolizer.

#ifndef RAFUZZ_HARNESS_PROCESS_SYMBOLS_H
#define RAFUZZ_HARNESS_PROCESS_SYMBOLS_H

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace rafuzz {

/// The demangled functions of this program that hold \p Addresses. Addresses in
/// shared libraries are left out. A forked child's addresses are ours too.
std::vector<std::string> functionNames(llvm::ArrayRef<void *> Addresses);

} // namespace rafuzz

#endif
