// Makes a neutral problem smaller for as long as it stays interesting.

#ifndef RAFUZZ_HARNESS_REDUCE_PROBLEM_SHRINK_H
#define RAFUZZ_HARNESS_REDUCE_PROBLEM_SHRINK_H

#include "harness/problem/Allocator.h"

namespace rafuzz::problem {

struct Shrinking {
  /// Each candidate is one that such an allocator must be able to answer.
  Support For;
  bool ChangesMachine = true;
  llvm::function_ref<bool(const Problem &)> IsInteresting;
  /// Gets the smallest after each sweep that made progress. False ends the
  /// search.
  llvm::function_ref<bool(const Problem &)> OnSmaller;

  void run(Problem Start) const;
};

} // namespace rafuzz::problem

#endif
