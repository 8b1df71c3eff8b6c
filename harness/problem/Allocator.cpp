#include "harness/problem/Allocator.h"

#include "harness/problem/Files.h"
#include "harness/problem/Judge.h"
#include "rafuzz/Text.h"
#include "support/problem/Fit.h"

using namespace llvm;

namespace rafuzz::problem {

std::string Problem::text() const {
  return VersionLine + print(M) + print(M, F);
}

Error NeutralCompiler::accept(const LlcFlags &Flags) const {
  return Flags.empty()
             ? Error::success()
             : createStringError("a neutral problem takes no llc flags");
}

Expected<Source> NeutralCompiler::textAtStop(const Source &, const Request &,
                                             StringRef) const {
  return createStringError("a neutral problem has no MIR");
}

Attempt AnsweringCompiler::attempt(const Machine &M, const Function &F,
                                   const Limits &Bounds, Scrutiny How) const {
  Attempt Made = ask(M, F, Bounds);
  noteStage(Stage::Judging);
  restartClock();
  if (Made.Given)
    Made.What = outcomeOf({M, F, *Made.Given}, How);
  Outcome &O = Made.What;
  O.Function = F.Name;
  O.Target = M.Name;
  O.Allocator = support().Name;
  O.Pass = isFinding(O.Result) ? O.Allocator : "";
  return Made;
}

Error AnsweringCompiler::run(const Source &Input, const Request &How,
                             RunObserver &Observer) const {
  return forEachProblem(
      Input, [&](unsigned Index, const Machine &M, const Function &F) {
        auto Decide = [&](Scrutiny Closely) {
          std::string Excess = excessOver(support(), M, F);
          if (Excess.empty())
            return attempt(M, F, How.Bounds, Closely).What;
          Outcome O = Outcome::of(
              Judgement::unknown("the allocator does not support " + Excess));
          O.Allocator = support().Name;
          return O;
        };
        if (Observer.wants(Index, F.Name))
          Observer.decide(Index, F.Name, M.Name, Decide);
        return Error::success();
      });
}

} // namespace rafuzz::problem
