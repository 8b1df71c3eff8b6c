// Has llvm-reduce shrink IR whose fault does not survive being printed as MIR.

#ifndef RAFUZZ_HARNESS_REDUCE_LLVMREDUCE_H
#define RAFUZZ_HARNESS_REDUCE_LLVMREDUCE_H

#include "harness/reduce/Search.h"

namespace rafuzz {

/// Runs in a child, and keeps its files in \p Folder.
llvm::Error runLlvmReduce(const Candidate &Start, const Goal &Aim,
                          llvm::StringRef Folder, Progress Report);

} // namespace rafuzz

#endif
