#include "harness/campaign/CaseSuspect.h"

using namespace llvm;

namespace rafuzz {

Case amended(Case C, const Amendment &Change) {
  Amendment{.Dropped = LlcFlags(Change.Flags).append(Change.Dropped)}.applyTo(
      C.Tuning);
  Change.applyTo(C.Flags);
  if (Change.Flags.has("regalloc"))
    C.Allocator = Change.Flags.allocator();
  return C;
}

std::optional<Outcome> CaseSuspect::retry(const CheckOptions &On,
                                          const Amendment &Change) {
  Case Changed = amended(C, Change);
  Changed.Executes = Execution::Never;
  Changed.Solves = false;
  bool WasThere = true;
  Changed.Edit = [&](MachineFunction &MF) { WasThere = Change.applyTo(MF); };

  std::optional<Outcome> Seen =
      judgeContained(C.limitsFor(On.Bounds), [&]() -> std::optional<Outcome> {
        Runner.use(On);
        if (!Change.Removed.empty()) {
          if (auto Maker = Runner.makerFor(Changed); !Maker)
            consumeError(Maker.takeError());
          else if (Maker->build(Changed), !WasThere)
            return std::nullopt;
        }
        auto Results = expectedToOptional(Runner.run(Changed));
        return Results ? std::move(Results->front().What) : Outcome();
      });
  restartClock();
  if (!Seen || !Seen->Function.empty())
    return Seen;
  return judgeFailure(std::move(*Seen), C.name(), C.family(),
                      Changed.Allocator);
}

std::optional<Candidate> CaseSuspect::text() {
  std::optional<std::string> Text = expectedToOptional(printContained(C, {}));
  if (!Text)
    return std::nullopt;
  return Candidate::printed(std::move(*Text), C.Flags);
}

Outcome CaseSuspect::askCoalescersVerifier(const CheckOptions &Tested) {
  // No coalescer runs before that one.
  if (C.Allocator == "fast")
    return Outcome::of(Judgement::correct());
  Amendment Verified;
  Verified.Flags.set("verify-coalescing", "");
  if (!chosenPass(C.Flags))
    Verified.Flags.set("stop-after", nameOf(Role::Coalescer));
  return retry(Tested, Verified).value_or(Outcome());
}

bool CaseSuspect::traceToCoalescer(const CheckOptions &Tested,
                                   Outcome &Failure) {
  if (!is_contained({Verdict::Crash, Verdict::Hang, Verdict::Malformed},
                    Failure.Result) ||
      C.Setting || roleOf(Failure.Pass) == Role::Coalescer ||
      Failure.isTargetLimit() || describedPass(Failure.Pass))
    return false;
  Outcome Root = askCoalescersVerifier(Tested);
  if (!isDamageByCoalescer(Root))
    return false;
  Failure = std::move(Root);
  C = Variation{.IsTraced = true}.of(std::move(C));
  return true;
}

} // namespace rafuzz
