#include "harness/reduce/SinglePass.h"

#include "harness/pipeline/SinglePassFlags.h"
#include "harness/reduce/Restart.h"

using namespace llvm;

namespace rafuzz {

bool isReducedAtItsPass(const Outcome &O) {
  return describedPass(O.Pass) && !isAllocationPass(O.Pass);
}

Candidate moveToItsPass(Candidate C, const Goal &Aim) {
  const PassRow &Pass = *describedPass(Aim.Wanted.Pass);
  LlcFlags Explicit = withExplicitFlags(C, Aim).Flags;
  for (StringRef Name : {"mtriple", "start-before"})
    if (Explicit.has(Name))
      C.Flags.set(Name, Explicit.value(Name));
  C = isolateFunction(C, Aim).value_or(C);

  Candidate Alone = C;
  Alone.Flags.remove("x").remove("regalloc").remove("optimize-regalloc");
  aimFlagsAt(Pass, Alone.Flags, NoAllocator);
  if (!C.Flags.has("run-pass") && C.Flags.value("start-before") != Pass.Name)
    Alone.Input = Pass.Follows == Role::None
                      ? printAt(C, Aim, "stop-before", Pass.Name)
                      : printAt(C, Aim, "stop-after", nameOf(Pass.Follows));
  return !Alone.Input.Text.empty() && Aim.confirm(Alone) ? Alone : C;
}

} // namespace rafuzz
