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
  /// For an address of the form base + constant; otherwise `Width` is 0. The
  /// base is a register's location, or a frame object if that is None.
  flat::LocationId Base = flat::None;
  int FrameIndex = 0;
  int64_t Offset = 0;
  uint64_t Width = 0;
  bool IsScalable = false;
};

class Aliasing {
public:
  explicit Aliasing(const llvm::MachineFunction &MF);
  ~Aliasing();

  /// \p SameBaseValue: both base registers hold the same value.
  bool mayAlias(const MemoryAccess &A, const MemoryAccess &B,
                bool SameBaseValue);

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
