// The builder's computations: their operands and results.

#include "oracles/lift/StepBuilder.h"

#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static bool restores(const MachineInstr &Return, MCRegister Reg) {
  return Return.mayLoad() && !Return.isCall() &&
         any_of(Return.all_defs(),
                [&](const MachineOperand &MO) { return MO.getReg() == Reg; });
}

/// Explicit results count from 0, and these follow.
static constexpr uint32_t FirstExtraRole = 1 << 12;
static constexpr uint32_t FirstContainerRole = 1 << 13;

void StepBuilder::addOperand(Operation &Op, unsigned Index) {
  for (const Replacement &Each : Replaced) {
    if (Index == Each.Base)
      return Op.Uses.push_back(Each.Address);
    if (Index == Each.Offset)
      return Op.Constants.push_back(0);
  }
  const MachineOperand &MO = MI->getOperand(Index);
  if (isSpillSlot(MO))
    Where.Unsupported =
        ("no rule for a spill slot in " + TII.getName(MI->getOpcode())).str();
  else if (MO.isFI() && Frame)
    Op.Uses.push_back(Frame->addressOfObject(MO));
  else if (!MO.isReg())
    Op.Constants.push_back(Hasher.hash(MO));
  else if (!MO.getReg())
    Op.Constants.push_back(mix(Op.Uses.size(), Op.Defs.size()));
  else if (MO.isDef())
    Op.Defs.push_back(operand(Index));
  else
    Op.Uses.push_back(input(Index));
}

/// Assembly may tie a scalar to a vector register. Only the enabled threads
/// then get it, through the copy that the two-address pass will add.
Place StepBuilder::input(unsigned Index) {
  Place Own = operand(Index);
  if (!MI->isInlineAsm() || !MI->getOperand(Index).isTied() ||
      !Own.Reg.isVirtual() || Where.isPerThread(Own))
    return Own;
  Place Result = operand(MI->findTiedOperandIdx(Index));
  if (!Where.isPerThread(Result))
    return Own;
  move(Result, Own);
  return Result;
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

void StepBuilder::addDeclaredImplicits(const Operation &Op) {
  const MCInstrDesc &Desc = *Op.Desc;
  for (MCPhysReg Reg : Desc.implicit_uses()) {
    if (isStackPointer(Reg) || Op.NamesImplicitUses)
      continue;
    Place From = Where.of(Reg);
    From.IsUndef =
        believesFlags() &&
        any_of(MI->implicit_operands(), [&](const MachineOperand &MO) {
          return MO.isReg() && MO.getReg() == Reg && MO.isUse() && MO.isUndef();
        });
    read(From);
    ++Next.PositionalOperands;
  }
  for (MCPhysReg Reg : Desc.implicit_defs())
    if (!isStackPointer(Reg))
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
    if (!MO.isReg() || !MO.getReg() || isStackPointer(MO.getReg()))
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
  if (Frame && Frame->rules().callMakesAlloca(*MI))
    defineImplicit(Frame->rules().StackPointer);
  if (Returns && !Desc.isCall() && !isInput() && isFrameLowered(MF))
    for (MCRegister Reg : Facts.Returned)
      read(Where.of(Reg), UINT8_MAX);
  if (Returns && isInput() && Frame)
    if (MCRegister Result = Frame->rules().resultMadeBy(*MI))
      read(Where.of(Result), UINT8_MAX);
  if (Returns || MI->isCall())
    for (MCRegister Reg : Facts.ObservedAtReturn)
      // A return may restore some itself, as ARM's does.
      if (Returns ? !isStackPointer(Reg) && !restores(*MI, Reg)
                  : MF.getRegInfo().isReserved(Reg) && !isStackPointer(Reg))
        read(Where.of(Reg));
}

/// An output's result that the frame's analysis knows may stand for an input's
/// that is computed in another way.
std::optional<ByteSource> StepBuilder::knownResultOf(const Operation &Op) {
  if (!Frame || !MI || Op.Defs.empty() || !Op.Defs[0].Reg ||
      Op.Defs[0].Members.size() != 1 || Op.Defs[0].IsSubRegister ||
      Op.Defs[0].size() > 8)
    return std::nullopt;
  Known Made = Frame->after().of(Op.Defs[0].Reg);
  if (std::optional<int64_t> Number = Made.number())
    return ByteSource::constant(*Number, Op.Defs[0].size());
  if (Made.isAddress())
    return Frame->addressAt(Made.Point).truncated(Op.Defs[0].size()).source(0);
  return std::nullopt;
}

void StepBuilder::passArguments() {
  Frame->noteCall(Out.Steps.size());
  if (!Facts.ArgumentBytes)
    return commit();
  Operation Arguments;
  Arguments.Family = hashName("arguments on the stack");
  Arguments.Access = Operation::Memory::Fence;
  emit(Arguments);
}

void StepBuilder::keepCalleeSaved() {
  Frame->noteReturn();
  Operation Leaving;
  Leaving.Family = hashName("leaving");
  Leaving.Access = Operation::Memory::Fence;
  Leaving.Means = Meaning::Leaving;
  bool IsSpecified = (isInput() && !Facts.IsTrusted) || !isFrameLowered(MF);
  for (MCRegister Reg : Facts.CalleeSaved) {
    Place Kept = Where.of(Reg);
    Kept.IsAtEntry = IsSpecified;
    // A register that the return names carries a result or an argument.
    Kept.IsUndef = isInput() && Reg != Frame->rules().LinkRegister &&
                   (MI->readsRegister(Reg, &TRI) ||
                    Reg == Frame->rules().resultMadeBy(*MI));
    Leaving.Uses.push_back(Kept);
  }
  emit(Leaving);
}

void StepBuilder::noteStackPointer() {
  Operation Move;
  Move.Family = hashName("new stack pointer");
  Move.IsOrdered = true;
  Move.Uses = {Where.of(MI->getOperand(0).getReg())};
  emit(Move);
}

void StepBuilder::stateEquality(const TargetRules::Equality &Shown) {
  Out.Forms.emplace_back();
  read(Where.of(Shown.Reg));
  Next.Means = Meaning::Equality;
  Next.Addend = int64_t(Shown.Number);
  commit();
}

void StepBuilder::emit(const Operation &Op) {
  if (Op.Means == Meaning::Sum && Op.Uses.size() == 1 && Op.Scales[0] == 1 &&
      !Op.Addend && Op.OtherForms.empty())
    return move(Op.Defs.front(), Op.Uses.front());
  if (Frame && Op.Desc && Op.Desc->isReturn())
    keepCalleeSaved();
  else if (Frame && Op.Desc && Op.Desc->isCall())
    passArguments();

  if (!isInput()) {
    append_range(Out.Sources, Op.Identity);
    if (std::optional<ByteSource> Made =
            Op.Identity.empty() ? knownResultOf(Op) : std::nullopt)
      Out.Sources.push_back(*Made);
    Next.Identity = {Next.Reads.Begin,
                     uint32_t(Out.Sources.size() - Next.Reads.Begin)};
    Next.Reads.Begin = Out.Sources.size();
  }
  Form Primary = Op.Means == Meaning::Bitwise
                     ? bitwiseForm(Op.Addend, Op.Defs.front().size())
                     : Op.form();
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
    addDeclaredImplicits(Op);
    if (!Op.IgnoresExtraOperands)
      addExtraImplicits(*Op.Desc);
  }
  Next.Negated = Op.Negated;
  Next.LoadedBytes = Op.LoadedBytes;
  Next.Alignment = Op.Alignment;
  Next.Means = Op.Means;
  Next.Obeys = Op.Obeys;
  Next.FeedsOthers = Op.FeedsOthers;
  Next.MemoryBytes = Op.MemoryBytes;
  Next.Scales = Op.Scales;
  Next.Addend = Op.Addend;
  classify(Op);
  Next.SuppressesFaults = Op.SuppressesFaults && (Next.Loads || !isInput());
  commit();
}

} // namespace rafuzz
