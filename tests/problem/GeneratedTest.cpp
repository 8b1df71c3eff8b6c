// Generated problems, the linear scan, and the oracles against each other.

#include "examples/linear-scan/LinearScan.h"
#include "generators/Dice.h"
#include "harness/problem/Judge.h"
#include "oracles/execution/Execution.h"
#include "oracles/execution/Neutral.h"
#include "rafuzz/Testing.h"
#include "support/problem/Fit.h"
#include "tests/oracles/OracleTest.h"
#include "tests/problem/Toy.h"

#include <future>

using namespace testing;

namespace rafuzz::problem {
namespace {

class NeutralCases : public TestWithParam<std::string> {
protected:
  static Machine machineFor(const Support &Declared) {
    return restricted(GetParam() == "toy" ? toy() : *builtInMachine(GetParam()),
                      Declared);
  }
};

TEST_P(NeutralCases, HaveJustTheDeclaredFeatures) {
  constexpr unsigned OfMachines = Overlaps | Reserved;
  for (unsigned Without :
       {0U, 1U * Loops, 1U * CriticalEdges, 1U * Phis, Fixed | Clobbers,
        Tied | Early | Narrow, Copies | Constants | Stack | Parts,
        1U * AllFeatures}) {
    Support Declared = {"some", AllFeatures & ~Without};
    Machine M = machineFor(Declared);
    ASSERT_EQ(flawOf(M), "");
    unsigned Seen = 0;
    for (unsigned Index = 0; Index < 60; ++Index) {
      Function F = generate(M, Declared, bytesOfCase(1, Index));
      ASSERT_EQ(flawOf(M, F), "") << print(M, F);
      ASSERT_TRUE(isSeatable(M, F)) << print(M, F);
      ASSERT_EQ(excessOver(Declared, M, F), "");
      Seen |= featuresOf(F);
    }
    EXPECT_EQ(Seen, Declared.Features & ~OfMachines);
  }
}

TEST_P(NeutralCases, ComeFromAnyBytes) {
  Support Declared = {"all", AllFeatures};
  Machine M = machineFor(Declared);
  for (size_t Size : {0, 1, 95, 97, 200, 100'000})
    for (uint8_t Fill : {0, 7, 255})
      EXPECT_EQ(
          flawOf(M, generate(M, Declared, std::vector<uint8_t>(Size, Fill))),
          "")
          << Size;
}

TEST_P(NeutralCases, AreAnsweredByTheLinearScanAndSurviveAsText) {
  Machine M = machineFor(linear_scan::Declared);
  for (unsigned Index = 0; Index < 150; ++Index) {
    Function F = generate(M, linear_scan::Declared, bytesOfCase(2, Index));
    Answer A = linear_scan::allocate(M, F);
    Code C = {M, F, A};
    ASSERT_EQ(toText(outcomeOf(C, {.Repeats = Index % 30 == 0})), "correct")
        << Index;
    EXPECT_EQ(
        toText(judgeInterference(C, Detail::Explained, SolverUse::OnFailure)),
        "correct")
        << Index;
    for (flat::Side Which : {flat::Side::Input, flat::Side::Output})
      EXPECT_EQ(flat::flawOf(lift(C, Which, Detail::Brief)), "") << Index;

    std::string Text = print(M, F) + print(M, F, A);
    Reader In(Text);
    std::optional<Function> Again = In.readFunction(M);
    ASSERT_TRUE(Again) << In.error();
    std::optional<Answer> Answered = In.readAnswer(M, *Again);
    ASSERT_TRUE(Answered) << In.error();
    EXPECT_EQ(print(M, *Again) + print(M, *Again, *Answered), Text);
  }
}

/// Drops an edit, or gives it another source or destination.
bool damage(const Machine &M, Answer &A, gen::Dice &Roll) {
  std::vector<std::vector<Edit> *> Lists;
  auto Gather = [&](auto &Edits) {
    for (auto &Each : llvm::make_second_range(Edits))
      if (!Each.empty())
        Lists.push_back(&Each);
  };
  Gather(A.Before);
  Gather(A.OnEdges);
  if (Lists.empty())
    return false;
  std::vector<Edit> &List = *Roll.pick(Lists);
  auto Victim = List.begin() + Roll.below(List.size());
  if (Location &Where = Roll.percent(50) ? Victim->To : Victim->From;
      Roll.percent(30))
    List.erase(Victim);
  else if (Where.Kind == Location::Stack)
    Where.Number += Roll.between(1, 64);
  else
    Where.Number = Roll.pick(M.Classes[Victim->Class].Registers);
  return true;
}

// Many edits of the linear scan are needless, so damage is often harmless.
TEST_P(NeutralCases, AreWrongWhereverTheInterpreterSeesDamage) {
  Machine M = machineFor(linear_scan::Declared);
  gen::Dice Roll(3);
  unsigned NumSeen = 0;
  for (unsigned Index = 0; Index < 200; ++Index) {
    Function F = generate(M, linear_scan::Declared, bytesOfCase(3, Index, 30));
    Answer A = linear_scan::allocate(M, F);
    if (!damage(M, A, Roll))
      continue;
    Code C = {M, F, A};
    if (!exec::interpretBoth(exec::translate(C, flat::Side::Input),
                             exec::translate(C, flat::Side::Output),
                             exec::Effort::Sample)
             .Difference)
      continue;
    ++NumSeen;
    EXPECT_EQ(judge(M, F, A).Verdict, "wrong") << print(M, F) << print(M, F, A);
  }
  EXPECT_GT(NumSeen, 40U);
}

INSTANTIATE_TEST_SUITE_P(Problems, NeutralCases,
                         Values("toy", "x86", "aarch64", "r600"),
                         [](const auto &Info) { return Info.param; });

TEST(NeutralJudge, GivesTheSameFromSeveralThreads) {
  auto Rulings = [] {
    Machine M = restricted(*builtInMachine("x86"), linear_scan::Declared);
    gen::Dice Roll(4);
    std::vector<std::string> Causes;
    for (unsigned Index = 0; Index < 40; ++Index) {
      Function F =
          generate(M, linear_scan::Declared, bytesOfCase(4, Index, 20));
      Answer A = linear_scan::allocate(M, F);
      damage(M, A, Roll);
      Causes.push_back(judge(M, F, A).Cause);
    }
    return Causes;
  };
  std::array Threads = {std::async(std::launch::async, Rulings),
                        std::async(std::launch::async, Rulings),
                        std::async(std::launch::async, Rulings)};
  std::vector<std::string> Own = Rulings();
  EXPECT_THAT(Own, AllOf(Contains(""), Contains(SharedRegister)));
  for (auto &Each : Threads)
    EXPECT_EQ(Each.get(), Own);
}

} // namespace
} // namespace rafuzz::problem
