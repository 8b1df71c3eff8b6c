#include "generators/Calls.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

void adjustStack(Builder &B, unsigned Opcode) {
  MachineInstrBuilder MI = B.append(Opcode);
  for (MachineOperand &Implicit : MI->all_defs())
    Implicit.setIsDead();
  for (unsigned Count = MI->getDesc().getNumOperands(); Count; --Count)
    MI.addImm(0);
}

} // namespace

void CallingConvention::receivePointer(Builder &B, Ref Pointer) const {
  B.Block->addLiveIn(Arguments.front());
  B.copy(Pointer, {Arguments.front()});
}

void CallingConvention::passResult(Builder &B) const {
  B.copy({Result}, B.input(B.Known.word()));
}

void CallingConvention::addCall(Builder &B) const {
  SmallVector<std::pair<MCRegister, Ref>, 8> Passed;
  unsigned Count = B.Roll.percent(75) ? 2 : B.Roll.between(2, Arguments.size());
  for (MCRegister Reg : ArrayRef(Arguments).take_front(Count))
    Passed.emplace_back(Reg, B.input(B.Known.word()));
  for (MCRegister Reg : VectorArguments) {
    std::optional<Place> From = B.pickReadable(*VectorType);
    if (!From || B.Roll.percent(60))
      break;
    Passed.emplace_back(Reg, B.read(*From));
  }

  B.MF.getFrameInfo().setHasCalls(true);
  B.MF.getFrameInfo().setAdjustsStack(true);
  adjustStack(B, B.TII.getCallFrameSetupOpcode());
  for (auto [Reg, Value] : Passed)
    B.copy({Reg}, Value);
  bool Preserves = HasPreserveMost && B.Roll.percent(15);
  MachineInstrBuilder Call =
      B.append(CallOpcode)
          .addExternalSymbol(Preserves ? convention::PreservingCallee
                                       : convention::ClobberingCallee)
          .addRegMask(B.TRI.getCallPreservedMask(
              B.MF, Preserves ? CallingConv::PreserveMost : CallingConv::C));
  for (MachineOperand &Implicit : Call->all_defs())
    Implicit.setIsDead();
  for (auto [Reg, Value] : Passed)
    Call.addReg(Reg, RegState::Implicit);
  Call.addReg(Result, RegState::ImplicitDefine);
  B.forgetFlags();
  adjustStack(B, B.TII.getCallFrameDestroyOpcode());

  Ref Returned = B.output(B.Known.word());
  B.copy(Returned, {Result});
  B.keep(Returned);
}

} // namespace rafuzz::gen
