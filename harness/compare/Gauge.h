// Measures the allocations of an outside llc.

#ifndef RAFUZZ_HARNESS_COMPARE_GAUGE_H
#define RAFUZZ_HARNESS_COMPARE_GAUGE_H

#include "harness/outside/Llc.h"
#include "reports/Comparison.h"
#include "support/LLVMVersion.h"

namespace rafuzz {

/// \p MF has its frame. Saving and restoring callee-saved registers counts only
/// towards the frame's size.
Quality measureQuality(llvm::MachineFunction &MF);

class Gauge {
public:
  /// \p Flags name the target of \p Machine, which must outlive the gauge.
  Gauge(Llc Compiler, const compat::CodeGenTargetMachine &Machine,
        const LlcFlags &Flags);

  /// \p Flags, made to stop where measure() does.
  static LlcFlags stopped(LlcFlags Flags);
  /// By function. Those that llc fails on are missing.
  llvm::StringMap<Quality> measure(llvm::StringRef MIR,
                                   const LlcFlags &Flags) const;
  /// \p MIR with this llc's numbers for the classes in inline assembly.
  std::string numbered(llvm::StringRef MIR) const;

private:
  Llc Compiler;
  const compat::CodeGenTargetMachine &Machine;
  ClassNumbers Classes;
};

} // namespace rafuzz

#endif
