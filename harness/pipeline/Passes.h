// The passes beside the allocator. Each is one description, from which the
// pipelines, `check`, `verify`, campaigns, the reducer and the fuzz targets
// take all that they need. docs/passes.md says how to add one.

#ifndef RAFUZZ_HARNESS_PIPELINE_PASSES_H
#define RAFUZZ_HARNESS_PIPELINE_PASSES_H

#include "generators/passes/Profiles.h"
#include "harness/pipeline/LlcFlags.h"
#include "oracles/passes/PassOracle.h"

namespace rafuzz {

/// Where the work of a pass shows.
enum class PassLevel : uint8_t { IR, Machine, Assembly };

/// Stands for the allocator of a case that has none.
inline constexpr llvm::StringLiteral NoAllocator = "none";

struct PassDescription {
  /// As llc's flags spell it.
  llvm::StringRef Name;
  PassLevel Level;
  PassOracleFactory *Oracle;

  ProfileFactory *Profile;
  /// The family of the profile's target.
  llvm::StringRef Target;
  /// Those that a campaign pairs the pass with, unless it is told otherwise.
  /// If this has only NoAllocator, the profile suits no other.
  std::vector<std::string> Allocators = {NoAllocator.str()};
  /// Where a case without an allocator starts, if not at the pass itself.
  llvm::StringRef Start = "";
  /// A flag without which llc does not run the pass.
  llvm::StringRef Switch = "";
  /// The passes on each side, if llc's flags cannot name this one.
  llvm::StringRef Follows = "", Precedes = "";

  /// Has \p Flags compile a case of this pass with \p Allocator.
  void chooseSpan(LlcFlags &Flags, llvm::StringRef Allocator) const;
};

llvm::ArrayRef<PassDescription> describedPasses();
std::vector<llvm::StringRef> describedPassNames();
/// Null if \p Name has no description.
const PassDescription *findPass(llvm::StringRef Name);

/// The described pass that \p Flags run and nothing else, if there is one.
const PassDescription *lonePass(const LlcFlags &Flags);

/// Whether \p Flags start at a described pass on IR. A MIR file then needs to
/// hold nothing but IR.
bool startsAtPassOnIR(const LlcFlags &Flags);

} // namespace rafuzz

#endif
