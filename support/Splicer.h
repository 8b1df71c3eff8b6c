// Joins modules that LLVM has printed apart into one file. To print a function
// LLVM walks its whole module, so a large one takes quadratic time.

#ifndef RAFUZZ_SUPPORT_SPLICER_H
#define RAFUZZ_SUPPORT_SPLICER_H

#include "llvm/ADT/StringSet.h"

#include <string>

namespace rafuzz {

/// The modules must have the same target and flags, define different names, and
/// declare a name alike.
class Splicer {
public:
  /// \p Text, which is IR or MIR, with metadata and attribute groups numbered
  /// after those of the texts before it.
  std::string renumbered(llvm::StringRef Text);
  /// \p IR without what an earlier call has had: the target, the module's
  /// flags and declarations.
  std::string withoutRepeats(llvm::StringRef IR);

private:
  uint64_t NextNumber = 0;
  llvm::StringSet<> Seen;
};

} // namespace rafuzz

#endif
