// A neutral problem for the interpreter.

#ifndef RAFUZZ_ORACLES_EXECUTION_NEUTRAL_H
#define RAFUZZ_ORACLES_EXECUTION_NEUTRAL_H

#include "oracles/FlatFunction.h"
#include "oracles/execution/MicroProgram.h"
#include "oracles/problem/Code.h"

namespace rafuzz::exec {

/// Each operation folds what it reads into one running hash, which gives its
/// results and chooses among the successors of a block.
MicroProgram translate(const problem::Code &C, flat::Side Which);

} // namespace rafuzz::exec

#endif
