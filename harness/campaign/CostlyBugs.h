// Steers a timed campaign around a bug that takes much of a pairing's time, as
// one that hangs does.
//
// A header byte turns its ingredient on by being high. If some bytes are high
// in every case with one signature, the bug needs those ingredients, and the
// pairing leaves out most functions that have them all.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_COSTLYBUGS_H
#define RAFUZZ_HARNESS_CAMPAIGN_COSTLYBUGS_H

#include "harness/cases/Case.h"

#include <atomic>
#include <chrono>

namespace rafuzz {

/// Lives in shared memory. The campaign writes it, and the workers read it.
class CostlyBugs {
public:
  using Time = std::chrono::microseconds;

  /// \p C had the signature \p ID and took \p Cost, in a pairing that has had
  /// \p PairingTime so far. True the first time that the bug is avoided.
  bool learn(unsigned Pairing, const Case &C, llvm::StringRef ID, Time Cost,
             Time PairingTime);
  bool avoids(unsigned Pairing, const Case &C) const;

private:
  struct Bug {
    unsigned Pairing = 0;
    uint64_t Signature = 0;
    unsigned Cases = 0;
    Time Cost = {};
    /// Of each header byte, over those cases.
    std::array<uint8_t, HeaderBytes> Least = {};
    /// The same, but zero where it may be chance.
    std::array<std::atomic<uint8_t>, HeaderBytes> Needed = {};
    std::atomic<bool> IsAvoided = false;
    bool WasEverAvoided = false;
  };

  Bug *entryFor(unsigned Pairing, uint64_t Signature);

  std::array<Bug, 512> Bugs;
  std::atomic<unsigned> NumBugs = 0;
};

} // namespace rafuzz

#endif
