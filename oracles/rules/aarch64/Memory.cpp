#include "oracles/rules/aarch64/Memory.h"

#include "oracles/lift/Accesses.h"
#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

using namespace llvm;

namespace rafuzz::aarch64 {
namespace {

constexpr unsigned PointerBytes = 8, TupleElementBytes = 8;

/// The first two are followed by one for the second register of a pair.
enum Temporary : uint8_t {
  Data = 1,
  Address = Places::FirstAddress,
  NewBase = Address + 2
};

class AccessLifting {
public:
  AccessLifting(const MachineInstr &MI, const Opcode &Info,
                const TargetNames &Names, StepBuilder &Builder)
      : MI(MI), Memory(Info.Memory), Names(Names), Builder(Builder),
        Where(Builder.places()), Frame(*Builder.frame()),
        Loads(Info.Does == Semantics::Load), Base(MI.getOperand(Memory.base())),
        Offset(offsetOf(MI, Memory)),
        IsBigEndian(MI.getMF()->getDataLayout().isBigEndian()) {}

  bool run();

private:
  Place data(unsigned Index) {
    return Builder.operand(Memory.writesBack() + Index);
  }
  /// Of the first byte from the base.
  int64_t start() const {
    return Memory.Mode == Addressing::PostIndexed ? 0 : Offset.value_or(0);
  }
  Known knownAt(int64_t Further) const {
    return Offset ? Frame.before().of(Base).plus(start() + Further) : Known();
  }
  bool isPrivate(int64_t Further, unsigned Bytes) {
    return Builder.isSpillSlot(Base) ||
           Frame.isPrivate(knownAt(Further), Bytes);
  }
  Place slot(int64_t Further, unsigned Bytes) {
    return Base.isFI() ? Where.slot(Base.getIndex(), start() + Further, Bytes)
                       : Frame.privateBytes(knownAt(Further), Bytes);
  }
  void liftWholeRegister();
  void liftScalableMembers();
  Place addressOf(unsigned Index);
  Operation access(unsigned Index);
  /// Nothing if the register has its value already.
  std::optional<Place> load(unsigned Index);
  void store(unsigned Index);
  void setResult(const Place &To, const Place &Loaded);

  const MachineInstr &MI;
  const Addressing &Memory;
  const TargetNames &Names;
  StepBuilder &Builder;
  Places &Where;
  FrameModel &Frame;
  bool Loads;
  const MachineOperand &Base;
  std::optional<int64_t> Offset;
  bool IsBigEndian;
};

void AccessLifting::liftWholeRegister() {
  Place Reg = data(0);
  if (Loads)
    Builder.overwrite(Reg);
  int64_t Further = 0;
  for (auto [Number, Member] : enumerate(Reg.Members)) {
    unsigned Element = IsBigEndian && !Memory.IsScalable ? TupleElementBytes
                                                         : Member.Bytes.Size;
    for (unsigned At = 0; At < Member.Bytes.Size; At += Element) {
      Place Slot = slot(std::exchange(Further, Further + Element), Element);
      if (Loads)
        Builder.transfer(Member.Bytes.slice(At, Element), Slot.source(0));
      else
        Builder.transfer(Slot.Members.front().Bytes,
                         Reg.source(Number).slice(At, Element));
    }
  }
  Builder.commit();
}

/// A tuple is expanded to an access for each member.
void AccessLifting::liftScalableMembers() {
  Place Whole = data(0);
  for (auto [Index, Member] : enumerate(Whole.Members)) {
    Operation Op;
    Op.Family = hashName(Loads ? "scalable load" : "scalable store");
    Op.Access = Loads ? Operation::Memory::Load : Operation::Memory::Store;
    Op.MemoryBytes = Member.Bytes.Size;
    Op.Constants = {Member.Bytes.Size};
    Op.Uses = {displaced(Base, *Offset + int64_t(Index * Member.Bytes.Size),
                         true, Address, Builder)};
    Place Part = Whole;
    Part.Members = Place::MemberList(Member);
    // Only the first write may say that the rest of the register is undefined.
    Part.IsUndef &= !Loads || !Index;
    if (Loads)
      Op.Defs = {Part};
    else
      Op.Uses.push_back(Part);
    Builder.emit(Op);
  }
}

Place AccessLifting::addressOf(unsigned Index) {
  const MachineOperand &Added = MI.getOperand(Memory.base() + 1);
  if (Memory.Mode != Addressing::Indexed)
    return displaced(Base,
                     Offset ? start() + Index * Memory.Bytes
                            : int64_t(Builder.hash(Added)),
                     Offset.has_value(), Address + Index, Builder);
  Place Whole = Where.scratch(Address, PointerBytes);
  Builder.emit(Operation::sum(
      Whole, {displaced(Base, 0, true, Address + 1, Builder), Where.of(Added)},
      1, 0));
  return Whole;
}

Operation AccessLifting::access(unsigned Index) {
  return plainAccess(Loads, Memory.Bytes, addressOf(Index));
}

std::optional<Place> AccessLifting::load(unsigned Index) {
  int64_t Further = int64_t(Index) * Memory.Bytes;
  if (isPrivate(Further, Memory.Bytes))
    return slot(Further, Memory.Bytes);
  Operation Load = access(Index);
  bool IsDirect = Memory.NumRegisters == 1 && data(0).size() == Memory.Bytes;
  Load.Defs = {IsDirect ? data(0) : Where.scratch(Data + Index, Memory.Bytes)};
  Builder.emit(Load);
  return IsDirect ? std::nullopt : std::optional(Load.Defs.front());
}

void AccessLifting::store(unsigned Index) {
  Place Value = data(Index).truncated(Memory.Bytes);
  int64_t Further = int64_t(Index) * Memory.Bytes;
  if (isPrivate(Further, Memory.Bytes))
    return Builder.move(slot(Further, Memory.Bytes), Value);
  Operation Store = access(Index);
  Store.Uses.push_back(Value);
  Builder.emit(Store);
}

void AccessLifting::setResult(const Place &To, const Place &Loaded) {
  if (Memory.ExtendsSign)
    return Builder.emit(signExtension(To, Loaded, Memory.Bytes, Names));
  Builder.extend(To, Loaded.source(0));
}

bool AccessLifting::run() {
  if (Builder.isSpillSlot(Base) &&
      Memory.IsScalable == (MI.getMF()->getFrameInfo().getStackID(
                                Base.getIndex()) == TargetStackID::Default))
    Where.SlotFault = "only one of the register and the slot is scalable";
  if (Attribute Scale =
          MI.getMF()->getFunction().getFnAttribute(Attribute::VScaleRange);
      Memory.IsScalable && Scale.isValid() && Scale.getVScaleRangeMax() == 1U)
    Frame.noteFixedLengthAccess();
  if (!Memory.Bytes) {
    if (isPrivate(0, data(0).size()))
      liftWholeRegister();
    else if (Memory.IsScalable && Offset)
      liftScalableMembers();
    else
      return false;
    return true;
  }
  // An index that is extended or shifted.
  if (Memory.Mode == Addressing::Indexed &&
      (MI.getOperand(3).getImm() || MI.getOperand(4).getImm()))
    return false;

  // The results are written last, since one may be the base.
  std::optional<Place> Moved;
  if (Memory.writesBack())
    Moved = displaced(Base, *Offset, true, NewBase, Builder);
  SmallVector<Place, 2> Loaded;
  for (unsigned Index : seq(Memory.NumRegisters))
    if (!Loads)
      store(Index);
    else if (std::optional<Place> Value = load(Index))
      Loaded.push_back(*Value);
  for (auto [Index, Value] : enumerate(Loaded))
    setResult(data(Index), Value);
  if (Moved)
    Builder.move(Builder.operand(0), *Moved);
  return true;
}

} // namespace

std::optional<int64_t> offsetOf(const MachineInstr &MI,
                                const Addressing &Memory) {
  if (Memory.Mode == Addressing::Bare)
    return 0;
  const MachineOperand &Offset = MI.getOperand(Memory.base() + 1);
  if (!Offset.isImm())
    return std::nullopt;
  if (Memory.IsScalable) {
    const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
    bool IsPredicate = TII.getName(MI.getOpcode())[4] == 'P';
    return Offset.getImm() * ModelledVectorScale * (IsPredicate ? 2 : 16);
  }
  bool IsScaled = Memory.Mode == Addressing::Scaled || Memory.NumRegisters > 1;
  return Offset.getImm() * (IsScaled ? Memory.Bytes : 1);
}

bool liftAccess(const MachineInstr &MI, const Opcode &Info,
                const TargetNames &Names, StepBuilder &Builder) {
  return AccessLifting(MI, Info, Names, Builder).run();
}

void foldAddress(const MachineInstr &MI, StepBuilder &Builder) {
  SmallVector<const MachineOperand *, 2> Bases;
  int64_t Offset = 0;
  bool IsScalable = false;
  LocationSize Width = LocationSize::precise(0);
  if (!compat::decodeAddress(MI, Bases, Offset, IsScalable, Width) ||
      Bases.size() != 1 || Builder.isSpillSlot(*Bases[0]) ||
      (Bases[0]->isReg() && Bases[0]->isTied()))
    return;
  unsigned Index = Bases[0]->getOperandNo();
  Builder.replaceAddress(
      Index, Index + 1,
      displaced(*Bases[0], Offset * (IsScalable ? ModelledVectorScale : 1),
                true, Address, Builder));
}

Operation signExtension(const Place &To, const Place &From, unsigned Bytes,
                        const TargetNames &Names) {
  Operation Op;
  Op.Family = *Names.opcode("SBFMXri");
  Op.Constants = {Bytes};
  Op.Defs = {To};
  Op.Uses = {From.truncated(Bytes)};
  return Op;
}

} // namespace rafuzz::aarch64
