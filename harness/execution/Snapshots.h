// Keeps runnable copies of a function while the static oracles judge it.

#ifndef RAFUZZ_HARNESS_EXECUTION_SNAPSHOTS_H
#define RAFUZZ_HARNESS_EXECUTION_SNAPSHOTS_H

#include "harness/judge/SpanJudge.h"
#include "oracles/execution/Execution.h"

namespace rafuzz {

struct Snapshots {
  /// The input, and then the function at the end of each part of the span.
  std::vector<exec::MicroProgram> Programs;

  void take(const Sight &Now);
  /// The first difference from the input, or else the first reason not to know.
  exec::Observation interpret(exec::Effort How) const;
};

} // namespace rafuzz

#endif
