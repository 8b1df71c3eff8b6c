// Runs an output along one path, on the names of the input's values. It only
// illustrates a judgement, and decides nothing.

#ifndef RAFUZZ_ORACLES_VALUES_TRACER_H
#define RAFUZZ_ORACLES_VALUES_TRACER_H

#include "oracles/ValueTrace.h"
#include "oracles/lift/Lifter.h"

namespace rafuzz {

class Tracer {
public:
  explicit Tracer(const llvm::MachineFunction &Before)
      : Input(liftInput(Before, Detail::Explained)) {}

  struct Result {
    ValueTrace Values;
    /// How many instructions of its block read like the guilty one before it.
    unsigned Twins = 0;
    /// The instruction of the input that the guilty one stands for.
    std::optional<Remark> Counterpart;
  };

  /// Up to the instruction of the first remark of \p Fault.
  Result trace(const llvm::MachineFunction &After,
               const Judgement &Fault) const;

private:
  LiftedFunction Input;
};

} // namespace rafuzz

#endif
