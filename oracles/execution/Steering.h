// Z3 finds an input on which a program takes a given path.

#ifndef RAFUZZ_ORACLES_EXECUTION_STEERING_H
#define RAFUZZ_ORACLES_EXECUTION_STEERING_H

#include "oracles/execution/MicroProgram.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace rafuzz::exec {

/// A variation of \p Start on which the run begins with the blocks of \p Path.
/// The result is checked by running it. Nothing is returned if there is no such
/// input, or if it would have to invert an abstract operation.
std::optional<std::vector<uint8_t>> steer(const MicroProgram &Program,
                                          llvm::ArrayRef<unsigned> Path,
                                          llvm::ArrayRef<uint8_t> Start);

} // namespace rafuzz::exec

#endif
