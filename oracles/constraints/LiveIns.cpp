#include "oracles/constraints/LiveIns.h"

#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace rafuzz {

bool listsUndefinedLane(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  if (!MRI.subRegLivenessEnabled() || !MRI.tracksLiveness())
    return false;
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  return any_of(MF, [&](const MachineBasicBlock &MBB) {
    LiveRegUnits Defined(TRI), Listed(TRI);
    Defined.addLiveIns(MBB);
    for (const MachineInstr &MI : MBB.instrs())
      for (const MachineOperand &Def : MI.all_defs())
        if (Def.getReg().isPhysical())
          Defined.addReg(Def.getReg());
    for (const MachineBasicBlock *Next : MBB.successors())
      if (!Next->isEHPad())
        Listed.addLiveIns(*Next);
    return Listed.getBitVector().test(Defined.getBitVector());
  });
}

} // namespace rafuzz
