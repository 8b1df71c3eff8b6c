#include "harness/pipeline/KnownLimits.h"

#include "harness/pipeline/Span.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;

namespace rafuzz {

static bool lacksSpillCode(StringRef Target) { return Target == "r600"; }

bool hasSpillSlot(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return any_of(seq(0, Frame.getObjectIndexEnd()),
                [&](int Slot) { return Frame.isSpillSlotObjectIndex(Slot); });
}

static bool diedSpilling(const Outcome &O) {
  return any_of(O.Remarks, [](const Remark &Frame) {
    return StringRef(Frame.Text).contains_insensitive("spill") ||
           StringRef(Frame.Text).contains("StackSlot");
  });
}

void foldKnownLimit(Outcome &O, const MachineFunction *Output) {
  if (!isFinding(O.Result) || !lacksSpillCode(O.Target))
    return;
  if (O.Result == Verdict::Crash && isAllocator(O.Pass) && diedSpilling(O)) {
    O.Pass = "spiller"; // The allocators share it.
    O.Cause = "the target cannot spill, and the allocator tried to";
  } else if (Output && isAllocator(O.Pass) && hasSpillSlot(*Output)) {
    O.Result = Verdict::Wrong;
    O.Cause = "the target cannot spill, and the spills were dropped";
  }
}

} // namespace rafuzz
