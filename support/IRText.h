// The text of an IR module, cut into its definitions without being parsed,
// since it may be for any version of LLVM.

#ifndef RAFUZZ_SUPPORT_IRTEXT_H
#define RAFUZZ_SUPPORT_IRTEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace rafuzz {

class IRText {
public:
  /// \p Text must outlive this.
  explicit IRText(llvm::StringRef Text);

  struct Function {
    /// As MIR gives it: without quotes and escapes. Empty if it has a number.
    std::string Name;
    llvm::StringRef Text;

    /// Whether a compiler may drop it once nothing in the module calls it.
    bool isDiscardable() const;
  };
  /// Those that get machine code, in order.
  const std::vector<Function> &functions() const { return Functions; }

  /// A module with the bodies of the \p Chosen functions, which are indices,
  /// and with what they and the texts in \p Users refer to. Other functions are
  /// only declared, and debug information keeps only what code points at.
  std::string portion(llvm::ArrayRef<unsigned> Chosen,
                      llvm::ArrayRef<llvm::StringRef> Users = {}) const;

private:
  class Collector;

  struct Entity {
    llvm::StringRef Text;
    /// Of a function's body, at its brace. Zero for anything else.
    size_t Body = 0;
  };

  void add(Entity New);

  std::vector<Entity> Entities;
  /// By name with its sign: "@f", "!12", "#0".
  llvm::StringMap<unsigned> Named;
  /// Those that every portion has, such as the triple and the module's flags.
  std::vector<unsigned> Always;
  std::vector<Function> Functions;
  std::vector<unsigned> FunctionEntities;
};

} // namespace rafuzz

#endif
