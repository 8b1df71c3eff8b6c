// Applies the oracles of described passes to what an outside llc prints on each
// side of them.

#ifndef RAFUZZ_HARNESS_OUTSIDE_OUTSIDEPASSES_H
#define RAFUZZ_HARNESS_OUTSIDE_OUTSIDEPASSES_H

#include "harness/outside/Stops.h"
#include "harness/pipeline/Source.h"
#include "support/LLVMVersion.h"

namespace rafuzz {

struct PassOutcomes {
  /// In the order of the input. Empty if llc printed none.
  std::vector<std::string> Functions;
  /// Why llc failed on the input as a whole, if it did.
  std::string Problem;
  /// By function, what is not correct before allocation has ended, and after.
  llvm::StringMap<Outcome> Early, Late;
  /// The input, with empty bodies for the functions that crash an early pass.
  std::string Survivors;

  /// What became of \p Function, given that \p Allocated became of it in
  /// allocation. The earliest finding counts.
  Outcome combine(llvm::StringRef Function, Outcome Allocated) const;
};

/// \p IsWary is as for readBatch.
PassOutcomes judgePassesOutside(const Source &Input, const Llc &Compiler,
                                llvm::ArrayRef<Stops::Visit> Visits,
                                const compat::CodeGenTargetMachine &Machine,
                                bool IsWary);

} // namespace rafuzz

#endif
