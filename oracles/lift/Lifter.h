// A machine function to a flat one.

#ifndef RAFUZZ_ORACLES_LIFT_LIFTER_H
#define RAFUZZ_ORACLES_LIFT_LIFTER_H

#include "oracles/FlatFunction.h"
#include "oracles/Oracles.h"
#include "oracles/lift/Aliasing.h"

namespace rafuzz {

struct LiftedFunction {
  flat::Function Flat;
  /// Of the input only, by `Step::Access`.
  std::vector<MemoryAccess> Accesses;
  /// Why the flat function cannot be trusted, if it cannot.
  std::string Unsupported;
  /// `wrong` if an access reaches outside its spill slot or is misaligned.
  Judgement SlotAccesses;
};

/// The registers whose contents matter at a return though it does not name
/// them: reserved ones that \p Input sets, and callee-saved ones once the
/// frame is lowered.
std::vector<llvm::MCRegister>
observedAtReturn(const llvm::MachineFunction &Input);

LiftedFunction lift(const llvm::MachineFunction &MF, flat::Side Which,
                    llvm::ArrayRef<llvm::MCRegister> Observed, Detail Level);

} // namespace rafuzz

#endif
