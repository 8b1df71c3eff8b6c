#include "oracles/frame/FrameFacts.h"

#include "oracles/frame/StackFlow.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace rafuzz {

BitVector spillSlotsOf(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  BitVector Slots(Frame.getObjectIndexEnd());
  for (unsigned Index = 0; Index < Slots.size(); ++Index)
    Slots[Index] =
        !Frame.isDeadObjectIndex(Index) && Frame.isSpillSlotObjectIndex(Index);
  if (Slots.none())
    return Slots;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (MI.memoperands_empty() && !isMarker(MI) &&
          !MI.mayLoadOrStore(MachineInstr::IgnoreBundle))
        for (const MachineOperand &MO : MI.operands())
          if (MO.isFI() && MO.getIndex() >= 0)
            Slots.reset(MO.getIndex());
  return Slots;
}

std::vector<int> programObjects(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  BitVector Slots = spillSlotsOf(MF);
  std::vector<int> Objects;
  for (int Index = 0; Index < Frame.getObjectIndexEnd(); ++Index)
    if (!Frame.isDeadObjectIndex(Index) && !Slots[Index])
      Objects.push_back(Index);
  return Objects;
}

/// To simplify a frame, a target may list the registers of a convention that
/// keeps more than the function's own does. Scalable types in the signature
/// choose such a convention for the callers too.
static bool callersRelyOn(const MachineFunction &MF, MCRegister Reg) {
  const llvm::Function &F = MF.getFunction();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  if (any_of(F.getFunctionType()->subtypes(),
             [](Type *Each) { return Each->isScalableTy(); }))
    return true;
  const uint32_t *Mask = TRI.getCallPreservedMask(MF, F.getCallingConv());
  return !Mask || !MachineOperand::clobbersPhysReg(Mask, Reg);
}

static std::vector<MCRegister> calleeSaved(const MachineFunction &MF,
                                           const FrameRules &Rules,
                                           ArrayRef<MCRegister> SetByProgram) {
  const llvm::Function &F = MF.getFunction();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  std::vector<MCRegister> Saved;
  // A function that promises not to return may do without saving anything, and
  // GHC's convention only ever jumps on.
  if (F.hasFnAttribute(Attribute::Naked) || F.doesNotReturn() ||
      F.getCallingConv() == CallingConv::GHC || Rules.IsAtBottom)
    return Saved;
  if (Rules.LinkRegister)
    Saved.push_back(Rules.LinkRegister);
  // With interprocedural allocation, the callers adapt to what is overwritten,
  // provided that they are all known.
  if (MF.getTarget().Options.EnableIPRA && F.hasLocalLinkage())
    return Saved;
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); Reg && *Reg;
       ++Reg)
    if (MCRegister(*Reg) != Rules.LinkRegister && callersRelyOn(MF, *Reg) &&
        !TRI.regsOverlap(*Reg, Rules.StackPointer) &&
        none_of(SetByProgram,
                [&](MCRegister Own) { return TRI.regsOverlap(Own, *Reg); }))
      Saved.emplace_back(*Reg);
  return Saved;
}

/// The widest of the registers that \p Mask keeps.
static std::vector<MCRegister> keptBy(const uint32_t *Mask,
                                      const MachineFunction &MF) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  auto IsKept = [&](MCRegister Reg) {
    return !MachineOperand::clobbersPhysReg(Mask, Reg) &&
           MF.getRegInfo().isAllocatable(Reg) &&
           !isFloatStackRegister(Reg, TRI) &&
           !TargetRules::of(MF).isTuple(TRI, Reg);
  };
  std::vector<MCRegister> Kept;
  for (MCRegister Reg : seq(1U, TRI.getNumRegs()))
    if (IsKept(Reg) && none_of(TRI.superregs(Reg), IsKept))
      Kept.push_back(Reg);
  return Kept;
}

static void addCalls(const MachineFunction &MF, InputFacts &Facts) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  uint64_t Callee = 0;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isCall())
        Callee = calleeOf(MI);
      if (!TII.isFrameInstr(MI))
        continue;
      Facts.ArgumentBytes =
          std::max<int64_t>(Facts.ArgumentBytes, MI.getOperand(0).getImm());
      if (TII.isFrameSetup(MI))
        continue;
      InputFacts::Callee Here{MI.getOperand(0).getImm(),
                              MI.getOperand(1).getImm()};
      InputFacts::Callee &All =
          Facts.Callees.try_emplace(Callee, Here).first->second;
      All.Owned = std::min(All.Owned, Here.Owned);
      if (All.Popped != Here.Popped)
        Facts.Doubt = "only some of the indirect calls pop their arguments";
    }
}

static StringRef unusualFrame(const MachineFunction &MF,
                              const FrameRules &Rules) {
  const llvm::Function &F = MF.getFunction();
  CallingConv::ID Convention = F.getCallingConv();
  if (MF.hasEHFunclets())
    return "funclets";
  if (MF.callsEHReturn())
    return "a return to an exception handler";
  if (F.hasFnAttribute(Attribute::ShadowCallStack) ||
      F.hasFnAttribute(Attribute::SanitizeMemTag))
    return "a protected stack";
  if (MF.shouldSplitStack() || Convention == CallingConv::HiPE)
    return "a segmented stack";
  if (F.getAttributes().hasAttrSomewhere(Attribute::SwiftAsync) ||
      Convention == CallingConv::Tail || Convention == CallingConv::SwiftTail ||
      MF.getTarget().Options.GuaranteedTailCallOpt)
    return "guaranteed tail calls";
  if (Convention == CallingConv::Win64 &&
      MF.getDataLayout().getPointerSize() == 4)
    return "a 64-bit convention in 32-bit code";
  if (Convention == CallingConv::X86_INTR)
    return "an interrupt's frame";
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  if (any_of(seq(Frame.getObjectIndexEnd()), [&](int Index) {
        return Frame.getObjectSize(Index) >= FarOffset;
      }))
    return "a frame of gigabytes";
  if (Frame.isFrameAddressTaken())
    return "the address of the frame";
  return Rules.unusualFeature(MF);
}

/// x86 saves it around assembly that clobbers it, so that is left to judge.
static bool namesFramePointer(const MachineFunction &MF,
                              const FrameRules &Rules) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  Register Pointer = MRI.getTargetRegisterInfo()->getFrameRegister(MF);
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  if (isFrameLowered(MF) || !Pointer || !MRI.reservedRegsFrozen() ||
      !MRI.isReserved(Pointer) || TRI.regsOverlap(Pointer, Rules.StackPointer))
    return false;
  return any_of(TRI.subregs_inclusive(Pointer), [&](MCRegister Part) {
    return any_of(
        MRI.reg_nodbg_instructions(Part), [&](const MachineInstr &MI) {
          // A stack guard may be mixed with it.
          return MI.isCopy() ||
                 (Rules.LinkRegister && !MI.isCall() && !MI.isReturn() &&
                  (MI.isInlineAsm() || !MI.mayLoadOrStore()));
        });
  });
}

static void addResults(const MachineInstr &Return, const FrameRules &Rules,
                       InputFacts &Facts) {
  auto Add = [&](MCRegister Reg) {
    if (Reg && !is_contained(Facts.Returned, Reg))
      Facts.Returned.push_back(Reg);
  };
  for (const MachineOperand &MO : Return.implicit_operands())
    if (MO.isReg() && MO.isUse() && MO.getReg().isPhysical())
      Add(MO.getReg());
  Add(Rules.resultMadeBy(Return));
}

void addFrameFacts(const MachineFunction &Input, const FrameRules &Rules,
                   InputFacts &Facts) {
  const MachineFrameInfo &Frame = Input.getFrameInfo();
  Facts.CalleeSaved = Facts.Promised
                          ? keptBy(Facts.Promised, Input)
                          : calleeSaved(Input, Rules, Facts.ObservedAtReturn);
  if (MCRegister Also = Rules.KeptBesideMasks;
      Facts.Promised && Also && callersRelyOn(Input, Also) &&
      !is_contained(Facts.CalleeSaved, Also))
    Facts.CalleeSaved.push_back(Also);
  Facts.IsAlignmentCertain = Rules.interruptFrameBytes(Input).has_value();
  for (const MachineBasicBlock &MBB : Input)
    if (MBB.isReturnBlock() && !MBB.back().isCall())
      addResults(MBB.back(), Rules, Facts);
  for (int Index : programObjects(Input)) {
    Facts.Objects.emplace_back(Frame.getObjectSize(Index),
                               Frame.getObjectAlign(Index));
    if (Frame.isSpillSlotObjectIndex(Index))
      Facts.Doubt = "the address of a spill slot is taken";
  }
  if (Rules.GrowsUp)
    Facts.ArgumentBytes = 0;
  else if (isFrameLowered(Input))
    Facts.ArgumentBytes = Frame.getMaxCallFrameSize();
  else
    addCalls(Input, Facts);
  if (namesFramePointer(Input, Rules))
    Facts.Doubt = "the program names the frame pointer";
  if (StringRef Feature = unusualFrame(Input, Rules); !Feature.empty())
    Facts.Doubt = ("no rule for " + Feature).str();
}

} // namespace rafuzz
