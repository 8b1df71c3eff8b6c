#include "oracles/rules/riscv/Memory.h"

#include "oracles/lift/Accesses.h"
#include "oracles/lift/Operands.h"
#include "oracles/rules/riscv/Arithmetic.h"

using namespace llvm;

namespace rafuzz::riscv {

namespace {

class AccessLifting {
public:
  AccessLifting(const MachineInstr &MI, const Opcode &Info,
                StepBuilder &Builder)
      : MI(MI), Memory(Info.Memory), Builder(Builder), Where(Builder.places()),
        Frame(*Builder.frame()), Loads(Info.Does == Semantics::Load),
        Base(MI.getOperand(Memory.NumOperands)) {}

  void liftScalars();
  void liftVectors();

private:
  bool isPrivate(int64_t Offset, unsigned Bytes) {
    Known Address = Frame.before().of(Base).plus(Offset);
    if (Base.isReg() && !Address.isAddress())
      Frame.checkForMergedSpill(Base.getReg(), Offset, Bytes);
    return Builder.isSpillSlot(Base) || Frame.isPrivate(Address, Bytes);
  }
  Place slot(int64_t Offset, unsigned Bytes) {
    return Base.isFI() ? Where.slot(Base.getIndex(), Offset, Bytes)
                       : Frame.privateBytes(
                             Frame.before().of(Base).plus(Offset), Bytes);
  }
  SmallVector<Place, 2> registers();
  Place addressOf(unsigned Index);
  void moveVector(const Place &Whole, unsigned Index, unsigned Bytes);

  const MachineInstr &MI;
  const Addressing &Memory;
  StepBuilder &Builder;
  Places &Where;
  FrameModel &Frame;
  bool Loads;
  const MachineOperand &Base;
};

} // namespace

SmallVector<Place, 2> AccessLifting::registers() {
  SmallVector<Place, 2> Parts;
  for (unsigned Index : seq(Memory.NumOperands)) {
    Place Whole = Builder.operand(Index);
    for (auto [Number, Member] : enumerate(Whole.Members)) {
      Place &Part = Parts.emplace_back(Whole);
      Part.Members = Place::MemberList(Member);
      // Only the first write may say that the rest of the register is
      // undefined.
      Part.IsUndef &= !Loads || !Number;
    }
  }
  return Parts;
}

Place AccessLifting::addressOf(unsigned Index) {
  MachineOperand Added = MI.getOperand(Memory.NumOperands + 1);
  int64_t Further = int64_t(Index) * Memory.Bytes;
  if (Added.isGlobal() || Added.isCPI())
    Added.setOffset(Added.getOffset() + std::exchange(Further, 0));
  return displaced(Base, int64_t(Builder.hash(Added) + Further), Added.isImm(),
                   Places::FirstAddress + Index, Builder);
}

void AccessLifting::liftScalars() {
  const MachineOperand &Added = MI.getOperand(Memory.NumOperands + 1);
  SmallVector<Place, 2> Registers = registers(), Loaded;
  for (auto [Index, Reg] : enumerate(Registers)) {
    int64_t Offset =
        Added.isImm() ? Added.getImm() + int64_t(Index * Memory.Bytes) : 0;
    if (Added.isImm() && isPrivate(Offset, Memory.Bytes)) {
      if (Loads)
        Loaded.push_back(slot(Offset, Memory.Bytes));
      else
        Builder.move(slot(Offset, Memory.Bytes), Reg.truncated(Memory.Bytes));
      continue;
    }
    Operation Op = plainAccess(Loads, Memory.Bytes, addressOf(Index));
    if (Loads && Registers.size() == 1 && Reg.size() == Memory.Bytes)
      Op.Defs = {Reg};
    else if (Loads)
      Op.Defs = {Loaded.emplace_back(Where.scratch(1 + Index, Memory.Bytes))};
    else
      Op.Uses.push_back(Reg.truncated(Memory.Bytes));
    Builder.emit(Op);
  }
  // The results are written last, since one may be the base.
  for (auto [To, Value] : zip(Registers, Loaded))
    if (Memory.ExtendsSign)
      extendSign(To, Value.source(0), Builder);
    else if (Memory.ExtendsZero)
      Builder.extend(To, Value.source(0));
    else
      Builder.move(To, Value);
}

/// A register has the same bytes in the model whatever its length. They stand
/// for its two ends, which are \p Bytes apart in memory.
void AccessLifting::moveVector(const Place &Whole, unsigned Index,
                               unsigned Bytes) {
  flat::Range Own = Whole.Members[Index].Bytes;
  unsigned Half = Own.Size / 2;
  int64_t Begin = int64_t(Index) * Bytes;
  if (Bytes < Own.Size)
    Where.Unsupported = "no rule for vector registers of 64 bits";
  if (!Loads && Bytes > Own.Size)
    Builder.undefine(slot(Begin, Bytes));
  for (unsigned End : {0, 1}) {
    Place Slot = slot(Begin + End * (Bytes - Half), Half);
    if (Loads)
      Builder.transfer(Own.slice(End * Half, Half), Slot.source(0));
    else
      Builder.transfer(Slot.Members.front().Bytes,
                       Whole.source(Index).slice(End * Half, Half));
  }
}

void AccessLifting::liftVectors() {
  const MachineFunction &MF = *MI.getMF();
  Place Whole = Builder.operand(0);
  unsigned Bytes =
      8 * (Base.isFI() ? ModelledVectorScale : Frame.rules().vectorScale(MF));
  if (Builder.isSpillSlot(Base) &&
      !isScalable(MF.getFrameInfo(), Base.getIndex()))
    Where.SlotFault = "the register is scalable, and the slot is not";
  if (isPrivate(0, Bytes * Whole.Members.size())) {
    if (Loads)
      Builder.overwrite(Whole);
    for (unsigned Index : seq(Whole.Members.size()))
      moveVector(Whole, Index, Bytes);
    return Builder.commit();
  }
  Operation Op =
      plainAccess(Loads, Whole.size(),
                  displaced(Base, 0, true, Places::FirstAddress, Builder));
  Builder.addOperand(Op, 0);
  Builder.emit(Op);
}

void liftAccess(const MachineInstr &MI, const Opcode &Info,
                StepBuilder &Builder) {
  AccessLifting Access(MI, Info, Builder);
  Info.Memory.Bytes ? Access.liftScalars() : Access.liftVectors();
}

} // namespace rafuzz::riscv
