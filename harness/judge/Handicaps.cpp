#include "harness/judge/Handicaps.h"

#include "reports/CrashLog.h"

using namespace llvm;

namespace rafuzz {

static constexpr StringLiteral Handicaps[] = {
    "stress-regalloc", "lcr-max-depth", "lcr-max-interf"};
static constexpr StringLiteral Excuse =
    "LLVM ran out of registers, as it may with -";

void noteHandicaps(Outcome &O, const LlcFlags &Flags) {
  if (O.Result == Verdict::Unknown && O.Cause == RefusedByCoalescer)
    O.Handicap = "verify-coalescing";
  for (StringRef Flag : Handicaps) {
    if (O.Result != Verdict::GaveUp || !Flags.has(Flag))
      continue;
    O.Result = Verdict::Unknown;
    O.Cause = (Excuse + Flag).str();
    O.Handicap = Flag.str();
    O.Pass.clear();
  }
}

} // namespace rafuzz
