#include "tests/harness/CommandLine.h"

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

namespace rafuzz {
namespace {

using Reduce = CommandLine;

TEST_F(Reduce, ShrinksACrashThatLlcStillShows) {
  SKIP_IF_FIXED("aarch64-coalescer.mir", "crash");
  Reply R =
      shell("rafuzz reduce $CORPUS/aarch64-coalescer.mir -o s.mir --json");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_LE(R.json().getInteger("instructions").value_or(99), 15);
  EXPECT_THAT(read("s.mir"), StartsWith("# llc -mtriple=aarch64"));
  EXPECT_THAT(shell("$(head -1 s.mir | cut -c3-) s.mir -o /dev/null").Err,
              HasSubstr("Stack dump"));
}

TEST_F(Reduce, ShrinksWhatOnlyTheCoalescersVerifierSees) {
  SKIP_IF_FIXED("../findings/x86-coalescer-undefined-copy.mir", "malformed");
  Reply R =
      shell("sed 's/^    %0:gr32 = COPY undef/    $ecx = MOV32ri 7\\n&/' "
            "$CORPUS/../findings/x86-coalescer-undefined-copy.mir >in.mir;"
            "rafuzz reduce in.mir -o s.mir");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read("in.mir"), HasSubstr("MOV32ri 7"));
  EXPECT_THAT(read("s.mir"), Not(HasSubstr("MOV32ri 7")));
}

TEST_F(Reduce, WrongCodeGainsNoUndefinedRead) {
  SKIP_IF_FIXED("x86-coalescer-commute-partial-def.mir", "wrong");
  Reply R = shell(
      "rafuzz reduce $CORPUS/x86-coalescer-commute-partial-def.mir -o s.mir");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read("s.mir"), Not(HasSubstr("undef")));
  EXPECT_THAT(shell("rafuzz check s.mir").Out,
              HasSubstr("introduced by register-coalescer"));
}

TEST_F(Reduce, NamesEachFeatureOnce) {
  Reply R = shell("rafuzz reduce -o s.mir "
                  "$CORPUS/../findings/aarch64-hint-register-pair.mir");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read("s.mir"), AllOf(HasSubstr("+lse"), Not(HasSubstr(",+lse"))));
}

TEST_F(Reduce, MovesFromBitcodeToTidyMIR) {
  Reply R = shell("$TOOLS/llvm-as -o 'in put.bc' "
                  "$CORPUS/x86-out-of-registers.ll;"
                  "rafuzz reduce 'in put.bc' -o s.mir -- -mcpu=x86-64");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read("s.mir"), HasSubstr("-start-before=machine-scheduler"));
  EXPECT_THAT(read("s.mir"), Not(ContainsRegex("in put|clobber \\*/, 12")));
  EXPECT_THAT(shell("$(head -1 s.mir | cut -c3-) s.mir -o /dev/null").Err,
              HasSubstr("more registers"));
}

TEST_F(Reduce, ShrinksAFaultThatOnlyAnotherLlcHas) {
  writeLlc("faulty", "[[ $* == *greedy* ]] && grep -q IMUL $input && kill "
                     "-SEGV $$\nexec llc \"$@\"");
  Reply R = shell("llc sample.ll -stop-before=greedy -o in.mir;"
                  "rafuzz reduce in.mir -o s.mir --llc ./faulty --json -- "
                  "-run-pass=greedy,virtregrewriter");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_LE(R.json().getInteger("instructions").value_or(99), 2);
  EXPECT_THAT(read("s.mir"), HasSubstr("IMUL32rr"));
}

TEST_F(Reduce, LeavesAFileThatPassesOnceTheFaultIsMended) {
  writeLlc("faulty",
           "[[ $* == *=unpack-mi-bundles* ]] && grep -q CALL64 $input && kill "
           "-SEGV $$\nexec llc \"$@\"");
  write("in.ll", "declare void @g()\ndefine void @f() nounwind {\n call void "
                 "@g()\n ret void\n}\n");
  Reply R = shell("llc -mtriple=x86_64 in.ll -stop-before=greedy -o in.mir;"
                  "rafuzz reduce in.mir -o s.mir --llc ./faulty -- "
                  "-start-before=greedy");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read("s.mir"), HasSubstr("hasCalls"));
}

TEST_F(Reduce, SurvivesCandidatesThatHangTheVerifier) {
  write("in.mir",
        R"(# llc -mtriple=r600 -mcpu=redwood -start-before=phi-node-elimination
---
name: f
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $t0_xyzw, $t9_x
    %i:r600_reg32 = COPY $t9_x
    %h:r600_reg128 = COPY $t0_xyzw
    %v:r600_reg128vertical = COPY %h
    %r:r600_reg32 = R600_EXTRACT_ELT_V4 %v, %i
    $predicate_bit = PRED_X %r, 0, 16
    JUMP_COND %bb.2, killed $predicate_bit
  bb.1:
    RETURN
  bb.2:
    RETURN
...
)");
  Reply R = shell("rafuzz reduce in.mir -o s.mir --json");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_EQ(R.json().getBoolean("complete"), true);
}

TEST_F(Reduce, AnInterruptionLeavesAFailingResult) {
  SKIP_IF_FIXED("aarch64-greedy-split.mir", "crash");
  Reply R = shell(
      "set -m; rafuzz reduce $CORPUS/aarch64-greedy-split.mir -o s.mir --json &"
      "until [[ -f s.mir ]] || ! kill -0 $!; do sleep 0.01; done; kill -INT "
      "$!; wait $!");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_EQ(R.json().getBoolean("complete"), false);
  EXPECT_EQ(shell("rafuzz check s.mir").Code, 1);
}

TEST_F(Reduce, NeverOverwritesTheInput) {
  write("in.ll", SampleIR);
  Reply R = shell("ln -s in.ll link.ll; rafuzz reduce in.ll -o link.ll");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("never overwritten"));
  EXPECT_EQ(read("in.ll"), SampleIR);
}

TEST_F(Reduce, RefusesAnInputThatDoesNotFail) {
  write("in.ll", SampleIR);
  Reply R = shell("rafuzz reduce in.ll -o s.mir");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("nothing to reduce"));
}

using Replay = CommandLine;

TEST_F(Replay, ANewerFindingLosesNoOther) {
  SKIP_IF_FIXED("../findings/aarch64-fast-undefined-lane-skips-spill.mir",
                "wrong");
  shell("mkdir -p out/findings/a; cp "
        "$CORPUS/../findings/aarch64-fast-undefined-lane-skips-spill.mir "
        "out/findings/b.mir");
  write("out/findings/a/finding.json", R"({"format": 99})");
  Reply R = shell("rafuzz replay out");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("newer rafuzz"));
  EXPECT_THAT(R.Out, HasSubstr("b.mir: fails"));
}

TEST_F(Replay, ABrokenCompilerIsSkipped) {
  EXPECT_EQ(
      shell("rafuzz replay $CORPUS/x86-fast-undef-tied.mir --llc false").Code,
      125);
}

} // namespace
} // namespace rafuzz
