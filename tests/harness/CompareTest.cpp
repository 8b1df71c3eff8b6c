#include "harness/judge/MeasureQuality.h"
#include "harness/judge/Trust.h"
#include "reports/Comparison.h"
#include "support/MIRModule.h"
#include "support/Targets.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

using Compare = CommandLine;

const std::string Command = "rafuzz compare --json --seed 1 --target x86 "
                            "--options none -j1 ";

const json::Object &first(const json::Object &Reply, StringRef Key) {
  return *Reply.getArray(Key)->front().getAsObject();
}

TEST_F(Compare, TellsWhatBrokeFromWhatWasFixed) {
  writeLlc("faulty", R"(
    [[ -s $input && $* == *stop-after* ]] &&
      { echo 'LLVM ERROR: seeded fault' >&2; exit 134; }
    exec llc "$@")");
  std::string One =
      Command + "--allocator fast --size 5 --cases 1 --no-reduce ";
  Reply Broke = shell(One + "--llc llc --llc ./faulty");
  EXPECT_EQ(Broke.Code, 1) << Broke.Err;
  json::Object Fields = Broke.json();
  ASSERT_EQ(Fields.getArray("broke")->size(), 1U);
  EXPECT_THAT(*Fields.getArray("fixed"), IsEmpty());
  EXPECT_THAT(read(first(Fields, "broke").getString("path")->str()),
              StartsWith("# llc -mtriple=x86_64"));

  Reply Fixed = shell(One + "--llc ./faulty --llc llc");
  EXPECT_EQ(Fixed.Code, 0);
  Fields = Fixed.json();
  ASSERT_EQ(Fields.getArray("fixed")->size(), 1U);
  EXPECT_EQ(first(Fields, "fixed").getInteger("on_new"), 0);
  EXPECT_THAT(*Fields.getArray("broke"), IsEmpty());
}

TEST_F(Compare, MeasuresQualityAndReducesTheWorstRegression) {
  Reply R = shell(Command + "--allocator greedy --size 12 --cases 2 "
                            "--new-flags -join-liveintervals=0");
  EXPECT_EQ(R.Code, 0) << R.Err;
  json::Object Fields = R.json();
  EXPECT_GT(first(Fields, "quality").getInteger("worse"), 0) << R.Out;
  const json::Object *Worst = Fields.getObject("worst");
  ASSERT_TRUE(Worst && Worst->getObject("reduction")) << R.Out;
  const json::Object &Reduced = *Worst->getObject("reduction");
  EXPECT_LT(Reduced.getInteger("instructions"),
            Reduced.getInteger("instructions_before"));
  EXPECT_GT(Reduced.getObject("new")->getNumber("cost"),
            Reduced.getObject("old")->getNumber("cost"));
  EXPECT_EQ(shell("rafuzz check rafuzz-compare/regression.mir").Code, 0);
}

TEST_F(Compare, GivesTheQualityOfOwnCodeByFunction) {
  for (std::string Llc : {"", " --llc llc"}) {
    Reply R = shell(
        "rafuzz compare --json sample.ll --new-flags -regalloc=fast" + Llc);
    EXPECT_EQ(R.Code, 0) << R.Err;
    json::Object Fields = R.json();
    EXPECT_EQ(first(Fields, "changed").getString("function"), "sum");
    const json::Object &Total = first(Fields, "quality");
    // llc marks each in its assembly. The prologue's pushes have no mark.
    for (auto [Side, Flags] :
         {std::pair("old", ""),
          std::pair("new", "-regalloc=fast -optimize-regalloc=0")})
      if (LLVM_VERSION_MAJOR <= 22)
        EXPECT_EQ(
            shell(formatv("llc sample.ll {0} -o - | grep -c Spill", Flags)).Out,
            formatv("{0:F0}\n",
                    *Total.getObject(Side)->getNumber("spill_count"))
                .str());
  }
  EXPECT_THAT(shell("rafuzz compare sample.ll --new-flags -regalloc=fast").Out,
              HasSubstr("too few functions to tell"));
}

TEST_F(Compare, FindsWhatBrokeInOwnCode) {
  writeLlc(
      "faulty",
      R"(set -o pipefail; llc "$@" | sed '/MOVSDmr %stack.*into %stack/d')");
  Reply R = shell(
      "rafuzz compare --json --no-reduce sample.ll --llc llc --llc ./faulty");
  EXPECT_EQ(R.Code, 1) << R.Out;
  EXPECT_THAT(read(first(R.json(), "broke").getString("path")->str()),
              HasSubstr("sum"));
  EXPECT_EQ(
      shell("rafuzz compare sample.ll absent.ll --llc llc --llc llc").Code, 2);
}

TEST_F(Compare, AnOldBugThatMovesHasBrokenNothing) {
  SKIP_IF_FIXED("../findings/x86-fast-landing-pad-live-in.ll", "wrong");
  Reply R = shell(
      "tail -n +2 $CORPUS/../findings/x86-fast-landing-pad-live-in.ll >own.ll;"
      "rafuzz compare own.ll --new-flags -regalloc=fast");
  EXPECT_EQ(R.Code, 3) << R.Out;
  EXPECT_THAT(R.Out,
              AllOf(ContainsRegex(
                        "moved to other cases:.*x86-fast-landing-pad-live-in"),
                    HasSubstr("now meets an old bug")));
}

TEST_F(Compare, AKnownBugThatTheOldSideNeverShowsHasBrokenSomething) {
  SKIP_IF_FIXED("../findings/x86-fast-landing-pad-live-in.ll", "wrong");
  Reply R = shell(R"(for n in 1 2 3 4 5 6 7 8; do
      tail -n +2 $CORPUS/../findings/x86-fast-landing-pad-live-in.ll >own$n.ll
      echo "@g$n = global i8 0" >>own$n.ll; done
    rafuzz compare own?.ll --no-reduce --new-flags -regalloc=fast)");
  EXPECT_EQ(R.Code, 1) << R.Out;
}

TEST_F(Compare, ACrashOfTheOldSideInAnotherPassExcusesNothing) {
  auto DiesIn = [](const std::string &Pass, const std::string &When) {
    return "[[ -s $input && $* == *stop-after=* && $* == " + When +
           " ]] && { printf " + R"("Stack dump:\n2.\tRunning pass ')" + Pass +
           R"(' on function '@sum'\n" >&2; exit 134; }; exec llc "$@")";
  };
  writeLlc("old", DiesIn("Register Coalescer", "*-join-*"));
  writeLlc("new", DiesIn("Virtual Register Rewriter", "*=unpack-mi-bundles*"));
  std::string Both = "rafuzz compare sample.ll --function sum --no-reduce "
                     "--llc ./old --llc ./new";
  Reply R = shell(Both);
  EXPECT_EQ(R.Code, 1) << R.Out;
  writeLlc("old", DiesIn("Greedy Register Allocator", "*-join-*"));
  EXPECT_THAT(shell(Both).Out, HasSubstr("moved to other cases"));
}

TEST(Comparison, OnlyACrashIsNewsWhereTheOldCodeIsNotProved) {
  Outcome Refused = Outcome::of(Judgement::unknown("refused")),
          Unproved = Refused;
  Unproved.JudgedTo = "greedy";
  Outcome Crash = Outcome::of({Verdict::Crash, "", {}}, "greedy");
  EXPECT_TRUE(Comparison::needsExcuse(Unproved, Crash));
  EXPECT_FALSE(Comparison::needsExcuse(Refused, Crash));
  EXPECT_FALSE(Comparison::needsExcuse(
      Unproved, Outcome::of({Verdict::Wrong, "", {}}, "greedy")));
}

TEST(Comparison, APassThatOnlyTheNewSideTrustsIsNeitherComparedNorFixed) {
  Outcome Proved = Outcome::of({Verdict::Correct, "", {}}), Trusting = Proved;
  Trusting.Trusted = {"machine-cp"};
  Outcome Wrong = Outcome::of({Verdict::Wrong, "", {}}, "machine-cp");
  auto Compared = [](const Outcome &Old, const Outcome &New) {
    Comparison Result;
    Result.Pairings.resize(1);
    Result.add(0, Old, New, clears(New, Old));
    return Result;
  };
  EXPECT_EQ(Compared(Trusting, Trusting).numUndecided(), 0U);
  EXPECT_EQ(Compared(Trusting, Proved).numUndecided(), 0U);
  EXPECT_EQ(Compared(Proved, Trusting).numUndecided(), 1U);
  EXPECT_EQ(Compared(Wrong, Trusting).numUndecided(), 1U);
  EXPECT_EQ(Compared(Wrong, Trusting).Signatures.at(Wrong.id()).Fixed, 0U);
  EXPECT_EQ(Compared(Wrong, Proved).Signatures.at(Wrong.id()).Fixed, 1U);

  Trusting.Trusted = {UnnamedPasses};
  EXPECT_EQ(Compared(Wrong, Trusting).Signatures.at(Wrong.id()).Fixed, 1U);
  Wrong.Pass = "riscv-expand-atomic-pseudo";
  EXPECT_EQ(Compared(Wrong, Trusting).Signatures.at(Wrong.id()).Fixed, 0U);
  EXPECT_EQ(Compared(Wrong, Trusting).numUndecided(), 1U);
}

TEST_F(Compare, ATimedRunJudgesOnlyWhatDiffers) {
  json::Object Fields =
      shell(Command + "--allocator fast --size 5 --time 4s --llc llc --llc llc")
          .json();
  EXPECT_THAT(*Fields.getArray("broke"), IsEmpty());
  EXPECT_LE(*Fields.getInteger("cases") - *Fields.getInteger("same"), 8);
}

TEST(Change, HasAnIntervalOnlyWithEnoughChangedFunctions) {
  Change Steady, Mixed;
  for (unsigned Index = 0; Index < 20; ++Index) {
    EXPECT_EQ(Steady.interval(), std::nullopt);
    Steady.add(10, Index % 2 ? 11 : 12);
    Mixed.add(10, Index % 2 ? 9 : 11);
  }
  // The rises have a mean of 1.5 and a standard error of 0.5 / sqrt(19).
  EXPECT_THAT(Steady.interval(),
              Optional(testing::Pair(DoubleNear(0.1275, 1e-4),
                                     DoubleNear(0.1725, 1e-4))));
  EXPECT_THAT(Mixed.interval(), Optional(testing::Pair(Lt(0), Gt(0))));
}

TEST_F(Compare, NeedsTwoCompilers) {
  Reply R = shell("rafuzz compare --llc llc");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("--llc OLD --llc NEW"));
  EXPECT_THAT(shell("rafuzz compare --llc absent --llc llc").Err,
              HasSubstr("'absent' is not a program"));
}

TEST(Quality, WeighsEachInstructionByHowOftenItRuns) {
  initializeLLVM();
  auto Machine = cantFail(createTargetMachine({"x86_64", "", ""}));
  auto Module = cantFail(MIRModule::parse(R"(---
name: f
frameInfo: { stackSize: 24 }
stack:
  - { id: 0, type: spill-slot, size: 8 }
  - { id: 1, size: 8 }
body: |
  bb.0:
    frame-setup MOV64mr $rsp, 1, $noreg, 0, $noreg, $rbx :: (store (s64) into %stack.0)
    MOV64mr $rsp, 1, $noreg, 0, $noreg, $rdi :: (store (s64) into %stack.0)
    MOV64mr $rsp, 1, $noreg, 8, $noreg, $rdi :: (store (s64) into %stack.1)
  bb.1:
    successors: %bb.1(0x60000000), %bb.2(0x20000000)
    $rax = ADD64rm $rax, $rsp, 1, $noreg, 0, $noreg, implicit-def $eflags :: (load (s64) from %stack.0)
    JCC_1 %bb.1, 4, implicit $eflags
  bb.2:
    $rcx = COPY $rax
    RET 0
...
)",
                                          "f.mir", *Machine));
  Quality Measured = measureQuality(*Module->find("f"));
  EXPECT_NEAR(Measured.Spills, 1, 0.01);
  EXPECT_NEAR(Measured.Reloads, 4, 0.01);
  EXPECT_NEAR(Measured.Copies, 1, 0.01);
  EXPECT_EQ(Measured.FrameBytes, 24);
}

} // namespace
} // namespace rafuzz
