// What the assembly printer made of one function. Linker hints are nowhere
// else.

#ifndef RAFUZZ_ORACLES_PASSES_LISTING_H
#define RAFUZZ_ORACLES_PASSES_LISTING_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCLinkerOptimizationHint.h"

#include <array>
#include <optional>
#include <vector>

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace rafuzz {

struct Listing {
  /// Enough of an instruction to find it again in the machine function: its
  /// opcode and its first two operands, where those are registers.
  using Entry = std::array<unsigned, 3>;

  struct Hint {
    llvm::MCLOHType Kind;
    /// Indices into `Entries`.
    llvm::SmallVector<unsigned, 3> Members;
  };

  std::vector<Entry> Entries;
  std::vector<Hint> Hints;
};

/// The part of \p Assembly that \p MF became, if it is there.
std::optional<Listing> readListing(llvm::StringRef Assembly,
                                   const llvm::MachineFunction &MF);

} // namespace rafuzz

#endif
