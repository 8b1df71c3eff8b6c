// What lifting the output needs to know about the input.

#ifndef RAFUZZ_ORACLES_LIFT_INPUTFACTS_H
#define RAFUZZ_ORACLES_LIFT_INPUTFACTS_H

#include "llvm/MC/MCRegister.h"

#include <vector>

namespace rafuzz {

struct InputFacts {
  /// The registers whose contents matter at a return though it does not name
  /// them: reserved ones that the input sets, and callee-saved ones once the
  /// frame is lowered.
  std::vector<llvm::MCRegister> ObservedAtReturn;
  /// In layout order, the opcodes of pseudos whose expansions look alike.
  std::vector<unsigned> AmbiguousPseudos;
};

} // namespace rafuzz

#endif
