#include "oracles/rules/aarch64/Constants.h"

#include "oracles/lift/Places.h"

using namespace llvm;

namespace rafuzz::aarch64 {

// The fields are N, a rotation, and a count whose leading ones give the size of
// the element.
uint64_t logicalImmediate(uint64_t Encoded) {
  unsigned Count = Encoded & 63, Rotation = Encoded >> 6 & 63;
  unsigned Size = bit_floor((Encoded >> 12 & 1) << 6 | (~Count & 63));
  if (!Size)
    return 0;
  uint64_t Mask = maskTrailingOnes<uint64_t>((Count & (Size - 1)) + 1);
  for (; Size < 64; Size *= 2)
    Mask |= Mask << Size;
  return rotr(Mask, int(Rotation));
}

std::optional<uint64_t> movedImmediate(const MachineInstr &MI, Semantics Does) {
  if (!is_contained({Semantics::Immediate, Semantics::ShiftedImmediate,
                     Semantics::InvertedImmediate},
                    Does) ||
      !MI.getOperand(1).isImm())
    return std::nullopt;
  uint64_t Number = MI.getOperand(1).getImm();
  if (Does != Semantics::Immediate)
    Number <<= MI.getOperand(2).getImm() & 63;
  return Does == Semantics::InvertedImmediate ? ~Number : Number;
}

std::optional<int64_t> addedImmediate(const MachineInstr &MI,
                                      const Opcode &Info) {
  if (!MI.getOperand(2).isImm())
    return std::nullopt;
  int64_t Number = MI.getOperand(2).getImm();
  if (Info.Does == Semantics::AddVectors)
    return Number * ModelledVectorScale * (Info.Name[3] == 'V' ? 16 : 2);
  Number *= int64_t(1) << (MI.getOperand(3).getImm() & 63);
  return Info.Does == Semantics::SubtractImmediate ? -Number : Number;
}

} // namespace rafuzz::aarch64
