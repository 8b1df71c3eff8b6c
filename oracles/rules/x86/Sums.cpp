#include "oracles/rules/x86/Sums.h"

using namespace llvm;

namespace rafuzz::x86 {

std::optional<Operation> asSum(const Opcode &Info, const Operation &Op) {
  uint64_t Immediate = Op.Constants.empty() ? 0 : Op.Constants.back();
  auto Of = [&](int64_t Scale, uint64_t Displacement) {
    return Operation::sum(Op.Defs.front(), Op.Uses, Scale, Displacement);
  };
  switch (Info.Does) {
  case Semantics::Add:
    return Of(1, Immediate);
  case Semantics::Subtract:
    return Of(1, -Immediate);
  case Semantics::SubtractRegister:
    return Of(-1, 0);
  case Semantics::Increment:
    return Of(1, 1);
  case Semantics::Decrement:
    return Of(1, -1);
  case Semantics::ShiftLeft: {
    uint64_t Count = Immediate & (Op.Defs.front().size() == 8 ? 63 : 31);
    if (Count >= 1 && Count <= 3)
      return Of(1 << Count, 0);
    return std::nullopt;
  }
  default:
    return std::nullopt;
  }
}

Operation addressAsSum(const MachineInstr &LEA, StepBuilder &Builder) {
  const MachineOperand &Base = LEA.getOperand(1), &Index = LEA.getOperand(3);
  uint64_t Displacement = Builder.hash(LEA.getOperand(4));
  SmallVector<Place, 3> Terms;
  std::optional<Place> InFrame;
  if (LEA.getOperand(4).isImm() && !Builder.isSpillSlot(Base))
    InFrame = Builder.frame()->addressFrom(Base, int64_t(Displacement));
  if (InFrame) {
    Terms.push_back(*InFrame);
    Displacement = 0;
  } else if (!Base.isReg())
    Terms.push_back(Builder.frame()->addressOfObject(Base));
  else if (Base.getReg())
    Terms.push_back(Builder.places().of(Base));
  if (Index.getReg())
    Terms.push_back(Builder.places().of(Index));

  return Operation::sum(Builder.operand(0), Terms,
                        Index.getReg() ? LEA.getOperand(2).getImm() : 1,
                        Displacement);
}

} // namespace rafuzz::x86
