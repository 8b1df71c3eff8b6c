// What an answer costs, what the best would, and what an allocator must answer.

#include "harness/problem/Cost.h"

#include "examples/linear-scan/LinearScan.h"
#include "harness/problem/Files.h"
#include "harness/problem/Optimum.h"
#include "rafuzz/Testing.h"
#include "rafuzz/Text.h"
#include "support/problem/Fit.h"

#include <gmock/gmock.h>

using namespace testing;

namespace rafuzz::problem {
namespace {

/// With the values %0 to %5, in two registers.
Problem inTwoRegisters(const std::string &Code) {
  std::string Text = "rafuzz 1\nmachine two\nregister a A:0+4\nregister b "
                     "B:0+4\nclass word 4 a b\nend\nfunction f\n";
  for (unsigned Value : llvm::seq(6))
    Text += "value %" + std::to_string(Value) + " word\n";
  Text += llvm::join(llvm::split(Code, ';'), "\n") + "\nend\n";
  return llvm::cantFail(readProblem({"f", Text}, "f"));
}

double leastOf(const std::string &Code) {
  Problem P = inTwoRegisters(Code);
  return leastSpillCost(P.M, P.F).value_or(-1);
}

TEST(LeastSpillCost, IsOneSpillAndOneReloadForOneValueTooMany) {
  const std::string Two = "block 0; 0 op def:%0 def:%1;";
  const std::string Both = "; 2 exit use:%0 use:%1";
  EXPECT_EQ(leastOf(Two + "1 op use:%0" + Both), 0);
  for (const char *Crowding :
       {"1 op def:%2", "1 op clobber:a", "1 op use:%0 def:%2,tied=0"})
    EXPECT_EQ(leastOf(Two + Crowding + Both), 5) << Crowding;
  EXPECT_EQ(leastOf(Two + "1 op clobber:a clobber:b" + Both), 10);
}

TEST(LeastSpillCost, CountsEarlyAndFixedOperands) {
  auto With = [](const std::string &Operands) {
    return leastOf("block 0; 0 op def:%0 def:%1; 1 op " + Operands +
                   "; 2 exit use:%1");
  };
  EXPECT_EQ(With("use:%0 def:%2"), 0);
  EXPECT_EQ(With("use:%0 def:%2,early"), 5);
  EXPECT_EQ(With("use:%0,fixed=a clobber:a"), 0);
  EXPECT_EQ(With("use:%0,fixed=a clobber:b"), 5);
}

TEST(LeastSpillCost, SpillsOutsideALoopAndOnlyOnThePathThatNeedsIt) {
  EXPECT_NEAR(leastOf("block 0 to 1; 0 op def:%0 def:%1; 1 exit;"
                      "block 1 to 1 2; 2 op use:%0 def:%2; 3 exit;"
                      "block 2; 4 exit use:%1"),
              5, 1e-6);
  EXPECT_NEAR(leastOf("block 0 to 1 2; 0 op def:%0; 1 exit;"
                      "block 1 to 2; 2 op clobber:a clobber:b; 3 exit;"
                      "block 2; 4 exit use:%0"),
              2.5, 1e-6);
}

TEST(LeastSpillCost, LetsEqualValuesShareARegister) {
  auto With = [](const std::string &Input) {
    return leastOf("block 0 to 1 2; 0 op def:%0 def:%1; 1 exit;"
                   "block 1 to 2; 2 exit;"
                   "block 2; phi %2 0:%0 1:%1; phi %3 0:%0 1:" +
                   Input + "; 3 op def:%4; 4 exit use:%2 use:%3");
  };
  EXPECT_EQ(With("%1"), 0);
  EXPECT_EQ(With("%0"), 5);
}

TEST(LeastSpillCost, SeesThatAValueOnlyGoesAroundAnInnerLoop) {
  EXPECT_EQ(leastOf("block 0 to 1; 0 op def:%0; 1 exit;"
                    "block 1 to 2; phi %1 0:%0 3:%3; 2 exit;"
                    "block 2 to 2 3; phi %2 1:%1 2:%2; 3 op def:%4; 4 exit;"
                    "block 3 to 1 4; 5 op use:%1 use:%2 def:%3; 6 exit;"
                    "block 4; 7 exit"),
            0);
}

TEST(LeastSpillCost, IsNeverBeaten) {
  Support Few = {"few", ModelledFeatures, 1, 4};
  Machine M = restricted(*builtInMachine("x86"), Few);
  double Sum = 0;
  for (unsigned Index = 0; Index < 25; ++Index) {
    Function F = generate(M, Few, bytesOfCase(5, Index, 10));
    std::optional<double> Least = leastSpillCost(M, F);
    ASSERT_TRUE(Least) << Index;
    EXPECT_LE(*Least,
              measure({M, F, linear_scan::allocate(M, F)}).spillCost() + 1e-3);
    Sum += *Least;
  }
  EXPECT_GT(Sum, 0);
}

TEST(NeutralCost, WeighsEachEditByHowOftenItRuns) {
  Problem P = inTwoRegisters("block 0 to 1; 0 op def:%0; 1 exit;"
                             "block 1 to 1 2; 2 exit use:%0,stack;"
                             "block 2; 3 exit use:%0");
  std::optional<Answer> A =
      Reader("answer f\nat 0 a\nbefore 1 move word @8 a\nat 2 @8\n"
             "edge 1 1 move word b a\nat 3 a\nend")
          .readAnswer(P.M, P.F);
  ASSERT_TRUE(A);
  Quality Found = measure({P.M, P.F, *A});
  EXPECT_NEAR(Found.Spills, 1, 1e-6);
  EXPECT_NEAR(Found.Reloads, 4, 1e-6);
  EXPECT_NEAR(Found.Copies, 3, 1e-6);
  EXPECT_EQ(Found.FrameBytes, 12);
  EXPECT_NEAR(executedIn(P.F), 7, 1e-6);
}

TEST(NeutralRefusal, IsAFaultOnlyIfThereIsAnAnswer) {
  auto VerdictOn = [](const std::string &Operands) {
    Problem P = inTwoRegisters("block 0; 0 op " + Operands + "; 1 exit");
    return judge(P.M, P.F, {.Refusal = "no"}).Verdict;
  };
  EXPECT_EQ(VerdictOn("def:%0 def:%1,fixed=a"), "gave-up");
  EXPECT_EQ(VerdictOn("def:%0 def:%1 def:%2"), "unknown");
  EXPECT_EQ(VerdictOn("def:%0,fixed=a def:%1,fixed=a"), "unknown");
  EXPECT_EQ(VerdictOn("def:%0,early clobber:a clobber:b"), "unknown");
}

} // namespace
} // namespace rafuzz::problem
