#include "harness/campaign/CostlyBugs.h"

#include <gtest/gtest.h>

using namespace std::chrono_literals;

namespace rafuzz {
namespace {

/// A campaign in which the bug takes \p Cost whenever \p Provokes says so, and
/// any other case a millisecond.
struct Trip {
  Trip(std::chrono::milliseconds Cost, bool (*Provokes)(const Case &)) {
    CaseSpace Space;
    Space.Targets = {"x86"};
    Space.Allocators = {"basic"};
    CostlyBugs::Time Spent = {};
    for (unsigned Number = 0; Number < 10'000; ++Number) {
      Case C = Space[Number];
      AvoidedElsewhere += Route->avoids(1, C);
      if (Route->avoids(0, C)) {
        ++(Provokes(C) ? Avoided : AvoidedInVain);
      } else if (Provokes(C)) {
        ++Hits;
        Spent += Cost;
        Begun += Route->learn(0, C, "bug", Cost, Spent);
      } else {
        Spent += 1ms;
      }
    }
  }

  std::unique_ptr<CostlyBugs> Route = std::make_unique<CostlyBugs>();
  unsigned Hits = 0, Begun = 0, Avoided = 0, AvoidedInVain = 0,
           AvoidedElsewhere = 0;
};

bool hasRareIngredient(const Case &C) { return C.Bytes[60] >= 230; }

TEST(CostlyBugs, MostCasesOfACostlyBugAreLeftOutAndSomeStay) {
  Trip Run(3s, hasRareIngredient);
  EXPECT_EQ(Run.Begun, 1U);
  EXPECT_GT(Run.Avoided, 900U);
  EXPECT_GT(Run.Hits, 40U);
  EXPECT_EQ(Run.AvoidedInVain, 0U);
  EXPECT_EQ(Run.AvoidedElsewhere, 0U);
}

TEST(CostlyBugs, ACheapBugIsNotAvoided) {
  EXPECT_EQ(Trip(1ms, hasRareIngredient).Avoided, 0U);
}

TEST(CostlyBugs, ABugThatNeedsNoIngredientIsNotAvoided) {
  Trip Run(3s, [](const Case &C) { return *C.Index % 10 == 0; });
  EXPECT_EQ(Run.Avoided + Run.AvoidedInVain, 0U);
}

} // namespace
} // namespace rafuzz
