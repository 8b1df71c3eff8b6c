// Many functions through one llc process, and out of its MIR again. A function
// that kills llc, or that we cannot read, does not take the others with it.

#ifndef RAFUZZ_HARNESS_OUTSIDE_BATCH_H
#define RAFUZZ_HARNESS_OUTSIDE_BATCH_H

#include "harness/outside/Llc.h"
#include "support/MIRModule.h"

namespace rafuzz {

bool hasOpcode(llvm::StringRef Document, llvm::StringRef Opcode);

struct BatchOutput {
  MIRDocuments Text;
  /// By function, the run that failed on it.
  llvm::StringMap<LlcRun> Failures;
};

/// Compiles the functions of \p Input whose indices are \p Chosen, in ascending
/// order.
BatchOutput compileBatch(const Llc &Compiler, const MIRDocuments &Input,
                         llvm::ArrayRef<size_t> Chosen, const LlcFlags &Flags);

struct ReadBatch {
  /// Null if not even the IR could be read.
  std::unique_ptr<MIRModule> Module;
  /// By function, why it is missing from the module.
  llvm::StringMap<std::string> Problems;
};

/// \p IsWary has a child try first, in case the text crashes LLVM's parser.
ReadBatch readBatch(MIRDocuments Text,
                    const compat::CodeGenTargetMachine &Machine, bool IsWary);

} // namespace rafuzz

#endif
