#include "oracles/Oracles.h"

#include "oracles/interference/OfTarget.h"
#include "oracles/lift/TargetRules.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;

namespace rafuzz {

struct AssignmentRecord::State {
  const TargetRules &Rules;
  interference::Assignment Assignment;
  /// Coloring rewrites operands in place and adds none, so an operand's address
  /// leads from its old slot to its new one.
  DenseMap<const MachineOperand *, int> OldSlots;
};

static void
forEachFrameOperand(const MachineFunction &MF,
                    function_ref<void(const MachineOperand &)> Visit) {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      for (const MachineOperand &MO : MI.operands())
        if (MO.isFI() && !MI.isDebugInstr())
          Visit(MO);
}

/// PBQP can assign one virtual register to another. The verifier reports that.
static MCRegister assignedRegister(const VirtRegMap &Map, Register Reg) {
  MCRegister Assigned = Map.getPhys(Reg);
  return Register(Assigned.id()).isPhysical() ? Assigned : MCRegister();
}

LaneEnds laneEndsAfterCoalescing(const MachineFunction &Input) {
  const MachineRegisterInfo &MRI = Input.getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  auto IsHalf = [&](const MachineOperand &MO) {
    if (!MO.isReg() || !MO.getReg().isVirtual())
      return false;
    const TargetRegisterClass *Class = MRI.getRegClassOrNull(MO.getReg());
    return MO.getSubReg() ? TRI.getSubRegIdxSize(MO.getSubReg()) == 16
                          : Class && TRI.getRegSizeInBits(*Class) == 16;
  };
  LaneEnds Ends = LaneEnds::Shown;
  if (!MRI.subRegLivenessEnabled())
    return Ends;
  bool HasThreads = TargetRules::of(Input).threadMask().isValid();
  for (const MachineBasicBlock &MBB : Input)
    for (const MachineInstr &MI : MBB) {
      if (HasThreads && any_of(MI.operands(), IsHalf))
        return LaneEnds::OfHalvesMayBeErased;
      if (MI.isImplicitDef())
        Ends = LaneEnds::MayBeErased;
    }
  return Ends;
}

AssignmentRecord::AssignmentRecord(const MachineFunction &MF,
                                   const VirtRegMap &Map, Detail Level,
                                   LaneEnds Ends)
    : Self(new State{TargetRules::of(MF),
                     interference::assignmentOf(MF, Level, Ends,
                                                [&](Register Reg) {
                                                  return assignedRegister(Map,
                                                                          Reg);
                                                }),
                     DenseMap<const MachineOperand *, int>()}) {}
AssignmentRecord::AssignmentRecord(AssignmentRecord &&) noexcept = default;
AssignmentRecord &
AssignmentRecord::operator=(AssignmentRecord &&) noexcept = default;
AssignmentRecord::~AssignmentRecord() = default;

void AssignmentRecord::beforeSlotColoring(const MachineFunction &MF) {
  forEachFrameOperand(MF, [&](const MachineOperand &MO) {
    Self->OldSlots[&MO] = MO.getIndex();
  });
}

void AssignmentRecord::afterSlotColoring(const MachineFunction &MF) {
  DenseMap<int, int> NewSlots;
  forEachFrameOperand(MF, [&](const MachineOperand &MO) {
    if (auto Old = Self->OldSlots.find(&MO); Old != Self->OldSlots.end())
      NewSlots[Old->second] = MO.getIndex();
  });
  Self->Assignment.shareSlots(interference::slotSizes(MF.getFrameInfo()),
                              NewSlots);
}

Judgement AssignmentRecord::judge(SolverUse Use) const {
  return Self->Rules.qualify(Self->Assignment.judge(Use));
}

} // namespace rafuzz
