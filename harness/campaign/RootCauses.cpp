#include "harness/campaign/RootCauses.h"

#include "harness/cases/CaseMaker.h"
#include "harness/judge/Checker.h"
#include "harness/pipeline/FileFlags.h"

using namespace llvm;

namespace rafuzz {

/// Each look starts two processes, which a frequent crash must not cost.
static constexpr unsigned MostMisses = 6;

void RootCauses::trace(Case &C, Outcome &O) {
  StringRef Coalescer = nameOf(Role::Coalescer);
  if (!is_contained({Verdict::Crash, Verdict::Hang, Verdict::Malformed},
                    O.Result) ||
      O.Pass == Coalescer || C.Allocator == "fast" || chosenPass(C.Flags))
    return;
  unsigned &Missed = Misses[O.id()];
  if (Missed == MostMisses)
    return;
  ++Missed;

  Case Verified = C;
  Verified.Flags.set("verify-coalescing", "");
  std::optional<std::string> Text =
      expectedToOptional(printContained(Verified, Options.Check.Bounds));
  if (!Text)
    return;
  LlcFlags Flags =
      FileFlags::read(*Text, C.Flags).Accepted.set("stop-after", Coalescer);
  CheckOptions Check = Options.Check;
  Check.IsGenerated = true;
  for (Outcome &Root :
       checkContained({"repro.mir", *Text, /*IsMIR=*/true, /*IsPrinted=*/true},
                      Flags, Check)
           .Outcomes)
    if (Root.Result == Verdict::Malformed && Root.Pass == Coalescer) {
      Missed = 0;
      Root.Allocator = C.Allocator;
      C = Verified;
      O = std::move(Root);
    }
}

} // namespace rafuzz
