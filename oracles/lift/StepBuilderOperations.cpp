// The builder's computations: their operands, results and effects.

#include "oracles/lift/StepBuilder.h"

#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// Explicit results count from 0, and these follow.
static constexpr uint32_t FirstExtraRole = 1 << 12;
static constexpr uint32_t FirstContainerRole = 1 << 13;

void StepBuilder::addOperand(Operation &Op, unsigned Index) {
  const MachineOperand &MO = MI->getOperand(Index);
  if (isSpillSlot(MO))
    Where.Unsupported =
        ("no rule for a spill slot in " + TII.getName(MI->getOpcode())).str();
  if (!MO.isReg())
    Op.Constants.push_back(Hasher.hash(MO));
  else if (!MO.getReg())
    Op.Constants.push_back(mix(Op.Uses.size(), Op.Defs.size()));
  else
    (MO.isDef() ? static_cast<SmallVectorImpl<Place> &>(Op.Defs) : Op.Uses)
        .push_back(operand(Index));
}

Operation StepBuilder::describe() {
  Operation Op;
  Op.Family = MI->getOpcode();
  Op.Desc = &MI->getDesc();
  for (unsigned Index = 0, End = ownOperands(*MI).size(); Index < End; ++Index)
    addOperand(Op, Index);
  return Op;
}

void StepBuilder::read(const Place &From, uint8_t Ordinal) {
  for (unsigned Index = 0; Index < From.Members.size(); ++Index) {
    Out.Sources.push_back(From.source(Index));
    Out.Sources.back().Ordinal = Ordinal;
  }
}

void StepBuilder::define(const Place &To, uint32_t Role) {
  overwrite(To);
  uint16_t Offset = 0;
  for (const Place::Member &Member : To.Members) {
    Out.Results.push_back({Member.Bytes, Role, Offset});
    Offset += Member.Bytes.Size;
  }
}

/// Named by container, since LLVM may merge the operands for AL and EAX.
void StepBuilder::defineImplicit(Register Reg) {
  Place To = Where.of(Reg);
  overwrite(To);
  for (const Place::Member &Member : To.Members)
    Out.Results.push_back({Member.Bytes,
                           FirstContainerRole + Member.Layout.Index,
                           Member.Bytes.Offset});
}

void StepBuilder::addDeclaredImplicits(const MCInstrDesc &Desc) {
  for (MCPhysReg Reg : Desc.implicit_uses()) {
    Place From = Where.of(Reg);
    From.IsUndef =
        isInput() &&
        any_of(MI->implicit_operands(), [&](const MachineOperand &MO) {
          return MO.isReg() && MO.getReg() == Reg && MO.isUse() && MO.isUndef();
        });
    read(From);
    ++Next.PositionalOperands;
  }
  for (MCPhysReg Reg : Desc.implicit_defs())
    defineImplicit(Reg);
}

void StepBuilder::addExtraImplicits(const MCInstrDesc &Desc) {
  // A conditional tail call goes on only if it did not call.
  bool Returns = MI->isReturn();
  uint8_t Uses = 0;
  uint32_t Defs = 0;
  for (const MachineOperand &MO : MI->operands())
    if (MO.isRegMask() && !Returns)
      clobber(MO.getRegMask());
  for (const MachineOperand &MO : implicitOperands(*MI)) {
    // Most instructions have only the implicit operands that they declare.
    if (MO.isReg() && MO.isDef() &&
        is_contained(Desc.implicit_defs(), MO.getReg().id()))
      continue;
    if (!MO.isReg() || !MO.getReg())
      continue;
    Register Reg = MO.getReg();
    bool IsAnnotation = isLivenessAnnotation(MO);
    if (MO.isUse()) {
      bool IsDeclared = is_contained(Desc.implicit_uses(), Reg.id());
      // The output lists all, since one may stand for a virtual register.
      if (!isInput() || (!IsDeclared && !IsAnnotation))
        read(Where.of(MO), Uses);
      Uses += !IsDeclared;
    } else if (!IsAnnotation && !Returns &&
               none_of(Desc.implicit_defs(), [&](MCPhysReg Declared) {
                 return Reg.isPhysical() &&
                        TRI.isSubRegisterEq(Declared, Reg.asMCReg());
               })) {
      if (Reg.isPhysical() && MI->isCall())
        defineImplicit(Reg);
      else
        define(Where.of(MO), FirstExtraRole + Defs++);
    }
  }
  if (Returns || MI->isCall())
    for (MCRegister Reg : Facts.ObservedAtReturn)
      if (Returns || MF.getRegInfo().isReserved(Reg))
        read(Where.of(Reg));
}

static bool isInvariant(const MachineMemOperand &Access,
                        const MachineFrameInfo &Frame) {
  const PseudoSourceValue *Pseudo = Access.getPseudoValue();
  return !Access.isStore() &&
         ((Access.isInvariant() && Access.isDereferenceable()) ||
          (Pseudo && Pseudo->isConstant(&Frame)));
}

void StepBuilder::recordAccess(ArrayRef<const MachineMemOperand *> Operands) {
  Next.Access = Accesses.size();
  MemoryAccess &Access = Accesses.emplace_back();
  Access.Operands.assign(Operands.begin(), Operands.end());
  SmallVector<const MachineOperand *, 2> Bases;
  LocationSize Width = LocationSize::precise(0);
  if (!compat::decodeAddress(*MI, Bases, Access.Offset, Access.IsScalable,
                             Width) ||
      Bases.size() != 1 || !Width.hasValue())
    return;
  if (Bases[0]->isFI())
    Access.FrameIndex = Bases[0]->getIndex();
  else if (Bases[0]->isReg() && Bases[0]->getReg())
    Access.Base = Where.of(*Bases[0]).Members.front().Bytes.Location;
  else
    return;
  Access.Width = Width.getValue().getKnownMinValue();
}

void StepBuilder::classify(const Operation &Op) {
  using Memory = Operation::Memory;
  if (Op.Access == Memory::Fence) {
    Next.Kind = Effect::Barrier;
    return;
  }
  const MCInstrDesc *Desc = Op.Desc;
  bool IsOwn = Desc == &MI->getDesc();
  auto Asks = [&](bool OfInstruction, bool OfDescriptor) {
    return IsOwn ? OfInstruction : OfDescriptor;
  };
  constexpr auto Alone = MachineInstr::IgnoreBundle;
  bool Loads = Op.Access == Memory::Load ||
               (Desc && Asks(MI->mayLoad(Alone), Desc->mayLoad()));
  bool Stores = Op.Access == Memory::Store ||
                (Desc && Asks(MI->mayStore(Alone), Desc->mayStore()));
  if (Desc &&
      (Desc->isCall() || Desc->isTerminator() || MI->isPosition() ||
       Asks(MI->hasUnmodeledSideEffects(), Desc->hasUnmodeledSideEffects()))) {
    Next.Kind = Desc->isConditionalBranch() && branchTarget(*MI)
                    ? Effect::Branch
                    : Effect::Barrier;
    return;
  }
  if (!Loads && !Stores)
    return;

  const MachineFrameInfo &Frame = MF.getFrameInfo();
  SmallVector<const MachineMemOperand *, 2> Operands;
  for (const MachineMemOperand *Each : MI->memoperands())
    if (Op.Access == Memory::AsDeclared ||
        (Op.Access == Memory::Load ? Each->isLoad() : Each->isStore()))
      Operands.push_back(Each);
  bool IsOrdered =
      any_of(Operands, [](auto *Each) { return !Each->isUnordered(); });
  bool ReadsArgument = any_of(MI->operands(), [&](const MachineOperand &MO) {
    return MO.isFI() && Frame.isImmutableObjectIndex(MO.getIndex());
  });
  Next.Dereferences = Loads && !ReadsArgument &&
                      (Operands.empty() || any_of(Operands, [](auto *Each) {
                         return !Each->getPseudoValue();
                       }));
  if (!Stores && !IsOrdered &&
      (ReadsArgument || (!Operands.empty() && all_of(Operands, [&](auto *Each) {
         return isInvariant(*Each, Frame);
       }))))
    return;
  // Passes drop memory operands, so a load without them is an ordinary one.
  if (IsOrdered || (Stores && Operands.empty())) {
    Next.Kind = Effect::Barrier;
    return;
  }
  Next.Loads = Loads;
  Next.Kind = Stores ? Effect::Store : Effect::Pure;
  if (isInput())
    recordAccess(Operands);
}

void StepBuilder::emit(const Operation &Op) {
  if (Op.Identity && !isInput()) {
    Next.Identity = Out.Sources.size();
    Out.Sources.push_back(*Op.Identity);
    Next.Reads.Begin = Out.Sources.size();
  }
  Form Primary = Op.form();
  Out.Forms.push_back(Primary);
  // Trying the other orders of one side is enough.
  for (const Form &Other : Op.OtherForms)
    if (isInput() || Other.Order[0] == Other.Order[1])
      Out.Forms.push_back(Other);

  for (const Place &Use : Op.Uses)
    read(Use);
  Next.PositionalOperands = Op.Uses.size();
  for (auto [Role, Def] : enumerate(Op.Defs))
    define(Def, Role);
  if (Op.Desc) {
    addDeclaredImplicits(*Op.Desc);
    addExtraImplicits(*Op.Desc);
  }
  Next.Negated = Op.Negated;
  Next.LoadedBytes = Op.LoadedBytes;
  Next.Alignment = Op.Alignment;
  classify(Op);
  commit();
}

} // namespace rafuzz
