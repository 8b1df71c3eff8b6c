// MIR as text, for files that travel between versions of LLVM.

#ifndef RAFUZZ_SUPPORT_MIRTEXT_H
#define RAFUZZ_SUPPORT_MIRTEXT_H

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace llvm {
class MCRegisterInfo;
} // namespace llvm

namespace rafuzz {

/// A MIR file cut into its YAML documents, without parsing them.
struct MIRDocuments {
  struct Function {
    std::string Name;
    std::string Text;
  };

  static MIRDocuments split(llvm::StringRef Text);
  std::string join() const;

  /// Leading comments, and the IR if there is any.
  std::string Head;
  std::vector<Function> Functions;
};

/// Whether \p Line states a function property that LLVM 19 does not know. Later
/// versions work these out when they are missing.
bool isNewerField(llvm::StringRef Line);
std::string withoutNewerFields(llvm::StringRef Text);

/// An operand of inline assembly holds the number of its register class, which
/// differs between versions. LLVM prints the name in a comment after it.
using ClassNumbers = llvm::StringMap<unsigned>;
ClassNumbers classNumbers(const llvm::MCRegisterInfo &Registers);
/// Reads the numbers that go with the names in those comments.
ClassNumbers classNumbersIn(llvm::StringRef Text);
bool namesAsmClasses(llvm::StringRef Text);
/// Has each such operand hold the number that \p Numbers gives its name.
std::string renumberAsmClasses(llvm::StringRef Text,
                               const ClassNumbers &Numbers);

} // namespace rafuzz

#endif
