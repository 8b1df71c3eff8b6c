#include "harness/campaign/Pace.h"

#include "support/Families.h"

using namespace llvm;

namespace rafuzz {

/// In microseconds. It keeps pairings from taking turns case by case.
static constexpr uint64_t Slack = 5'000;
static constexpr unsigned LimitSurcharge = 10;

/// Greedy has most of the code, and most of the users. Without spilling, much
/// of any allocator never runs.
unsigned Pace::weightOf(StringRef Target, StringRef Allocator) {
  unsigned Weight = Allocator == "greedy" ? 12 : Allocator == "fast" ? 4 : 3;
  return factsOf(Generator::familyOf(Target)).LacksSpillCode ? Weight / 3
                                                             : Weight;
}

void Pace::share(const CaseSpace &Space) {
  NumPairings = Space.numPairings();
  for (unsigned Pairing : seq(NumPairings))
    Weights[Pairing] =
        weightOf(Space.targetOf(Pairing), Space.allocatorOf(Pairing));
}

bool Pace::isDue(unsigned Pairing) const {
  return all_of(seq(NumPairings), [&](unsigned Other) {
    return useOf(Pairing) <= useOf(Other) + Slack;
  });
}

std::chrono::microseconds
Pace::chargeSince(unsigned Pairing,
                  std::chrono::steady_clock::time_point Began) {
  auto Time = std::chrono::duration_cast<std::chrono::microseconds>(
      std::chrono::steady_clock::now() - Began);
  charge(Pairing, Time);
  return Time;
}

void Pace::chargeForLimit(unsigned Pairing, const Outcome &O,
                          std::chrono::microseconds Time) {
  if (O.isTargetLimit())
    charge(Pairing, Time * LimitSurcharge);
}

void Pace::charge(unsigned Pairing, std::chrono::microseconds Time) {
  Spent[Pairing] += Time.count();
}

} // namespace rafuzz
