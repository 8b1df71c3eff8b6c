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

bool GenericRules::liftSpill(const MachineInstr &MI, StepBuilder &Builder) {
  const MachineOperand *Slot = Builder.spillSlotOperand();
  if (!Slot)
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
  Place Bytes = Where.slot(Slot->getIndex(), 0, Reg.size());
  MI.getOperand(Data).isDef() ? Builder.move(Reg, Bytes)
                              : Builder.move(Bytes, Reg);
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
  if (describe(MI, Name, Op))
    return Builder.emit(Op);
  if (MI.isCommutable())
    Op.allowSwap(0, 1);
  if (MI.isConditionalBranch() && isNegation(Name))
    if (std::optional<unsigned> Opposite = Names.opcode(oppositeOf(Name))) {
      Op.Family = *Opposite;
      Op.Negated = true;
    }
  Builder.emit(Op);
}

} // namespace rafuzz
