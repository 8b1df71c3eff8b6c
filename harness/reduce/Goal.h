// The failure that a reduction must keep.

#ifndef RAFUZZ_HARNESS_REDUCE_GOAL_H
#define RAFUZZ_HARNESS_REDUCE_GOAL_H

#include "harness/judge/Checker.h"
#include "harness/pipeline/FileFlags.h"
#include "support/problem/Words.h"

namespace rafuzz {

/// An input, and the flags with which it fails.
struct Candidate {
  Source Input;
  LlcFlags Flags;

  /// A reproducer that rafuzz has written. IR has its command in a comment of
  /// its own kind, and a neutral problem counts as MIR. \p Given is as in
  /// FileFlags.
  static Candidate printed(std::string Text, const LlcFlags &Given) {
    bool IsMIR = !Text.starts_with(';');
    LlcFlags Flags = FileFlags::read(Text, Given).Accepted;
    const char *Name = problem::isProblemText(Text) ? "problem.txt"
                       : IsMIR                      ? "repro.mir"
                                                    : "repro.ll";
    return {{Name, std::move(Text), IsMIR,
             /*IsPrinted=*/true},
            std::move(Flags)};
  }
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
  /// What to make of IR. With `Both`, the MIR comes from the reduced IR.
  enum Language : uint8_t { MIR, IR, Both } Wants = MIR;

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
