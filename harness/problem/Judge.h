// Puts a neutral problem and its answer before all the oracles.

#ifndef RAFUZZ_HARNESS_PROBLEM_JUDGE_H
#define RAFUZZ_HARNESS_PROBLEM_JUDGE_H

#include "oracles/problem/Oracles.h"
#include "reports/Outcome.h"

namespace rafuzz::problem {

/// Neither the machine nor the function may have a flaw. With \p Use at
/// `Always`, Z3 and the interpreter also repeat what is proved right.
Outcome outcomeOf(const Code &C, SolverUse Use);

} // namespace rafuzz::problem

#endif
