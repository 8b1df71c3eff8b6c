// What registers and slots are known to hold at one point: addresses in the
// frame, and the constants from which large offsets are made.

#ifndef RAFUZZ_ORACLES_FRAME_KNOWNVALUES_H
#define RAFUZZ_ORACLES_FRAME_KNOWNVALUES_H

#include "oracles/FrameAddress.h"
#include "oracles/frame/Signature.h"
#include "oracles/lift/RegisterLayout.h"

#include "llvm/CodeGen/MachineOperand.h"

namespace rafuzz {

struct Known {
  enum KindType : uint8_t {
    Nothing,
    Constant,
    Address,
    /// One of those two on every path, but not the same.
    Several,
  } Kind = Nothing;
  /// A constant is its offset.
  flat::FramePoint Point = {};

  static Known constant(int64_t Number) { return {Constant, {{}, 0, Number}}; }
  static Known address(flat::FramePoint At) { return {Address, At}; }
  bool isAddress() const { return Kind == Address; }
  std::optional<int64_t> number() const {
    return Kind == Constant ? std::optional(Point.Offset) : std::nullopt;
  }
  Known plus(std::optional<int64_t> Amount) const {
    if (!Amount)
      return {};
    return Kind == Constant || Kind == Address
               ? Known{Kind, Point.plus(*Amount)}
               : *this;
  }
  /// With all bits cleared that \p Mask lacks.
  Known masked(int64_t Mask) const {
    if (Kind == Constant)
      return constant(Point.Offset & Mask);
    if (Kind != Address || !llvm::isPowerOf2_64(-uint64_t(Mask)) ||
        Point.Base != flat::FrameBase::Entry)
      return {};
    return address({flat::FrameBase::Realigned, 0, Point.Offset,
                    uint32_t(-uint64_t(Mask)), Point.Offset});
  }
  bool operator==(const Known &) const = default;
};

class KnownValues {
public:
  explicit KnownValues(const RegisterLayout &Layout) : Layout(&Layout) {}

  Known of(llvm::Register Reg) const;
  /// Also for an immediate, and for the index of a spill slot.
  Known of(const llvm::MachineOperand &MO) const;
  Known storedAt(Known Address) const;

  void set(llvm::Register Reg, Known Value);
  /// \p Value takes the place of whatever those bytes were part of.
  void store(Known Address, unsigned Bytes, Known Value);

  void forgetMemory() { Memory.clear(); }
  /// \p IsLost gets no register for an address in memory.
  void forgetAddresses(
      llvm::function_ref<bool(llvm::Register, flat::FramePoint)> IsLost);
  /// \p IsLost is asked about each container and virtual register.
  void forget(llvm::function_ref<bool(llvm::Register, Known)> IsLost);
  /// Keeps what holds on both paths, and tells whether that changed anything.
  bool merge(const KnownValues &Other, llvm::Register StackPointer);

  /// On some path, frame lowering has taken the stack pointer back over them.
  bool HasFreedAllocas = false;

  Signature ReturnAddress;
  /// What holds of the processor's modes on every path, in bits that the target
  /// defines. Calls and inline assembly leave nothing of it.
  uint64_t Modes = 0;

private:
  llvm::Register holder(llvm::Register Reg) const;

  const RegisterLayout *Layout;
  llvm::SmallVector<std::pair<llvm::Register, Known>, 3> Registers;
  llvm::SmallVector<std::pair<flat::FramePoint, Known>, 0> Memory;
  /// Of the widest entry of Memory.
  unsigned PointerBytes = 0;
};

} // namespace rafuzz

#endif
