#include "oracles/rules/riscv/Arithmetic.h"

#include "oracles/rules/generic/GenericRules.h"

using namespace llvm;

namespace rafuzz::riscv {

using flat::Law;

namespace {

class ArithmeticLifting {
public:
  ArithmeticLifting(const MachineInstr &MI, OpcodeTable &Table,
                    StepBuilder &Builder)
      : MI(MI), Info(Table.get(MI)), Table(Table), Builder(Builder) {}

  bool run();

private:
  Place temporary(unsigned Index, unsigned Bytes) {
    return Builder.places().scratch(Places::FirstFree + Index, Bytes);
  }
  void add(const Place &To, ArrayRef<Place> Terms, uint64_t Addend);
  bool liftAddImmediate();
  void liftAddressOf();
  void liftAdd();
  void liftWordSum();
  bool liftExtension();

  const MachineInstr &MI;
  const Opcode &Info;
  OpcodeTable &Table;
  StepBuilder &Builder;
};

} // namespace

// The low bytes are only moved, so they are the same however they got there.
void extendSign(const Place &To, const flat::ByteSource &From,
                StepBuilder &Builder) {
  unsigned Bytes = From.From.Size;
  if (Bytes >= To.size())
    return Builder.extend(To, From);
  static const uint64_t Family = hashName("sign");
  Operation Sign;
  Sign.Family = Family;
  Sign.Obeys.WhenZero[0] = Law::Addend;
  Sign.Uses = {
      Builder.temporary(Places::FirstFree + 2, From.slice(Bytes - 1, 1))};
  Sign.Defs = {Builder.places().scratch(Places::FirstFree + 2, To.size())};
  Builder.emit(Sign);
  flat::Range Whole = To.Members.front().Bytes;
  Builder.overwrite(To);
  Builder.transfer(Whole.slice(0, Bytes), From);
  Builder.transfer(Whole.slice(Bytes, To.size() - Bytes),
                   Sign.Defs.front().source(0).slice(Bytes, To.size() - Bytes));
  Builder.commit();
}

void ArithmeticLifting::add(const Place &To, ArrayRef<Place> Terms,
                            uint64_t Addend) {
  Operation Sum = Operation::sum(To, Terms, 1, Addend);
  if (Terms.size() == 1)
    Sum.Obeys.WhenZero[0] = Law::Addend;
  else
    Sum.Obeys.WhenZero = {Law::OtherOperand, Law::OtherOperand};
  Builder.emit(Sum);
}

bool ArithmeticLifting::liftAddImmediate() {
  const MachineOperand &Base = MI.getOperand(1), &Added = MI.getOperand(2);
  if (Builder.isSpillSlot(Base) || (Base.isFI() && !Added.isImm()))
    return false;
  if (!Added.isImm()) {
    add(Builder.operand(0), Builder.operand(1), Builder.hash(Added));
    return true;
  }
  int64_t Number = Info.Does == Semantics::AddImmediate
                       ? Added.getImm()
                       : upperImmediate(Added.getImm());
  if (Table.isZero(Base))
    Builder.setConstant(Builder.operand(0), Number);
  else if (std::optional<Place> InFrame =
               Builder.frame()->addressFrom(Base, Number))
    Builder.move(Builder.operand(0), *InFrame);
  else
    add(Builder.operand(0), Builder.operand(1), Number);
  return true;
}

void ArithmeticLifting::liftAddressOf() {
  Operation Upper;
  Upper.Family = *Table.names().opcode("LUI");
  Upper.Constants = {Builder.hash(MI.getOperand(1))};
  Upper.Defs = {temporary(0, Table.wordBytes())};
  Builder.emit(Upper);
  add(Builder.operand(0), Upper.Defs, Builder.hash(MI.getOperand(2)));
}

void ArithmeticLifting::liftAdd() {
  Place First = Builder.operand(1), Second = Builder.operand(2);
  if (Info.Shift) {
    Operation Shift;
    Shift.Family = *Table.names().opcode(Info.Bytes ? "SLLI_UW" : "SLLI");
    Shift.Obeys.WhenZero[0] = Law::Addend;
    Shift.Constants = {Info.Shift};
    Shift.Uses = {First};
    Shift.Defs = {First = temporary(0, Table.wordBytes())};
    Builder.emit(Shift);
  } else if (Info.Bytes) {
    Place Extended =
        Second.IsZero ? Builder.operand(0) : temporary(0, Table.wordBytes());
    Builder.extend(Extended, First.truncated(Info.Bytes).source(0));
    if (Second.IsZero)
      return;
    First = Extended;
  }
  add(Builder.operand(0), {First, Second}, 0);
}

void ArithmeticLifting::liftWordSum() {
  Place Low = temporary(0, 4);
  std::array Terms = {Builder.operand(1).truncated(4),
                      Builder.operand(2).truncated(4)};
  if (Info.Name == "ADDW") {
    add(Low, Terms, 0);
  } else {
    Operation Difference;
    Difference.Family = MI.getOpcode();
    Difference.Obeys = Info.Obeys;
    Difference.Uses.assign(Terms.begin(), Terms.end());
    Difference.Defs = {Low};
    Builder.emit(Difference);
  }
  extendSign(Builder.operand(0), Low.source(0), Builder);
}

bool ArithmeticLifting::liftExtension() {
  bool IsSigned = Info.Does == Semantics::SignExtension;
  if (MI.getNumExplicitOperands() > 2 &&
      (!MI.getOperand(2).isImm() ||
       MI.getOperand(2).getImm() != (IsSigned ? 0 : 255)))
    return false;
  flat::ByteSource Low = Builder.operand(1).truncated(Info.Bytes).source(0);
  IsSigned ? extendSign(Builder.operand(0), Low, Builder)
           : Builder.extend(Builder.operand(0), Low);
  return true;
}

bool ArithmeticLifting::run() {
  switch (Info.Does) {
  case Semantics::Move:
    Builder.move(Builder.operand(0), Builder.operand(1));
    return true;
  case Semantics::Immediate:
  case Semantics::UpperImmediate:
    if (!MI.getOperand(1).isImm())
      return false;
    Builder.setConstant(Builder.operand(0),
                        Info.Does == Semantics::Immediate
                            ? MI.getOperand(1).getImm()
                            : upperImmediate(MI.getOperand(1).getImm()));
    return true;
  case Semantics::AddressOf:
    liftAddressOf();
    return true;
  case Semantics::AddImmediate:
  case Semantics::AddUpperImmediate:
    return liftAddImmediate();
  case Semantics::Add:
    liftAdd();
    return true;
  case Semantics::WordSum:
    liftWordSum();
    return true;
  case Semantics::SignExtension:
  case Semantics::ZeroExtension:
    return liftExtension();
  default:
    return false;
  }
}

bool liftArithmetic(const MachineInstr &MI, OpcodeTable &Table,
                    StepBuilder &Builder) {
  return ArithmeticLifting(MI, Table, Builder).run();
}

/// The tied source changes places with the other, under the opposite condition.
static void describeSelection(const Opcode &Info, const TargetNames &Names,
                              Operation &Op) {
  if (Info.Name.starts_with("Pseudo")) {
    // Condition codes come in pairs of a test and its negation.
    if (Op.Constants.size() == 1)
      Op.allowSwap(2, 3,
                   Operation::formOf(Op.Family, Op.Constants.front() ^ 1));
    return;
  }
  if (std::optional<unsigned> Opposite = Names.opcode(oppositeOf(Info.Name)))
    Op.allowSwap(0, Info.Name.starts_with("TH_") ? 1 : Op.Uses.size() - 1,
                 Operation::formOf(*Opposite, Op.Constants));
}

void describeArithmetic(const MachineInstr &MI, OpcodeTable &Table,
                        Operation &Op) {
  const Opcode &Info = Table.get(MI);
  Op.Obeys = Info.Obeys;
  if (Info.Name.ends_with("ORI"))
    Op.Addend = int64_t(Op.Constants.front());
  if (Info.Name == "SLTIU")
    Op.Addend = Op.Constants.front() != 0;
  if (Info.Does == Semantics::CopySign && Op.Uses[0].sameBytes(Op.Uses[1]))
    Op.setIdentity(Op.Uses.front());
  if (Info.Does == Semantics::Selection)
    return describeSelection(Info, Table.names(), Op);
  // An accumulator stays where it is.
  if (unsigned First = MI.getNumExplicitDefs() && MI.getOperand(0).isTied() &&
                       !Info.Name.starts_with("QC_SELECT");
      MI.getDesc().isCommutable())
    Op.allowSwap(First, First + 1);
}

} // namespace rafuzz::riscv
