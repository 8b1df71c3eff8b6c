// The failure that a reduction must keep.

#ifndef RAFUZZ_HARNESS_REDUCE_GOAL_H
#define RAFUZZ_HARNESS_REDUCE_GOAL_H

#include "harness/check/Checker.h"

namespace rafuzz {

/// An input, and the flags with which it fails.
struct Candidate {
  Source Input;
  LlcFlags Flags;
};

struct Goal {
  Outcome Wanted;
  CheckOptions Check;

  bool isMetBy(const Outcome &O) const { return O.id() == Wanted.id(); }
  /// Compiles \p C from its text, as `rafuzz check` does. Returns the outcome
  /// if it has the wanted signature.
  std::optional<Outcome> confirm(const Candidate &C) const {
    for (Outcome &O : checkContained(C.Input, C.Flags, Check).Outcomes)
      if (O.Function == Wanted.Function && isMetBy(O))
        return std::move(O);
    return std::nullopt;
  }
};

} // namespace rafuzz

#endif
