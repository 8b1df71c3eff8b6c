// Candidates go to one process, whose state may matter. So the result of each
// sweep is confirmed in a new one.

#include "harness/reduce/Search.h"

#include "harness/problem/Files.h"
#include "harness/reduce/problem/Shrink.h"

using namespace llvm;

namespace rafuzz {

Error searchProblem(const Candidate &Start, const Goal &Aim, Progress Report) {
  const problem::AnsweringCompiler &Tested = *Aim.Check.Tested->answering();
  Expected<problem::Problem> First =
      problem::readProblem(Start.Input, Aim.Wanted.Function);
  if (!First)
    return First.takeError();
  Report(Candidate::printed(First->text(), {}), Aim.Wanted,
         First->F.Instructions.size());
  // Each step forward costs a hang its whole limit.
  Limits Bounds = Aim.Check.Bounds;
  if (Aim.Wanted.Result == Verdict::Hang)
    Bounds.CPUSeconds = 1;
  auto Fails = [&](const problem::Problem &P) {
    return Aim.isMetBy(Tested.attempt(P.M, P.F, Bounds).What);
  };
  bool IsConfirmed = true;
  auto Confirm = [&](const problem::Problem &P) {
    Candidate Smaller = Candidate::printed(P.text(), {});
    std::optional<Outcome> Seen = Aim.confirm(Smaller);
    if (Seen)
      Report(Smaller, *Seen, P.F.Instructions.size());
    return IsConfirmed = Seen.has_value();
  };
  problem::Shrinking{Tested.support(), /*ChangesMachine=*/true, Fails, Confirm}
      .run(std::move(*First));
  return IsConfirmed ? Error::success()
                     : createStringError("the smaller problems do not fail "
                                         "like that in a new process");
}

} // namespace rafuzz
