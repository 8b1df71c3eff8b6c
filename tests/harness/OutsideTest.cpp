#include "harness/outside/Llc.h"
#include "harness/outside/Stops.h"
#include "harness/pipeline/Program.h"
#include "harness/process/Memo.h"
#include "harness/process/Shared.h"
#include "tests/harness/CommandLine.h"

#include "llvm/Support/Program.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

using Outside = CommandLine;

TEST(Stops, CountTheInstancesThatTheStartSkips) {
  std::vector<std::string> Passes = {
      "regalloc-evict", "register-coalescer", "greedy",       "tileconfig",
      "greedy",         "virtregrewriter",    "machine-cp",   "prologepilog",
      "branch-folder",  "machine-cp",         "postrapseudos"};
  Stops All = cantFail(Stops::among(Passes, {}, "sparc"));
  EXPECT_THAT(All.span().Passes,
              ElementsAre("register-coalescer", "greedy", "machine-cp",
                          "prologepilog", "branch-folder", "", "machine-cp", "",
                          "postrapseudos"));
  EXPECT_EQ(All.flagsToReach(2).command(), "llc -stop-after=virtregrewriter");

  Stops Late = cantFail(Stops::among(
      Passes, LlcFlags().set("start-before", "prologepilog"), "sparc"));
  EXPECT_EQ(Late.flagsToReach(3).command(),
            "llc -start-before=prologepilog -stop-before=machine-cp,1");
}

TEST(Stops, NeedEveryPassOfTheSpan) {
  EXPECT_THAT(
      toString(Stops::among({"detect-dead-lanes", "phi-node-elimination",
                             "greedy", "prologepilog", "postrapseudos"},
                            {}, "x86")
                   .takeError()),
      HasSubstr("no pass that rafuzz knows as virtregrewriter"));
}

TEST_F(Outside, ProvesEveryAllocator) {
  Reply R = shell("rafuzz check --llc llc --allocator all sample.ll");
  EXPECT_EQ(R.Out, "8 correct\n");
}

TEST_F(Outside, FollowsRunPass) {
  Reply R = shell("llc sample.ll -stop-before=greedy -o s.mir; rafuzz check "
                  "--llc llc s.mir -- -run-pass=greedy,virtregrewriter");
  EXPECT_EQ(R.Out, "2 correct\n") << R.Err;
}

TEST_F(Outside, TestsAPluginAllocator) {
  if (shell("llc --help-hidden | grep -e '--load='").Code)
    GTEST_SKIP() << "this llc loads no allocators";
  std::string Flags = " -- -load " RAFUZZ_TEST_ALLOCATOR " -regalloc=plugin";
  Reply R = shell("rafuzz check --json --llc llc sample.ll" + Flags);
  EXPECT_THAT(R.results(), ElementsAre("sum correct", "twice correct"));
  EXPECT_THAT(R.Out, HasSubstr(R"("allocator": "plugin")"));
  R = shell("rafuzz fuzz --llc llc --target x86 --cases 4 --seed 1 --size 10" +
            Flags);
  EXPECT_THAT(R.Out, ContainsRegex("x86 +plugin .* 4 correct")) << R.Err;
}

TEST_F(Outside, BlamesThePassThatDropsASpill) {
  writeLlc("faulty", "[[ $* == *stop-after=$REWRITER* ]] && exec llc "
                     "\"$@\"\nllc \"$@\" | sed '/MOVSDmr %stack/d'");
  Reply R = shell("rafuzz check --json --llc ./faulty sample.ll");
  EXPECT_THAT(R.results(),
              ElementsAre("sum wrong stack-slot-coloring", "twice correct"));
}

TEST_F(Outside, ABrokenLlcIsNotBlamedOnTheInput) {
  writeLlc("broken", "[[ $* =~ -version|help|debug-pass ]] && exec llc \"$@\"\n"
                     "echo no library >&2; exit 127");
  shell("$TOOLS/llvm-as sample.ll");
  for (std::string File : {"sample.ll", "sample.bc"}) {
    Reply R = shell("rafuzz check --llc ./broken " + File);
    EXPECT_EQ(R.Code, 2);
    EXPECT_THAT(R.Err,
                AllOf(HasSubstr("./broken: llc fails even on"),
                      HasSubstr("no library"), Not(HasSubstr("in function"))));
  }
}

TEST_F(Outside, WhatCannotBeReadIsUnknown) {
  writeLlc("newer", "llc \"$@\" | sed 's/IMUL32rr/FUTURE32rr/'");
  Reply R = shell("rafuzz check --json --llc ./newer sample.ll");
  EXPECT_THAT(R.results(), ElementsAre("sum correct", "twice unknown"));
  EXPECT_THAT(R.Out, HasSubstr("instruction name 'FUTURE32rr'"));
  EXPECT_EQ(R.Code, 3);
}

TEST_F(Outside, AnUnreadableFunctionCostsNoFurtherProcess) {
  writeLlc("counting", "echo >>runs; exec llc \"$@\"");
  writeLlc("newer", "./counting \"$@\" | sed 's/IMUL32rr/FUTURE32rr/'");
  shell("rafuzz check --llc ./counting sample.ll; mv runs sound; rafuzz check "
        "--llc ./newer sample.ll");
  EXPECT_EQ(read("runs"), read("sound"));
  EXPECT_NE(read("runs"), "");
}

TEST_F(Outside, SurvivesANewKeyFlagAndAttribute) {
  writeLlc("newer",
           R"(llc "$@" | sed -E 's/^(alignment:.*)/\1\nmood:\n  - { of: day }/
    s/= IMUL32rr/= well-meant IMUL32rr/; s/i32 %a,/i32 tidy(3) %a,/')");
  EXPECT_EQ(shell("rafuzz check --llc ./newer sample.ll").Out, "2 correct\n");
}

TEST_F(Outside, SurvivesARenamedPassAndBlamesItByItsUsualName) {
  writeLlc("renamed", R"(
    [[ $* == *stack-slot-coloring* ]] && exit 1
    llc "${@//slot-sharer/stack-slot-coloring}" 2>log >out; code=$?
    sed 's/ -stack-slot-coloring/ -slot-sharer/' log >&2
    [[ $* == *stop-after=$REWRITER* ]] || sed -i '/MOVSDmr %stack/d' out
    cat out; exit $code)");
  EXPECT_THAT(
      shell("rafuzz check --json -j1 --llc ./renamed sample.ll").results(),
      ElementsAre("sum wrong stack-slot-coloring", "twice correct"));
}

TEST_F(Outside, ACampaignDoesWithoutWhatLlcLacks) {
  writeLlc("older",
           "sed 's/ MOV32r0/ GONE32r0/' | llc \"$@\" 2>log.$$; code=$?; "
           "sed s/GONE/MOV/ log.$$ >&2; exit $code");
  Reply R = shell("rafuzz fuzz --json --no-reduce --llc ./older -j1 --seed 1 "
                  "--target x86 --allocator fast --options none --cases 20");
  ASSERT_NE(R.Code, 2) << R.Err;
  EXPECT_EQ(R.json().getObject("verdicts")->getInteger("unknown"), 0) << R.Out;
  EXPECT_THAT(*R.json().getArray("avoided"), Contains("MOV32r0"));
}

TEST_F(Outside, InterproceduralAllocationRaisesNoFalseAlarm) {
  write("local.ll", R"(define internal void @leaf() norecurse nounwind {
  call void asm sideeffect "", "~{x19}"()
  ret void
}
define void @caller() {
  call void @leaf()
  ret void
})");
  EXPECT_THAT(shell("rafuzz check --json --llc llc local.ll -- "
                    "-mtriple=aarch64 -enable-ipra")
                  .results(),
              ElementsAre("leaf correct", "caller correct"));
}

TEST_F(Outside, ReadsComparisonsOnTheX87Stack) {
  write("x87.ll", R"(define i1 @f(x86_fp80 %a, x86_fp80 %b) {
  %c = fcmp olt x86_fp80 %a, %b
  ret i1 %c
})");
  EXPECT_THAT(shell("rafuzz check --json --llc llc x87.ll -- -mtriple=x86_64")
                  .results(),
              ElementsAre("f correct"));
}

TEST_F(Outside, FindsWhoRanOutOfRegistersWithoutASearch) {
  writeLlc("counted", R"([[ $* == *stop-after=machinelicm* ]] && echo >>runs
    exec llc "$@")");
  Reply R = shell(R"(
    five='call void asm "", "q,q,q,q,q"(i32 1, i32 2, i32 3, i32 4, i32 5)'
    for n in {1..40}; do
      ((n % 20 == 7)) && body=$five || body=
      echo "define void @f$n() { $body ret void }"
    done >many.ll
    rafuzz check --llc ./counted many.ll -- -mtriple=i686; wc -l <runs >&2)");
  EXPECT_THAT(R.Out, HasSubstr("38 correct, 2 "));
  EXPECT_THAT(R.Err, ContainsRegex("\n[1-4]\n$"));
}

TEST_F(Outside, ANewerLlcMayKnowMoreAboutAliases) {
  write("two.ll", R"(define void @f(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret void
})");
  // The stand-in swaps the two stores once the function is allocated.
  writeLlc("swapping",
           R"([[ $* == *-version* && $NEWER ]] && exec echo LLVM version 99.0
    [[ $* == *stop-before=detect* || $* != *stop-* ]] && exec llc "$@"
    llc "$@" | sed '/into %ir.p)/{h;d};/into %ir.q)/G')");
  std::string Command =
      "rafuzz check --json --llc ./swapping two.ll -- -mtriple=x86_64";
  EXPECT_THAT(shell(Command).results(), ElementsAre(StartsWith("f wrong")));
  EXPECT_THAT(shell("NEWER=1 " + Command).results(), ElementsAre("f unknown"));
}

TEST_F(Outside, ACampaignKeepsToTheTargetsThatLlcHas) {
  writeLlc("x86-only", "set -o pipefail; llc \"$@\" | sed -E '/^ "
                       "+(aarch64|r600|riscv..|amdg..) +- /d'");
  std::string Command = "rafuzz fuzz --llc ./x86-only --allocator fast --cases "
                        "2 --size 10 --seed 1";
  Reply R = shell(Command);
  EXPECT_THAT(R.Out, ContainsRegex("x86 +fast +2 "));
  EXPECT_THAT(R.Err, HasSubstr("left out aarch64, r600, riscv64, amdgcn"));
  EXPECT_EQ(shell(Command + " --target aarch64").Code, 2);
}

TEST_F(Outside, AnLlcMayReserveFewerRegistersThanOurs) {
  if (LLVM_VERSION_MAJOR < 22)
    GTEST_SKIP() << "one of this LLVM's cases meets a bug in its frames";
  // With the size of its calls' frames known, a function needs no base pointer.
  writeLlc(
      "settled",
      R"(sed '/maxCallFrameSize/d; s/^frameInfo:$/&\n  maxCallFrameSize: 0/' | llc "$@")");
  Reply R =
      shell("rafuzz fuzz --llc ./settled --target riscv64 --allocator fast "
            "--cases 17 --seed 1 --no-reduce");
  EXPECT_THAT(R.Out, ContainsRegex("riscv64 +fast +17 .* 17 correct"));
}

TEST_F(Outside, JudgesInvokeAlikeWithAndWithoutExplain) {
  for (std::string Option : {"", " --explain"})
    EXPECT_THAT(
        shell("rafuzz check --json --llc llc $INPUTS/x86-invoke.ll" + Option)
            .results(),
        ElementsAre(EndsWith(" correct")));
}

TEST_F(Outside, KeepsToTheLimitOfMemory) {
  writeLlc("limited",
           "[[ $* == *stop-after* ]] && ulimit -v >limit; exec llc \"$@\"");
  EXPECT_EQ(shell("rafuzz check --memory 3000 --llc ./limited sample.ll").Code,
            0);
  EXPECT_EQ(read("limit"), "3072000\n");
}

TEST_F(Outside, KeepsToTheLimitOfSize) {
  std::string Long = "target triple = \"x86_64\"\ndefine void @f(ptr %p) {\n";
  for (size_t Count = 0; Count <= Program::MaxInstructions; ++Count)
    Long += "  store volatile i8 0, ptr %p\n";
  write("long.ll", Long + "  ret void\n}\n");
  Reply R = shell("rafuzz check --llc llc long.ll");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("limit"));
}

TEST_F(Outside, WhatLlcCannotReadIsUnknown) {
  writeLlc("older", "sed 's/IMUL32rr/FUTURE32rr/' | llc \"$@\"");
  Reply R = shell("llc sample.ll -stop-before=detect-dead-lanes -o s.mir; "
                  "rafuzz check --json --llc ./older s.mir");
  EXPECT_THAT(R.results(), ElementsAre("sum correct", "twice unknown"));
  EXPECT_THAT(R.Out, HasSubstr("llc refuses the function"));
}

TEST_F(Outside, FindsTheFunctionThatSilentlyKillsOrHangsLlc) {
  for (auto [Act, Verdict] : {std::pair("kill -SEGV $$", "twice crash"),
                              std::pair("while :; do :; done", "twice hang")}) {
    writeLlc("dying",
             std::string(
                 "[[ $* == *stop-after* ]] && grep -q 'mul i32' $input && ") +
                 Act + "\nexec llc \"$@\"");
    Reply R = shell("rafuzz check --json --timeout 1 --llc ./dying sample.ll");
    EXPECT_THAT(R.results(), ElementsAre("sum correct", Verdict));
  }
}

TEST_F(Outside, ACrashIsFiledUnderTheCoalescerIfThatLeftBrokenIntervals) {
  for (auto [IsStale, Title] :
       {std::pair("true",
                  "malformed in register-coalescer (x86): Stale segment"),
        std::pair("false", "crash in regallocbasic (x86): Lost")}) {
    writeLlc("dying", std::string("stale=") + IsStale + R"(
      die() {
        printf '%b\nStack dump:\n' "$1" >&2
        echo "1. Running pass '$2' on function '@f0'" >&2
        kill -ABRT $$
      }
      if [[ $* != *stop-before* ]] && grep -q '^name: *f0' $input; then
        [[ $* == *verify-coalescing* ]] && $stale &&
          die '*** Bad machine code: Stale segment ***\nLLVM ERROR: Found 1 machine code errors.' 'Register Coalescer'
        [[ $* == *stop-after=machinelicm* || $* == *stop-after=$EXPANSION* ]] &&
          die 'LLVM ERROR: Lost' 'Basic Register Allocator'
      fi
      exec llc "$@")");
    Reply R =
        shell("rm -rf rafuzz-out; rafuzz fuzz --no-reduce --llc ./dying -j1 "
              "--seed 1 --target x86 --allocator basic --cases 1 --size 10");
    EXPECT_THAT(R.Out, HasSubstr(Title + std::string(" [1 case]")));
  }
}

TEST_F(Outside, ACampaignSendsManyFunctionsToOneProcess) {
  writeLlc("counting", "echo >> runs; exec llc \"$@\"");
  Reply R = shell("rafuzz fuzz --json --no-reduce --llc ./counting -j1 --seed 1"
                  " --target x86 --allocator basic --cases 100 --size 10");
  EXPECT_EQ(R.json().getInteger("cases"), 100);
  EXPECT_LT(read("runs").size(), 70U);
}

TEST_F(Outside, ACampaignAsksForThePassesOnce) {
  writeLlc("counting", "echo \"$*\" >> runs; exec llc \"$@\"");
  shell("rafuzz fuzz --no-reduce --llc ./counting -j1 --seed 1 --target x86 "
        "--allocator basic --options none --cases 100 --size 10");
  EXPECT_EQ(shell("grep debug-pass runs | sort | uniq -d").Out, "");
  EXPECT_THAT(read("runs"), HasSubstr("debug-pass"));
}

TEST(LlcRun, NamesTheOpcodeThatItRefuses) {
  auto Refused = [](LlcRun::Status How, std::string Log) {
    return LlcRun{How, "", std::move(Log)}.failure().RefusedName;
  };
  EXPECT_EQ(
      Refused(LlcRun::Status::Refused,
              "error: a.mir:1:2: unknown machine instruction name 'NEW32rr'"),
      "NEW32rr");
  std::string Report = "*** Bad machine code: Illegal virtual register ***\n"
                       "- instruction: %1:zpr2 = LDR_ZZXI %0:gpr64, 0\n";
  EXPECT_EQ(Refused(LlcRun::Status::Crashed, Report), "LDR_ZZXI");
  EXPECT_EQ(Refused(LlcRun::Status::Crashed,
                    Report + "Stack dump:\n1. Running pass 'Register "
                             "Coalescer' on function '@f'\n"),
            "");
}

TEST(Memo, KeepsWhatFits) {
  Shared<Memo> Answers;
  Answers->keep("short", "yes");
  Answers->keep("long", std::string(sizeof(Memo), 'x'));
  EXPECT_EQ(Answers->recall("short"), "yes");
  EXPECT_EQ(Answers->recall("long"), std::nullopt);
  EXPECT_EQ(Answers->recall("other"), std::nullopt);
}

TEST_F(Outside, InlineAssemblyKeepsItsClassesAcrossVersions) {
  if (!sys::findProgramByName("llc-19"))
    GTEST_SKIP() << "no llc-19";
  write("asm.ll", "target triple = \"aarch64\"\ndefine i64 @f(i64 %a) {\n"
                  "  %b = call i64 asm \"\", \"=&r,r\"(i64 %a)\n"
                  "  ret i64 %b\n}\n");
  Reply R = shell(R"(
    llc asm.ll -simplify-mir -stop-before=detect-dead-lanes -o - |
      grep -Ev '^(noPhis|isSSA|noVRegs|hasFakeUses)' > ours.mir
    llc-19 asm.ll -simplify-mir -stop-before=detect-dead-lanes -o theirs.mir
    rafuzz check --llc llc-19 asm.ll ours.mir theirs.mir
    rafuzz check theirs.mir)");
  EXPECT_EQ(R.Out, "3 correct\n1 correct\n") << R.Err;
}

} // namespace
} // namespace rafuzz
