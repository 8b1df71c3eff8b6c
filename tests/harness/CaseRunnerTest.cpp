// What a long-lived worker holds on to, and what it reports.

#include "harness/campaign/CaseRunner.h"
#include "harness/cases/FuzzerInput.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace rafuzz {
namespace {

TEST(CaseRunner, KeepsFewPipelinesHoweverManySubtargetsItMeets) {
  Case C = input::decode({}, input::spaceOf("x86"));
  CaseRunner Runner;
  size_t Most = 0;
  for (unsigned Step = 0; Step < PipelineCache::MostPipelines + 8; ++Step) {
    C.Selection.set("mcpu", std::array{"haswell", "skylake", "znver2",
                                       "nehalem"}[Step % 4]);
    C.Tuning.set("regalloc-csr-first-time-cost", utostr(Step));
    ASSERT_TRUE(cantFail(Runner.run(C)).front().What.isCorrect());
    Most = std::max(Most, Runner.numPipelines());
  }
  EXPECT_EQ(Most, PipelineCache::MostPipelines);
}

TEST(CaseRunner, TellsAnotherProcessWhichOptionACaseDidWithout) {
  CaseSpace Space = input::spaceOf("x86");
  Space.Allocators = {"greedy"};
  std::vector<Case> Cases;
  for (unsigned Number : seq(200)) {
    Cases.push_back(Space[Number]);
    Cases.back().Tuning = {};
    Cases.back().Tuning.set("stress-regalloc", utostr(2 + Number % 4));
  }
  unsigned NumUntuned = 0;
  for (auto [C, Result] :
       zip(Cases, cantFail(CaseRunner().runContained(Cases))))
    NumUntuned += Result.Varied.of(C).Tuning.empty();
  EXPECT_GT(NumUntuned, 0U);
}

TEST(CaseRunner, TellsALargeLeakFromASmallOne) {
  auto LeaksMuch = [](size_t Megabytes) {
    Case C = input::decode({}, input::spaceOf("x86"));
    std::string Held;
    C.Edit = [&](MachineFunction &) {
      Held.assign(Megabytes << 20, 'x');
      report_fatal_error("cut short");
    };
    std::optional<bool> Told;
    ProcessPool Pool;
    cantFail(Pool.start<bool>(
        {},
        [&]() -> Error {
          CaseRunner Runner;
          sendToParent(
              cantFail(Runner.runRecovering(C, Catch::Aborts)).HasLeakedMuch);
          return Error::success();
        },
        [&](bool Answer) { Told = Answer; }, [](const Ending &) {}));
    Pool.finish();
    return Told;
  };
  EXPECT_EQ(LeaksMuch(1), false);
  EXPECT_EQ(LeaksMuch(200), true);
}

} // namespace
} // namespace rafuzz
