#include "harness/triage/Edits.h"

#include "harness/reduce/Draft.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz {

bool changeEach(MachineFunction &MF,
                function_ref<bool(MachineInstr &)> Change) {
  bool HasActed = false;
  for (MachineInstr *MI : Draft{MF, {}, {}}.instructions())
    HasActed |= Change(*MI);
  return HasActed;
}

const TargetRegisterClass *classOfPart(const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const TargetRegisterClass *Class = MRI.getRegClass(MO.getReg());
  if (!MO.getSubReg())
    return Class;
  // The part's own class may be one of scalars in the same registers.
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  const TargetRegisterClass *Needed = MI.getRegClassConstraint(
      MO.getOperandNo(), MI.getMF()->getSubtarget().getInstrInfo(), &TRI);
  return Needed ? Needed : TRI.getSubRegisterClass(Class, MO.getSubReg());
}

void readThroughCopy(MachineOperand &Read) {
  MachineInstr &MI = *Read.getParent();
  Draft D{*MI.getMF(), {}, {}};
  Register Copy = D.MRI.createVirtualRegister(classOfPart(Read));
  BuildMI(*MI.getParent(), MI, {}, D.TII.get(TargetOpcode::COPY), Copy)
      .addReg(Read.getReg(), getUndefRegState(Read.isUndef()),
              Read.getSubReg());
  Read.setReg(Copy);
  Read.setSubReg(0);
}

bool copyReadsOfParts(MachineFunction &MF,
                      function_ref<bool(const MachineInstr &)> IsReader) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasActed = false;
    for (MachineOperand &MO : MI.all_uses())
      if (MO.getSubReg() && IsReader(MI)) {
        readThroughCopy(MO);
        HasActed = true;
      }
    return HasActed;
  });
}

void defineBefore(MachineInstr &MI, Register Reg, unsigned Part, bool IsFirst) {
  Draft{*MI.getMF(), {}, {}}
      .addStandIn(*MI.getParent(), MI.getIterator())
      .addReg(Reg, RegState::ImplicitDefine | getUndefRegState(IsFirst), Part);
}

void readAfter(MachineInstr &MI, MachineOperand &Value, unsigned Part) {
  if (Value.isDef())
    Value.setIsDead(false);
  Draft{*MI.getMF(), {}, {}}
      .addStandIn(*MI.getParent(), std::next(MachineBasicBlock::iterator(MI)))
      .addImm(InlineAsm::Flag(InlineAsm::Kind::RegUse, 1))
      .addReg(Value.getReg(), {}, Part);
}

void defineRead(MachineOperand &Read) {
  MachineInstr &MI = *Read.getParent();
  if (!MI.definesRegister(Read.getReg(), nullptr))
    Read.setReg(MI.getMF()->getRegInfo().cloneVirtualRegister(Read.getReg()));
  Read.setIsUndef(false);
  defineBefore(MI, Read.getReg());
}

bool hasReader(const MachineOperand &Def,
               function_ref<bool(const MachineInstr &)> IsWanted) {
  return any_of(Def.getParent()->getMF()->getRegInfo().use_nodbg_instructions(
                    Def.getReg()),
                IsWanted);
}

bool writesLane(const MachineInstr &MI) {
  return MI.isRegSequence() || MI.isInsertSubreg() ||
         (MI.isCopy() && MI.getOperand(0).getSubReg());
}

} // namespace rafuzz
