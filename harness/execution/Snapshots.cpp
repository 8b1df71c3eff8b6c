#include "harness/execution/Snapshots.h"

using namespace llvm;

namespace rafuzz {

exec::Comparison Snapshots::interpret(exec::Effort How) const {
  if (Programs.size() < 2)
    return {.Unknown = "the function was not allocated"};
  exec::Comparison Result;
  for (const exec::MicroProgram &After : drop_begin(Programs)) {
    exec::Comparison Now = exec::interpretBoth(Programs.front(), After, How);
    if (Now.Difference)
      return Now;
    if (Result.agrees())
      Result = std::move(Now);
  }
  return Result;
}

bool SnapshotTaker::observe(Position At, const MachineFunction &MF,
                            const VirtRegMap *Assignment) {
  bool GoesOn = Judge.observe(At, MF, Assignment);
  auto Ends = [At](const std::optional<Span::Part> &Part) {
    return Part && At == Part->End;
  };
  // After any other verdict the function may not even be well formed.
  Verdict SoFar = Judge.outcome().Result;
  if ((SoFar == Verdict::Correct || SoFar == Verdict::Wrong) &&
      (Taken.Programs.empty() || Ends(Plan.Allocation) || Ends(Plan.Expansion)))
    Taken.Programs.push_back(exec::translate(MF));
  return GoesOn;
}

} // namespace rafuzz
