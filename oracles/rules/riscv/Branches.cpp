#include "oracles/rules/riscv/Branches.h"

#include "oracles/lift/Exits.h"
#include "oracles/rules/generic/GenericRules.h"

using namespace llvm;

namespace rafuzz::riscv {

/// `bgeu zero, x` becomes `beq x, zero` once the zero is propagated. So
/// equality is lifted as the former, of the bits that differ.
static void describeEquality(OpcodeTable &Table, StepBuilder &Builder,
                             Operation &Op) {
  if (Op.Uses[1].IsZero) {
    std::swap(Op.Uses[0], Op.Uses[1]);
  } else if (!Op.Uses[0].IsZero) {
    Operation Difference;
    Difference.Family = *Table.names().opcode("XOR");
    Difference.Obeys.WhenZero = {flat::Law::OtherOperand,
                                 flat::Law::OtherOperand};
    Difference.Uses = Op.Uses;
    Difference.Defs = {
        Builder.places().scratch(Places::FirstFree, Table.wordBytes())};
    Difference.allowSwap(0, 1);
    Builder.emit(Difference);
    Op.Uses = {Builder.places().of(Table.names().reg("X0")),
               Difference.Defs.front()};
  }
  Op.Family = *Table.names().opcode("BGEU");
}

void liftBranch(const MachineInstr &MI, OpcodeTable &Table,
                StepBuilder &Builder) {
  StringRef Name = Table.get(MI).Name;
  Operation Op = Builder.describe();
  Op.Negated = isNegation(Name);
  if (Op.Negated)
    Op.Family = Table.names().opcode(oppositeOf(Name)).value_or(Op.Family);
  if (Op.Uses.size() == 2 && Op.Uses[0].IsZero && Op.Uses[1].IsZero)
    Op.Means = flat::Meaning::Certainty;
  if (Name == "BEQ" || Name == "BNE")
    describeEquality(Table, Builder, Op);
  Builder.emit(Op);
}

/// What a branch compares with, if that is a number or was set to one in its
/// block.
static std::optional<int64_t> numberIn(const MachineOperand &MO,
                                       OpcodeTable &Table) {
  if (MO.isImm() || Table.isZero(MO))
    return MO.isImm() ? MO.getImm() : 0;
  const MachineInstr *Last = MO.getParent();
  const TargetRegisterInfo *TRI =
      Last->getMF()->getSubtarget().getRegisterInfo();
  while (Last && !Last->modifiesRegister(MO.getReg(), TRI))
    Last = Last->getPrevNode();
  if (!Last || Table.get(*Last).Does != Semantics::AddImmediate ||
      Last->getOperand(0).getReg() != MO.getReg() ||
      !Table.isZero(Last->getOperand(1)) || !Last->getOperand(2).isImm())
    return std::nullopt;
  return Last->getOperand(2).getImm();
}

SmallVector<TargetRules::Equality, 2>
equalitiesBetween(const MachineBasicBlock &From, const MachineBasicBlock &To,
                  OpcodeTable &Table) {
  auto [Branch, IsTaken] = branchDeciding(From, To);
  if (!Branch || !Table.get(*Branch).Name.contains(IsTaken ? "BEQ" : "BNE"))
    return {};
  SmallVector<TargetRules::Equality, 2> Shown;
  for (unsigned Index : {0, 1})
    if (const MachineOperand &Tested = Branch->getOperand(Index);
        Tested.isReg() && Tested.getReg().isPhysical() && !Table.isZero(Tested))
      if (std::optional<int64_t> Number =
              numberIn(Branch->getOperand(!Index), Table))
        Shown.push_back({Tested.getReg(), uint64_t(*Number)});
  return Shown;
}

} // namespace rafuzz::riscv
