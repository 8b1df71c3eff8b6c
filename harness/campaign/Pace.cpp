#include "harness/campaign/Pace.h"

#include "support/Targets.h"

using namespace llvm;

namespace rafuzz {

/// In microseconds. It keeps lanes from taking turns case by case.
static constexpr uint64_t Slack = 5'000;
static constexpr unsigned LimitSurcharge = 10;

/// Greedy has most of the code, and most of the users. Without spilling, much
/// of any allocator never runs.
unsigned Pace::weightOf(StringRef Target, StringRef Allocator) {
  unsigned Weight = Allocator == "greedy" ? 12 : Allocator == "fast" ? 4 : 3;
  return lacksSpillCode(Target) ? Weight / 3 : Weight;
}

void Pace::share(const CaseSpace &Space) {
  NumLanes = Space.numLanes();
  for (unsigned Lane : seq(NumLanes))
    Weights[Lane] = weightOf(Space.targetOf(Lane), Space.allocatorOf(Lane));
}

bool Pace::isDue(unsigned Lane) const {
  return all_of(seq(NumLanes), [&](unsigned Other) {
    return useOf(Lane) <= useOf(Other) + Slack;
  });
}

std::chrono::microseconds
Pace::chargeSince(unsigned Lane, std::chrono::steady_clock::time_point Began) {
  auto Time = std::chrono::duration_cast<std::chrono::microseconds>(
      std::chrono::steady_clock::now() - Began);
  charge(Lane, Time);
  return Time;
}

void Pace::chargeForLimit(unsigned Lane, const Outcome &O,
                          std::chrono::microseconds Time) {
  if (O.isTargetLimit())
    charge(Lane, Time * LimitSurcharge);
}

void Pace::charge(unsigned Lane, std::chrono::microseconds Time) {
  Spent[Lane] += Time.count();
}

} // namespace rafuzz
