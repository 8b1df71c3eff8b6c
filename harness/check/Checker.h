// Compiles inputs and judges each of their functions, in child processes. A
// crash or a hang costs the one function where it happens.

#ifndef RAFUZZ_HARNESS_CHECK_CHECKER_H
#define RAFUZZ_HARNESS_CHECK_CHECKER_H

#include "harness/check/Task.h"

namespace rafuzz {

struct CheckResult {
  /// One for each function, in the order of the input.
  std::vector<Outcome> Outcomes;
  /// Why the input, or the rest of it, could not be compiled. Usually empty.
  std::string Problem;
  /// What LLVM printed on the way: warnings, and the output of -print-after.
  std::string Log;
};

/// Compiles \p Input with \p Flags, in a child or through Options.Llc. This is
/// the way to learn what becomes of some text; Outcome::id is its signature.
CheckResult checkContained(Source Input, const LlcFlags &Flags,
                           const CheckOptions &Options);

/// The same for many tasks at once.
class Checker {
public:
  Checker(CheckOptions Options, unsigned Jobs)
      : Options(std::move(Options)), Jobs(Jobs) {}

  /// Returns as soon as the task has started. \p OnResult is called from here
  /// or from finish().
  void start(Task Work, std::function<void(CheckResult)> OnResult);
  void finish();

private:
  class Job;

  CheckOptions Options;
  unsigned Jobs;
  ProcessPool Pool;
};

} // namespace rafuzz

#endif
