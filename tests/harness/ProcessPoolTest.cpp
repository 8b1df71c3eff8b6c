#include "harness/process/ProcessPool.h"
#include "harness/process/Recovery.h"

#include <csignal>
#include <gmock/gmock.h>

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

Outcome outcomeOf(function_ref<void()> Work, Stage During = Stage::Compiling) {
  Outcome Result;
  ProcessPool Pool;
  cantFail(Pool.start<int>(
      {/*CPUSeconds=*/1, /*Megabytes=*/1024},
      [&] {
        noteStage(During, "greedy");
        Work();
        return Error::success();
      },
      [](int) {},
      [&](const Ending &End) {
        if (!End.IsClean)
          Result = End.outcome();
      }));
  Pool.finish();
  return Result;
}

void faultyFunction() { *static_cast<volatile int *>(nullptr) = 1; }

int endlessRecursion(int Depth) {
  volatile int Kept = Depth;
  return Depth < 0 ? 0 : endlessRecursion(Depth + 1) + Kept;
}

TEST(ProcessPool, NamesThePassAndTheFunctionOfACrash) {
  Outcome O = outcomeOf(faultyFunction);
  EXPECT_EQ(O.Result, Verdict::Crash);
  EXPECT_EQ(O.Pass, "greedy");
  EXPECT_THAT(O.Cause, StartsWith("killed in rafuzz::faultyFunction"));
}

TEST(ProcessPool, ADeathBetweenTwoCasesIsNoFailureToStart) {
  auto FailsToStart = [](Stage Earlier) {
    bool Fails = false;
    ProcessPool Pool;
    cantFail(Pool.start<int>(
        {/*CPUSeconds=*/1, /*Megabytes=*/1024},
        [&] {
          noteStage(Earlier);
          noteStage(Stage::Preparing);
          faultyFunction();
          return Error::success();
        },
        [](int) {},
        [&](const Ending &End) {
          Fails = End.Last.failedToStart(End.problem());
        }));
    Pool.finish();
    return Fails;
  };
  EXPECT_TRUE(FailsToStart(Stage::Judging));
  EXPECT_FALSE(FailsToStart(Stage::Compiling));
}

TEST(ProcessPool, SurvivesAStackOverflow) {
  EXPECT_THAT(outcomeOf([] { endlessRecursion(0); }).Cause,
              HasSubstr("endlessRecursion"));
}

TEST(ProcessPool, AFatalErrorIsTheCause) {
  EXPECT_EQ(outcomeOf([] { report_fatal_error("no slot for %12"); }).Cause,
            "no slot for _");
}

TEST(ProcessPool, EndsAHang) {
  Outcome O = outcomeOf([] {
    for (volatile bool Spins = true; Spins;)
      ;
  });
  EXPECT_EQ(O.Result, Verdict::Hang);
  EXPECT_EQ(O.Pass, "greedy");
}

TEST(ProcessPool, EndsAMemoryBlowUp) {
  Outcome O = outcomeOf([] {
    std::vector<std::vector<char>> Hoard(64);
    for (std::vector<char> &Block : Hoard)
      Block.reserve(64 << 20);
  });
  EXPECT_EQ(O.Result, Verdict::Crash);
  EXPECT_EQ(O.Cause, "out of memory");
}

TEST(ProcessPool, OurOwnCrashIsLoudAndNoFinding) {
  Outcome O = outcomeOf(faultyFunction, Stage::Judging);
  EXPECT_EQ(O.Result, Verdict::Unknown);
  EXPECT_TRUE(O.IsOracleFault);
}

TEST(ProcessPool, SeesACrashThoughChildrenAreIgnored) {
  auto *Handler = std::signal(SIGCHLD, SIG_IGN);
  EXPECT_THAT(outcomeOf(faultyFunction).Cause, StartsWith("killed in"));
  std::signal(SIGCHLD, Handler);
}

TEST(ProcessPool, AMessageOfAnotherShapeIsAProblem) {
  ProcessPool Pool;
  std::vector<int> Received;
  std::string Problem;
  cantFail(Pool.start<int>(
      {},
      [] {
        sendToParent(1);
        sendToParent("two");
        return Error::success();
      },
      [&](int Number) { Received.push_back(Number); },
      [&](const Ending &End) { Problem = End.problem(); }));
  Pool.finish();
  EXPECT_THAT(Received, ElementsAre(1));
  EXPECT_THAT(Problem, HasSubstr("expected integer"));
}

TEST(ProcessPool, ACallGivesItsAnswerOrItsError) {
  std::string Long(1 << 20, '\xFF');
  EXPECT_EQ(cantFail(callContained({}, [&] { return Long; })), Long);
  auto Refuse = []() -> Expected<std::string> {
    return createStringError("two\nlines");
  };
  EXPECT_EQ(toString(callContained({}, Refuse).takeError()), "two\nlines");
}

TEST(Recovery, OutlivesAnyFatalErrorButTheVerifiers) {
  auto Survives = [](const char *Message) {
    return judgeContained({},
                          [&] {
                            runRecovering([&] { report_fatal_error(Message); },
                                          Catch::Everything);
                            return Outcome::of(Judgement::correct());
                          })
        .value_or(Outcome())
        .isCorrect();
  };
  EXPECT_TRUE(Survives("Use not jointly dominated by defs."));
  EXPECT_FALSE(Survives("Found 1 machine code errors."));
}

} // namespace
} // namespace rafuzz
