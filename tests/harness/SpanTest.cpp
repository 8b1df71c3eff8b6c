#include "harness/pipeline/Span.h"

#include <gmock/gmock.h>

using namespace testing;

namespace rafuzz {
namespace {

TEST(Span, FindsTheThreeParts) {
  Span Plan({"machine-sink", "detect-dead-lanes", "greedy", "tileconfig",
             "greedy", "virtregrewriter", "stack-slot-coloring", "machine-cp",
             "machinelicm", "shrink-wrap", "prologepilog", "branch-folder",
             "machine-cp", "postrapseudos", "machine-cp"});
  EXPECT_THAT(Plan.boundaries(), ElementsAre(1, 9, 10, 11, 12, 14));
  EXPECT_EQ(Plan.FirstAllocator, 2U);
  EXPECT_EQ(Plan.LastAllocator, 4U);
  EXPECT_EQ(Plan.Rewriter, 5U);
  EXPECT_EQ(Plan.SlotColoring, 6U);
}

TEST(Span, TheFastPipelineHasNoRewriter) {
  Span Plan({"phi-node-elimination", "regallocfast", "fasttileconfig",
             "prologepilog", "postrapseudos"});
  EXPECT_THAT(Plan.boundaries(), ElementsAre(0, 2, 3, 4, 5));
  EXPECT_FALSE(Plan.Rewriter);
}

TEST(Span, OnlyTheLastRoundOfAllocationIsRecorded) {
  Span Plan({"greedy", "virtregrewriter", "stack-slot-coloring", "greedy",
             "virtregrewriter"});
  EXPECT_EQ(Plan.Rewriter, 4U);
  EXPECT_FALSE(Plan.SlotColoring);
}

TEST(Span, NoRoundOfAllocationFollowsTheHoistingFromLoops) {
  EXPECT_FALSE(Span({"greedy", "virtregrewriter"}).assignsAll("riscv64"));
  EXPECT_TRUE(
      Span({"greedy", "virtregrewriter", "machinelicm"}).assignsAll("riscv64"));
}

TEST(Span, OtherPassesAreNotJudged) {
  EXPECT_THAT(Span({"machine-sink", "branch-folder"}).boundaries(), IsEmpty());
}

} // namespace
} // namespace rafuzz
