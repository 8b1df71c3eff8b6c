#include "harness/pipeline/Span.h"

#include <gmock/gmock.h>

using namespace testing;

namespace rafuzz {
namespace {

TEST(Span, FindsBothParts) {
  Span Plan({"machine-sink", "detect-dead-lanes", "greedy", "tileconfig",
             "greedy", "virtregrewriter", "stack-slot-coloring", "machine-cp",
             "machinelicm", "shrink-wrap", "prologepilog", "branch-folder",
             "machine-cp", "postrapseudos", "machine-cp"},
            "x86");
  EXPECT_THAT(Plan.boundaries(), ElementsAre(1, 9, 15));
  EXPECT_THAT(Span(Plan.Passes, "r600").boundaries(), ElementsAre(1, 9, 14));
  EXPECT_EQ(Plan.FirstAllocator, 2U);
  EXPECT_EQ(Plan.LastAllocator, 4U);
  EXPECT_EQ(Plan.Rounds.back().Rewriter, 5U);
  EXPECT_EQ(Plan.Rounds.back().SlotColoring, 6U);
}

TEST(Span, TheFastPipelineHasNoRewriter) {
  Span Plan({"phi-node-elimination", "regallocfast", "fasttileconfig",
             "prologepilog", "postrapseudos"},
            "x86");
  EXPECT_THAT(Plan.boundaries(), ElementsAre(0, 2, 5));
  EXPECT_FALSE(Plan.Rounds.back().Rewriter);
}

TEST(Span, OnlyTheLastRoundOfAllocationIsRecorded) {
  Span Plan({"greedy", "virtregrewriter", "stack-slot-coloring", "greedy",
             "virtregrewriter"},
            "amdgcn");
  EXPECT_EQ(Plan.Rounds.back().Rewriter, 4U);
  EXPECT_FALSE(Plan.Rounds.back().SlotColoring);
}

TEST(Span, NoRoundOfAllocationFollowsTheHoistingFromLoops) {
  EXPECT_FALSE(Span({"greedy", "virtregrewriter"}, "amdgcn").assignsAll());
  EXPECT_TRUE(Span({"greedy", "virtregrewriter", "machinelicm"}, "amdgcn")
                  .assignsAll());
}

TEST(Span, RISCVIsAssignedInTwoRounds) {
  EXPECT_FALSE(Span({"regallocfast"}, "riscv").assignsAll());
  EXPECT_TRUE(Span({"regallocfast", "regallocfast"}, "riscv").assignsAll());
}

TEST(Span, OtherPassesAreNotJudged) {
  EXPECT_THAT(Span({"machine-sink", "machine-cse"}, "x86").boundaries(),
              IsEmpty());
}

} // namespace
} // namespace rafuzz
