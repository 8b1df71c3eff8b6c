#include "harness/campaign/Pace.h"

#include <gtest/gtest.h>

using namespace std::chrono_literals;

namespace rafuzz {
namespace {

TEST(Pace, ASlowPairingGetsItsShareOfTimeAndNoMore) {
  CaseSpace Space;
  Space.Targets = {"x86"};
  Space.Allocators = {"greedy", "pbqp"};
  Pace Shares;
  Shares.share(Space);
  std::chrono::milliseconds Cost[] = {1ms, 50ms}, Spent[] = {0ms, 0ms};
  for (unsigned Number = 0; Number < 20'000; ++Number)
    if (unsigned Pairing = Space.pairingOf(Number); Shares.isDue(Pairing)) {
      Shares.charge(Pairing, Cost[Pairing]);
      Spent[Pairing] += Cost[Pairing];
    }
  EXPECT_EQ(Spent[0], 10s);
  EXPECT_NEAR(Spent[1].count(), 2500, 100);
}

TEST(Pace, ACountedCampaignSkipsNothing) {
  Pace Unshared;
  Unshared.charge(1, 1h);
  EXPECT_TRUE(Unshared.isDue(1));
}

} // namespace
} // namespace rafuzz
