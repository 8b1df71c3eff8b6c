#include "oracles/rules/x86/Sums.h"

using namespace llvm;

namespace rafuzz::x86 {

/// \p Terms are added up, the last of them times \p Scale.
static Operation sum(const Place &To, SmallVector<Place, 3> Terms,
                     uint64_t Scale, uint64_t Displacement) {
  static const uint64_t Family = hashName("sum");
  if (Terms.size() == 1 && Scale == 2) {
    Terms.push_back(Place(Terms.front()));
    Scale = 1;
  }
  Operation Sum;
  Sum.Family = Family;
  Sum.Defs.push_back(To);
  for (const Place &Term : Terms)
    Sum.Uses.push_back(Term.truncated(To.size()));
  Sum.Constants = {Terms.size(), Scale,
                   To.size() == 8 ? Displacement
                                  : uint64_t(SignExtend64<32>(Displacement))};
  if (Scale == 1)
    Sum.allowSwap(0, 1);
  return Sum;
}

std::optional<Operation> asSum(const Opcode &Info, const Operation &Op) {
  uint64_t Immediate = Op.Constants.empty() ? 0 : Op.Constants.back();
  auto Of = [&](uint64_t Scale, uint64_t Displacement) {
    return sum(Op.Defs.front(), Op.Uses, Scale, Displacement);
  };
  switch (Info.Does) {
  case Semantics::Add:
    return Of(1, Immediate);
  case Semantics::Subtract:
    return Of(1, -Immediate);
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
  if (!Base.isReg())
    Displacement += Builder.hash(Base);
  else if (Base.getReg())
    Terms.push_back(Builder.places().of(Base));
  if (Index.getReg())
    Terms.push_back(Builder.places().of(Index));

  return sum(Builder.operand(0), Terms,
             Index.getReg() ? LEA.getOperand(2).getImm() : 1, Displacement);
}

} // namespace rafuzz::x86
