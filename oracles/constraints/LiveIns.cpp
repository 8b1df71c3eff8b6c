#include "oracles/constraints/LiveIns.h"

#include "support/LLVMVersion.h"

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

bool readsDeadRegister(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  if (!MRI.tracksLiveness())
    return false;
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  for (const MachineBasicBlock &MBB : MF) {
    LiveRegUnits Live(TRI);
    Live.addLiveIns(MBB);
    auto IsDead = [&](MCRegister Reg) {
      return !MRI.isReserved(Reg) && !compat::isArtificial(TRI, Reg) &&
             Live.available(Reg);
    };
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isDebugInstr() || MI.isBundle())
        continue;
      for (const MachineOperand &Use : MI.all_uses())
        if (Use.getReg().isPhysical() && !Use.isUndef() && !Use.isImplicit() &&
            any_of(TRI.subregs_inclusive(Use.getReg()), IsDead))
          return true;
      for (const MachineOperand &Use : MI.all_uses())
        if (Use.getReg().isPhysical() && Use.isKill())
          Live.removeReg(Use.getReg());
      for (const MachineOperand &Def : MI.all_defs())
        if (Def.getReg().isPhysical() && !Def.isDead())
          Live.addReg(Def.getReg());
    }
  }
  return false;
}

} // namespace rafuzz
