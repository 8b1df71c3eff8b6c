#include "oracles/rules/aarch64/Equalities.h"

#include "oracles/lift/Exits.h"
#include "oracles/lift/Operands.h"

using namespace llvm;

namespace rafuzz::aarch64 {

static constexpr int64_t Equal = 0, Unequal = 1;

/// The only conditional branch of \p From, if only its outcome "zero" or
/// "equal" leads to \p To.
static const MachineInstr *branchOnEquality(const MachineBasicBlock &From,
                                            const MachineBasicBlock &To,
                                            OpcodeTable &Table) {
  auto [Branch, IsTaken] = branchDeciding(From, To);
  if (!Branch)
    return nullptr;
  StringRef Name = Table.get(*Branch).Name;
  bool Shows = Name == "Bcc" ? Branch->getOperand(0).getImm() ==
                                   (IsTaken ? Equal : Unequal)
                             : Name.starts_with(IsTaken ? "CBZ" : "CBNZ");
  return Shows ? Branch : nullptr;
}

SmallVector<TargetRules::Equality, 2>
equalitiesBetween(const MachineBasicBlock &From, const MachineBasicBlock &To,
                  OpcodeTable &Table) {
  const MachineInstr *Branch = branchOnEquality(From, To, Table);
  if (!Branch)
    return {};
  const TargetRegisterInfo *TRI =
      From.getParent()->getSubtarget().getRegisterInfo();
  // Going backwards, all that have had a number, and have not been written
  // since.
  SmallVector<TargetRules::Equality, 2> Shown, Here;
  SmallVector<const MachineInstr *> Later;
  auto Add = [&](const MachineOperand &MO, uint64_t Number) {
    if (!MO.isReg() || !MO.getReg().isPhysical() ||
        TRI->isConstantPhysReg(MO.getReg()))
      return;
    Here.push_back({MO.getReg(), Number});
    if (none_of(Later, [&](const MachineInstr *MI) {
          return MI->modifiesRegister(MO.getReg(), TRI);
        }))
      Shown.push_back(Here.back());
  };
  bool SeeksFlags = Branch->getOperand(0).isImm();
  if (!SeeksFlags)
    Add(Branch->getOperand(0), 0);
  MCRegister Flags = Table.names().reg("NZCV");
  for (const MachineInstr *MI = Branch->getPrevNode();
       MI && (SeeksFlags || !Here.empty()); MI = MI->getPrevNode()) {
    if (isMarker(*MI))
      continue;
    const Opcode &Info = Table.get(*MI);
    bool SetsFlags = SeeksFlags && MI->modifiesRegister(Flags, TRI);
    bool IsArithmetic = SetsFlags && Info.Name.size() > 4 &&
                        Info.Name[3] == 'S' &&
                        is_contained({"ADC", "ADD", "AND", "BIC", "SBC", "SUB"},
                                     Info.Name.take_front(3)) &&
                        (Info.Name[4] == 'W' || Info.Name[4] == 'X');
    if (IsArithmetic)
      Add(MI->getOperand(0), 0);
    // Each side of a copy has the number that the other has just after it.
    const MachineOperand *Source = MI->isCopy() ? &MI->getOperand(1) : nullptr;
    if (Info.Does == Semantics::Or && Info.Name.ends_with("rs") &&
        MI->getOperand(1).getReg().isPhysical() &&
        TRI->isConstantPhysReg(MI->getOperand(1).getReg()) &&
        !MI->getOperand(3).getImm())
      Source = &MI->getOperand(2);
    for (TargetRules::Equality Each :
         SmallVector<TargetRules::Equality, 2>(Here))
      if (Source && Each.Reg == MI->getOperand(0).getReg())
        Add(*Source, Each.Number);
      else if (Source && Each.Reg == Source->getReg())
        Add(MI->getOperand(0), Each.Number);
    erase_if(Here, [&](const TargetRules::Equality &Each) {
      return MI->modifiesRegister(Each.Reg, TRI);
    });
    Later.push_back(MI);
    if (IsArithmetic && Info.Name.ends_with("ri") && Info.Name[1] != 'N' &&
        MI->getOperand(2).isImm()) {
      uint64_t Number = MI->getOperand(2).getImm()
                        << (MI->getOperand(3).getImm() & 63);
      Add(MI->getOperand(1), Info.Name[0] == 'S' ? Number : -Number);
    }
    SeeksFlags &= !SetsFlags;
  }
  return Shown;
}

} // namespace rafuzz::aarch64
