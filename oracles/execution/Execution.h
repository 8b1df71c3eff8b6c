// The execution oracle's interpreter, as the harness calls it. It runs
// functions that keep support/Convention.h, before or after any pass up to the
// expansion of copies. docs/execution.md says what it models.

#ifndef RAFUZZ_ORACLES_EXECUTION_EXECUTION_H
#define RAFUZZ_ORACLES_EXECUTION_EXECUTION_H

#include "oracles/execution/MicroProgram.h"
#include "oracles/execution/Witness.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace rafuzz::exec {

MicroProgram translate(const llvm::MachineFunction &MF);

enum class Effort {
  /// A few fixed inputs.
  Sample,
  /// Many more, and then inputs from Z3 for the edges that those missed.
  Search,
};

/// Whether \p After gives every defined result of \p Before.
Observation interpretBoth(const MicroProgram &Before, const MicroProgram &After,
                          Effort How);
Observation interpretBoth(const MicroProgram &Before, const MicroProgram &After,
                          llvm::ArrayRef<uint8_t> Input);

} // namespace rafuzz::exec

#endif
