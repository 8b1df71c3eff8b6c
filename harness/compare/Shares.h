// Deals out the generated functions of a comparison.
//
// Most patches change the code of few functions, and the same code cannot have
// broken. So most of a timed comparison only sifts: it compiles on both sides,
// and judges the functions that differ. The rest is a survey, which judges and
// measures every function, and so gives the figures.

#ifndef RAFUZZ_HARNESS_COMPARE_SHARES_H
#define RAFUZZ_HARNESS_COMPARE_SHARES_H

#include "harness/campaign/Campaign.h"

namespace rafuzz {

/// Some functions of one pairing, for one worker.
struct Share {
  unsigned Pairing = 0;
  /// The functions are `Count` from `First` on, at this distance.
  uint64_t First = 0, Step = 1, Count = 0;
  bool Sifts = false;
  /// A close look runs llc once for each pass. Without this, a function gets
  /// one only if it may have broken, and others that need one are left out.
  bool IsThorough = true;
};

class Dealer {
public:
  explicit Dealer(const CampaignOptions &Options);

  /// Nothing once the cases, or the \p SecondsLeft, are used up.
  std::optional<Share> next(double SecondsLeft);
  /// \p Done took so many \p Seconds, and so many of its functions differed.
  void account(const Share &Done, double Seconds, uint64_t NumDiffering);

private:
  struct Effort {
    double Seconds = 0;
    uint64_t Functions = 0, Differing = 0;
  };
  struct Pairing {
    uint64_t NextFunction = 0;
    unsigned NumDealt = 0, NumUnderWay = 0;
    Effort Surveyed, Sifted;
  };

  std::optional<Share> nextCounted();
  double useOf(unsigned Index) const;

  const CampaignOptions &Options;
  std::vector<Pairing> Pairings;
  uint64_t NumDealt = 0;
  double AllSeconds = 0, ThoroughSeconds = 0;
};

} // namespace rafuzz

#endif
