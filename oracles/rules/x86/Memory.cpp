#include "oracles/rules/x86/Memory.h"

#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::x86 {

static constexpr unsigned WidestVector = 64;

enum AddressPart : uint8_t {
  BasePart,
  ScalePart,
  IndexPart,
  OffsetPart,
  SegmentPart
};

Known knownAddress(const MachineInstr &MI, unsigned First,
                   const KnownValues &Values) {
  Known Base = Values.of(MI.getOperand(First + BasePart));
  if (Base.number() || MI.getOperand(First + IndexPart).getReg() ||
      MI.getOperand(First + SegmentPart).getReg())
    return {};
  return Base.plus(Values.of(MI.getOperand(First + OffsetPart)).number());
}

void foldFrameAddress(const MachineInstr &MI, unsigned First,
                      StepBuilder &Builder, int64_t Further) {
  const MachineOperand &Base = MI.getOperand(First + BasePart),
                       &Offset = MI.getOperand(First + OffsetPart);
  if (Offset.isImm() && !Builder.isSpillSlot(Base))
    if (std::optional<Place> Whole =
            Builder.frame()->addressFrom(Base, Offset.getImm() + Further))
      Builder.replaceAddress(First + BasePart, First + OffsetPart, *Whole);
}

MemoryOperand::MemoryOperand(const MachineInstr &MI, const Opcode &Described,
                             StepBuilder &Builder, int64_t Further)
    : MI(MI), MF(*MI.getMF()), Described(Described), Builder(Builder),
      Address(knownAddress(MI, *Described.Address, Builder.frame()->before())
                  .plus(Further)),
      IsPrivate(Builder.isSpillSlot(part(BasePart)) ||
                (MI.mayLoadOrStore() &&
                 Builder.frame()->isPrivate(
                     Address, std::max(Described.MemoryBytes, 1U)))) {
  if (!IsPrivate)
    foldFrameAddress(MI, *Described.Address, Builder, Further);
}

unsigned MemoryOperand::bytes() const {
  if (Described.MemoryBytes || MI.memoperands_empty())
    return Described.MemoryBytes;
  LocationSize Size = MI.memoperands().front()->getSize();
  return Size.hasValue() ? Size.getValue().getKnownMinValue() : 0;
}

Place MemoryOperand::slot(unsigned Bytes) {
  if (!part(BasePart).isFI())
    return Builder.frame()->privateBytes(Address, Bytes,
                                         Described.NeedsAlignment);
  Places &Where = Builder.places();
  int Index = part(BasePart).getIndex();
  int64_t Offset = part(OffsetPart).isImm() ? part(OffsetPart).getImm() : 0;
  Align Has = commonAlignment(MF.getFrameInfo().getObjectAlign(Index), Offset);
  if (Described.NeedsAlignment && Has.value() < Bytes)
    Where.SlotFault =
        formatv("needs {0}-byte alignment, and %stack.{1} gives {2}", Bytes,
                Index, Has.value());
  if (part(IndexPart).getReg())
    Where.Unsupported = "a spill slot is addressed with an index";
  return Where.slot(Index, Offset, Bytes);
}

/// False if \p Value is more than a number or a vector of numbers.
static bool appendBytes(const Constant &Value, const DataLayout &Layout,
                        SmallVectorImpl<int> &Bytes) {
  uint64_t Bits = Layout.getTypeSizeInBits(Value.getType());
  if (Bits % 8 || Bits > 8 * WidestVector)
    return false;
  if (isa<UndefValue>(Value) || Value.isNullValue()) {
    Bytes.append(Bits / 8, isa<UndefValue>(Value) ? -1 : 0);
    return true;
  }
  if (const auto *Vector = dyn_cast<FixedVectorType>(Value.getType()))
    return all_of(seq(Vector->getNumElements()), [&](unsigned Index) {
      const Constant *Element = Value.getAggregateElement(Index);
      return Element && appendBytes(*Element, Layout, Bytes);
    });
  if (!isa<ConstantInt, ConstantFP>(Value))
    return false;
  APInt Number = isa<ConstantInt>(Value)
                     ? cast<ConstantInt>(Value).getValue()
                     : cast<ConstantFP>(Value).getValueAPF().bitcastToAPInt();
  for (unsigned At = 0; At < Bits; At += 8)
    Bytes.push_back(int(Number.extractBitsAsZExtValue(8, At)));
  return true;
}

// A vector of zeros or ones is rematerialized as a load from the pool, and a
// late pass makes the pool's entries smaller.
SmallVector<int, 64> MemoryOperand::pooled(unsigned Bytes) const {
  const MachineOperand &Offset = part(OffsetPart);
  if (!Offset.isCPI() || part(IndexPart).getReg())
    return {};
  const MachineConstantPoolEntry &Entry =
      MF.getConstantPool()->getConstants()[Offset.getIndex()];
  SmallVector<int, 64> All;
  if (Entry.isMachineConstantPoolEntry() ||
      !appendBytes(*Entry.Val.ConstVal, MF.getDataLayout(), All) ||
      Offset.getOffset() < 0 || size_t(Offset.getOffset()) + Bytes > All.size())
    return {};
  return SmallVector<int, 64>(ArrayRef(All).slice(Offset.getOffset(), Bytes));
}

Operation symbolIn(const Place &To, const MachineOperand &MO, bool ExtendsSign,
                   StepBuilder &Builder) {
  Operation Op;
  Op.Family = hashName(ExtendsSign ? "sign-extended symbol" : "symbol");
  Op.Defs = {To};
  Op.Constants = {Builder.hash(MO)};
  return Op;
}

void setBytes(const Place &To, ArrayRef<int> Bytes, StepBuilder &Builder) {
  for (unsigned At = 0, Size = 0; At < Bytes.size(); At += Size) {
    uint64_t Pattern = 0;
    for (Size = 0; Size < 8 && At + Size < Bytes.size() &&
                   (Bytes[At + Size] < 0) == (Bytes[At] < 0);
         ++Size)
      Pattern |= uint64_t(uint8_t(Bytes[At + Size])) << 8 * Size;
    Builder.transfer(To.Members.front().Bytes.slice(At, Size),
                     Bytes[At] < 0 ? flat::ByteSource::undefined(Size)
                                   : flat::ByteSource::constant(Pattern, Size));
  }
  Builder.commit();
}

/// What the instruction needs, or in the input the most that is known.
unsigned MemoryOperand::alignment(unsigned Bytes) const {
  uint64_t Most = Described.NeedsAlignment ? Bytes : 1;
  if (!Builder.isInput())
    return Most;
  for (const MachineMemOperand *Access : MI.memoperands())
    Most = std::max(Most, Access->getAlign().value());
  if (part(BasePart).isFI() && part(OffsetPart).isImm())
    Most = std::max(Most, commonAlignment(MF.getFrameInfo().getObjectAlign(
                                              part(BasePart).getIndex()),
                                          part(OffsetPart).getImm())
                              .value());
  return std::min<uint64_t>(Most, WidestVector);
}

Operation MemoryOperand::access(Operation::Memory Kind, unsigned Bytes) {
  static const uint64_t Load = hashName("load"), Store = hashName("store");
  Operation Access;
  Access.Family = Kind == Operation::Memory::Load ? Load : Store;
  Access.Access = Kind;
  Access.Alignment = alignment(Bytes);
  for (unsigned Part = 0; Part < AddressOperands; ++Part)
    Builder.addOperand(Access, *Described.Address + Part);
  return Access;
}

Place MemoryOperand::load(unsigned Bytes) {
  if (IsPrivate)
    return slot(Bytes);
  Place Value = Builder.places().scratch(Loaded, Bytes);
  if (SmallVector<int, 64> Constant = pooled(Bytes); !Constant.empty()) {
    setBytes(Value, Constant, Builder);
    return Value;
  }
  Operation Load = access(Operation::Memory::Load, Bytes);
  Load.Defs.push_back(Value);
  Load.LoadedBytes = Bytes;
  // A whole load that was folded into a masked instruction still has its size.
  LocationSize Size = MI.hasOneMemOperand() && Builder.isInput()
                          ? MI.memoperands().front()->getSize()
                          : LocationSize::beforeOrAfterPointer();
  Load.SuppressesFaults =
      Described.IsMasked && Size != LocationSize::precise(Bytes);
  Builder.emit(Load);
  return Value;
}

void MemoryOperand::store(const Place &Value) {
  Operation Store = access(Operation::Memory::Store, Value.size());
  Store.Constants.push_back(Value.size());
  Store.Uses.push_back(Value);
  Builder.emit(Store);
}

} // namespace rafuzz::x86
