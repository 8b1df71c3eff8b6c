// The triggers in the conventions and the frame of a function.

#include "harness/triage/Edits.h"
#include "harness/triage/Triggers.h"
#include "support/Targets.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Has \p Replace say what to save in the place of each register: itself,
/// another, or none.
bool changeSaved(
    MachineFunction &MF,
    function_ref<MCRegister(MCRegister, ArrayRef<MCPhysReg>)> Replace) {
  std::vector<MCPhysReg> Old, New;
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); Reg && *Reg;
       ++Reg)
    Old.push_back(*Reg);
  for (MCPhysReg Reg : Old)
    if (MCRegister Kept = Replace(Reg, Old))
      New.push_back(Kept.id());
  MF.getRegInfo().setCalleeSavedRegs(New);
  return New != Old;
}

const TargetRegisterInfo &registersOf(const MachineFunction &MF) {
  return *MF.getSubtarget().getRegisterInfo();
}

} // namespace

/// The function loses its red zone if its assembly writes the frame pointer.
bool assemblyOverRedZone(MachineFunction &MF) {
  return changeEach(MF, [&](MachineInstr &MI) {
    bool IsOver =
        MI.isInlineAsm() &&
        any_of(MI.all_defs(),
               [&](const MachineOperand &MO) {
                 return MO.getReg().isPhysical() &&
                        StringRef(registersOf(MF).getName(MO.getReg()))
                            .contains("BP");
               }) &&
        MF.getSubtarget().getFrameLowering()->hasFP(MF);
    if (IsOver)
      MF.getFunction().addFnAttr(Attribute::NoRedZone);
    return IsOver;
  });
}

/// Only their low 16 bytes are saved.
bool savedWideVectors(MachineFunction &MF) {
  const TargetRegisterInfo &TRI = registersOf(MF);
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
    for (MCRegister Part : TRI.subregs(Reg))
      if (StringRef(TRI.getName(Part)).starts_with("XMM"))
        return Part;
    return Reg;
  });
}

/// The frame is as aligned from the start as its saves will make it.
bool realignedOnlyForSaves(MachineFunction &MF) {
  const TargetRegisterInfo &TRI = registersOf(MF);
  MachineFrameInfo &Frame = MF.getFrameInfo();
  bool WasRealigned = TRI.hasStackRealignment(MF);
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); *Reg; ++Reg)
    Frame.ensureMaxAlignment(
        TRI.getSpillAlign(*TRI.getMinimalPhysRegClass(*Reg)));
  return !WasRealigned && TRI.hasStackRealignment(MF);
}

bool savedVectors(MachineFunction &MF) {
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
    return StringRef(registersOf(MF).getName(Reg)).starts_with("Q")
               ? MCRegister()
               : Reg;
  });
}

bool vectorsSavedOnWindows(MachineFunction &MF) {
  return MF.getSubtarget().getTargetTriple().isOSWindows() && savedVectors(MF);
}

bool vectorsSavedBeforeRealigning(MachineFunction &MF) {
  return registersOf(MF).hasStackRealignment(MF) &&
         changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
           return *registersOf(MF).getName(Reg) == 'V' ? MCRegister() : Reg;
         });
}

/// Each vector register that the convention keeps is written alone too.
bool vectorWrittenOnlyInGroup(MachineFunction &MF) {
  const TargetRegisterInfo &TRI = registersOf(MF);
  bool HasActed = false;
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); *Reg; ++Reg)
    if (*TRI.getName(*Reg) == 'V' && TRI.subregs(*Reg).empty()) {
      defineBefore(MF.front().front(), *Reg, 0, /*IsFirst=*/false);
      HasActed = true;
    }
  return HasActed;
}

/// LLVM calls no such routine in a function that has a tail call.
bool savingByRoutine(MachineFunction &MF) {
  bool MayCall = !MF.getFrameInfo().hasTailCall() &&
                 MF.getSubtarget().checkFeatures("+save-restore");
  MF.getFrameInfo().setHasTailCall();
  return MayCall;
}

bool registerSavedTwice(MachineFunction &MF) {
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg> All) {
    return any_of(All,
                  [&](MCRegister Other) {
                    return registersOf(MF).isSubRegister(Other, Reg);
                  })
               ? MCRegister()
               : Reg;
  });
}

bool savedScratchRegister(MachineFunction &MF) {
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
    return StringRef(registersOf(MF).getName(Reg)) == "X9" ? MCRegister() : Reg;
  });
}

/// The callee then keeps what a C function does.
bool calleeThatLosesBasePointer(MachineFunction &MF) {
  const TargetRegisterInfo &TRI = registersOf(MF);
  MCRegister Base = TargetNames::of(MF.getSubtarget()).reg("X19");
  return changeEach(MF, [&](MachineInstr &MI) {
    return count_if(MI.operands(), [&](MachineOperand &MO) {
      bool Loses = MO.isRegMask() && MO.clobbersPhysReg(Base);
      if (Loses)
        MO.setRegMask(TRI.getCallPreservedMask(MF, CallingConv::C));
      return Loses;
    });
  });
}

/// Or the argument of a tail call.
bool savedResult(MachineFunction &MF) {
  return changeSaved(MF, [&](MCRegister Reg, ArrayRef<MCPhysReg>) {
    return any_of(MF,
                  [&](const MachineBasicBlock &Block) {
                    return Block.isReturnBlock() &&
                           Block.back().readsRegister(Reg, &registersOf(MF));
                  })
               ? MCRegister()
               : Reg;
  });
}

/// Each asks for no more than the stack has.
bool overalignedScalable(MachineFunction &MF) {
  MachineFrameInfo &Frame = MF.getFrameInfo();
  Align Usual = MF.getSubtarget().getFrameLowering()->getStackAlign();
  return count_if(seq(Frame.getObjectIndexEnd()), [&](int Index) {
    bool IsOver = Frame.getStackID(Index) == TargetStackID::ScalableVector &&
                  Frame.getObjectAlign(Index) > Usual;
    if (IsOver)
      Frame.setObjectAlignment(Index, Usual);
    return IsOver;
  });
}

/// Each is said to be as aligned as the frame, which the oracle believes.
bool allocaBelowAlignedFrame(MachineFunction &MF) {
  const Align OfWidestArgument(64);
  MachineFrameInfo &Frame = MF.getFrameInfo();
  bool HasActed = false;
  for (int Index = 0; Index < Frame.getObjectIndexEnd(); ++Index)
    if (Frame.isVariableSizedObjectIndex(Index) &&
        Frame.getObjectAlign(Index) < OfWidestArgument) {
      Frame.setObjectAlignment(Index, OfWidestArgument);
      HasActed = true;
    }
  return HasActed;
}

bool inlineStackProbes(MachineFunction &MF) {
  bool HasProbes = MF.getFunction().hasFnAttribute("probe-stack");
  MF.getFunction().removeFnAttr("probe-stack");
  return HasProbes;
}

/// The handler then aligns the stack itself.
bool interruptConvention(MachineFunction &MF) {
  Function &F = MF.getFunction();
  if (F.getCallingConv() != CallingConv::X86_INTR)
    return false;
  F.setCallingConv(CallingConv::C);
  const TargetSubtargetInfo &Subtarget = MF.getSubtarget();
  return changeEach(MF, [&](MachineInstr &MI) {
    if (Subtarget.getInstrInfo()->getName(MI.getOpcode()) != "IRET")
      return false;
    MI.setDesc(Subtarget.getInstrInfo()->get(
        *TargetNames::of(Subtarget).opcode("RET")));
    MI.getOperand(0).setImm(0);
    return true;
  });
}

bool tupleInScalarRegister(MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  auto Mixes = [&](Register Scalar, Register Tuple) {
    return Scalar.isPhysical() &&
           StringRef(TRI.getName(Scalar)).starts_with("X") &&
           Tuple.isVirtual() &&
           StringRef(TRI.getRegClassName(MRI.getRegClass(Tuple)))
               .starts_with("VRN");
  };
  return changeEach(MF, [&](MachineInstr &MI) {
    if (!MI.isCopy())
      return false;
    Register To = MI.getOperand(0).getReg(), From = MI.getOperand(1).getReg();
    if (!Mixes(To, From) && !Mixes(From, To))
      return false;
    MI.setDesc(
        MF.getSubtarget().getInstrInfo()->get(TargetOpcode::IMPLICIT_DEF));
    MI.removeOperand(1);
    return true;
  });
}

bool calleeThatPops(MachineFunction &MF) {
  unsigned End = MF.getSubtarget().getInstrInfo()->getCallFrameDestroyOpcode();
  return changeEach(MF, [&](MachineInstr &MI) {
    if (MI.getOpcode() != End || !MI.getOperand(1).getImm())
      return false;
    MI.getOperand(1).setImm(0);
    return true;
  });
}

} // namespace rafuzz
