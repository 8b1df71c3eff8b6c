// The described passes, through the commands.

#include "harness/pipeline/SinglePassFlags.h"
#include "harness/pipeline/Span.h"
#include "tests/harness/CommandLine.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

using Passes = CommandLine;

const std::string Structurize =
    " -mtriple=r600 -mcpu=redwood -start-before=structurizecfg "
    "-stop-after=structurizecfg";

TEST(DescribedPasses, JoinTheSpan) {
  Span Plan({"structurizecfg", "finalize-isel", "vec-merger",
             "phi-node-elimination", "regallocfast"},
            "x86");
  EXPECT_THAT(Plan.boundaries(), ElementsAre(0, 1, 2, 3, 5));
  EXPECT_EQ(Plan.describedAt(2), describedPass("vec-merger"));
  EXPECT_FALSE(Plan.describedAt(3));
  EXPECT_TRUE(Span({"livevars", "phi-node-elimination"}, "x86").describedAt(1));
}

TEST_F(Passes, GenPrintsWhatLlcTakesAndCheckJudgesAlikeBothWays) {
  for (std::string Pass : {"vec-merger", "aarch64-collect-loh",
                           "structurizecfg", "phi-node-elimination"}) {
    Reply Own = shell("rafuzz gen --pass " + Pass +
                      " --count 12 --size 60 >in.mir &&"
                      "$(head -1 in.mir | cut -c3-) in.mir -o /dev/null && "
                      "rafuzz check --json in.mir");
    EXPECT_THAT(Own.results(), AllOf(SizeIs(12), Contains(EndsWith("correct")),
                                     Not(Contains(HasSubstr("unknown")))))
        << Pass << Own.Err;
    EXPECT_EQ(shell("rafuzz check --json in.mir --llc llc").results(),
              Own.results())
        << Pass;
  }
}

TEST_F(Passes, CampaignsFindAndReduceRealFaults) {
  for (std::string Pass :
       {"vec-merger", "aarch64-collect-loh", "structurizecfg"}) {
    std::string Cases = Pass == "structurizecfg" ? "30" : "6";
    Reply R =
        shell(llvm::formatv("rafuzz fuzz --json -j1 --seed 1 --size 60 "
                            "--allocator none --pass {0} --cases {1} --out {0}",
                            Pass, Cases));
    EXPECT_EQ(R.Code, 1) << R.Err;
    EXPECT_THAT(R.Out, HasSubstr("wrong in " + Pass));
    EXPECT_THAT(shell("ls " + Pass + "/findings/*").Out,
                HasSubstr("unreduced.mir"));
    EXPECT_THAT(shell("rafuzz replay " + Pass).Out,
                HasSubstr(" 0 changed, 0 passing, 0 undecided"));
  }
}

TEST_F(Passes, CasesAlsoGoThroughTheAllocators) {
  for (std::string Pass : {"vec-merger", "aarch64-collect-loh"}) {
    Reply R = shell("rafuzz fuzz --json -j1 --seed 2 --size 30 --cases 20 "
                    "--no-reduce --allocator greedy --pass " +
                    Pass);
    json::Object Summary = R.json();
    EXPECT_GT(*Summary.getObject("verdicts")->getInteger("correct"), 10)
        << R.Err;
    EXPECT_EQ(Summary.getObject("verdicts")->getInteger("unknown"), 0);
  }
}

TEST_F(Passes, ReduceGetsFromIRToThePass) {
  Reply R = shell("rafuzz reduce $CORPUS/r600-vector-merge-stale-map.ll -o "
                  "small.mir --json");
  EXPECT_LE(R.json().getInteger("instructions"), 12) << R.Err;
  EXPECT_THAT(read("small.mir"), HasSubstr("-start-before=vec-merger"));
}

TEST_F(Passes, VerifyJudgesAGivenOutput) {
  auto Verify = [&](const std::string &Input, const std::string &Compile,
                    const std::string &Output, const std::string &Edit) {
    std::string Command = "rafuzz verify $CORPUS/" + Input + " ";
    EXPECT_EQ(shell(Compile + " >" + Output + " && " + Command + Output).Code,
              0)
        << Input;
    return shell("sed -i '" + Edit + "' " + Output + " && " + Command + Output)
        .Out;
  };
  EXPECT_THAT(Verify("r600-merge-free-slot.mir",
                     "llc -mtriple=r600 -mcpu=redwood -run-pass=vec-merger "
                     "$CORPUS/r600-merge-free-slot.mir -o -",
                     "after.mir", "s/TEX_SAMPLE %v2, ./TEX_SAMPLE %v2, 0/"),
              HasSubstr("channel X should read %c and reads %a"));
  EXPECT_THAT(
      Verify(
          "aarch64-loh-kinds.mir",
          "llc -mtriple=arm64-apple-macosx -start-before=aarch64-collect-loh "
          "$CORPUS/aarch64-loh-kinds.mir -o -",
          "after.s", "s/AdrpAddStr/AdrpAddLdr/"),
      HasSubstr("7 correct, 1 wrong"));
  EXPECT_THAT(Verify("r600-structurizer-lost-loop.ll",
                     "cat $CORPUS/r600-structurizer-lost-loop.ll", "after.ll",
                     "s/br i1 %again/br i1 false/"),
              HasSubstr("should lead to %head and leads to %exit"));
}

TEST_F(Passes, ACrashOfAnotherLlcInAPassOnIRCostsOneFunction) {
  write("two.ll", "define void @good() {\n  ret void\n}\ndefine void @bad() "
                  "{\nfatal:\n  ret void\n}\n");
  writeLlc("frail",
           "if [[ $* == *stop-after=structurizecfg* ]] && grep -q fatal "
           "\"$input\"; then\n"
           "  printf \"Stack dump:\\n1.\\tRunning pass 'Region Pass Manager' "
           "on function '@bad'\\n\" >&2; exit 139\nfi\nexec llc \"$@\"");
  EXPECT_THAT(shell("rafuzz check --json two.ll --llc ./frail --" + Structurize)
                  .results(),
              ElementsAre("good correct", "bad crash structurizecfg"));
}

TEST_F(Passes, InstructionSelectionIsStillNotJudged) {
  write("call.ll", "declare void @g()\ndefine void @f() {\n  call void @g()\n  "
                   "ret void\n}\n");
  Reply R = shell("rafuzz check call.ll -- -mtriple=r600");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("call.ll:2: in function 'f'"));
}

TEST_F(Passes, BadChoicesAreRefused) {
  for (std::string Options :
       {"--pass licm", "--pass vec-merger,structurizecfg",
        "--pass vec-merger --target x86",
        "--pass structurizecfg --allocator greedy",
        "--pass vec-merger --execute always", "--allocator none"})
    EXPECT_EQ(shell("rafuzz fuzz --cases 1 " + Options).Code, 2) << Options;
}

TEST_F(Passes, TheMachineStructurizerOfLLVM19CrashesIntoAFinding) {
  std::string Command = "rafuzz fuzz --pass amdgpu-machine-cfg-structurizer "
                        "-j1 --seed 1 --cases 1 --no-reduce";
  if (LLVM_VERSION_MAJOR > 19) {
    EXPECT_THAT(shell(Command).Err, HasSubstr("has no amdgpu-machine"));
    if (shell("command -v llc-19").Code)
      GTEST_SKIP() << "no llc-19";
    Command += " --llc llc-19";
  }
  EXPECT_THAT(shell(Command).Out,
              HasSubstr("crash in amdgpu-machine-cfg-structurizer"));
  EXPECT_THAT(shell("cat rafuzz-out/findings/*/finding.json").Out,
              HasSubstr(R"("reproduces": true)"));
}

TEST_F(Passes, AFuzzTargetAbortsOnAnInputThatCheckReads) {
  for (std::string Pass :
       {"vec-merger", "aarch64-collect-loh", "structurizecfg"}) {
    Reply R = shell("$(dirname $(realpath bin/rafuzz))/rafuzz-fuzz-" + Pass +
                    " -seed=1 -runs=3000 -exact_artifact_path=input");
    EXPECT_THAT(R.Err, HasSubstr("DEDUP_TOKEN: ")) << Pass;
    EXPECT_THAT(shell("rafuzz check input").Out,
                HasSubstr("introduced by " + Pass));
  }
}

} // namespace
} // namespace rafuzz
