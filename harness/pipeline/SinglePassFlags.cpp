#include "harness/pipeline/SinglePassFlags.h"

using namespace llvm;

namespace rafuzz {

const PassRow *lonePass(const LlcFlags &Flags) {
  if (Flags.has("run-pass"))
    return Flags.values("run-pass").size() == 1
               ? describedPass(Flags.value("run-pass"))
               : nullptr;
  const PassRow *First = describedPass(Flags.value("start-before"));
  return First && (First->Level == PassLevel::Assembly ||
                   First->Name == Flags.value("stop-after"))
             ? First
             : nullptr;
}

bool startsAtPassOnIR(const LlcFlags &Flags) {
  const PassRow *First = describedPass(
      Flags.value(Flags.has("run-pass") ? "run-pass" : "start-before"));
  return First && First->Level == PassLevel::IR;
}

void aimFlagsAt(const PassRow &Pass, LlcFlags &Flags, StringRef Allocator) {
  for (StringRef Flag : SpanFlags)
    Flags.remove(Flag);
  if (!Pass.Switch.empty())
    Flags.set(Pass.Switch, "");
  if (Pass.Follows != Role::None) {
    Flags.set("start-after", Pass.Follows).set("stop-before", Pass.Precedes);
    return;
  }
  bool IsAlone = Allocator == NoAllocator;
  if (!IsAlone)
    Flags.setAllocator(Allocator);
  // Assembly is the end of the pipeline, and so comes after allocation.
  if (IsAlone || Pass.Level != PassLevel::Assembly)
    Flags.set("start-before", Pass.CaseStart == Role::None
                                  ? Pass.Name
                                  : nameOf(Pass.CaseStart));
  else
    Flags.startAtAllocation(/*IsSSA=*/true);
  if (Pass.Level != PassLevel::Assembly)
    IsAlone ? Flags.set("stop-after", Pass.Name) : Flags.stopAfterAllocation();
}

} // namespace rafuzz
