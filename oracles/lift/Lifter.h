// A machine function to a flat one.

#ifndef RAFUZZ_ORACLES_LIFT_LIFTER_H
#define RAFUZZ_ORACLES_LIFT_LIFTER_H

#include "oracles/FlatFunction.h"
#include "oracles/Oracles.h"
#include "oracles/lift/Aliasing.h"
#include "oracles/lift/InputFacts.h"

namespace rafuzz {

struct LiftedFunction {
  InputFacts Facts;
  flat::Function Flat;
  /// Of the input only, by `Step::Access`.
  std::vector<MemoryAccess> Accesses;
  /// Why the flat function cannot be trusted, if it cannot.
  std::string Unsupported;
  /// `wrong` if the frame or an access to it breaks a rule of its own.
  Judgement Frame = Judgement::correct();
};

/// \p Earlier are the facts of the same function before some passes.
LiftedFunction liftInput(const llvm::MachineFunction &MF, Detail Level,
                         const InputFacts &Earlier = {});
LiftedFunction liftOutput(const llvm::MachineFunction &MF,
                          const InputFacts &Facts, Detail Level,
                          LivenessFlags Liveness);

} // namespace rafuzz

#endif
