// The triggers that are undefined values.

#include "harness/triage/Edits.h"
#include "harness/triage/Triggers.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

bool isUndefinedRead(const MachineOperand &MO) {
  return MO.isReg() && MO.isUse() && MO.isUndef() && MO.getReg().isVirtual();
}

bool defineReads(MachineInstr &MI) {
  bool HasActed = false;
  for (MachineOperand &MO : MI.operands())
    if (isUndefinedRead(MO)) {
      defineRead(MO);
      HasActed = true;
    }
  return HasActed;
}

bool definePhysicalReads(MachineInstr &MI) {
  bool HasActed = false;
  for (MachineOperand &MO : MI.explicit_uses())
    if (MO.isReg() && MO.isUndef() && MO.getReg().isPhysical()) {
      defineBefore(MI, MO.getReg());
      MO.setIsUndef(false);
      HasActed = true;
    }
  return HasActed;
}

/// Puts a real value in the place of each IMPLICIT_DEF that is \p Wanted.
bool defineValues(MachineFunction &MF,
                  function_ref<bool(const MachineOperand &)> Wanted) {
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!MI.isImplicitDef() || !MI.getOperand(0).getReg().isVirtual() ||
        !Wanted(MI.getOperand(0)))
      return false;
    const MachineOperand &Def = MI.getOperand(0);
    defineBefore(MI, Def.getReg(), Def.getSubReg(), Def.isUndef());
    MI.eraseFromParent();
    return true;
  });
}

/// Defines the undefined reads of each instruction that \p IsReader, and the
/// IMPLICIT_DEFs that are \p Wanted.
bool defineInputs(MachineFunction &MF,
                  function_ref<bool(const MachineInstr &)> IsReader,
                  function_ref<bool(const MachineOperand &)> Wanted) {
  bool HasRead = changeEach(
      MF, [&](MachineInstr &MI) { return IsReader(MI) && defineReads(MI); });
  return defineValues(MF, Wanted) || HasRead;
}

} // namespace

bool twoUndefinedReads(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool HasActed = false;
    for (MachineOperand &Tied : MI.operands())
      for (MachineOperand &Other : MI.operands())
        if (isUndefinedRead(Tied) && Tied.isTied() && isUndefinedRead(Other) &&
            !Other.isTied() && Other.getReg() == Tied.getReg()) {
          Other.setReg(MF.getRegInfo().cloneVirtualRegister(Other.getReg()));
          HasActed = true;
        }
    return HasActed;
  });
}

bool tiedUndefinedRead(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    return any_of(
               MI.operands(),
               [](auto &MO) { return isUndefinedRead(MO) && MO.isTied(); }) &&
           defineReads(MI);
  });
}

bool undefinedLane(MachineFunction &MF) {
  return defineInputs(MF, writesLane, [](const MachineOperand &Def) {
    return Def.getSubReg() || hasReader(Def, writesLane);
  });
}

bool undefinedLaneWrittenAgain(MachineFunction &MF) {
  return defineValues(MF, [&](const MachineOperand &Def) {
    return Def.getSubReg() &&
           any_of(MF.getRegInfo().def_operands(Def.getReg()),
                  [&](const MachineOperand &Other) {
                    return &Other != &Def &&
                           Other.getSubReg() == Def.getSubReg();
                  });
  });
}

/// Its parts are put into a defined register instead.
bool sequenceWithGaps(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  const TargetSubtargetInfo &Target = MF.getSubtarget();
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!MI.isRegSequence())
      return false;
    Register Result = MI.getOperand(0).getReg();
    LaneBitmask Gaps = MRI.getMaxLaneMaskForVReg(Result);
    for (unsigned Index = 2; Index < MI.getNumOperands(); Index += 2)
      Gaps &= ~Target.getRegisterInfo()->getSubRegIndexLaneMask(
          MI.getOperand(Index).getImm());
    if (Gaps.none())
      return false;
    Register SoFar = MRI.cloneVirtualRegister(Result);
    defineBefore(MI, SoFar);
    for (unsigned Index = 2; Index < MI.getNumOperands(); Index += 2) {
      Register Next = Index + 1 == MI.getNumOperands()
                          ? Result
                          : MRI.cloneVirtualRegister(Result);
      BuildMI(*MI.getParent(), MI, {},
              Target.getInstrInfo()->get(TargetOpcode::INSERT_SUBREG), Next)
          .addReg(std::exchange(SoFar, Next))
          .add(MI.getOperand(Index - 1))
          .add(MI.getOperand(Index));
    }
    MI.eraseFromParent();
    return true;
  });
}

bool undefinedCopy(MachineFunction &MF) {
  auto Copies = [](const MachineInstr &MI) {
    return MI.isCopyLike() || writesLane(MI);
  };
  bool HasVirtual = defineInputs(MF, Copies, [&](const MachineOperand &Def) {
    return hasReader(
        Def, [&](const MachineInstr &MI) { return Copies(MI) || MI.isPHI(); });
  });
  return changeEach(MF,
                    [](MachineInstr &MI) {
                      return MI.isCopy() && definePhysicalReads(MI);
                    }) ||
         HasVirtual;
}

/// A copy of a part is marked as undefined if no write has reached its lanes.
bool copyOfUndefinedLanes(MachineFunction &MF) {
  bool HasCopy = undefinedCopy(MF);
  return undefinedValue(MF) || HasCopy;
}

bool undefinedValue(MachineFunction &MF) {
  bool HasWhole = defineInputs(
      MF,
      [](const MachineInstr &MI) { return !MI.isPHI() && !MI.isDebugInstr(); },
      [](const MachineOperand &) { return true; });
  return laneRedefiningWhole(MF) || HasWhole;
}

/// The source of a dead copy is marked as undefined before allocation. So each
/// copy that only other copies read is kept alive.
bool undefinedOrDeadCopy(MachineFunction &MF) {
  bool HasDead = changeEach(MF, [](MachineInstr &MI) {
    if (!MI.isCopy() || !MI.getOperand(0).getReg().isVirtual() ||
        hasReader(MI.getOperand(0), [](const MachineInstr &Reader) {
          return !Reader.isTransient();
        }))
      return false;
    readAfter(MI, MI.getOperand(0), MI.getOperand(0).getSubReg());
    return true;
  });
  return undefinedValue(MF) || HasDead;
}

bool undefinedInputOfAssembly(MachineFunction &MF) {
  auto IsAssembly = [](const MachineInstr &MI) { return MI.isInlineAsm(); };
  return defineInputs(MF, IsAssembly, [&](const MachineOperand &Def) {
    return hasReader(Def, IsAssembly);
  });
}

bool undefinedPhysicalRead(MachineFunction &MF) {
  return changeEach(MF, definePhysicalReads);
}

} // namespace rafuzz
