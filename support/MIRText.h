// MIR as text, which may be for any version of LLVM.

#ifndef RAFUZZ_SUPPORT_MIRTEXT_H
#define RAFUZZ_SUPPORT_MIRTEXT_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace rafuzz {

/// A MIR file cut into its YAML documents, without parsing them.
struct MIRDocuments {
  struct Function {
    /// Empty if it is not on a line of its own.
    std::string Name;
    std::string Text;

    /// From its key to the end of the document.
    llvm::StringRef body() const;
    /// The IR of a MIR file may define functions that have no machine code.
    bool hasCode() const;
  };

  static MIRDocuments split(llvm::StringRef Text);
  std::string join() const;

  /// The function whose document has this line of the whole text, from 1.
  std::optional<size_t> functionAt(size_t Line) const;

  bool hasIR() const;
  /// The IR, as a file of its own would have it.
  std::string ir() const;
  static std::string headFor(llvm::StringRef IR);

  /// Leading comments, and the IR if there is any.
  std::string Head;
  std::vector<Function> Functions;
};

} // namespace rafuzz

#endif
