#include "harness/pipeline/KnownLimits.h"

#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/PassTable.h"
#include "support/Families.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;

namespace rafuzz {

bool hasSpillSlot(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return any_of(seq(0, Frame.getObjectIndexEnd()),
                [&](int Slot) { return Frame.isSpillSlotObjectIndex(Slot); });
}

bool saysOutOfRegisters(StringRef Message) {
  static constexpr StringLiteral Signs[] = {
      "ran out of registers", "requires more registers than available",
      "no registers from class available", "register allocation failed",
      "cannot find enough VGPRs"};
  return any_of(Signs, [&](StringRef Sign) { return Message.contains(Sign); });
}

SpillTrap::SpillTrap(MachineFunction &MF) : MF(MF) {
  MF.getRegInfo().addDelegate(this);
}

SpillTrap::~SpillTrap() { MF.getRegInfo().resetDelegate(this); }

bool SpillTrap::isNeeded(StringRef Pass, const MachineFunction &MF) {
  return isAllocator(Pass) && roleOf(Pass) != Role::Fast &&
         factsOf(targetFamily(MF.getTarget().getTargetTriple()))
             .LacksSpillCode &&
         !hasSpillSlot(MF);
}

// The spiller makes its slot first, and then a register for each access.
void SpillTrap::MRI_NoteNewVirtualRegister(Register) {
  if (hasSpillSlot(MF))
    report_fatal_error("rafuzz stopped the spiller before its first access");
}

static bool diedSpilling(const Outcome &O) {
  return StringRef(O.Cause).contains(nameOf(Role::Spiller)) ||
         any_of(O.Remarks, [](const Remark &Frame) {
           return StringRef(Frame.Text).contains_insensitive("spill") ||
                  StringRef(Frame.Text).contains("StackSlot");
         });
}

/// Greedy, basic and PBQP share the spiller, and so its bugs.
static void foldSpillerCrash(Outcome &O) {
  StringRef Cause = O.Cause;
  if (!Cause.starts_with("killed in InlineSpiller::") &&
      !Cause.starts_with("killed in HoistSpillHelper::"))
    return;
  O.Pass = nameOf(Role::Spiller);
  O.Cause = Cause.split(", called from").first.str();
}

void normalizeSignature(Outcome &O, bool HasSpilled) {
  if (O.Result == Verdict::Crash && isAllocator(O.Pass) &&
      !factsOf(O.Target).LacksSpillCode)
    foldSpillerCrash(O);
  // Only the spiller's folding tells two reads of one register apart.
  if (O.Cause == UndefinedReadsDisagree && isAllocator(O.Pass) &&
      roleOf(O.Pass) != Role::Fast)
    O.Pass = nameOf(Role::Spiller);
  if (!isFinding(O.Result) || !factsOf(O.Target).LacksSpillCode)
    return;
  if (O.Result == Verdict::Crash && isAllocator(O.Pass) && diedSpilling(O)) {
    O.Pass = nameOf(Role::Spiller); // The allocators share it.
    O.Cause = (TargetLimit + ", and the allocator tried to").str();
  } else if (HasSpilled &&
             (isAllocator(O.Pass) || roleOf(O.Pass) == Role::Rewriter)) {
    O.Result = Verdict::Wrong;
    O.Cause = (TargetLimit + ", and the spills were dropped").str();
  }
}

bool removeDroppedSpillSlots(StringRef Target, std::string &Document) {
  if (!factsOf(Target).LacksSpillCode)
    return false;
  size_t Size = Document.size();
  for (size_t At = 0;
       (At = Document.find("type: spill-slot", At)) != std::string::npos;) {
    size_t Begin = Document.rfind("\n  - {", At);
    size_t End = Document.find('}', At);
    if (Begin == std::string::npos || End == std::string::npos)
      break;
    Document.erase(Begin, End + 1 - Begin);
    At = Begin;
  }
  return Document.size() < Size;
}

} // namespace rafuzz
