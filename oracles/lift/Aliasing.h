// Whether two memory accesses of the input may touch the same bytes. Asked only
// when the output has them in the other order.

#ifndef RAFUZZ_ORACLES_LIFT_ALIASING_H
#define RAFUZZ_ORACLES_LIFT_ALIASING_H

#include "oracles/FlatFunction.h"

#include "llvm/CodeGen/MachineFunction.h"

#include <memory>

namespace rafuzz {

struct MemoryAccess {
  /// Owned by the machine function, which keeps them until it is deleted.
  llvm::SmallVector<const llvm::MachineMemOperand *, 1> Operands;
  /// With neither, it is arithmetic that may raise an exception.
  bool Loads = false, Stores = false;
  enum Ordering : uint8_t {
    Plain,
    /// Keeps its order with others of its kind.
    Volatile,
    /// Keeps its order with every access.
    Synchronizing,
  } Order = Plain;
  /// For an address of the form base + constant; otherwise `Width` is 0. The
  /// base is this operand of the step, or a frame object if that is None.
  uint32_t Base = flat::None;
  /// Further operands that are added to it.
  llvm::SmallVector<uint32_t, 2> OtherBases;
  int FrameIndex = 0;
  int64_t Offset = 0;
  uint64_t Width = 0;
  bool IsScalable = false;
};

class Aliasing {
public:
  explicit Aliasing(const llvm::MachineFunction &MF);
  ~Aliasing();

  /// \p Apart is how far the base of \p B lies above that of \p A, if known.
  bool mayAlias(const MemoryAccess &A, const MemoryAccess &B,
                std::optional<int64_t> Apart);

  /// Whether the last answer was only that the IR's analyses cannot tell.
  bool wasInDoubt() const { return WasInDoubt; }

private:
  struct Analyses;
  bool mayAlias(const llvm::MachineMemOperand &A,
                const llvm::MachineMemOperand &B);
  bool mayAliasInIR(const llvm::MachineMemOperand &A,
                    const llvm::MachineMemOperand &B);

  const llvm::MachineFunction &MF;
  std::unique_ptr<Analyses> IR;
  bool WasInDoubt = false;
};

} // namespace rafuzz

#endif
