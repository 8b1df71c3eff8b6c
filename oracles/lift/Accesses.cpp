#include "oracles/lift/Accesses.h"

using namespace llvm;

namespace rafuzz {

Place displaced(const MachineOperand &Base, int64_t Addend, bool IsNumber,
                unsigned Which, StepBuilder &Builder) {
  FrameModel &Frame = *Builder.frame();
  if (IsNumber)
    if (std::optional<Place> InFrame = Frame.addressFrom(Base, Addend))
      return *InFrame;
  Place From =
      Base.isFI() ? Frame.addressOfObject(Base) : Builder.places().of(Base);
  if (!Addend)
    return From;
  Known InFrame = Frame.before().of(Base).plus(Addend);
  Place To = Builder.places().scratch(Which, Frame.pointerBytes());
  Operation Sum = Operation::sum(To, From, 1, Addend);
  if (IsNumber && InFrame.isAddress())
    Sum.setIdentity(Frame.addressAt(InFrame.Point));
  Builder.emit(Sum);
  return To;
}

Operation plainAccess(bool Loads, unsigned Bytes, const Place &Address) {
  static const uint64_t Load = hashName("load"), Store = hashName("store");
  Operation Op;
  Op.Family = Loads ? Load : Store;
  Op.Access = Loads ? Operation::Memory::Load : Operation::Memory::Store;
  Op.Means = Loads ? flat::Meaning::Load : flat::Meaning::Store;
  Op.MemoryBytes = Bytes;
  Op.Constants = {Bytes};
  Op.Uses = {Address};
  return Op;
}

} // namespace rafuzz
