#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

using Check = CommandLine;
using Verify = CommandLine;

TEST_F(Check, ProvesEveryFunctionUnderEveryAllocator) {
  for (const char *Flags : {"", " -- -O0", " -- -mtriple aarch64 -O=3"}) {
    Reply R = shell(std::string("rafuzz check --json --allocator all --solver "
                                "always sample.ll") +
                    Flags);
    EXPECT_EQ(R.Code, 0) << R.Out;
    json::Object Whole = R.json();
    std::string Order;
    for (const json::Value &Each : *Whole.getArray("results")) {
      const json::Object &Fields = *Each.getAsObject();
      EXPECT_EQ(Fields.getString("file"), "sample.ll");
      Order += Fields.getString("allocator")->str() + " ";
    }
    EXPECT_EQ(Order, "greedy greedy basic basic fast fast pbqp pbqp ");
  }
}

TEST_F(Check, SaysWhatItJudgedAndWhatItTrusted) {
  write("x87.ll", "define x86_fp80 @f(x86_fp80 %a) {\n  %b = fadd x86_fp80 %a, "
                  "%a\n  ret x86_fp80 %b\n}\n");
  for (std::string Option : {"", " --llc llc"}) {
    json::Object Whole = shell("rafuzz check --json sample.ll" + Option).json();
    json::Object &First = *Whole.getArray("results")->front().getAsObject();
    EXPECT_EQ(First["judged"],
              json::Value(json::Object{{"from", "detect-dead-lanes"},
                                       {"to", "unpack-mi-bundles"}}));
    EXPECT_EQ(First["trusted"], json::Value(json::Array()));
    EXPECT_EQ(shell("rafuzz check x87.ll" + Option + " -- -mtriple=x86_64").Out,
              "1 correct; taken on trust: x86-fp-stackifier in 1\n");
  }
}

TEST_F(Check, ReadsBitcode) {
  Reply R = shell("$TOOLS/llvm-as sample.ll && "
                  "rafuzz check --json sample.bc");
  EXPECT_THAT(R.results(), ElementsAre("sum correct", "twice correct"));
}

TEST_F(Check, ChoosesTheAllocatorAsLlcDoes) {
  EXPECT_THAT(shell("rafuzz check --json sample.ll -- -O0").Out,
              HasSubstr(R"("allocator": "fast")"));
  EXPECT_THAT(shell("rafuzz check --json sample.ll -- -regalloc basic").Out,
              HasSubstr(R"("allocator": "basic")"));
}

TEST_F(Check, StartsMIRWithoutFlagsAtAllocation) {
  for (const char *Pass : {"detect-dead-lanes", "register-coalescer"}) {
    Reply R = shell(std::string("llc sample.ll -o s.mir -stop-before=") + Pass +
                    " && rafuzz check --json s.mir");
    EXPECT_THAT(R.results(), ElementsAre("sum correct", "twice correct"));
  }
}

TEST_F(Check, AddsFlagsToThoseOfTheFirstLine) {
  SKIP_IF_FIXED("aarch64-coalescer-undefined-lane.mir", "wrong");
  EXPECT_THAT(shell("rafuzz check --json "
                    "$CORPUS/aarch64-coalescer-undefined-lane.mir -- -O2")
                  .results(),
              ElementsAre("swap_middle wrong register-coalescer"));
}

TEST_F(Check, ReadsLikeACompiler) {
  SKIP_IF_FIXED("aarch64-coalescer-undefined-lane.mir", "wrong");
  Reply R = shell("cp $CORPUS/aarch64-coalescer-undefined-lane.mir a.mir; "
                  "rafuzz check a.mir");
  EXPECT_EQ(R.Code, 1);
  EXPECT_THAT(R.Out, StartsWith("a.mir: wrong: swap_middle (aarch64, greedy), "
                                "introduced by register-coalescer\n"));
  EXPECT_THAT(R.Out, HasSubstr("  bb.2: ST1"));
  EXPECT_THAT(R.Out, HasSubstr("should hold"));
  EXPECT_THAT(R.Out, EndsWith("0 correct, 1 wrong\n"));
}

TEST_F(Check, ACrashCostsOneFunction) {
  SKIP_IF_FIXED("../findings/aarch64-coalescer-erased-dead-copy.mir", "crash");
  write("good", "---\nname: NAME\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
                "    RET_ReallyLR\n...\n");
  for (const char *Options : {"", " --llc llc"}) {
    Reply R = shell(std::string(R"(
      crash=$CORPUS/../findings/aarch64-coalescer-erased-dead-copy.mir
      { head -1 $crash; sed s/NAME/a/ good; cat $crash; sed s/NAME/b/ good
        sed 's/^name: f/name: c/' $crash; sed s/NAME/d/ good; } > all.mir
      rafuzz check --json all.mir)") +
                    Options);
    EXPECT_THAT(R.results(),
                ElementsAre("a correct", "f crash greedy", "b correct",
                            "c crash greedy", "d correct"));
    EXPECT_EQ(R.Code, 1);
  }
}

TEST_F(Check, NamesTheFramesOfACrashWithoutAddresses) {
  SKIP_IF_FIXED("aarch64-greedy-split.mir", "crash");
  Reply R = shell("rafuzz check $CORPUS/aarch64-greedy-split.mir");
  EXPECT_THAT(R.Out, HasSubstr("killed in LiveRange::find, called from Split"));
  EXPECT_THAT(R.Out, Not(HasSubstr("0x")));
}

TEST_F(Check, ExitsThreeWhenNothingIsJudged) {
  Reply R = shell("rafuzz check --json sample.ll -- -stop-after=machine-sink");
  EXPECT_THAT(R.results(), ElementsAre("sum unknown", "twice unknown"));
  EXPECT_THAT(R.Out, HasSubstr(R"("reason": "no oracle judges these passes")"));
  EXPECT_EQ(R.Code, 3);
}

TEST_F(Check, FoldsWhatR600CannotDoIntoOneSignatureEach) {
  for (std::string Options : {"", " --llc llc"}) {
    std::string Command =
        "rafuzz check --json $CORPUS/r600-vector-loop.mir" + Options;
    // What llc 19 does when it spills there is undefined.
    if (Options.empty() || LLVM_VERSION_MAJOR > 19)
      EXPECT_THAT(
          shell(Command +
                " --allocator greedy,basic -- -mtriple=r600 -mcpu=redwood "
                "-start-before=phi-node-elimination -stress-regalloc=4")
              .results(),
          ElementsAre("pressure crash spiller", "pressure crash spiller"));
    // In later versions, what happens at the spill depends on the build.
    if (LLVM_VERSION_MAJOR > 22)
      continue;
    Reply R = shell(Command + " --allocator fast");
    EXPECT_THAT(R.results(), ElementsAre("pressure wrong regallocfast"));
    EXPECT_THAT(R.Out, HasSubstr("the spills were dropped"));
  }
}

TEST_F(Check, GivesTheSameOutputAtAnyNumberOfJobs) {
  std::string Command = "rafuzz check $CORPUS/* sample.ll -j";
  EXPECT_EQ(shell(Command + "1").Out, shell(Command + "5").Out);
}

const std::string MakePair =
    "llc sample.ll -stop-before=phi-node-elimination -o before.mir\n"
    "llc sample.ll -stop-after=stack-slot-coloring -o after.mir\n";

TEST_F(Verify, ProvesWhatStockLlcMade) {
  for (std::string Flags :
       {"-stop-after=machinelicm", "-regalloc=basic -stop-after=machinelicm",
        "-regalloc=pbqp -stop-after=machinelicm",
        "-regalloc=fast -optimize-regalloc=0 -stop-after=regallocfast"}) {
    Reply R = shell(MakePair + "llc sample.ll -o after.mir " + Flags +
                    "\nrafuzz verify --json before.mir after.mir");
    EXPECT_THAT(R.results(), ElementsAre("sum correct", "twice correct"));
    EXPECT_EQ(R.Code, 0) << Flags;
  }
}

TEST_F(Verify, TakesAnyTwoPoints) {
  Reply R = shell(MakePair + R"(
    llc sample.ll -stop-after=$FRAME -o lowered.mir
    llc sample.ll -stop-after=unpack-mi-bundles -o final.mir
    for first in before after lowered; do rafuzz verify $first.mir final.mir; done
    sed -i '/MOVSDmr $rsp/d' final.mir; rafuzz verify before.mir final.mir | tail -1)");
  EXPECT_EQ(R.Out, "2 correct\n2 correct\n2 correct\n1 correct, 1 wrong\n")
      << R.Err;
}

TEST_F(Verify, RefusesSwappedFiles) {
  Reply R = shell(MakePair + "rafuzz verify after.mir before.mir");
  EXPECT_THAT(R.Err, HasSubstr("are the files swapped?"));
  EXPECT_EQ(R.Code, 2);
}

TEST_F(Verify, RejectsADroppedSpill) {
  Reply R = shell(MakePair + "sed -i '/MOVSDmr %stack/d' after.mir\n"
                             "rafuzz verify --json before.mir after.mir");
  EXPECT_THAT(R.results(), ElementsAre("sum wrong", "twice correct"));
  EXPECT_EQ(R.Code, 1);
}

TEST_F(Verify, NamesAMissingFunctionAndJudgesTheOthers) {
  Reply R = shell(MakePair + "sed -i 's/\\bsum\\b/gone/' after.mir\n"
                             "rafuzz verify --json before.mir after.mir");
  EXPECT_THAT(R.results(), ElementsAre("twice correct"));
  EXPECT_THAT(R.Err, HasSubstr("after.mir:1: no function 'sum'"));
  EXPECT_EQ(R.Code, 2);
}

TEST_F(Check, ProvesAllocationThoughTheTargetClaimsAFrameEarly) {
  write("sum.ll", "define i32 @f(i32 %a, i32 %b) {\n  %c = add i32 %a, %b\n  "
                  "ret i32 %c\n}\n");
  Reply R = shell("rafuzz check sum.ll -- -mtriple=amdgcn -mcpu=gfx900 "
                  "-stop-after=stack-slot-coloring,0");
  EXPECT_EQ(R.Out, "1 correct\n") << R.Err;
}

} // namespace
} // namespace rafuzz
