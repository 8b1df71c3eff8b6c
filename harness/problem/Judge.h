// Puts a neutral problem and its answer before all the oracles.

#ifndef RAFUZZ_HARNESS_PROBLEM_JUDGE_H
#define RAFUZZ_HARNESS_PROBLEM_JUDGE_H

#include "harness/problem/Scrutiny.h"
#include "oracles/problem/Oracles.h"
#include "reports/Outcome.h"

namespace rafuzz::problem {

/// Neither the machine nor the function may have a flaw.
Outcome outcomeOf(const Code &C, Scrutiny How = {});

} // namespace rafuzz::problem

#endif
