// A project's compile_commands.json.
//
// The file may come from anywhere, so the compiler that it names is never run.
// The user's clang gets those flags that are known only to change the code.

#ifndef RAFUZZ_HARNESS_PROJECT_COMPILECOMMANDS_H
#define RAFUZZ_HARNESS_PROJECT_COMPILECOMMANDS_H

#include "harness/pipeline/LlcFlags.h"

namespace rafuzz {

struct CompileCommand {
  std::string File;
  /// Have clang write optimized bitcode to standard output.
  std::vector<std::string> Words;
  /// What the command says to the backend.
  LlcFlags Flags;
  /// Left out, though they may matter.
  std::vector<std::string> Refused;
};

llvm::Expected<std::vector<CompileCommand>>
readCompileCommands(const std::string &Path);

} // namespace rafuzz

#endif
