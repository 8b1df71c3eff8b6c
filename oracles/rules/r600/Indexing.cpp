#include "oracles/rules/r600/Indexing.h"

#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::r600 {

static constexpr unsigned Rows = 128;

IndexingRules::IndexingRules(const TargetNames &Names)
    : Names(Names), Move(*Names.opcode("MOV")),
      SetAddress(*Names.opcode("MOVA_INT_eg")),
      Extract2(*Names.opcode("R600_EXTRACT_ELT_V2")),
      Extract4(*Names.opcode("R600_EXTRACT_ELT_V4")),
      Insert2(*Names.opcode("R600_INSERT_ELT_V2")),
      Insert4(*Names.opcode("R600_INSERT_ELT_V4")),
      Load(*Names.opcode("R600_RegisterLoad")),
      Store(*Names.opcode("R600_RegisterStore")) {}

bool IndexingRules::isRelativeMove(const MachineInstr *MI) const {
  return MI && MI->getOpcode() == Move &&
         (MI->getOperand(SourceIsRelative).getImm() ||
          MI->getOperand(DestinationIsRelative).getImm()) &&
         MI->getPrevNode() && MI->getPrevNode()->getOpcode() == SetAddress;
}

MCRegister IndexingRules::registerAt(unsigned Row, StringRef Channel) const {
  return Names.reg(("T" + Twine(Row) + "_" + Channel).str());
}

Place IndexingRules::privateMemory(const MachineFunction &MF,
                                   Places &Where) const {
  SmallVector<Place::Member> Column;
  for (unsigned Row = 0; Row < Rows; ++Row)
    if (MCRegister Reg = registerAt(Row, "X"); MF.getRegInfo().isReserved(Reg))
      Column.push_back(Where.of(Reg).Members.front());
  return Column.empty() ? Where.scratch(0, 1) : Where.gather(Column);
}

void IndexingRules::emit(const Access &Made, StepBuilder &Builder) const {
  Operation Op;
  Op.Family = Made.Pseudo;
  Op.Constants = {Made.Row};
  Op.Uses = {Made.Index, Made.ColumnBefore};
  bool Reads = is_contained({Extract2, Extract4, Load}, Made.Pseudo);
  Op.Defs = {Reads ? Made.Value : Made.ColumnAfter};
  if (!Reads)
    Op.Uses.push_back(Made.Value);
  Builder.emit(Op);
}

/// The operands are the value, the index and the row.
void IndexingRules::liftPrivateAccess(const MachineInstr &MI,
                                      StepBuilder &Builder) const {
  Places &Where = Builder.places();
  Place Value = Builder.operand(0);
  auto Row = unsigned(MI.getOperand(2).getImm());
  if (MI.getOperand(1).getReg() != Names.reg("INDIRECT_BASE_ADDR")) {
    Place Column = privateMemory(*MI.getMF(), Where);
    Builder.ambiguousPseudo(MI.getOpcode());
    return emit(
        {MI.getOpcode(), Value, Builder.operand(1), Row, Column, Column},
        Builder);
  }
  Place Cell = Where.of(registerAt(Row, "X"));
  Builder.move(MI.getOpcode() == Load ? Value : Cell,
               MI.getOpcode() == Load ? Cell : Value);
}

/// `Addr5_W` with a relative index stands for T5_W, T6_W and so on.
void IndexingRules::liftExpansion(const MachineInstr &MI,
                                  StepBuilder &Builder) const {
  Places &Where = Builder.places();
  bool Reads = MI.getOperand(SourceIsRelative).getImm();
  Access Made{Builder.ambiguousPseudo(0),
              Builder.operand(Reads ? Destination : Source),
              Where.of(MI.getPrevNode()->getOperand(Source))};
  if (!Made.Pseudo)
    Where.Unsupported = "indexed access to registers is already expanded";

  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  auto [Base, Channel] =
      StringRef(
          TRI.getName(MI.getOperand(Reads ? Source : Destination).getReg()))
          .split('_');
  unsigned First = 0;
  Base.drop_until(isDigit).getAsInteger(10, First);
  if (Made.Pseudo == Load || Made.Pseudo == Store) {
    Made.Row = First;
    Made.ColumnBefore = privateMemory(*MI.getMF(), Where);
  } else {
    SmallVector<Place::Member, 4> Column;
    for (unsigned Row :
         seq(Made.Pseudo == Extract2 || Made.Pseudo == Insert2 ? 2 : 4))
      Column.push_back(
          Where.of(registerAt(First + Row, Channel)).Members.front());
    Made.ColumnBefore = Where.gather(Column);
  }
  Made.ColumnAfter = Made.ColumnBefore;
  emit(Made, Builder);
}

bool IndexingRules::lift(const MachineInstr &MI, StepBuilder &Builder) const {
  unsigned Opcode = MI.getOpcode();
  if (Opcode == Extract2 || Opcode == Extract4) {
    Builder.ambiguousPseudo(Opcode);
    emit(
        {Opcode, Builder.operand(0), Builder.operand(2), 0, Builder.operand(1)},
        Builder);
  } else if (Opcode == Insert2 || Opcode == Insert4) {
    Builder.ambiguousPseudo(Opcode);
    emit({Opcode, Builder.operand(2), Builder.operand(3), 0, Builder.operand(1),
          Builder.operand(0)},
         Builder);
  } else if ((Opcode == Load || Opcode == Store) &&
             isFrameLowered(*MI.getMF())) {
    liftPrivateAccess(MI, Builder);
  } else if (isRelativeMove(MI.getNextNode())) {
    Builder.move(Builder.operand(Destination), Builder.operand(Source));
  } else if (isRelativeMove(&MI)) {
    liftExpansion(MI, Builder);
  } else {
    return false;
  }
  return true;
}

} // namespace rafuzz::r600
