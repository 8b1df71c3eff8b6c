// The allocators' own options, as part of a case. They reach paths that default
// thresholds keep small functions away from.

#ifndef RAFUZZ_HARNESS_CASES_TUNER_H
#define RAFUZZ_HARNESS_CASES_TUNER_H

#include "harness/pipeline/LlcFlags.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <bitset>

namespace rafuzz {

class Tuner {
public:
  /// One for each option.
  static constexpr unsigned NumBytes = 40;

  /// Sets no option.
  Tuner() = default;
  /// Sets those that the compiler \p Has. Options that a target does not offer
  /// are for \p GoesBeyondTarget only.
  Tuner(llvm::function_ref<bool(llvm::StringRef)> Has, bool GoesBeyondTarget);

  /// A byte below 192 leaves its option alone, so zeros give no flags.
  LlcFlags decode(llvm::ArrayRef<uint8_t> Bytes, llvm::StringRef Target) const;

  static unsigned byteOf(llvm::StringRef Option);

  /// The set with this \p Number of those that \p Seed gives.
  LlcFlags draw(uint64_t Seed, uint64_t Number, llvm::StringRef Target) const;

  /// Whether \p Flags force on something that their target does not support.
  static bool goesBeyondTarget(const LlcFlags &Flags);

private:
  std::bitset<NumBytes> Usable;
};

} // namespace rafuzz

#endif
