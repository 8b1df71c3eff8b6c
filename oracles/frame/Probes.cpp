#include "oracles/frame/Probes.h"

#include "oracles/frame/FrameRules.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

bool isProbeLoop(const MachineBasicBlock &MBB) {
  return MBB.isSuccessor(&MBB) && MBB.succ_size() == 2 &&
         all_of(MBB.instrs(),
                [](const MachineInstr &MI) {
                  return isMarker(MI) || MI.isBranch() ||
                         MI.getFlag(MachineInstr::FrameSetup);
                }) &&
         any_of(MBB.instrs(), [](const MachineInstr &MI) {
           return MI.getFlag(MachineInstr::FrameSetup) && MI.mayLoadOrStore();
         });
}

static bool onlyProbes(const MachineBasicBlock &MBB) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  return all_of(MBB.instrs(), [&](const MachineInstr &MI) {
    return isMarker(MI) || MI.isBranch() ||
           (MI.getFlag(MachineInstr::FrameSetup) &&
            none_of(MI.all_defs(), [&](const MachineOperand &MO) {
              return MRI.isAllocatable(MO.getReg());
            }));
  });
}

static bool endsProbing(const MachineBasicBlock *MBB) {
  const MachineFunction &MF = *MBB->getParent();
  MCRegister Pointer = TargetRules::of(MF).frame()->StackPointer;
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  auto First = find_if_not(*MBB, isMarker);
  return First != MBB->end() && !First->isCall() &&
         First->modifiesRegister(Pointer, TRI) &&
         !First->readsRegister(Pointer, TRI);
}

const MachineBasicBlock *wayThroughProbes(const MachineBasicBlock &MBB) {
  if (MBB.succ_size() != 2)
    return nullptr;
  auto Test = find_if(reverse(MBB), [](const MachineInstr &MI) {
    return !isMarker(MI) && !MI.isBranch();
  });
  if (Test == MBB.rend() || !Test->getFlag(MachineInstr::FrameSetup) ||
      !Test->isCompare() || !TargetRules::of(*MBB.getParent()).frame())
    return nullptr;
  const MachineBasicBlock *Way = *MBB.succ_begin(), *Other = *MBB.succ_rbegin();
  if (endsProbing(Other))
    std::swap(Way, Other);
  if (endsProbing(Way))
    return onlyProbes(*Other) ? Way : nullptr;
  // A stack that is aligned already skips the loop.
  if (!onlyProbes(*Way) || none_of(Way->successors(), endsProbing))
    std::swap(Way, Other);
  auto End = find_if(Way->successors(), endsProbing);
  return onlyProbes(*Way) && End != Way->succ_end() &&
                 (*End)->isSuccessor(Other)
             ? Way
             : nullptr;
}

bool followsProbes(const MachineBasicBlock &MBB) {
  return any_of(MBB.predecessors(), [&](const MachineBasicBlock *Loop) {
    return wayThroughProbes(*Loop) == &MBB;
  });
}

SmallVector<const MachineBasicBlock *, 2>
followedSuccessors(const MachineBasicBlock &MBB) {
  if (const MachineBasicBlock *Way = wayThroughProbes(MBB))
    return {Way};
  return {MBB.succ_begin(), MBB.succ_end()};
}

} // namespace rafuzz
