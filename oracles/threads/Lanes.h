// A scalar that is spilled to a lane of a vector register lies among the bytes
// of whichever thread has that lane. So any write of the register may destroy
// it, and only a move that all threads take part in carries it along.

#ifndef RAFUZZ_ORACLES_THREADS_LANES_H
#define RAFUZZ_ORACLES_THREADS_LANES_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

bool writesMask(const flat::Function &F, const flat::Step &S);

/// \p F with steps that say so. Each write of the mask is also followed by a
/// switch: a step that makes of it a value of its own.
flat::Function withLanesAndSwitches(flat::Function F);

/// The truth table of a switch, which gives its only operand.
inline constexpr unsigned SwitchTable = 0b1100;

inline bool isSwitch(const flat::Step &S) {
  return S.Means == flat::Meaning::Bitwise && S.Addend == SwitchTable;
}

} // namespace rafuzz

#endif
