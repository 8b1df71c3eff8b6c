// The bytes of an input: IR, bitcode, MIR or neutral problems.

#ifndef RAFUZZ_HARNESS_PIPELINE_SOURCE_H
#define RAFUZZ_HARNESS_PIPELINE_SOURCE_H

#include "llvm/Support/Error.h"

#include <string>

namespace rafuzz {

struct Source {
  static constexpr uint64_t MaxMegabytes = 512;

  /// Ends the error for an input with nothing to compile.
  static constexpr llvm::StringLiteral NoFunctions = "no function with a body";

  std::string Name;
  std::string Text;
  bool IsMIR = false;
  /// Some LLVM printed it, so what ours does not know in it is no typo.
  bool IsPrinted = false;

  bool isBitcode() const;
  bool isProblem() const;

  /// A file, a pipe, or "-" for standard input. Its content tells what it is.
  static llvm::Expected<Source> read(llvm::StringRef Path);

  /// An error that reads "Name:line: Message", for the first line that has
  /// \p Landmark, or else for line 1.
  llvm::Error errorAt(llvm::StringRef Landmark,
                      const llvm::Twine &Message) const;
  /// The same, for the line where \p Function is defined.
  llvm::Error errorIn(llvm::StringRef Function,
                      const llvm::Twine &Message) const;
};

} // namespace rafuzz

#endif
