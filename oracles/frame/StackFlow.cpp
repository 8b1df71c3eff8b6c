#include "oracles/frame/StackFlow.h"

#include "oracles/frame/Probes.h"
#include "oracles/lift/OperandHasher.h"
#include "oracles/lift/Operands.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static constexpr FramePoint AfterAlloca = {FrameBase::Dynamic};

bool isSpill(const MachineInstr &MI) {
  return any_of(MI.memoperands(), [&](const MachineMemOperand *Access) {
    const auto *Slot =
        dyn_cast_or_null<FixedStackPseudoSourceValue>(Access->getPseudoValue());
    return Slot && MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(
                       Slot->getFrameIndex());
  });
}

/// LLVM forgets to mark some that take the stack pointer from a marked one.
static bool isOfPrologue(const MachineInstr &MI) {
  if (MI.getFlag(MachineInstr::FrameSetup))
    return true;
  const MachineInstr *Last = MI.getPrevNode();
  if (!Last)
    return followsProbes(*MI.getParent());
  return Last->getFlag(MachineInstr::FrameSetup) &&
         Last->getNumExplicitDefs() == 1 &&
         !MI.getMF()->getRegInfo().isReserved(Last->getOperand(0).getReg()) &&
         MI.readsRegister(Last->getOperand(0).getReg(), nullptr);
}

uint64_t calleeOf(const MachineInstr &Call) {
  for (const MachineOperand &MO : ownOperands(Call))
    if (MO.isGlobal() || MO.isSymbol())
      return hashName(MO.isGlobal() ? MO.getGlobal()->getName()
                                    : MO.getSymbolName());
  return 0;
}

StackFlow::StackFlow(const MachineFunction &MF, const FrameRules &Rules,
                     const RegisterLayout &Layout, const InputFacts &Facts)
    : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()),
      TII(*MF.getSubtarget().getInstrInfo()), Rules(Rules), Layout(Layout),
      Facts(Facts), IsLowered(isFrameLowered(MF)), AtEntry(Layout),
      Body(IsLowered ? FramePoint() : AfterAlloca) {
  // Nothing sets it for a function that has no caller.
  if (!IsLowered || !Rules.IsAtBottom)
    AtEntry.set(Rules.StackPointer, Known::address(Body));
  if (MF.empty())
    return;
  AtStart.resize(MF.getNumBlockIDs());
  AtStart[MF.front().getNumber()] = AtEntry;
  BitVector IsDue(MF.getNumBlockIDs());
  IsDue.set(MF.front().getNumber());
  ReversePostOrderTraversal<const MachineFunction *> Order(&MF);
  while (IsDue.any())
    for (const MachineBasicBlock *MBB : Order) {
      if (!IsDue[MBB->getNumber()])
        continue;
      IsDue.reset(MBB->getNumber());
      KnownValues Now = *AtStart[MBB->getNumber()];
      bool Probes = IsLowered && boundOfProbeLoop(*MBB);
      for (const MachineInstr &MI : MBB->instrs()) {
        if (isMarker(MI))
          continue;
        advance(MI, Now);
        if (Known Top = Now.of(Rules.StackPointer);
            IsLowered && Top.isAddress())
          extendBody(MI, Top.Point);
      }
      leaveBlock(*MBB, Now);
      if (Probes && Now.of(Rules.StackPointer).isAddress())
        Body = Now.of(Rules.StackPointer).Point;
      for (const MachineBasicBlock *Next : followedSuccessors(*MBB)) {
        std::optional<KnownValues> &Start = AtStart[Next->getNumber()];
        if (Probes && Next == MBB)
          continue;
        if (!Start || Start->merge(Now, Rules.StackPointer))
          IsDue.set(Next->getNumber());
        if (!Start)
          Start = Now;
      }
    }
}

void StackFlow::extendBody(const MachineInstr &MI, FramePoint Top) {
  // Windows probes more than it needs, and gives some back as it realigns.
  bool Realigns = Top.Base == FrameBase::Realigned && Body.Base != Top.Base;
  if (Top.Base == FrameBase::Dynamic || (Top.Offset > Body.Offset && !Realigns))
    return;
  // A loop of probes overshoots.
  if (wayThroughProbes(*MI.getParent()) && !MI.getParent()->isEntryBlock())
    return;
  // x86 marks the padding after a push of the base pointer around a call.
  const MachineInstr *Last = MI.getPrevNode();
  if (Last && !isOfFrame(*Last) && Last->mayStore() && !Last->isCall() &&
      Last->modifiesRegister(Rules.StackPointer, &TRI))
    return;
  if (isOfPrologue(MI)) {
    Body = Top;
    return;
  }
  // Main may allocate less than it claims after realigning, so there the claim
  // counts only where a step of the prologue is sure to be due.
  bool FollowsProbe = Last ? isOfFrame(*Last) && Last->mayStore()
                           : followsProbes(*MI.getParent());
  if (Body.Base == FrameBase::Realigned && Body.Offset < Body.AlignedOffset &&
      !FollowsProbe)
    return;
  // The prologue's last step may be merged with the room for a first call.
  int64_t Claimed = -int64_t(MF.getFrameInfo().getStackSize());
  if (Body.Base == FrameBase::Realigned)
    Claimed =
        Body.AlignedOffset -
        int64_t(alignTo(std::max<int64_t>(Body.AlignedOffset - Claimed, 0),
                        Body.Alignment));
  if (Top.sharesBase(Body))
    Body.Offset = std::min(Body.Offset, std::max(Top.Offset, Claimed));
}

const KnownValues &StackFlow::atStartOf(const MachineBasicBlock &MBB) const {
  const std::optional<KnownValues> &Start = AtStart[MBB.getNumber()];
  return Start ? *Start : AtEntry;
}

void StackFlow::leaveBlock(const MachineBasicBlock &MBB,
                           KnownValues &Now) const {
  if (const MachineOperand *Bound =
          IsLowered ? boundOfProbeLoop(MBB) : nullptr) {
    Known Top = Now.of(Rules.StackPointer), End = Now.of(*Bound);
    int64_t Page =
        atStartOf(MBB).of(Rules.StackPointer).Point.Offset - Top.Point.Offset;
    int64_t Left = Top.Point.Offset - End.Point.Offset;
    bool Arrives = Top.isAddress() && End.isAddress() &&
                   Top.Point.sharesBase(End.Point) && Page > 0 && Left >= 0 &&
                   Left % Page == 0;
    Now.set(Rules.StackPointer, Arrives ? End : Known());
  }
  if (!keepsOffsets())
    Now.forget(
        [](Register, Known Value) { return Value.number().has_value(); });
}

bool StackFlow::setsStackPointer(const MachineInstr &MI,
                                 const KnownValues &Before) const {
  auto IsStackPointer = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isPhysical() &&
           TRI.regsOverlap(MO.getReg(), Rules.StackPointer);
  };
  if (MI.isInlineAsm() || !MI.getNumOperands() ||
      !IsStackPointer(MI.getOperand(0)) || !MI.getOperand(0).isDef() ||
      MI.getOperand(0).isImplicit())
    return false;
  // LLVM leaves out the copy of an undefined value.
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  if (MI.isImplicitDef() || MI.isKill() ||
      (MI.isCopy() && MI.getOperand(1).isUndef()))
    return false;
  if (Register From = MI.isCopy() ? MI.getOperand(1).getReg() : Register();
      From.isVirtual() &&
      all_of(MRI.def_instructions(From),
             [](const MachineInstr &Def) { return Def.isImplicitDef(); }))
    return false;
  if (!IsLowered)
    return true;
  if (MI.mayLoadOrStore())
    return !MI.getOperand(0).isTied() &&
           !MI.getFlag(MachineInstr::FrameDestroy);
  // Frame lowering makes the stack pointer from itself, the frame pointer and
  // constants. Outside a prologue, only an alloca's size is in a register.
  return !isOfFrame(MI) && !isOfPrologue(MI) &&
         any_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
           return MO.isReg() && MO.getReg() && !MRI.isReserved(MO.getReg()) &&
                  (MF.getFrameInfo().hasVarSizedObjects() ||
                   !Before.of(MO).number());
         });
}

bool StackFlow::isKeptBesideMask(const MachineInstr &Call, Register Reg) const {
  const MachineOperand &Named = Call.getOperand(0);
  const auto *Callee =
      Named.isGlobal() ? dyn_cast<llvm::Function>(Named.getGlobal()) : nullptr;
  return MF.getTarget().Options.EnableIPRA && Callee && Rules.KeptBesideMasks &&
         TRI.regsOverlap(Reg, Rules.KeptBesideMasks) &&
         MF.getRegInfo().isReserved(Rules.KeptBesideMasks) &&
         !MachineOperand::clobbersPhysReg(
             TRI.getCallPreservedMask(MF, Callee->getCallingConv()),
             Rules.KeptBesideMasks);
}

void StackFlow::followCall(const MachineInstr &MI, KnownValues &Now) const {
  // Without this, what copies of the stack pointer there are would pile up.
  Now.forget([&](Register Reg, Known Value) {
    if (Reg.isVirtual())
      return true;
    // Some of AMDGCN's masks leave out the frame pointer.
    if (TRI.regsOverlap(Reg, Rules.StackPointer) || isKeptBesideMask(MI, Reg) ||
        (Rules.GrowsUp && Value.isAddress() && MF.getRegInfo().isReserved(Reg)))
      return false;
    // A late pass may reuse the address that frame lowering made for a slot.
    bool IsOfScratch = (IsLowered && Value.isAddress() &&
                        Value.Point.Base != FrameBase::Dynamic) ||
                       (keepsOffsets() && Value.number());
    return any_of(MI.operands(), [&](const MachineOperand &MO) {
      return MO.isRegMask() &&
             (!Layout.preservedPart(Reg, MO.getRegMask()).Size ||
              (!MF.getRegInfo().isReserved(Reg) && !isOfFrame(MI) &&
               !IsOfScratch));
    });
  });
  if (!IsLowered)
    return Now.forgetMemory();
  if (auto Callee = Facts.Callees.find(calleeOf(MI));
      Callee != Facts.Callees.end())
    Now.set(Rules.StackPointer,
            Now.of(Rules.StackPointer).plus(Callee->second.Popped));
}

/// To shorten their offsets, RISC-V reaches slots from a point that it makes of
/// the frame pointer, and that may lie below the frame.
bool StackFlow::isBaseOfSlots(Register Holder, FramePoint At,
                              const KnownValues &Now) const {
  Register Frame = TRI.getFrameRegister(MF);
  auto MakesIt = [&](const MachineOperand &Def) {
    std::optional<RegImmPair> Sum =
        TII.isAddImmediate(*Def.getParent(), Def.getReg());
    return Sum && Sum->Reg == Frame &&
           Now.of(Frame).plus(Sum->Imm) == Known::address(At);
  };
  return IsLowered && Holder && Frame != Register(Rules.StackPointer) &&
         any_of(TRI.subregs_inclusive(Holder), [&](MCRegister Part) {
           return any_of(MF.getRegInfo().def_operands(Part), MakesIt);
         });
}

bool StackFlow::advance(const MachineInstr &MI, KnownValues &Now) const {
  if (TII.isFrameInstr(MI)) {
    // The second operand is what pushes will add.
    bool MakesRoom = TII.isFrameSetup(MI) && MI.getOperand(0).getImm();
    Now.set(Rules.StackPointer,
            Known::address(AfterAlloca.plus(
                MakesRoom ? ArgumentArea + MI.getOperand(1).getImm() : 0)));
    return true;
  }
  // These emit nothing.
  if (MI.isKill() || MI.isImplicitDef())
    return true;
  KnownValues Before = Now;
  Known Top = Before.of(Rules.StackPointer);
  for (const MachineOperand &MO : MI.all_defs())
    if (MO.getReg())
      Now.set(MO.getReg(), {});
  Now.set(Rules.StackPointer, Top);
  if (MI.isCall() || MI.isInlineAsm())
    Now.Modes = 0;

  bool IsUnderstood = true;
  if (MI.isCopy() && !MI.getOperand(0).getSubReg()) {
    // RISC-V without a multiplication copies an offset as it builds it.
    if (Known Copied = Before.of(MI.getOperand(1));
        !Copied.number() || (keepsOffsets() && !MI.getOperand(1).isUndef()))
      Now.set(MI.getOperand(0).getReg(), Copied);
  } else if (MI.getOpcode() > TargetOpcode::GENERIC_OP_END) {
    IsUnderstood = Rules.follow(MI, Before, Now);
  }
  if (MI.isCall())
    followCall(MI, Now);
  if (Known New = Now.of(Rules.StackPointer);
      Top.isAddress() && New.isAddress() &&
      Top.Point.Base == FrameBase::Dynamic &&
      New.Point.Base != FrameBase::Dynamic && !setsStackPointer(MI, Before))
    Now.HasFreedAllocas = true;
  if (!setsStackPointer(MI, Before) && !Rules.callMakesAlloca(MI))
    return IsUnderstood;
  // What lies below the frame belongs to the program from now on.
  if (MF.getFrameInfo().hasVarSizedObjects())
    Now.forgetAddresses([&](Register Holder, FramePoint At) {
      return At.Base == FrameBase::Dynamic ||
             (At.sharesBase(Body) && At.Offset < Body.Offset &&
              !isBaseOfSlots(Holder, At, Before));
    });
  // Without allocas the frame is still addressed from it, so it cannot move.
  Now.set(Rules.StackPointer, MF.getFrameInfo().hasVarSizedObjects()
                                  ? Known::address(AfterAlloca)
                                  : Top);
  return true;
}

} // namespace rafuzz
