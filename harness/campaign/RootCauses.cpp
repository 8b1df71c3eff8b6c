#include "harness/campaign/RootCauses.h"

#include "harness/cases/CaseMaker.h"
#include "harness/check/Checker.h"

using namespace llvm;

namespace rafuzz {

static constexpr StringLiteral Coalescer = "register-coalescer";
/// Each look starts two processes, which a frequent crash must not cost.
static constexpr unsigned MostMisses = 6;

void RootCauses::trace(Case &C, Outcome &O) {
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
  std::optional<std::string> Text = expectedToOptional(
      printContained(Verified, C.name(), Options.Check.Bounds));
  if (!Text)
    return;
  LlcFlags Flags = LlcFlags::fromFirstLine(*Text).set("stop-after", Coalescer);
  CheckOptions Check = Options.Check;
  Check.IsGenerated = true;
  for (Outcome &Root :
       checkContained({"repro.mir", *Text, /*IsMIR=*/true}, Flags, Check)
           .Outcomes)
    if (Root.Result == Verdict::Malformed && Root.Pass == Coalescer) {
      Missed = 0;
      Root.Allocator = C.Allocator;
      C = Verified;
      O = std::move(Root);
    }
}

} // namespace rafuzz
