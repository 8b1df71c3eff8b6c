// From what a user names to modules: files, folders, archives, objects, lists
// of files, compile_commands.json and standard input.

#ifndef RAFUZZ_HARNESS_PROJECT_INPUTS_H
#define RAFUZZ_HARNESS_PROJECT_INPUTS_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/pipeline/Source.h"

namespace rafuzz {

struct InputModule {
  Source Input;
  /// Those that its project compiles it with.
  LlcFlags Flags = {};
  /// It was found and not named, so it may well have no function.
  bool IsPartOfWhole = false;
};

class InputListener {
public:
  virtual ~InputListener() = default;
  virtual void onModule(InputModule Next) = 0;
  /// \p Message names the file too.
  virtual void onError(const std::string &File, const std::string &Message) = 0;
  /// Part of a whole that has code, and no bitcode.
  virtual void onBare(const std::string &File) = 0;
  virtual void onWarning(const std::string &Message) = 0;
};

struct InputOptions {
  /// The name or the path of the compiler for compile_commands.json. Empty for
  /// the one that goes with our LLVM.
  std::string Clang = {};
  unsigned Jobs = 1;
};

/// One module at a time, so that a project need not fit in memory.
void readInputs(llvm::ArrayRef<std::string> Paths, const InputOptions &Options,
                InputListener &Listener);

/// One line about the \p Files that were bare.
std::string describeBare(llvm::ArrayRef<std::string> Files);

/// Reads IR, bitcode or MIR. A libFuzzer input becomes the MIR that it stands
/// for.
llvm::Expected<Source> readInput(llvm::StringRef Path);

} // namespace rafuzz

#endif
