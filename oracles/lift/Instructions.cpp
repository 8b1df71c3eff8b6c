#include "oracles/lift/Instructions.h"

#include "oracles/lift/Operands.h"
#include "support/LLVMVersion.h"

#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

Place subRegister(Places &Where, const MachineOperand &Whole, unsigned Index,
                  const TargetRegisterInfo &TRI) {
  return Where.of(Whole.getReg(),
                  TRI.composeSubRegIndices(Whole.getSubReg(), Index));
}

void liftCopy(const MachineInstr &MI, StepBuilder &Builder) {
  Place To = Builder.places().of(MI.getOperand(0));
  Place From = Builder.places().of(MI.getOperand(1));
  // After frame lowering these flags count, as the live-ins do.
  bool FlagsCount = Builder.believesFlags() && isFrameLowered(*MI.getMF());
  bool ClaimsDeath = !Builder.isInput() && Builder.believesFlags() &&
                     MI.getNumOperands() == 2 && To.Reg.isPhysical();
  From.IsUndef |= (FlagsCount || ClaimsDeath) && MI.getOperand(0).isDead();
  if (FlagsCount && MI.getOperand(1).isKill() && To.Reg != From.Reg)
    Builder.undefine(From);
  // Zeros above a value stay with it, so that a SUBREG_TO_REG can demand them.
  if (Builder.isInput() && To.Reg.isVirtual() && From.Reg.isVirtual() &&
      !To.IsSubRegister && !From.IsSubRegister && !From.IsUndef &&
      To.Members.size() == 1 &&
      MI.getMF()->getRegInfo().getRegClassOrNull(To.Reg) ==
          MI.getMF()->getRegInfo().getRegClassOrNull(From.Reg)) {
    unsigned Whole = To.Members.front().Layout.ContainerSize;
    Builder.transfer(To.Members.front().Bytes.slice(0, Whole),
                     From.source(0).slice(0, Whole));
    return Builder.commit();
  }
  // An identity copy emits nothing, so it zeroes nothing.
  if (To.Reg != From.Reg || !To.sameBytes(From) || From.IsUndef)
    Builder.move(To, From);
}

/// Promises that the bytes above the source are as its definition left them.
void liftSubregToReg(const MachineInstr &MI, StepBuilder &Builder,
                     const TargetRegisterInfo &TRI) {
  Places &Where = Builder.places();
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  Place To = Where.of(Operands.front());
  Place Low =
      subRegister(Where, Operands.front(), Operands.back().getImm(), TRI);
  Place From = Where.of(Operands[Operands.size() - 2]);
  if (From.Reg.isPhysical() && Low.sameBytes(From))
    return;
  if (To.Reg.isVirtual())
    Builder.undefine(To);
  Builder.overwrite(Low);
  Builder.copy(Low, From);
  if (Builder.isInput() && From.Reg.isVirtual() && !From.IsSubRegister &&
      To.Members.size() == 1 && From.Members.size() == 1) {
    const RegisterMember &Layout = From.Members.front().Layout;
    unsigned End = std::min<unsigned>(To.size(), Layout.ContainerSize);
    if (unsigned Begin = Layout.RegisterSize; Begin < End)
      Builder.transfer(To.Members.front().Bytes.slice(Begin, End - Begin),
                       From.source(0).slice(Begin, End - Begin));
  }
  Builder.commit();
}

/// INSERT_SUBREG and REG_SEQUENCE: pairs of a value and an index from operand
/// \p First on.
void liftInsertions(const MachineInstr &MI, unsigned First,
                    StepBuilder &Builder, const TargetRegisterInfo &TRI) {
  Places &Where = Builder.places();
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  Place To = Where.of(Operands[0]);
  Builder.overwrite(To);
  if (MI.isInsertSubreg())
    Builder.copy(To, Where.of(Operands[1]));
  else
    Builder.undefine(To);
  for (unsigned Index = First; Index + 1 < Operands.size(); Index += 2) {
    Place Part =
        subRegister(Where, Operands[0], Operands[Index + 1].getImm(), TRI);
    Builder.overwrite(Part);
    Builder.copy(Part, Where.of(Operands[Index]));
  }
  Builder.commit();
}

/// A SUBREG_TO_REG within one register is lowered to `$rax = KILL $eax`, and
/// the zeros above the source are still needed.
bool widensSource(const MachineOperand &Def, StepBuilder &Builder) {
  const MachineInstr &MI = *Def.getParent();
  const TargetRegisterInfo &TRI = Builder.registerInfo();
  if (!MI.isKill() || !Def.getReg().isPhysical() ||
      (Builder.isInput() && !isFrameLowered(*MI.getMF())))
    return false;
  return any_of(MI.all_uses(), [&](const MachineOperand &Source) {
    return Source.getReg().isPhysical() && !Source.isUndef() &&
           TRI.isSubRegister(Def.getReg(), Source.getReg()) &&
           (!Builder.isInput() || Builder.places().of(Source).size() >= 4);
  });
}

/// IMPLICIT_DEF and KILL emit no code, so for the hardware a physical register
/// keeps its contents.
void liftUndefinition(const MachineInstr &MI, StepBuilder &Builder) {
  Places &Where = Builder.places();
  for (const MachineOperand &MO : MI.all_defs())
    if (MO.getReg() && (Builder.believesFlags() || MO.getReg().isVirtual()) &&
        !widensSource(MO, Builder)) {
      Place To = Where.of(MO);
      if (To.IsUndef && To.IsSubRegister)
        Builder.undefine(Where.of(To.Reg));
      Builder.undefine(To);
    }
  for (const MachineOperand &MO : MI.all_uses())
    if (MO.getReg() && !MO.isUndef() &&
        (Builder.believesFlags() || MO.getReg().isVirtual())) {
      Place Kept = Where.of(MO);
      Builder.copy(Kept, Kept);
    }
  Builder.commit();
}

bool storesTo(const MachineInstr &MI, int FrameIndex) {
  return any_of(MI.memoperands(), [&](const MachineMemOperand *Access) {
    const auto *Slot =
        dyn_cast_or_null<FixedStackPseudoSourceValue>(Access->getPseudoValue());
    return Slot && Slot->getFrameIndex() == FrameIndex && Access->isStore();
  });
}

/// A value in a stack map may stay in its slot, as four operands: a tag, the
/// size, the slot and an offset. A statepoint then relocates it in place. So a
/// result is numbered by the use that it is tied to.
void liftStackMap(const MachineInstr &MI, StepBuilder &Builder) {
  Operation Op;
  Op.Family = MI.getOpcode();
  Op.Desc = &MI.getDesc();
  auto Relocate = [&](const Place &To) {
    Op.Defs.resize(Op.Uses.size());
    Op.Defs.back() = To;
  };
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  for (unsigned Index = 0; Index < Operands.size(); ++Index) {
    const MachineOperand &MO = Operands[Index];
    if (Index + 3 < Operands.size() &&
        Builder.isSpillSlot(Operands[Index + 2])) {
      int Slot = Operands[Index + 2].getIndex();
      Op.Uses.push_back(Builder.places().slot(
          Slot, Operands[Index + 3].getImm(), Operands[Index + 1].getImm()));
      if (MI.getOpcode() == TargetOpcode::STATEPOINT && storesTo(MI, Slot))
        Relocate(Op.Uses.back());
      Index += 3;
      continue;
    }
    if (MO.isReg() && Builder.frame() && isFrameLowered(*MI.getMF()) &&
        Builder.frame()->addressFrom(MO, 0))
      Builder.places().Unsupported = "a stack map names a lowered frame";
    if (MO.isFI() && MO.getIndex() < 0)
      Builder.places().Unsupported =
          "a stack map names an incoming argument's slot";
    if (MO.isReg() && MO.isTied() && MO.isDef())
      continue;
    Builder.addOperand(Op, Index);
    if (MO.isReg() && MO.isTied())
      Relocate(Builder.operand(MI.findTiedOperandIdx(Index)));
  }
  Builder.emit(Op);
}

/// LOAD_STACK_GUARD expands to some way of finding the guard, and a load that
/// inherits its memory operand. Both stand for the value of that global.
bool liftStackGuard(const MachineInstr &MI, StepBuilder &Builder) {
  if (!MI.hasOneMemOperand() || MI.getNumExplicitDefs() != 1)
    return false;
  const MachineMemOperand &Access = **MI.memoperands_begin();
  const auto *Guard = dyn_cast_or_null<GlobalValue>(Access.getValue());
  if (!Guard || !MI.isDereferenceableInvariantLoad() ||
      MI.getOperand(0).isTied() ||
      !is_contained({"__stack_chk_guard", "__security_cookie", "__guard_local"},
                    Guard->getName()))
    return false;
  Operation Load;
  Load.Family = TargetOpcode::LOAD_STACK_GUARD;
  Load.Constants = {hashName(Guard->getName())};
  Load.Defs = {Builder.operand(0)};
  Builder.emit(Load);
  return true;
}

/// The rules count on every register operand being there.
bool lacksARegister(const MachineInstr &MI) {
  ArrayRef<MCOperandInfo> Declared =
      MI.getDesc().operands().take_front(MI.getNumOperands());
  for (unsigned Index = 0; Index < Declared.size(); ++Index)
    if (const MachineOperand &MO = MI.getOperand(Index);
        Declared[Index].OperandType == MCOI::OPERAND_REGISTER && MO.isReg() &&
        !MO.getReg())
      return true;
  return false;
}

uint64_t byteMask(const Range &Bytes) {
  return Bytes.Offset >= 64
             ? 0
             : maskTrailingOnes<uint64_t>(std::min<unsigned>(Bytes.Size, 64))
                   << Bytes.Offset;
}

/// `$al = ..., implicit-def $eax` in the input says that the rest of EAX holds
/// nothing of interest, unless the instruction reads it or zeroes it.
void forgetAnnotatedBytes(const MachineInstr &MI, const TargetRules &Rules,
                          StepBuilder &Builder) {
  Places &Where = Builder.places();
  bool Forgot = false;
  for (const MachineOperand &Annotation : implicitOperands(MI)) {
    if (!Annotation.isReg() || !Annotation.isDef() ||
        !Annotation.getReg().isPhysical() || !isLivenessAnnotation(Annotation))
      continue;
    for (const Place::Member &Member : Where.of(Annotation).Members) {
      uint64_t Forgotten = byteMask(Member.Bytes);
      // An explicit result is really written, and an implicit use is how LLVM
      // says that those bytes live on. Neither is forgotten.
      for (const MachineOperand &MO : MI.operands())
        if (MO.isReg() && MO.getReg() && MO.isImplicit() == MO.isUse())
          for (const Place::Member &Other : Where.of(MO).Members)
            if (Other.Bytes.Location == Member.Bytes.Location)
              Forgotten &= MO.isDef() && Rules.zeroesRest(MI, Other.Layout)
                               ? 0
                               : ~byteMask(Other.Bytes);
      for (; Forgotten; Forgotten &= Forgotten - 1, Forgot = true)
        Builder.transfer(
            {Member.Bytes.Location, uint16_t(countr_zero(Forgotten)), 1},
            ByteSource::undefined(1));
    }
  }
  if (Forgot)
    Builder.commit();
}

} // namespace

void liftInstruction(const MachineInstr &MI, const TargetRules &Rules,
                     StepBuilder &Builder) {
  const TargetRegisterInfo &TRI = Builder.registerInfo();
  if (MI.isImplicitDef() || MI.isKill() || compat::isInitUndef(MI))
    return liftUndefinition(MI, Builder);
  // The frame's model has followed these, and a prologue's call only probes it.
  if (Builder.frame() &&
      (Builder.instrInfo().isFrameInstr(MI) ||
       (MI.isCall() && MI.getFlag(MachineInstr::FrameSetup) &&
        !Rules.frame()->SavesByCalls)))
    return Builder.destroyResults();
  if (MI.isInlineAsm())
    Rules.findAddresses(MI, Builder);
  if (MI.getOpcode() <= TargetOpcode::GENERIC_OP_END &&
      Rules.liftIndependent(MI, Builder))
    return;

  switch (MI.getOpcode()) {
  case TargetOpcode::COPY:
    liftCopy(MI, Builder);
    break;
  case TargetOpcode::SUBREG_TO_REG:
    liftSubregToReg(MI, Builder, TRI);
    break;
  case TargetOpcode::INSERT_SUBREG:
    liftInsertions(MI, 2, Builder, TRI);
    break;
  case TargetOpcode::REG_SEQUENCE:
    liftInsertions(MI, 1, Builder, TRI);
    break;
  case TargetOpcode::EXTRACT_SUBREG:
    Builder.move(Builder.places().of(MI.getOperand(0)),
                 subRegister(Builder.places(), MI.getOperand(1),
                             MI.getOperand(2).getImm(), TRI));
    break;
  case TargetOpcode::STACKMAP:
  case TargetOpcode::PATCHPOINT:
  case TargetOpcode::STATEPOINT:
    liftStackMap(MI, Builder);
    break;
  default:
    if (liftStackGuard(MI, Builder))
      break;
    if (MI.getOpcode() <= TargetOpcode::GENERIC_OP_END ||
        (lacksARegister(MI) && !Rules.allowsMissingRegisters(MI)))
      Builder.emit(Builder.describe());
    else
      Rules.lift(MI, Builder);
  }
  if (Builder.isInput())
    forgetAnnotatedBytes(MI, Rules, Builder);
  if (Builder.frame() && Builder.frame()->movesStackPointer())
    Builder.noteStackPointer();
}

static void assignPHIs(const MachineBasicBlock &From,
                       const MachineBasicBlock &To, bool OfThreads,
                       StepBuilder &Builder) {
  Places &Where = Builder.places();
  for (const MachineInstr &PHI : To.phis()) {
    Builder.setInstruction(&PHI, None);
    Place Result = Where.of(PHI.getOperand(0));
    if (Where.isPerThread(Result) != OfThreads)
      continue;
    if (OfThreads)
      Result = Where.incoming(Result.Reg);
    Builder.overwrite(Result);
    unsigned Index = 1;
    while (Index < PHI.getNumOperands() &&
           PHI.getOperand(Index + 1).getMBB() != &From)
      Index += 2;
    if (Index < PHI.getNumOperands())
      Builder.copy(Result, Where.of(PHI.getOperand(Index)));
    else
      Builder.undefine(Result);
  }
  Builder.commit();
}

void liftPHIs(const MachineBasicBlock &From, const MachineBasicBlock &To,
              StepBuilder &Builder) {
  assignPHIs(From, To, /*OfThreads=*/false, Builder);
}

void liftThreadsLeaving(const MachineBasicBlock &From, StepBuilder &Builder) {
  for (const MachineBasicBlock *To : From.successors())
    if (!To->phis().empty())
      assignPHIs(From, *To, /*OfThreads=*/true, Builder);
}

void liftThreadsArriving(const MachineBasicBlock &To, StepBuilder &Builder) {
  Places &Where = Builder.places();
  for (const MachineInstr &PHI : To.phis())
    if (Place Result = Where.of(PHI.getOperand(0)); Where.isPerThread(Result)) {
      Builder.setInstruction(&PHI, None);
      Builder.move(Result, Where.incoming(Result.Reg));
    }
}

void liftLanding(const MachineBasicBlock &Pad, StepBuilder &Builder) {
  const MachineFunction &MF = *Pad.getParent();
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  for (const uint32_t *Mask :
       {Pad.getBeginClobberMask(TRI), TRI->getCustomEHPadPreservedMask(MF)})
    if (Mask) {
      Builder.clobber(Mask);
      Builder.commit();
    }

  const llvm::Function &F = MF.getFunction();
  const Constant *Personality =
      F.hasPersonalityFn() ? F.getPersonalityFn() : nullptr;
  Operation Landing;
  Landing.Family = hashName("landing pad");
  Landing.Access = Operation::Memory::Fence;
  for (Register Reg : compat::exceptionRegisters(MF, Personality))
    if (Reg) {
      Landing.Defs.push_back(Builder.places().of(Reg));
      // No instruction writes it, so there is nothing to zero its rest.
      Landing.Defs.back().Reg = Register();
    }
  Builder.emit(Landing);
}

} // namespace rafuzz
