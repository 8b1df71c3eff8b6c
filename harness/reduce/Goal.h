// The failure that a reduction must keep.

#ifndef RAFUZZ_HARNESS_REDUCE_GOAL_H
#define RAFUZZ_HARNESS_REDUCE_GOAL_H

#include "harness/judge/Checker.h"

namespace rafuzz {

/// An input, and the flags with which it fails.
struct Candidate {
  Source Input;
  LlcFlags Flags;
};

/// How a candidate that is compiled in memory is kept from doing harm.
enum class Containment : uint8_t {
  /// Jumps out of a crash or a hang. Many times faster, but a damaged heap may
  /// end the process.
  Recovery,
  Fork,
};

struct Goal {
  Outcome Wanted;
  CheckOptions Check;
  Containment Contained = Containment::Recovery;
  /// After which a candidate in memory is taken to hang, if not at the limit.
  std::optional<std::chrono::milliseconds> Patience = std::nullopt;

  /// A miscompile must not shrink to a fault that does no harm.
  bool isMetBy(const Outcome &O) const {
    return O.id() == Wanted.id() && (Wanted.IsLatent || !O.IsLatent);
  }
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
