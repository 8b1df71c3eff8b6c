#include "oracles/frame/KnownValues.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

template <typename List, typename Key>
static Known lookUp(const List &Entries, const Key &Wanted) {
  for (const auto &[Own, Value] : Entries)
    if (Own == Wanted)
      return Value;
  return {};
}

Register KnownValues::holder(Register Reg) const {
  if (!Reg.isPhysical())
    return Reg;
  ArrayRef<RegisterMember> Members = Layout->physical(Reg.asMCReg());
  return Members.empty() ? Reg : Register(Members.front().Index);
}

Known KnownValues::of(Register Reg) const {
  return lookUp(Registers, holder(Reg));
}

Known KnownValues::of(const MachineOperand &MO) const {
  if (MO.isImm())
    return Known::constant(MO.getImm());
  if (MO.isFI() && MO.getIndex() >= 0 &&
      MO.getParent()->getMF()->getFrameInfo().isSpillSlotObjectIndex(
          MO.getIndex()))
    return Known::address({FrameBase::Slot, uint32_t(MO.getIndex())});
  return MO.isReg() && MO.getReg() && !MO.getSubReg() ? of(MO.getReg())
                                                      : Known();
}

Known KnownValues::storedAt(Known Address) const {
  return Address.isAddress() ? lookUp(Memory, Address.Point) : Known();
}

void KnownValues::set(Register Reg, Known Value) {
  auto Forget = [&](Register Holder) {
    erase_if(Registers, [&](const auto &Each) { return Each.first == Holder; });
  };
  if (Reg.isPhysical())
    for (const RegisterMember &Member : Layout->physical(Reg.asMCReg()))
      Forget(Member.Index);
  else
    Forget(Reg);
  // Constants matter only after allocation, and before it there are many.
  if (Value.Kind != Known::Nothing && (Reg.isPhysical() || !Value.number()))
    Registers.emplace_back(holder(Reg), Value);
}

void KnownValues::store(Known Address, unsigned Bytes, Known Value) {
  if (!Address.isAddress())
    return;
  FramePoint At = Address.Point;
  erase_if(Memory, [&](const auto &Each) {
    return Each.first.sharesBase(At) && Each.first.Offset < At.Offset + Bytes &&
           At.Offset < Each.first.Offset + PointerBytes;
  });
  if (Value.isAddress()) {
    Memory.emplace_back(At, Value);
    PointerBytes = std::max(PointerBytes, Bytes);
  }
}

void KnownValues::forget(function_ref<bool(Register, Known)> IsLost) {
  erase_if(Registers,
           [&](const auto &Each) { return IsLost(Each.first, Each.second); });
}

void KnownValues::forgetAddresses(
    function_ref<bool(Register, FramePoint)> IsLost) {
  forget([&](Register Holder, Known Value) {
    return Value.isAddress() && IsLost(Holder, Value.Point);
  });
  erase_if(Memory, [&](const auto &Each) {
    return IsLost({}, Each.first) || IsLost({}, Each.second.Point);
  });
}

bool KnownValues::merge(const KnownValues &Other, Register StackPointer) {
  bool HasChanged =
      Other.HasFreedAllocas && !std::exchange(HasFreedAllocas, true);
  HasChanged |= ReturnAddress.merge(Other.ReturnAddress);
  HasChanged |= (Modes & ~Other.Modes) != 0;
  Modes &= Other.Modes;
  auto IsDynamic = [](Known Value) {
    return Value.isAddress() && Value.Point.Base == FrameBase::Dynamic;
  };
  // The alignment after an alloca counts on that of the path without one.
  auto IsAlignedAlike = [](FramePoint A, FramePoint B) {
    return A.Base != FrameBase::Realigned ||
           (A.Offset - A.AlignedOffset - B.Offset) % int64_t(A.Alignment) == 0;
  };
  for (auto &[Reg, Value] : Registers) {
    Known Theirs = Other.of(Reg), Both = {Known::Several};
    if (Theirs == Value || Theirs.Kind == Known::Nothing)
      Both = Theirs;
    // A path without an alloca meets one with it.
    else if (Reg == holder(StackPointer) && Value.isAddress() &&
             Theirs.isAddress() && IsDynamic(Value) != IsDynamic(Theirs) &&
             IsAlignedAlike(Value.Point, Theirs.Point) &&
             IsAlignedAlike(Theirs.Point, Value.Point))
      Both = IsDynamic(Value) ? Value : Theirs;
    HasChanged |= std::exchange(Value, Both) != Both;
  }
  forget([](Register, Known Value) { return Value.Kind == Known::Nothing; });
  size_t Before = Memory.size();
  erase_if(Memory, [&](const auto &Each) {
    return lookUp(Other.Memory, Each.first) != Each.second;
  });
  return HasChanged || Memory.size() != Before;
}

} // namespace rafuzz
