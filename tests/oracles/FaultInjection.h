// Corrupts a correctly allocated function the way that a faulty allocator
// would. A corruption may happen to be harmless: the wrong register can hold
// the same value, and a dropped spill can be redundant.

#ifndef RAFUZZ_TESTS_ORACLES_FAULTINJECTION_H
#define RAFUZZ_TESTS_ORACLES_FAULTINJECTION_H

#include "llvm/CodeGen/MachineFunction.h"

#include <functional>
#include <random>

namespace rafuzz {

/// Puts the function back as it was. Null if nothing was changed.
using UndoFault = std::function<void()>;

struct FaultKind {
  llvm::StringRef Name;
  UndoFault (*InjectAt)(llvm::MachineInstr &, std::mt19937 &);
};

llvm::ArrayRef<FaultKind> faultKinds();

/// Injects \p Kind at a random one of the instructions where it applies, and
/// sets \p Where to that instruction.
UndoFault injectFault(const FaultKind &Kind, llvm::MachineFunction &MF,
                      std::mt19937 &Random,
                      const llvm::MachineInstr **Where = nullptr);

} // namespace rafuzz

#endif
