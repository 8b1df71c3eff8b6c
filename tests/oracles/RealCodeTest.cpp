// Code that clang compiled and stock llc allocated: correct as it is, and wrong
// once a fault is injected.

#include "tests/oracles/FaultInjection.h"
#include "tests/oracles/InjectionRun.h"
#include "tests/oracles/OracleTest.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace rafuzz {
namespace {

std::unique_ptr<MIRModule> compile(const compat::CodeGenTargetMachine &Machine,
                                   StringRef Allocator, StringRef Stop) {
  SmallString<128> Output;
  EXPECT_FALSE(sys::fs::createTemporaryFile("real-code", "mir", Output));
  FileRemover Cleanup(Output);
  std::string Input = RAFUZZ_SOURCE_DIR "/tests/oracles/inputs/kernels-" +
                      Machine.getTargetTriple().getArchName().str() + ".ll";
  std::string Choice = ("-regalloc=" + Allocator).str();
  EXPECT_EQ(sys::ExecuteAndWait(
                RAFUZZ_LLC, {"llc", Input, Allocator == "fast" ? "-O0" : "-O2",
                             Choice, Stop, "-o", Output}),
            0);
  return cantFail(MIRModule::parse(
      (*MemoryBuffer::getFile(Output))->getBuffer(), Input, Machine));
}

class RealCode : public testing::TestWithParam<const char *> {};

TEST_P(RealCode, IsCorrectUntilAFaultIsInjected) {
  std::map<StringRef, InjectionCounts> Total;
  for (const char *Triple : {"x86_64-linux-gnu", "aarch64-linux-gnu"}) {
    auto Machine = cantFail(createTargetMachine({Triple, "", ""}));
    bool IsFast = StringRef(GetParam()) == "fast";
    auto Before =
        compile(*Machine, GetParam(), "-stop-before=phi-node-elimination");
    auto After = compile(*Machine, GetParam(),
                         IsFast ? "-stop-after=regallocfast"
                                : "-stop-after=stack-slot-coloring");
    auto ByKind = injectEverywhere(*Before, *After, 2);
    ASSERT_TRUE(bool(ByKind)) << toString(ByKind.takeError());
    for (const auto &[Kind, Counts] : *ByKind) {
      Total[Kind].Injected += Counts.Injected;
      Total[Kind].Wrong += Counts.Wrong;
      EXPECT_EQ(Counts.Unknown, 0U) << Kind.str();
    }
  }
  EXPECT_GE(Total.size(), 15U);
  // The rest can be harmless.
  for (StringRef AlwaysHarmful :
       {"dropped store", "broken tie", "broken early clobber", "short slot"})
    EXPECT_EQ(Total[AlwaysHarmful].Wrong, Total[AlwaysHarmful].Injected)
        << AlwaysHarmful.str();
  uint64_t Injected = 0, Wrong = 0;
  for (const auto &[Kind, Counts] : Total) {
    EXPECT_GE(Counts.Wrong * 2, Counts.Injected) << Kind.str();
    Injected += Counts.Injected;
    Wrong += Counts.Wrong;
  }
  EXPECT_GE(100 * Wrong, 85 * Injected);
}

INSTANTIATE_TEST_SUITE_P(, RealCode,
                         testing::Values("greedy", "basic", "fast", "pbqp"),
                         [](const auto &Info) { return Info.param; });

} // namespace
} // namespace rafuzz
