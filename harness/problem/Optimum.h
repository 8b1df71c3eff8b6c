// The least spill cost that any answer to a function can have.
//
// The model asks only whether a value is in some register, on the stack, or
// both. Moves between registers are free, so an instruction limits only how
// many values are in registers around it. Values that are always equal count as
// one, and a PHI takes over the slot of its input. Every right answer fits the
// model at no higher cost, but an answer that reaches the bound need not exist.
//
// Nothing is lost if a value is stored only where it is defined or on an edge,
// and loaded only just before a use or on an edge. So there is one choice for
// each stretch between two mentions of a value in a block.

#ifndef RAFUZZ_HARNESS_PROBLEM_OPTIMUM_H
#define RAFUZZ_HARNESS_PROBLEM_OPTIMUM_H

#include "rafuzz/Problem.h"

namespace rafuzz::problem {

inline constexpr unsigned ModelledFeatures =
    Branches | Loops | CriticalEdges | Phis | Fixed | Tied | Early | Clobbers;

/// As Quality::spillCost has it. Nothing if Z3 gives up. The problem may have
/// only the modelled features.
std::optional<double> leastSpillCost(const Machine &M, const Function &F);

} // namespace rafuzz::problem

#endif
