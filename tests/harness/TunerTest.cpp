#include "harness/campaign/CaseFinding.h"
#include "harness/campaign/Collector.h"
#include "harness/judge/Checker.h"
#include "harness/pipeline/Advisors.h"
#include "harness/pipeline/FileFlags.h"
#include "harness/pipeline/LlcOptions.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

std::vector<uint8_t> all(uint8_t Byte) {
  return std::vector<uint8_t>(Tuner::NumBytes, Byte);
}

TEST(Tuner, LLVMAcceptsEveryValue) {
  initializeLLVM();
  Tuner Options(hasOwnOption, /*GoesBeyondTarget=*/true);
  EXPECT_TRUE(Options.decode(all(191), "x86").empty());
  for (unsigned Byte = 192; Byte < 256; ++Byte) {
    LlcFlags Flags = Options.decode(all(Byte), "aarch64");
    EXPECT_GE(Flags.all().size(), 29U);
    EXPECT_EQ(toString(ScopedOptions::apply(Flags).takeError()), "");
  }
}

TEST(Tuner, KeepsToWhatTheTargetAndTheCompilerOffer) {
  Tuner Options([](StringRef Name) { return Name != "terminal-rule"; }, false);
  LlcFlags Flags = Options.decode(all(255), "r600");
  EXPECT_TRUE(Flags.has("join-splitedges"));
  EXPECT_FALSE(Tuner::goesBeyondTarget(Flags));
  EXPECT_THAT(Flags.command(),
              AllOf(Not(HasSubstr("terminal-rule")), Not(HasSubstr("stress")),
                    Not(HasSubstr("aarch64"))));
}

TEST(Tuner, AFileMayGiveEveryOptionThatIsDrawn) {
  Tuner Options([](StringRef) { return true; }, /*GoesBeyondTarget=*/true);
  for (StringRef Target : {"x86", "aarch64", "r600", "riscv64", "amdgcn"}) {
    LlcFlags Flags = Options.decode(all(255), Target);
    EXPECT_THAT(Flags.all().vec(),
                AllOf(Not(IsEmpty()), Each(Truly(isHarmless))));
  }
}

using Tuning = CommandLine;

TEST_F(Tuning, AFindingNamesOnlyTheOptionThatItNeeds) {
  CampaignOptions Options;
  Options.Space.Targets = {"r600"};
  Options.Space.Allocators = {"basic"};
  Options.Space.Shape.Size = 20;
  Options.Folder = Folder;
  Outcome Crash{{Verdict::Crash,
                 "the target cannot spill, and the allocator tried to",
                 {}},
                "",
                "r600",
                "basic",
                "spiller"};
  CampaignListener Nobody;
  Collector Found(Options, Nobody);
  // Most functions crash with two registers, and few with all of them.
  for (uint64_t Number = 0; Number < 8; ++Number) {
    Case C = Options.Space[Number];
    C.Tuning.set("terminal-rule", "1").set("stress-regalloc", "2");
    cantFail(Found.add(
        Crash, [&] { return describeCase(Options, C, Crash); },
        /*IsPlain=*/false));
    if (Found.signatures().front().Needs.Options.size() < 2)
      break;
  }
  EXPECT_EQ(Found.signatures().front().Needs.str(), "needs -stress-regalloc=2");
  EXPECT_THAT(
      read("findings/" + Crash.id() + "/repro.mir"),
      AllOf(HasSubstr(" -stress-regalloc=2"), Not(HasSubstr("terminal-rule"))));
}

TEST_F(Tuning, WhatIsReallyRunDrawsNoAdvice) {
  CaseSpace Space;
  Case C;
  C.Tuning.set(AdviceFlag, "1");
  Space.fit(C);
  EXPECT_TRUE(C.Tuning.has(AdviceFlag));
  C.Executes = Execution::Real;
  Space.fit(C);
  EXPECT_FALSE(C.Tuning.has(AdviceFlag));
}

TEST_F(Tuning, GivingUpUnderStressIsNoFinding) {
  write("three.ll", "target triple = \"x86_64\"\n"
                    "define void @f(i64 %a, i64 %b, i64 %c) {\n"
                    "  call void asm sideeffect \"\", \"r,r,r\"(i64 1, i64 2, "
                    "i64 3)\n  ret void\n}\n");
  EXPECT_EQ(shell("rafuzz check three.ll -- -stress-regalloc=2").Code, 0);
  Reply R = shell("rafuzz check --llc llc three.ll -- -stress-regalloc=2");
  EXPECT_THAT(R.Out, HasSubstr("as it may with -stress-regalloc"));
  EXPECT_EQ(R.Code, 3);
}

TEST_F(Tuning, AdviceChangesTheAllocationAndKeepsItRight) {
  if (!hasOwnOption(AdviceFlag))
    GTEST_SKIP() << "this LLVM takes no advisors";
  auto Allocated = [&](const char *Seed) {
    Reply R = shell(std::string("rafuzz gen --target x86 --seed 3 > f.mir; "
                                "rafuzz check f.mir sample.ll -j1 -- "
                                "-print-after=$REWRITER -rafuzz-advice=") +
                    Seed);
    EXPECT_EQ(R.Out, "3 correct\n");
    return R.Err;
  };
  std::string Advised = Allocated("1");
  EXPECT_EQ(Allocated("1"), Advised);
  EXPECT_NE(Allocated("0"), Advised);
}

} // namespace
} // namespace rafuzz
