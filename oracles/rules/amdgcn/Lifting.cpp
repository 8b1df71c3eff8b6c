#include "oracles/rules/amdgcn/Lifting.h"

#include "oracles/lift/Operands.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {

Place Lifting::value(const MachineOperand &MO, unsigned Bytes) {
  if (MO.isReg() && MO.getReg())
    return Where.of(MO);
  if (MO.isImm())
    return Place::literal(
        Bytes < 8 ? SignExtend64<32>(MO.getImm()) : MO.getImm(), Bytes);
  if (MO.isFI() && !Builder.isSpillSlot(MO))
    return *Builder.frame()->addressFrom(MO, 0);
  Operation Symbol;
  Symbol.Family = hashName("symbol");
  Symbol.Constants = {Builder.hash(MO)};
  Symbol.Defs = {temporary(Bytes)};
  Builder.emit(Symbol);
  return Symbol.Defs.front();
}

Place Lifting::implicitUse(MCRegister Reg) {
  Place From = Where.of(Reg);
  From.IsUndef = Builder.believesFlags() &&
                 any_of(implicitOperands(MI), [&](const MachineOperand &MO) {
                   return MO.isReg() && MO.isUse() && MO.isUndef() &&
                          Builder.registerInfo().regsOverlap(MO.getReg(), Reg);
                 });
  return From;
}

Place Lifting::copyOf(const Place &From) {
  Place To = temporary(From.size());
  Builder.move(To, From);
  return To;
}

void Lifting::addImplicits(const Opcode &Of, Operation &Op) {
  const TargetRegisterInfo &TRI = Builder.registerInfo();
  auto Has = [&](ArrayRef<MCPhysReg> List, MCRegister Reg) {
    return any_of(List,
                  [&](MCPhysReg Each) { return TRI.regsOverlap(Each, Reg); });
  };
  // The longer encoding names VCC after its other operands.
  if (Has(Of.Desc->implicit_uses(), Table.VCC))
    Op.Uses.push_back(implicitUse(Table.VCC));
  if (Has(Of.Desc->implicit_defs(), Table.VCC))
    Op.Defs.push_back(Where.of(Table.VCC));
  for (MCPhysReg Reg : Of.Desc->implicit_uses())
    if (Has(Reg, Table.Exec) && !Of.IsVector)
      Op.Uses.push_back(exec());
    else if (!Has(Reg, Table.VCC) && !Has(Reg, Table.Exec) &&
             !StringRef(TRI.getName(Reg)).starts_with("FLAT_SCR"))
      Op.Uses.push_back(implicitUse(Reg));
  for (MCPhysReg Reg : Of.Desc->implicit_defs())
    if (!Has(Reg, Table.VCC) && !Has(Reg, Table.Exec))
      Op.Defs.push_back(Where.of(Reg));
  // What a partial result leaves as it was.
  for (const MachineOperand &MO : implicitOperands(MI))
    if (MO.isReg() && MO.isUse() && MO.isTied())
      Op.Uses.push_back(Where.of(MO));
}

void Lifting::bitwise(unsigned TruthTable, const Place &To, Place A, Place B) {
  // A shorter encoding has the complement of an immediate.
  if (B.Literal &&
      is_contained({AndNotTable, OrNotTable, XnorTable}, TruthTable)) {
    TruthTable = TruthTable == AndNotTable  ? AndTable
                 : TruthTable == OrNotTable ? OrTable
                                            : XorTable;
    B.Literal = ~*B.Literal;
  }
  Operation Op;
  Op.Means = Meaning::Bitwise;
  Op.Addend = TruthTable;
  Op.Defs = {To};
  Op.Uses = {A, B};
  if (TruthTable != AndNotTable && TruthTable != OrNotTable)
    Op.allowSwap(0, 1, bitwiseForm(TruthTable, To.size()));
  Builder.emit(Op);
}

void Lifting::test(const Place &Tested) {
  Operation Op;
  Op.Family = hashName("is not zero");
  Op.Means = Meaning::NonZero;
  Op.Constants = {Tested.size()};
  Op.Uses = {Tested};
  Op.Defs = {Where.of(Table.SCC)};
  Builder.emit(Op);
}

void Lifting::add(const Place &To, const Place &Base, const Place &Term,
                  int64_t Addend, Known Sum) {
  SmallVector<Place, 2> Terms;
  for (const Place &Each : {Base, Term})
    if (Each.Literal)
      Addend += int64_t(*Each.Literal);
    else if (!Each.Members.empty())
      Terms.push_back(Each);
  if (Terms.empty())
    return Builder.move(To, Place::literal(Addend, To.size()));
  if (Terms.size() == 1 && Terms[0].Address != None)
    return Builder.move(To, Builder.frame()->displaced(Terms[0], Addend));
  Operation Op = Operation::sum(To, Terms, 1, Addend);
  if (Terms.size() == 2 && !Addend)
    Op.Obeys.WhenZero = {Law::OtherOperand, Law::OtherOperand};
  if (Sum.isAddress())
    Op.setIdentity(Builder.frame()->addressAt(Sum.Point));
  else if (std::optional<int64_t> Number = Sum.number())
    Op.setIdentity(*Number);
  Builder.emit(Op);
}

} // namespace rafuzz::amdgcn
