#include "harness/cases/Tuner.h"

#include "generators/Generator.h"
#include "harness/pipeline/Advisors.h"
#include "support/Families.h"

#include "llvm/ADT/StringExtras.h"

#include <random>

using namespace llvm;

namespace rafuzz {
namespace {

struct Knob {
  StringRef Name;
  /// Separated by commas.
  StringRef Values;
};

/// No target runs with these, and they fail so often as to drown the rest.
constexpr StringRef BeyondTarget[] = {"enable-subreg-liveness",
                                      "early-live-intervals"};

// An option's place is its byte in a libFuzzer input, so add new ones last.
constexpr Knob Knobs[] = {
    {"stress-regalloc", "8,10,12,16"},
    {"split-spill-mode", "default,size"},
    {"regalloc-csr-first-time-cost", "1,50,5000,1000000"},
    {"grow-region-complexity-budget", "1,10,50"},
    {"huge-size-for-split", "1,8"},
    {"split-threshold-for-reg-with-hint", "0,100,1000"},
    {"greedy-reverse-local-assignment", "1"},
    {"greedy-regclass-priority-trumps-globalness", "1"},
    {"enable-local-reassign", "1"},
    {"regalloc-eviction-max-interference-cutoff", "4,100"},
    {"enable-split-loopiv-heuristic", "0"},
    {"disable-spill-fusing", "1"},
    {"join-liveintervals", "0"},
    {"join-globalcopies", "0,1"},
    {"join-splitedges", "1"},
    {"terminal-rule", "0,1"},
    {"late-remat-update-threshold", "0,2"},
    {"large-interval-size-threshold", "2"},
    {"large-interval-freq-threshold", "1,4"},
    {"twoaddr-reschedule", "0"},
    {"early-live-intervals", "1"},
    {"phi-elim-split-all-critical-edges", "1"},
    {"disable-phi-elim-edge-splitting", "1"},
    {"no-phi-elim-live-out-early-exit", "1"},
    {"enable-misched", "0"},
    {"misched-regpressure", "0"},
    {"enable-spill-copy-elim", "1"},
    {"pbqp-coalescing", "1"},
    {"aarch64-enable-subreg-liveness-tracking", "1"},
    {AdviceFlag, "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16"},
    {"enable-subreg-liveness", "1"},
    {"enable-deferred-spilling", "1"},
    {"restrict-statepoint-remat", "1"},
    {"lcr-max-depth", "1,2,8"},
    {"lcr-max-interf", "2,16"},
    {"pass-remarks-missed", "regalloc"},
    {"verify-coalescing", "1"}};
static_assert(std::size(Knobs) <= Tuner::NumBytes);

constexpr uint8_t FirstActiveByte = 192;

bool suits(StringRef Option, StringRef Target) {
  if (Option == "stress-regalloc")
    return !factsOf(Generator::familyOf(Target)).LacksSpillCode;
  // A target's own options begin with its name.
  return !Option.ends_with("-liveness-tracking") || Option.starts_with(Target);
}

} // namespace

Tuner::Tuner(function_ref<bool(StringRef)> Has, bool GoesBeyondTarget) {
  for (auto [Index, Each] : enumerate(Knobs))
    Usable[Index] = Has(Each.Name) && (GoesBeyondTarget ||
                                       !is_contained(BeyondTarget, Each.Name));
}

LlcFlags Tuner::decode(ArrayRef<uint8_t> Bytes, StringRef Target) const {
  LlcFlags Flags;
  for (auto [Index, Each] : enumerate(Knobs)) {
    if (!Usable[Index] || Index >= Bytes.size() ||
        Bytes[Index] < FirstActiveByte || !suits(Each.Name, Target))
      continue;
    auto Values = to_vector(split(Each.Values, ','));
    Flags.set(Each.Name, Values[Bytes[Index] % Values.size()]);
  }
  return Flags;
}

unsigned Tuner::byteOf(StringRef Option) {
  return std::ranges::find(Knobs, Option, &Knob::Name) - Knobs;
}

LlcFlags Tuner::draw(uint64_t Seed, uint64_t Number, StringRef Target) const {
  std::mt19937_64 Random(Seed * 0x9E3779B97F4A7C15 + Number);
  std::array<uint8_t, NumBytes> Bytes;
  for (uint8_t &Byte : Bytes)
    Byte = Random();
  return decode(Bytes, Target);
}

bool Tuner::goesBeyondTarget(const LlcFlags &Flags) {
  return any_of(BeyondTarget, [&](StringRef Name) { return Flags.has(Name); });
}

} // namespace rafuzz
