// The part of the translator for instructions that every target has.

#include "oracles/execution/Translator.h"
#include "support/LLVMVersion.h"

#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz::exec {
namespace {

/// Whether the text of an inline assembly statement has `$N` or `${N`.
bool mentionsOperand(StringRef Text, unsigned Wanted) {
  while (Text.contains('$')) {
    Text = Text.split('$').second.ltrim('{');
    unsigned Number = 0;
    if (!Text.consumeInteger(10, Number) && Number == Wanted)
      return true;
  }
  return false;
}

} // namespace

bool Translator::translatePseudo() {
  switch (MI->getOpcode()) {
  case TargetOpcode::PHI:
  case TargetOpcode::BUNDLE:
    return true;
  case TargetOpcode::COPY:
    translateCopy();
    return true;
  case TargetOpcode::IMPLICIT_DEF:
    // No code is emitted, so a physical register keeps what it had.
    destroy(operand(0),
            operand(0).getReg().isVirtual() ? Micro::Scramble : Micro::Forget);
    return true;
  case TargetOpcode::SUBREG_TO_REG:
  case TargetOpcode::INSERT_SUBREG:
  case TargetOpcode::REG_SEQUENCE:
    translateInsertion();
    return true;
  case TargetOpcode::INLINEASM:
  case TargetOpcode::INLINEASM_BR:
    translateInlineAsm();
    return true;
  case TargetOpcode::STATEPOINT:
    translateStatepoint();
    return true;
  default:
    return MI->isMetaInstruction() || name() == "INIT_UNDEF";
  }
}

/// A copy of a physical register to itself is dropped, and zeroes nothing.
void Translator::translateCopy() {
  if (operand(0).getReg().isVirtual() ||
      operand(0).getReg() != operand(1).getReg())
    writeOperand(operand(0), readOperand(operand(1)));
}

void Translator::translateInsertion() {
  Register To = operand(0).getReg();
  unsigned FirstPart = MI->isRegSequence()   ? 1
                       : MI->isSubregToReg() ? compat::SubregToRegSource
                                             : 2;
  if (To.isPhysical()) {
    // Only SUBREG_TO_REG gets this far, and it becomes a copy of the low part.
    MCRegister Low = TRI.getSubReg(To, operand(FirstPart + 1).getImm());
    if (Low != operand(FirstPart).getReg().asMCReg())
      writeRegister(Low, readOperand(operand(FirstPart)));
    return;
  }
  if (operand(0).getSubReg())
    return unsupported("a partial result");
  Cells Storage = gather(locate(To)), Whole = temporary(Storage.Size);
  if (MI->isRegSequence())
    emit({Micro::Scramble, Whole});
  else
    move(Whole, readOperand(MI->isSubregToReg() ? MachineOperand::CreateImm(0)
                                                : operand(1)));
  for (unsigned Index = FirstPart; Index + 1 < MI->getNumExplicitOperands();
       Index += 2) {
    Pieces Part = locate(To, operand(Index + 1).getImm());
    for (Piece &Each : Part)
      Each.Bytes.Offset += Whole.Offset - Storage.Offset;
    scatter(Part, readOperand(operand(Index)));
  }
  scatter(locate(To), Whole);
}

void Translator::recordEffect(Cells Value) {
  emit({Micro::Mix, Program.Effects, Program.Effects, Value});
}

Cells Translator::tossCoin() {
  Cells Coin = bit(Coins, 0);
  move(Coins, apply(Micro::ShiftRight, Coins, 1));
  return Coin;
}

/// The results are a hash of the inputs that the text mentions. Early clobbers
/// are destroyed before those are read.
void Translator::translateInlineAsm() {
  StringRef Text = operand(InlineAsm::MIOp_AsmString).getSymbolName();
  SmallVector<const MachineOperand *> Inputs, Outputs, Targets;
  unsigned Index = InlineAsm::MIOp_FirstOperand;
  for (unsigned Number = 0;
       Index < MI->getNumOperands() && operand(Index).isImm(); ++Number) {
    InlineAsm::Flag Group(operand(Index++).getImm());
    if (Group.isMemKind() && mentionsOperand(Text, Number))
      return unsupported("a memory operand");
    for (unsigned Count = Group.getNumOperandRegisters(); Count; --Count) {
      const MachineOperand &MO = operand(Index++);
      if (MO.isMBB())
        Targets.push_back(&MO);
      if (!MO.isReg())
        continue;
      if (MO.isUse() && (MO.isTied() || mentionsOperand(Text, Number)))
        Inputs.push_back(&MO);
      if (MO.isDef() && !Group.isClobberKind())
        Outputs.push_back(&MO);
      if (MO.isDef() && !MO.isTied() &&
          (MO.isEarlyClobber() || Group.isClobberKind()))
        destroy(MO, Micro::Scramble);
    }
  }

  SmallVector<Cells> Values;
  for (const MachineOperand *Input : Inputs)
    Values.push_back(readEnabled(*Input));
  Cells Hash = abstract("inline assembly", Values);
  if (MI->hasUnmodeledSideEffects())
    recordEffect(Hash);
  for (auto [Number, Output] : enumerate(Outputs)) {
    unsigned Size = gather(locate(Output->getReg(), Output->getSubReg())).Size;
    writeOperand(*Output, expand(Hash, Number, Size));
  }
  for (const MachineOperand *Label : Targets)
    branch(tossCoin(), *Label->getMBB());
}

} // namespace rafuzz::exec
