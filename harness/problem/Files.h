// The files of neutral problems.

#ifndef RAFUZZ_HARNESS_PROBLEM_FILES_H
#define RAFUZZ_HARNESS_PROBLEM_FILES_H

#include "harness/problem/Allocator.h"

namespace rafuzz::problem {

llvm::Expected<Support> readSupport(const Source &File);
llvm::Expected<Machine> readMachine(const Source &File);

/// Ends at the first flaw of \p File, or error of \p Visit. To have no function
/// is a flaw.
llvm::Error
forEachProblem(const Source &File,
               llvm::function_ref<llvm::Error(unsigned Index, const Machine &,
                                              const Function &)>
                   Visit);

/// The first whose function has this name.
llvm::Expected<Problem> readProblem(const Source &File, llvm::StringRef Name);

} // namespace rafuzz::problem

#endif
