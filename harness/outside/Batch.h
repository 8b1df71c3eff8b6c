// Many functions through one llc process. A function that kills llc, or that it
// refuses, does not take the others with it.

#ifndef RAFUZZ_HARNESS_OUTSIDE_BATCH_H
#define RAFUZZ_HARNESS_OUTSIDE_BATCH_H

#include "harness/outside/Interview.h"
#include "harness/outside/Portions.h"

namespace rafuzz {

struct Batch {
  Interview &Compiler;
  const Portions &Input;
  const Request &How;
  /// Of the target in our LLVM.
  unsigned NumClasses;
  Novelties New;

  struct Output {
    /// What each run printed, and the functions for which that holds.
    std::vector<std::pair<std::string, std::vector<unsigned>>> Texts;
    /// By function, the run that failed on it.
    std::map<unsigned, LlcRun> Failures;
    /// Of the runs that succeeded.
    std::string Log;
  };

  /// \p Chosen ascend, and \p Flags are in llc's spelling.
  Output compile(std::vector<unsigned> Chosen, const LlcFlags &Flags) const;
  /// One run, after as many as it takes to learn llc's dialect.
  LlcRun run(llvm::StringRef Text, const LlcFlags &Flags) const;
};

} // namespace rafuzz

#endif
