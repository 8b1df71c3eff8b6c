#include "oracles/rules/generic/GenericRules.h"

#include "oracles/lift/Operands.h"

using namespace llvm;

namespace rafuzz {

/// Each test, and its negation.
static constexpr std::pair<StringLiteral, StringLiteral> Conditions[] = {
    {"EQ", "NE"},
    {"GE", "LT"},
    {"LEZ", "GTZ"},
    {"BBC", "BBS"},
    {"BDZ", "BDNZ"}};
static constexpr unsigned MostBitsOfHalves = 64;

bool isNegation(StringRef Name) {
  return any_of(Conditions,
                [&](auto &Each) { return Name.contains(Each.second); });
}

std::string oppositeOf(StringRef Name) {
  for (auto [Test, Negation] : Conditions)
    for (auto [Own, Other] :
         {std::pair(Test, Negation), std::pair(Negation, Test)})
      if (auto [Before, After] = Name.split(Own); Before != Name)
        return (Before + Other + After).str();
  return "";
}

// A class may have registers with halves beside ones without, or have both
// halves. So a word whose parts belong to it alone is one register.
bool GenericRules::isTuple(const TargetRegisterInfo &TRI,
                           MCRegister Reg) const {
  if (!TargetRules::isTuple(TRI, Reg))
    return false;
  for (MCSubRegIndexIterator Part(Reg, &TRI); Part.isValid(); ++Part) {
    unsigned Offset = TRI.getSubRegIdxOffset(Part.getSubRegIndex()),
             Size = TRI.getSubRegIdxSize(Part.getSubRegIndex());
    if (Offset % 8 || Size % 8 || Offset + Size > MostBitsOfHalves ||
        any_of(TRI.superregs(Part.getSubReg()), [&](MCRegister Other) {
          return !TRI.isSuperOrSubRegisterEq(Reg, Other);
        }))
      return true;
  }
  // Two whole registers are named after both.
  return StringRef(TRI.getName(Reg)).contains('_');
}

/// For a target that does not tell.
static bool looksLikeSpill(const MachineInstr &MI, unsigned Bytes) {
  return MI.getOperand(0).isReg() && MI.hasOneMemOperand() &&
         MI.memoperands().front()->getSize() == Bytes &&
         MI.mayLoad() != MI.mayStore() &&
         MI.getOperand(0).isDef() == MI.mayLoad() && MI.getNumOperands() == 3 &&
         MI.getOperand(2).isImm() && !MI.getOperand(2).getImm();
}

static void moveCrosswise(const Place &To, const Place &From,
                          StepBuilder &Builder) {
  unsigned Half = To.size() / 2;
  Builder.overwrite(To);
  // In LLVM 19, each half of a vector register is a location of its own.
  for (unsigned Index : {0U, 1U})
    Builder.transfer(To.Members.size() == 2
                         ? To.Members[Index].Bytes
                         : To.Members.front().Bytes.slice(Index * Half, Half),
                     From.Members.size() == 2
                         ? From.source(1 - Index)
                         : From.source(0).slice(Half - Index * Half, Half));
  Builder.commit();
}

bool GenericRules::liftSpill(const MachineInstr &MI, StepBuilder &Builder,
                             bool SwapsHalves) {
  const MachineOperand *Slot = Builder.spillSlotOperand();
  if (!Slot || Builder.instrInfo().isPredicated(MI))
    return false;
  // Some stores have their address first.
  unsigned Data = MI.getOperand(0).isFI() ? ownOperands(MI).size() - 1 : 0;
  if (!MI.getOperand(Data).isReg() || !MI.getOperand(Data).getReg())
    return false;
  const TargetInstrInfo &TII = Builder.instrInfo();
  Places &Where = Builder.places();
  Place Reg = Where.of(MI.getOperand(Data));
  // A register's class may be narrower than the register.
  if (Reg.Members.size() == 1)
    Reg = Builder.operand(Data);
  if (compat::movedToOrFromSlot(TII, MI) != Reg.Reg &&
      !looksLikeSpill(MI, Reg.size()))
    return false;
  Place To = Where.slot(Slot->getIndex(), 0, Reg.size()), From = Reg;
  if (MI.getOperand(Data).isDef())
    std::swap(To, From);
  SwapsHalves ? moveCrosswise(To, From, Builder) : Builder.move(To, From);
  return true;
}

/// A register's union with itself, or with zero.
static std::optional<Place> unitedWithNothing(StringRef Name,
                                              const Operation &Op) {
  if (!is_contained({"OR", "OR8", "OR64", "CROR", "VOR", "XXLOR", "XXLORf",
                     "VORRd", "VORRq"},
                    Name) ||
      Op.Uses.size() != 2)
    return std::nullopt;
  if (Op.Uses[1].IsZero || Op.Uses[0].sameBytes(Op.Uses[1]))
    return Op.Uses[0];
  return Op.Uses[0].IsZero ? std::optional(Op.Uses[1]) : std::nullopt;
}

/// What \p Def holds if its instruction's predicate fails. An input needs that
/// only if an implicit operand says so.
static Place oldValueOf(const MachineOperand &Def, StepBuilder &Builder) {
  const MachineInstr &MI = *Def.getParent();
  if (Def.isTied() && Def.getReg().isVirtual())
    return Builder.places().of(
        MI.getOperand(MI.findTiedOperandIdx(Def.getOperandNo())));
  Place Old = Builder.places().of(Def);
  Old.IsUndef =
      Builder.isInput() &&
      none_of(implicitOperands(MI), [&](const MachineOperand &MO) {
        return MO.isReg() && MO.isUse() && !MO.isUndef() &&
               Builder.registerInfo().regsOverlap(MO.getReg(), Def.getReg());
      });
  return Old;
}

static void addOldValues(const MachineInstr &MI, Operation &Op,
                         StepBuilder &Builder) {
  for (auto [Index, MO] : enumerate(ownOperands(MI)))
    if (MO.isReg() && MO.isDef() && MO.getReg() &&
        MI.getDesc().getOperandConstraint(
            MO.isTied() ? MI.findTiedOperandIdx(Index) : Index, MCOI::TIED_TO) <
            0)
      Op.Uses.push_back(oldValueOf(MO, Builder));
}

static bool onlyCopies(const MachineInstr &MI, const Operation &Op) {
  return Op.Identity.size() == 1 && Op.Defs.size() == 1 &&
         Op.Defs.front().Members.size() == 1 &&
         Op.Defs.front().size() == Op.Identity.front().From.Size &&
         implicitOperands(MI).empty() && !MI.hasUnmodeledSideEffects();
}

void GenericRules::lift(const MachineInstr &MI, StepBuilder &Builder) const {
  if (liftSpill(MI, Builder))
    return;
  const TargetInstrInfo &TII = Builder.instrInfo();
  StringRef Name = TII.getName(MI.getOpcode());
  Operation Op = Builder.describe();
  if (std::optional<Place> Copied = unitedWithNothing(Name, Op))
    Op.setIdentity(*Copied);
  else if (std::optional<DestSourcePair> Copy = TII.isCopyInstr(MI);
           Copy && !TII.isPredicated(MI))
    Op.setIdentity(Builder.places().of(*Copy->Source));
  if (!describe(MI, Name, Op)) {
    if (MI.isCommutable())
      Op.allowSwap(0, 1);
    if (MI.isConditionalBranch() && isNegation(Name))
      if (std::optional<unsigned> Opposite = Names.opcode(oppositeOf(Name))) {
        Op.Family = *Opposite;
        Op.Negated = true;
      }
  }
  // An output need not have the input's copies, however they are spelled.
  if (Builder.isInput() && onlyCopies(MI, Op))
    return Builder.extend(Op.Defs.front(), Op.Identity.front());
  if (TII.isPredicated(MI) && !MI.isTerminator() && !MI.isCall())
    addOldValues(MI, Op, Builder);
  Builder.emit(Op);
}

} // namespace rafuzz
