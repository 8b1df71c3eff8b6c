// Addresses in the frame, as values. Before frame lowering one is an offset
// into an object, and afterwards an offset from a base that stays fixed while
// the function runs.

#ifndef RAFUZZ_ORACLES_FRAMEADDRESS_H
#define RAFUZZ_ORACLES_FRAMEADDRESS_H

#include <cstdint>
#include <optional>
#include <vector>

namespace rafuzz::flat {

enum class FrameBase : uint8_t {
  /// The stack pointer at entry.
  Entry,
  /// The same, less what realigning the stack took off. That may be nothing, so
  /// offsets from both overlap if they are equal.
  Realigned,
  /// Where the program itself last put the stack pointer.
  Dynamic,
  /// The start of a variable, or of a spill slot, that has no place yet.
  Object,
  Slot,
};

struct FramePoint {
  FrameBase Base = FrameBase::Entry;
  /// Which object or slot. From another base, one for an address in bytes where
  /// the stack pointer counts in other units.
  uint32_t Number = 0;
  int64_t Offset = 0;
  /// For a realigned base: a power of two, and an offset that has it.
  uint32_t Alignment = 0;
  int64_t AlignedOffset = 0;

  FramePoint plus(int64_t Bytes) const {
    FramePoint Moved = *this;
    Moved.Offset = int64_t(uint64_t(Offset) + Bytes);
    return Moved;
  }
  bool sharesBase(const FramePoint &Other) const {
    return Base == Other.Base && Number == Other.Number;
  }
  auto operator<=>(const FramePoint &) const = default;
};

struct FrameAddress {
  /// Unknown for the stack pointer of a frame that is not lowered.
  std::optional<FramePoint> Point;
  /// Its distance from the stack pointer where it is computed, if known.
  std::optional<int64_t> FromStackPointer;
};

struct FrameAddresses {
  std::vector<FrameAddress> All;
  /// Where each object is, once the frame is lowered.
  std::vector<FramePoint> Objects;
  /// The frame begins at address zero, so its addresses are constants.
  bool IsAbsolute = false;

  /// How far \p OfOutput lies above \p OfInput, if that is known.
  std::optional<int64_t> distance(const FrameAddress &OfInput,
                                  const FrameAddress &OfOutput) const {
    if (!OfInput.Point)
      return OfInput.FromStackPointer && OfOutput.FromStackPointer
                 ? std::optional(*OfOutput.FromStackPointer -
                                 *OfInput.FromStackPointer)
                 : std::nullopt;
    FramePoint Wanted = *OfInput.Point;
    if (Wanted.Base == FrameBase::Object && Wanted.Number < Objects.size())
      Wanted = Objects[Wanted.Number].plus(Wanted.Offset);
    return OfOutput.Point && OfOutput.Point->sharesBase(Wanted)
               ? std::optional(OfOutput.Point->Offset - Wanted.Offset)
               : std::nullopt;
  }
};

} // namespace rafuzz::flat

#endif
