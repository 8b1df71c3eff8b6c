// The passes that an llc says it runs, under the names of the table.

#ifndef RAFUZZ_HARNESS_OUTSIDE_PASSLIST_H
#define RAFUZZ_HARNESS_OUTSIDE_PASSLIST_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace rafuzz {

struct PassList {
  /// Reads what -debug-pass=Structure prints. A pass whose spelling is new is
  /// known by its title.
  static PassList parse(llvm::StringRef Log);

  /// In order, with the analyses between them.
  std::vector<std::string> Names, Spellings;

  /// \p Name itself if the list lacks it.
  llvm::StringRef spellingOf(llvm::StringRef Name) const;
};

} // namespace rafuzz

#endif
