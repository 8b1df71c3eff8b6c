// The oracles of single passes, as the harness calls them. docs/passes.md says
// what each proves.

#ifndef RAFUZZ_ORACLES_PASSES_PASSORACLE_H
#define RAFUZZ_ORACLES_PASSES_PASSORACLE_H

#include "oracles/Oracles.h"
#include "oracles/passes/Listing.h"

namespace llvm {
class Function;
} // namespace llvm

namespace rafuzz {

/// A function on one side of a pass.
struct PassSubject {
  const llvm::Function &IR;
  /// Null around a pass on IR.
  const llvm::MachineFunction *Code = nullptr;
  /// After a pass whose work shows only in the assembly.
  const Listing *Emitted = nullptr;
};

/// Keeps what it needs of the function before the pass, and judges the one
/// after it, which may belong to another module.
class PassOracle {
public:
  virtual ~PassOracle() = default;
  virtual Judgement judge(const PassSubject &After) const = 0;
};

using PassOracleFactory = std::unique_ptr<PassOracle>(const PassSubject &Before,
                                                      Detail Level,
                                                      SolverUse Solver);

PassOracleFactory createChannelOracle, createHintOracle, createPhiOracle;

} // namespace rafuzz

#endif
