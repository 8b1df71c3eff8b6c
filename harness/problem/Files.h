// The files of neutral problems, for `gen` and `verify`.

#ifndef RAFUZZ_HARNESS_PROBLEM_FILES_H
#define RAFUZZ_HARNESS_PROBLEM_FILES_H

#include "harness/judge/Checker.h"
#include "rafuzz/Problem.h"

namespace rafuzz::problem {

/// Whether its first word is that of our format, as no MIR's or IR's is.
bool isProblemText(const Source &File);

llvm::Expected<Support> readSupport(const Source &File);
llvm::Expected<Machine> readMachine(const Source &File);

/// Each function of \p Problems is judged with the answer in its place. A flaw
/// of either file ends that, as the result's problem.
CheckResult verify(const Source &Problems, const Source &Answers,
                   SolverUse Use);

} // namespace rafuzz::problem

#endif
