// Injects every kind of fault into the functions of a pair of MIR files, and
// counts what the oracles say.

#ifndef RAFUZZ_TESTS_ORACLES_INJECTIONRUN_H
#define RAFUZZ_TESTS_ORACLES_INJECTIONRUN_H

#include "support/MIRModule.h"

#include <map>

namespace rafuzz {

struct InjectionCounts {
  unsigned Injected = 0, Wrong = 0, Unknown = 0;
  /// The function and the instruction of each fault that was judged correct.
  std::vector<std::string> Survivors;
};

/// By the name of the kind. Fails if a function is not correct before a fault,
/// or after it is undone.
llvm::Expected<std::map<llvm::StringRef, InjectionCounts>>
injectEverywhere(const MIRModule &Before, const MIRModule &After,
                 unsigned PerFunction);

} // namespace rafuzz

#endif
