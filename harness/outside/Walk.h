// Takes the functions of one input along the stops of an outside llc, and shows
// each to its observer as llc prints it there.

#ifndef RAFUZZ_HARNESS_OUTSIDE_WALK_H
#define RAFUZZ_HARNESS_OUTSIDE_WALK_H

#include "harness/outside/Batch.h"
#include "harness/outside/Stops.h"

namespace rafuzz {

struct Walk {
  const Source &Input;
  const Batch &Work;
  const PassList &Passes;
  const Stops &Route;
  const compat::CodeGenTargetMachine &Machine;
  RunObserver &Observer;
  /// Called if llc refuses MIR at the start. An error means that the input is
  /// at fault, and not the difference between two versions.
  llvm::function_ref<llvm::Error()> Validate;

  llvm::Error run() const;
};

} // namespace rafuzz

#endif
