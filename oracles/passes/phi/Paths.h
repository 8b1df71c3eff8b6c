// The property of a pass that linearizes PHIs. On every path:
//
// - the original blocks run in the original order, with only flow blocks
// between;
// - each ordered step reads what it read before, so each former PHI yields the
//   input of its last original predecessor, and a block's PHIs read in
//   parallel;
// - no filler decides a branch or reaches a use.
//
// What was undefined may become anything, and a path that branched on it is
// excused from there on.

#ifndef RAFUZZ_ORACLES_PASSES_PHI_PATHS_H
#define RAFUZZ_ORACLES_PASSES_PHI_PATHS_H

#include "oracles/passes/phi/Graph.h"

namespace rafuzz::phi {

/// Whether the property holds, however often loops run. False means only that
/// no proof was found.
bool prove(const Pairing &Both);

/// The search follows a path until it has entered some block this often.
constexpr unsigned MaxVisits = 3;

/// A `wrong` verdict with a path that breaks the property and that Z3 finds
/// feasible, if the search meets one.
std::optional<Judgement> refute(const Pairing &Both);

} // namespace rafuzz::phi

#endif
