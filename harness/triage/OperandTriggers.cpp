// The triggers that are operands with constraints.

#include "harness/reduce/Draft.h"
#include "harness/triage/Edits.h"
#include "harness/triage/Triggers.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Has \p Def write all of a new register, which is then copied to its lane.
void writeThroughCopy(MachineOperand &Def) {
  MachineInstr &MI = *Def.getParent();
  Draft D{*MI.getMF(), {}, {}};
  Register Whole;
  if (unsigned Index = 0;
      MI.isRegTiedToUseOperand(Def.getOperandNo(), &Index)) {
    readThroughCopy(MI.getOperand(Index));
    Whole = MI.getOperand(Index).getReg();
  } else {
    Whole = D.MRI.createVirtualRegister(classOfPart(Def));
  }
  BuildMI(*MI.getParent(), std::next(MachineBasicBlock::iterator(MI)), {},
          D.TII.get(TargetOpcode::COPY))
      .addReg(Def.getReg(), RegState::Define | getUndefRegState(Def.isUndef()),
              Def.getSubReg())
      .addReg(Whole);
  Def.setReg(Whole);
  Def.setSubReg(0);
  Def.setIsUndef(false);
  Def.setIsDead(false);
}

/// Whether \p Change has acted on any early clobber of a virtual register.
bool changeEarlyClobbers(MachineFunction &MF,
                         function_ref<bool(MachineOperand &)> Change) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasActed = false;
    for (MachineOperand &Def : MI.all_defs())
      if (Def.isEarlyClobber() && Def.getReg().isVirtual())
        HasActed |= Change(Def);
    return HasActed;
  });
}

bool clobberWholeRegisters(MachineFunction &MF, bool ForFirstLane) {
  return changeEarlyClobbers(MF, [&](MachineOperand &Def) {
    bool IsWanted = Def.getSubReg() && Def.isUndef() == ForFirstLane;
    if (IsWanted)
      writeThroughCopy(Def);
    return IsWanted;
  });
}

} // namespace

bool earlyClobberOfFirstLane(MachineFunction &MF) {
  return clobberWholeRegisters(MF, /*ForFirstLane=*/true);
}

/// The fast allocator also loses the lanes beside an undefined one, with the
/// same signature, and a function with the one write often has the other.
bool earlyClobberOfLaterLane(MachineFunction &MF) {
  if (!clobberWholeRegisters(MF, /*ForFirstLane=*/false))
    return false;
  undefinedLane(MF);
  return true;
}

/// Each is kept alive, since more may die in the coalescer.
bool deadEarlyClobber(MachineFunction &MF) {
  return changeEarlyClobbers(MF, [](MachineOperand &Def) {
    readAfter(*Def.getParent(), Def, Def.getSubReg());
    return true;
  });
}

/// The result of each vsetvli is kept alive.
bool deadLength(MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!TII.getName(MI.getOpcode()).starts_with("PseudoVSET") ||
        !MI.getOperand(0).getReg().isVirtual())
      return false;
    readAfter(MI, MI.getOperand(0), /*Part=*/0);
    return true;
  });
}

/// Beside two other tuples, a tuple has as few places as a narrow operand.
bool narrowOperandBesideTuple(MachineFunction &MF) {
  constexpr unsigned MostOfNarrowClass = 16, BitsOfTuple = 256;
  Draft D{MF, {}, {}};
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasNarrow = false;
    SmallSet<Register, 4> Tuples;
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg().isVirtual()) {
        const TargetRegisterClass &Class = *D.MRI.getRegClass(MO.getReg());
        if (MO.getSubReg() &&
            D.TRI.getRegSizeInBits(Class).getKnownMinValue() >= BitsOfTuple)
          Tuples.insert(MO.getReg());
        HasNarrow |= Class.getNumRegs() <= MostOfNarrowClass;
      }
    bool IsCrowded = Tuples.size() > (HasNarrow ? 0 : 2) && !MI.isInlineAsm() &&
                     !MI.isCopyLike();
    if (IsCrowded)
      D.replaceByStandIn(MI, /*KeepsValues=*/true);
    return IsCrowded;
  });
}

/// RISC-V's class for compressed instructions ends at x15. Any value may be
/// joined into it, so the two arguments after that are made where they go.
bool argumentOutsideNarrowClass(MachineFunction &MF) {
  Draft D{MF, {}, {}};
  return MF.getTarget().getTargetTriple().isRISCV() &&
         changeEach(MF, [&](MachineInstr &MI) {
           Register To = MI.isCopy() ? MI.getOperand(0).getReg() : Register();
           bool IsOutside =
               To.isPhysical() &&
               is_contained({"X16", "X17"}, StringRef(D.TRI.getName(To)));
           if (IsOutside)
             D.replaceByStandIn(MI, /*KeepsValues=*/false);
           return IsOutside;
         });
}

bool partInAccumulation(MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  return copyReadsOfParts(MF, [&](const MachineInstr &MI) {
    return TII.getName(MI.getOpcode()).contains("MAC_");
  });
}

/// In SSA form it is still an insertion of one part of a value into the same.
bool copyBetweenOwnLanes(MachineFunction &MF) {
  return copyReadsOfParts(MF, [](const MachineInstr &MI) {
    return (MI.isCopy() || MI.isInsertSubreg()) &&
           MI.getOperand(MI.isInsertSubreg()).getReg() ==
               MI.getOperand(1 + MI.isInsertSubreg()).getReg();
  });
}

bool crowdedFixedRegisters(MachineFunction &MF) {
  bool HasArgument = argumentOutsideNarrowClass(MF);
  return crowdedAssembly(MF) || HasArgument;
}

} // namespace rafuzz
