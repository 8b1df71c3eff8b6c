// What the edits of an answer cost, as often as each is expected to run.

#ifndef RAFUZZ_HARNESS_PROBLEM_COST_H
#define RAFUZZ_HARNESS_PROBLEM_COST_H

#include "oracles/problem/Code.h"
#include "reports/Quality.h"

namespace rafuzz::problem {

/// At a branch, a way back is taken three times as often as a way forward.
double chanceOf(const Function &F, BlockId From, BlockId To);

/// By block, how often it runs in one call.
std::vector<double> frequenciesOf(const Function &F);
/// How many of its own instructions run in one call.
double executedIn(const Function &F);

/// An operand on the stack counts as a spill or a reload, and a constant that
/// is made again as a copy.
Quality measure(const Code &C);

bool usesStack(const Answer &A);

} // namespace rafuzz::problem

#endif
