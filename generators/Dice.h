// A stream of choices. Each record of the input seeds its own, so that changing
// one record leaves the choices of all others alone.

#ifndef RAFUZZ_GENERATORS_DICE_H
#define RAFUZZ_GENERATORS_DICE_H

#include <cstdint>
#include <iterator>

namespace rafuzz::gen {

class Dice {
public:
  explicit Dice(uint64_t Seed = 0) : State(Seed) {}

  /// SplitMix64, which unlike the standard distributions is the same anywhere.
  uint64_t next() {
    uint64_t Z = State += 0x9e3779b97f4a7c15;
    Z = (Z ^ (Z >> 30)) * 0xbf58476d1ce4e5b9;
    Z = (Z ^ (Z >> 27)) * 0x94d049bb133111eb;
    return Z ^ (Z >> 31);
  }

  unsigned below(unsigned Bound) { return ((next() >> 32) * Bound) >> 32; }
  unsigned between(unsigned Low, unsigned High) {
    return Low + below(High - Low + 1);
  }
  bool percent(unsigned Chance) { return below(100) < Chance; }

  template <typename Range> const auto &pick(const Range &Items) {
    return Items[below(std::size(Items))];
  }

  /// An index with a chance in proportion to its weight. One must be positive.
  template <typename Range> unsigned weighted(const Range &Weights) {
    unsigned Total = 0;
    for (unsigned Weight : Weights)
      Total += Weight;
    unsigned Index = 0;
    for (unsigned Left = below(Total); Left >= Weights[Index]; ++Index)
      Left -= Weights[Index];
    return Index;
  }

private:
  uint64_t State;
};

} // namespace rafuzz::gen

#endif
