// The cases of an allocator that takes neutral problems.

#ifndef RAFUZZ_HARNESS_CASES_PROBLEMCASE_H
#define RAFUZZ_HARNESS_CASES_PROBLEMCASE_H

#include "harness/cases/Case.h"
#include "rafuzz/Problem.h"

namespace rafuzz {

/// What such cases are drawn from.
struct ProblemSetting {
  problem::Support For;
  /// Restricted to that. Their names are the targets.
  std::vector<problem::Machine> Machines;

  const problem::Machine &machineOf(llvm::StringRef Target) const;
};

/// \p C has a setting.
problem::Function functionOf(const Case &C);

} // namespace rafuzz

#endif
