#include "harness/execution/Snapshots.h"

using namespace llvm;

namespace rafuzz {

exec::Observation Snapshots::interpret(exec::Effort How) const {
  if (Programs.size() < 2)
    return {.Unknown = "the function was not allocated"};
  exec::Observation Result;
  for (const exec::MicroProgram &After : drop_begin(Programs)) {
    exec::Observation Now = exec::interpretBoth(Programs.front(), After, How);
    if (Now.Difference)
      return Now;
    if (Result.agrees())
      Result = std::move(Now);
  }
  return Result;
}

void Snapshots::take(const Sight &Now) {
  bool EndsPart = any_of(Now.Plan.Parts, [&](const Span::Part &Part) {
    return !Part.Pass && Part.End == Now.At;
  });
  // After any other verdict the function may not even be well formed.
  if (Now.Subject.Code &&
      (Now.SoFar == Verdict::Correct || Now.SoFar == Verdict::Wrong) &&
      (Programs.empty() || EndsPart))
    Programs.push_back(exec::translate(*Now.Subject.Code));
}

} // namespace rafuzz
