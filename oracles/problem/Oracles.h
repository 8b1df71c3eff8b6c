// How the static oracles see a neutral problem. Neither the machine nor the
// function may have a flaw.

#ifndef RAFUZZ_ORACLES_PROBLEM_ORACLES_H
#define RAFUZZ_ORACLES_PROBLEM_ORACLES_H

#include "oracles/FlatFunction.h"
#include "oracles/Oracles.h"
#include "oracles/problem/Code.h"

namespace rafuzz::problem {

/// `malformed` if the answer has not the shape of the function, and `wrong` if
/// an instruction or an edit breaks its own constraints. The others need this
/// to have passed.
Judgement judgeOperands(const Code &C);

/// For the value oracle.
flat::Function lift(const Code &C, flat::Side Which, Detail Level);

/// An answer does not say which value an edit moves, but the uses that follow
/// do. So each value in each of its locations is a variable for the
/// interference oracle. Two values may rightly share a location if a PHI or a
/// copy makes them equal, or if only some bytes of one are needed.
Judgement judgeInterference(const Code &C, Detail Level, SolverUse Use);

} // namespace rafuzz::problem

#endif
