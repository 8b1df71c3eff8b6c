// Shares a timed campaign's time among its pairings. A pairing that has had
// more than its share skips functions, so that a slow allocator, or one that
// often hangs, does not starve the others.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_PACE_H
#define RAFUZZ_HARNESS_CAMPAIGN_PACE_H

#include "harness/cases/Case.h"
#include "reports/Outcome.h"

#include <atomic>
#include <chrono>

namespace rafuzz {

/// Lives in memory that the workers share.
class Pace {
public:
  static constexpr unsigned MaxPairings = 256;

  /// How many shares a pairing gets.
  static unsigned weightOf(llvm::StringRef Target, llvm::StringRef Allocator);

  /// Until this is called, every pairing is due.
  void share(const CaseSpace &Space);

  bool isDue(unsigned Pairing) const;
  /// Returns the time that it charged.
  std::chrono::microseconds
  chargeSince(unsigned Pairing, std::chrono::steady_clock::time_point Began);
  void charge(unsigned Pairing, std::chrono::microseconds Time);
  /// A case that only met a limit of its target taught nothing. Its \p Time is
  /// charged many times more, so that such cases get little of it.
  void chargeForLimit(unsigned Pairing, const Outcome &O,
                      std::chrono::microseconds Time);

  std::chrono::microseconds spent(unsigned Pairing) const {
    return std::chrono::microseconds(Spent[Pairing]);
  }

private:
  uint64_t useOf(unsigned Pairing) const {
    return Spent[Pairing] / Weights[Pairing];
  }

  unsigned NumPairings = 0;
  std::array<uint8_t, MaxPairings> Weights = {};
  std::array<std::atomic<uint64_t>, MaxPairings> Spent = {};
};

} // namespace rafuzz

#endif
