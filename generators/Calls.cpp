#include "generators/Calls.h"

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/StackMaps.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;

namespace rafuzz::gen {

void adjustStack(Builder &B, bool IsSetup, unsigned Bytes) {
  B.MF.getFrameInfo().setAdjustsStack(true);
  MachineInstrBuilder MI =
      B.append(IsSetup ? B.TII.getCallFrameSetupOpcode()
                       : B.TII.getCallFrameDestroyOpcode());
  for (MachineOperand &Implicit : MI->all_defs())
    Implicit.setIsDead();
  for (unsigned Count = MI->getDesc().getNumOperands(); Count; --Count)
    MI.addImm(std::exchange(Bytes, 0));
}

namespace {

/// Labels are named after their place, so that printing is repeatable. They
/// are temporary, as selection makes them, so the oracles pass over their
/// names.
void addLabel(Builder &B) {
  B.append(TargetOpcode::EH_LABEL)
      .addSym(B.MF.getContext().getOrCreateSymbol(
          compat::temporaryPrefix(B.MF.getDataLayout()) + "eh_" +
          B.MF.getName() + "_" + Twine(B.Block->getNumber()) + "_" +
          Twine(B.Block->size())));
}

struct RegisterArguments {
  RegisterArguments(Builder &B, const CallingConvention &How);
  void pass(Builder &B) const {
    for (auto [Reg, Value] : zip(Regs, Values))
      B.copy({Reg}, Value);
  }

  SmallVector<MCRegister, 8> Regs;
  SmallVector<Ref, 8> Values;
};

RegisterArguments::RegisterArguments(Builder &B, const CallingConvention &How) {
  unsigned Count =
      B.Roll.percent(75) ? 2 : B.Roll.between(2, How.Arguments.size());
  for (MCRegister Reg : ArrayRef(How.Arguments).take_front(Count)) {
    Regs.push_back(Reg);
    Values.push_back(B.input(B.Known.word()));
  }
  for (MCRegister Reg : How.VectorArguments) {
    std::optional<Place> From = B.pickReadable(*How.VectorType);
    if (!From || B.Roll.percent(60))
      break;
    Regs.push_back(Reg);
    Values.push_back(B.read(*From));
  }
}

/// Returns the registers that hold arguments.
SmallVector<MCRegister, 8> beginCall(Builder &B, const CallingConvention &How,
                                     unsigned StackBytes = 0) {
  RegisterArguments InRegisters(B, How);
  const Type &Word = B.Known.word();
  B.MF.getFrameInfo().setHasCalls(true);
  adjustStack(B, /*IsSetup=*/true, StackBytes);
  Register Top = StackBytes ? How.readStackPointer(B).Reg : Register();
  for (unsigned Offset = 0; Offset < StackBytes; Offset += Word.Bytes)
    B.store(B.input(Word), {Offset, Word.Bytes, std::nullopt, Top});
  InRegisters.pass(B);
  return InRegisters.Regs;
}

/// Returns a temporary with the result.
Ref endCall(Builder &B, const CallingConvention &How, MachineInstrBuilder Call,
            unsigned StackBytes = 0) {
  Call.addReg(How.Result, RegState::ImplicitDefine);
  B.forgetFlags();
  adjustStack(B, /*IsSetup=*/false, StackBytes);
  Ref Returned = B.temporary(B.Known.word());
  B.copy(Returned, {How.Result});
  return Returned;
}

Ref call(Builder &B, const CallingConvention &How, bool MayUnwind,
         bool UsesStack) {
  unsigned StackBytes =
      UsesStack ? convention::StackWords * B.Known.word().Bytes : 0;
  SmallVector<MCRegister, 8> Passed = beginCall(B, How, StackBytes);
  // Unwinding writes registers that the wider mask would promise to keep.
  bool Preserves =
      How.HasPreserveMost && B.Roll.percent(15) && !MayUnwind && !UsesStack;
  MachineInstrBuilder Call =
      B.append(How.CallOpcode)
          .addExternalSymbol(Preserves   ? convention::PreservingCallee
                             : UsesStack ? convention::StackCallee
                                         : convention::ClobberingCallee,
                             How.CalleeFlags)
          .addRegMask(B.TRI.getCallPreservedMask(
              B.MF, Preserves ? CallingConv::PreserveMost : CallingConv::C));
  for (MachineOperand &Implicit : Call->all_defs())
    Implicit.setIsDead();
  for (MCRegister Reg : Passed)
    Call.addReg(Reg, RegState::Implicit);
  return endCall(B, How, Call, StackBytes);
}

} // namespace

void CallingConvention::receivePointer(Builder &B, Ref Pointer) const {
  B.Block->addLiveIn(Arguments.front());
  B.copy(Pointer, {Arguments.front()});
}

void CallingConvention::passResult(Builder &B) const {
  B.copy({Result}, B.input(B.Known.word()));
  // As instruction selection does, where the convention would keep it.
  if (B.MF.getFunction().getCallingConv() != CallingConv::C)
    B.MRI.disableCalleeSavedRegister(Result);
}

Ref CallingConvention::readStackPointer(Builder &B) const {
  Ref Top = B.temporary(B.Known.word());
  B.copy(Top, {StackPointer});
  return Top;
}

void CallingConvention::addCall(Builder &B, bool UsesStack) const {
  B.assign(call(B, *this, /*MayUnwind=*/false, UsesStack));
}

void CallingConvention::addTailCall(Builder &B) const {
  RegisterArguments InRegisters(B, *this);
  InRegisters.pass(B);
  B.MF.getFrameInfo().setHasTailCall();
  MachineInstrBuilder Jump =
      B.append(TailCallOpcode)
          .addExternalSymbol(convention::ClobberingCallee, CalleeFlags);
  // How far it moves the stack pointer.
  if (Jump->getDesc().getNumOperands() > 1)
    Jump.addImm(0);
  Jump.addRegMask(B.TRI.getCallPreservedMask(B.MF, CallingConv::C));
  for (MCRegister Reg : InRegisters.Regs)
    Jump.addReg(Reg, RegState::Implicit);
}

void CallingConvention::addStatepoint(Builder &B) const {
  const Type &Word = B.Known.word();
  auto Pass = [&] {
    Ref Value = B.input(Word), Passed = B.temporary(Word);
    B.copy(Passed, Value);
    return Passed;
  };
  SmallVector<Ref, 4> State, Pointers, Moved;
  std::generate_n(std::back_inserter(State), B.Roll.below(4), Pass);
  std::generate_n(std::back_inserter(Pointers), B.Roll.below(5), Pass);
  for (Ref Each : Pointers)
    Moved.push_back(B.Mix.IsSSA ? B.temporary(Word) : Each);

  SmallVector<MCRegister, 8> Passed = beginCall(B, *this);
  MachineInstrBuilder MI = B.append(TargetOpcode::STATEPOINT);
  auto AddNumber = [&](int64_t Value) {
    MI.addImm(StackMaps::ConstantOp).addImm(Value);
  };
  for (Ref Each : Moved)
    MI.add(Each.def());
  // An identifier, the size of a patch, and then the call.
  MI.addImm(0).addImm(0).addImm(Passed.size());
  MI.addExternalSymbol(convention::ClobberingCallee);
  for (MCRegister Reg : Passed)
    MI.addReg(Reg);
  AddNumber(CallingConv::C);
  AddNumber(/*Flags=*/0);
  AddNumber(State.size());
  for (Ref Each : State)
    MI.add(Each.use());
  AddNumber(Pointers.size());
  for (auto [Index, Each] : enumerate(Pointers)) {
    MI.add(Each.use());
    MI->tieOperands(Index, MI->getNumOperands() - 1);
  }
  AddNumber(/*Allocas=*/0);
  // Each pointer is its own base.
  AddNumber(Pointers.size());
  for (size_t Index = 0; Index < Pointers.size(); ++Index)
    MI.addImm(Index).addImm(Index);
  MI.addRegMask(B.TRI.getCallPreservedMask(B.MF, CallingConv::C));
  for (MCRegister Reg : CallDefs)
    MI.addReg(Reg, RegState::ImplicitDefine | RegState::Dead |
                       RegState::EarlyClobber);

  Moved.push_back(endCall(B, *this, MI));
  for (Ref Each : Moved)
    B.assign(Each);
}

void CallingConvention::addInvoke(Builder &B) const {
  addLabel(B);
  Ref Returned = call(B, *this, /*MayUnwind=*/true, /*UsesStack=*/false);
  addLabel(B);
  if (B.Roll.percent(50))
    B.observe(Returned);
}

void CallingConvention::addLanding(Builder &B) const {
  B.Block->setIsEHPad();
  B.Block->addLiveIn(Result);
  addLabel(B);
  Ref Exception = B.temporary(B.Known.word());
  B.copy(Exception, {Result});
  B.observe(Exception);
}

} // namespace rafuzz::gen
