// The part of the translator that keeps support/Convention.h: entry, calls and
// returns.

#include "oracles/execution/Translator.h"
#include "support/Convention.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/StackMaps.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::exec {

static constexpr unsigned CallFrameAlignment = 16, CalleeFrameBytes = 128;

/// \p StackTop is where the caller's arguments begin, within the memory.
void Translator::receiveArguments(uint64_t StackTop) {
  if (Registers.Arguments.empty())
    return;
  Program.Constants.emplace_back(readRegister(Registers.Arguments.front()),
                                 Program.BufferAddress);
  Program.Constants.emplace_back(stackPointer(),
                                 Program.BufferAddress + StackTop -
                                     Registers.ReturnAddressBytes);
  unsigned Bytes = convention::StackWords * stackPointer().Size;
  move({uint32_t(StackTop), Bytes}, {convention::StackArgumentsOffset, Bytes});
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  for (int Index = Frame.getObjectIndexBegin(); Index < 0; ++Index)
    if (!Frame.isDeadObjectIndex(Index))
      FrameAddresses[Index] =
          Program.BufferAddress + StackTop + Frame.getObjectOffset(Index);

  // Until the frame is lowered, the function need not restore anything.
  if (!Frame.isCalleeSavedInfoValid())
    return;
  SmallVector<MCRegister, 32> Kept = {Registers.StackPointer};
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); *Reg; ++Reg)
    Kept.push_back(*Reg);
  for (MCRegister Reg : Kept)
    for (const Piece &Each : locate(Reg))
      keep(Each.Bytes);
}

void Translator::keep(Cells Bytes) {
  move(Saved.emplace_back(Bytes, allocate(Bytes.Size)).second, Bytes);
}

void Translator::compareCalleeSaved() {
  for (auto [Now, AtEntry] : Saved) {
    FreeScratch = Scratch;
    Cells Change = apply(Micro::Xor, Now, AtEntry);
    for (; Change.Size; Change = Change.dropFront(Change.atMost(8).Size))
      move(Program.Damage, apply(Micro::Or, Program.Damage, Change.atMost(8)));
  }
}

void Translator::adjustStack() {
  if (int64_t Bytes = alignTo(operand(0).getImm(), CallFrameAlignment))
    move(stackPointer(),
         apply(Micro::Add, stackPointer(),
               MF.getSubtarget().getInstrInfo()->isFrameSetup(*MI) ? -Bytes
                                                                   : Bytes));
}

void Translator::translateTailCall() {
  auto Jump = [&] {
    compareCalleeSaved();
    translateCall(operand(0));
    move(Program.Result, readRegister(Registers.Result));
    emit({Micro::Return});
  };
  if (std::optional<Cells> Condition = Target.conditionOfCall(*this))
    return onlyIf(*Condition, Jump);
  Jump();
}

void Translator::clobber(const uint32_t *Mask) {
  Cells Junk = Registers.WaveSize ? junk(4 * Registers.WaveSize) : Cells();
  for (auto [Lost, Whole, IsPerThread] : Registers.clobbered(Mask, TRI)) {
    Lost.Offset += RegisterBase;
    emit(IsPerThread ? MicroOp{Micro::Masked, Lost, Junk, enabled()}
                     : MicroOp{Micro::Scramble, Lost});
  }
}

void Translator::translateCall(const MachineOperand &Callee) {
  StringRef Name = Callee.isSymbol() ? Callee.getSymbolName() : "";
  if (Registers.Arguments.empty() ||
      !is_contained({convention::ClobberingCallee, convention::PreservingCallee,
                     convention::StackCallee},
                    Name))
    return unsupported("a call to an unknown function");
  for (const MachineOperand &Use : MI->all_uses())
    if (Use.isImplicit() && Use.getReg().isPhysical() &&
        Use.getReg() != Registers.Flags &&
        !MF.getRegInfo().isReserved(Use.getReg()))
      recordEffect(readOperand(Use));
  Cells Result =
      apply(Micro::Add,
            apply(Micro::Multiply, readRegister(Registers.Arguments[0]), 5),
            readRegister(Registers.Arguments[1]));

  Cells CalleeFrame = junk(CalleeFrameBytes);
  if (Name == convention::StackCallee)
    for (unsigned Index : seq(convention::StackWords)) {
      Cells Word =
          apply(Micro::Add, stackPointer(), int64_t(Index) * Result.Size);
      Result = apply(Micro::Add, apply(Micro::Multiply, Result, 3),
                     load(Word, Result.Size, Result.Size));
      store(Word, CalleeFrame.atMost(Result.Size));
    }
  store(apply(Micro::Subtract, stackPointer(), CalleeFrame.Size), CalleeFrame);
  for (const MachineOperand &MO : MI->operands())
    if (MO.isRegMask())
      clobber(MO.getRegMask());
  writeRegister(Registers.Result, Result);
}

/// The collector moves nothing, so each pointer comes back as it went in.
void Translator::translateStatepoint() {
  SmallVector<Cells> Pointers;
  for (unsigned Def = 0; Def < MI->getNumExplicitDefs(); ++Def) {
    Cells Value = readOperand(operand(MI->findTiedOperandIdx(Def)));
    Pointers.push_back(temporary(Value.Size));
    move(Pointers.back(), Value);
  }
  translateCall(StatepointOpers(MI).getCallTarget());
  for (auto [Def, Value] : enumerate(Pointers))
    writeOperand(operand(Def), Value);
  maybeUnwind();
}

/// The last call of a block with a landing pad is the one that may unwind.
void Translator::maybeUnwind() {
  if (any_of(make_range(std::next(MI->getIterator()), Block->instr_end()),
             [](const MachineInstr &Later) { return Later.isCall(); }))
    return;
  for (const MachineBasicBlock *Pad : Block->successors())
    if (Pad->isEHPad())
      branch(tossCoin(), *Pad);
}

void Translator::translateReturn() {
  if (!Registers.Result)
    for (const MachineOperand &Use : MI->all_uses())
      if (!Use.isUndef())
        recordEffect(readEnabled(Use));
  compareCalleeSaved();
  // A late pass may drop the result from a return's operands.
  if (Registers.Result &&
      (MI->readsRegister(Registers.Result, nullptr) || !Saved.empty()))
    move(Program.Result, readRegister(Registers.Result));
  emit({Micro::Return});
}

} // namespace rafuzz::exec
