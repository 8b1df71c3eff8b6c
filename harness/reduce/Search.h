// Decides what each reduction keeps, until none can remove anything.

#ifndef RAFUZZ_HARNESS_REDUCE_SEARCH_H
#define RAFUZZ_HARNESS_REDUCE_SEARCH_H

#include "harness/reduce/Goal.h"

namespace rafuzz {

/// Is told of each candidate that is confirmed and the smallest so far.
using Progress = llvm::function_ref<void(const Candidate &, const Outcome &,
                                         unsigned Instructions)>;

/// \p Start is MIR with one function, and meets \p Aim. Runs in a child.
llvm::Error search(Candidate Start, const Goal &Aim, Progress Report);

/// The same for IR, which may be the only document of a MIR file.
llvm::Error searchIR(const Candidate &Start, const Goal &Aim, Progress Report);

/// The same for a file of neutral problems.
llvm::Error searchProblem(const Candidate &Start, const Goal &Aim,
                          Progress Report);

} // namespace rafuzz

#endif
