#include "oracles/rules/x86/Transfers.h"

#include "oracles/lift/Operands.h"
#include "oracles/rules/x86/Memory.h"

#include "llvm/IR/Function.h"

using namespace llvm;

namespace rafuzz::x86 {

static constexpr uint64_t NotEqual = 5;
static constexpr unsigned VectorArgumentBytes = 16;

static const TargetNames &namesFor(const MachineInstr &MI) {
  return TargetNames::of(MI.getMF()->getSubtarget());
}

/// Condition codes come in pairs of a test and its negation.
static Operation jumpIf(uint64_t Condition) {
  static const uint64_t Family = hashName("jump if");
  Operation Jump;
  Jump.Family = Family;
  Jump.Negated = Condition & 1;
  Jump.Constants = {Condition & ~1ULL};
  return Jump;
}

/// The rest of the instruction happens only on \p Condition.
static void guardBy(const MachineInstr &MI, uint64_t Condition,
                    StepBuilder &Builder) {
  Operation Guard = jumpIf(Condition);
  Guard.Access = Operation::Memory::Guard;
  Guard.Uses = {Builder.places().of(namesFor(MI).reg("EFLAGS"))};
  Builder.emit(Guard);
}

static void liftReturn(StepBuilder &Builder) {
  Operation Return = Builder.describe();
  Return.Family = hashName("return");
  // The bytes that it pops.
  Return.Constants.resize(1);
  if (!isUInt<16>(Return.Constants.front()))
    Builder.frame()->doubt("no rule for a return that pops over 64 kB");
  // The caller pops as many x87 results as it expects.
  Return.Constants.push_back(Return.Uses.size());

  Builder.emit(Return);
}

// The frame's model checks where the stack pointer is, which a pseudo's further
// operands are about.
static void liftTailCall(const MachineInstr &MI, const Opcode &Described,
                         StepBuilder &Builder) {
  if (StringRef(Described.Name).ends_with_insensitive("cc"))
    guardBy(MI, MI.getOperand(MI.getDesc().getNumOperands() - 1).getImm(),
            Builder);
  Operation Jump;
  Jump.Family = hashName("tail call");
  Jump.Desc = &MI.getDesc();
  if (Described.Address)
    Jump.Uses.push_back(MemoryOperand(MI, Described, Builder)
                            .load(Builder.frame()->rules().ReturnAddressBytes));
  else
    Builder.addOperand(Jump, 0);
  Builder.emit(Jump);
}

/// A variadic function saves its vector arguments only if AL counts any.
static void liftSaveOfVectors(const MachineInstr &MI, OpcodeTable &Table,
                              StepBuilder &Builder) {
  const MachineFunction &MF = *MI.getMF();
  unsigned Number = *namesFor(MI).opcode("TEST8rr");
  Operation Test;
  Test.Family = Table.get(MF, Number).Family;
  Test.Desc = &Builder.instrInfo().get(Number);
  Test.Uses = {Builder.operand(0), Builder.operand(0)};
  Builder.emit(Test);
  guardBy(MI, NotEqual, Builder);

  Opcode Store = Table.get(MF, *namesFor(MI).opcode("MOVAPSmr"));
  Store.Address = 1;
  unsigned Index = 1 + AddressOperands;
  int64_t Offset = MI.getOperand(Index).getImm();
  while (++Index < ownOperands(MI).size()) {
    MemoryOperand(MI, Store, Builder, Offset).store(Builder.operand(Index));
    Offset += VectorArgumentBytes;
  }
}

static void liftExchange(const MachineInstr &MI, const Opcode &Described,
                         StepBuilder &Builder) {
  MCRegister BasePointer = namesFor(MI).reg("RBX");
  bool Saves = Described.Does == Semantics::ExchangeSavingBase;
  foldFrameAddress(MI, *Described.Address, Builder);
  // The expansion reaches the frame through the copy that it restores RBX from.
  if (const MachineInstr *Next = MI.getNextNode();
      !Saves && Next && Next->definesRegister(BasePointer, nullptr) &&
      Builder.frame()->before().of(MI.getOperand(0)).isAddress() &&
      Next->readsRegister(MI.getOperand(0).getReg(), nullptr) &&
      MI.getOperand(3).isImm())
    Builder.replaceAddress(
        0, 3,
        Builder.frame()->addressAt(Builder.frame()
                                       ->before()
                                       .of(MI.getOperand(0))
                                       .Point.plus(MI.getOperand(3).getImm())));
  Operation Exchange;
  Exchange.Family = *namesFor(MI).opcode("LCMPXCHG16B");
  Exchange.Desc = &Builder.instrInfo().get(Exchange.Family);
  for (unsigned Part : seq(AddressOperands))
    Builder.addOperand(Exchange, *Described.Address + Part);
  if (Saves)
    Builder.move(Builder.places().of(BasePointer),
                 Builder.operand(SavedBaseOperand - 1));
  Builder.emit(Exchange);
  if (Saves)
    Builder.move(Builder.places().of(BasePointer),
                 Builder.operand(SavedBaseOperand));
}

static bool liftPushOrPop(const MachineInstr &MI, const Opcode &Described,
                          StepBuilder &Builder) {
  FrameModel &Frame = *Builder.frame();
  bool Pushes = Described.StackBytes < 0;
  unsigned Bytes = std::abs(Described.StackBytes);
  Known Top =
      (Pushes ? Frame.after() : Frame.before()).of(Frame.rules().StackPointer);
  if (Described.Address && !Pushes)
    return false;
  if (!Frame.isPrivate(Top, Bytes)) {
    // A small frame is given back by a pop.
    bool OnlyMoves =
        isOfFrame(MI) && !Pushes && Top.isAddress() && Top.Point.Offset < 0;
    if (OnlyMoves)
      Builder.destroyResults();
    else if (Pushes && isOfFrame(MI) && MI.getOperand(0).isReg() &&
             !MI.getOperand(0).isUndef() && Top.Point.Offset < 0 &&
             Builder.registerInfo().regsOverlap(MI.getOperand(0).getReg(),
                                                namesFor(MI).reg("EAX")))
      Builder.places().Unsupported = "a probe keeps EAX in an object's place";
    return OnlyMoves;
  }
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  if (Operands.empty()) {
    // The flags.
    Operation Op = Builder.describe();
    Op.Access = Operation::Memory::Private;
    (Pushes ? static_cast<SmallVectorImpl<Place> &>(Op.Defs) : Op.Uses)
        .push_back(Frame.privateBytes(Top, Bytes));
    Builder.emit(Op);
    return true;
  }
  if (Described.Address) {
    Place Value = MemoryOperand(MI, Described, Builder).load(Bytes);
    Builder.move(Frame.privateBytes(Top, Bytes), Value);
    return true;
  }
  // Of a pair, the first is pushed or popped first.
  Bytes /= Operands.size();
  for (auto [Index, MO] : enumerate(Operands)) {
    Place Slot = Frame.privateBytes(
        Top.plus(Bytes * (Pushes ? Operands.size() - 1 - Index : Index)),
        Bytes);
    if (MO.isReg())
      Builder.move(Pushes ? Slot : Builder.operand(Index),
                   Pushes ? Builder.operand(Index) : Slot);
    else if (MO.isImm())
      Builder.setConstant(Slot, MO.getImm());
    else
      Builder.emit(symbolIn(Slot, MO, /*ExtendsSign=*/Bytes == 8, Builder));
  }
  return true;
}

bool liftTransfer(const MachineInstr &MI, const Opcode &Described,
                  OpcodeTable &Table, StepBuilder &Builder) {
  if (Described.StackBytes)
    return liftPushOrPop(MI, Described, Builder);
  if (Described.JumpsOnCondition) {
    Operation Jump = jumpIf(MI.getOperand(1).getImm());
    Jump.Desc = &MI.getDesc();
    Builder.emit(Jump);
  } else if (Described.Does == Semantics::Return) {
    liftReturn(Builder);
  } else if (Described.Does == Semantics::TailCall) {
    liftTailCall(MI, Described, Builder);
  } else if (Described.Does == Semantics::Exchange ||
             Described.Does == Semantics::ExchangeSavingBase) {
    liftExchange(MI, Described, Builder);
  } else if (Described.Does == Semantics::SaveVectorArguments &&
             MI.getMF()->getFunction().getCallingConv() != CallingConv::Win64) {
    liftSaveOfVectors(MI, Table, Builder);
  } else {
    return false;
  }
  return true;
}

} // namespace rafuzz::x86
