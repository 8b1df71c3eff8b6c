// Keeps runnable copies of a function while the static oracles judge it.

#ifndef RAFUZZ_HARNESS_EXECUTION_SNAPSHOTS_H
#define RAFUZZ_HARNESS_EXECUTION_SNAPSHOTS_H

#include "harness/pipeline/SpanJudge.h"
#include "oracles/execution/Execution.h"

namespace rafuzz {

struct Snapshots {
  /// The input, and then the function at the end of each part of the span.
  std::vector<exec::MicroProgram> Programs;

  /// The first difference from the input, or else the first reason not to know.
  exec::Comparison interpret(exec::Effort How) const;
};

class SnapshotTaker : public PassObserver {
public:
  SnapshotTaker(const Span &Plan, SpanJudge &Judge, Snapshots &Taken)
      : Plan(Plan), Judge(Judge), Taken(Taken) {}

  bool observe(Position At, const llvm::MachineFunction &MF,
               const llvm::VirtRegMap *Assignment) override;
  void onError(llvm::StringRef Message) override { Judge.onError(Message); }

private:
  const Span &Plan;
  SpanJudge &Judge;
  Snapshots &Taken;
};

} // namespace rafuzz

#endif
