#include "tests/harness/CommandLine.h"

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

namespace rafuzz {
namespace {

using Reduce = CommandLine;

TEST_F(Reduce, ShrinksACrashThatLlcStillShows) {
  Reply R =
      shell("rafuzz reduce $CORPUS/aarch64-coalescer.mir -o s.mir --json");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_LE(R.json().getInteger("instructions").value_or(99), 15);
  EXPECT_THAT(read("s.mir"), StartsWith("# llc -mtriple=aarch64"));
  EXPECT_THAT(shell("$(head -1 s.mir | cut -c3-) s.mir -o /dev/null").Err,
              HasSubstr("Stack dump"));
}

TEST_F(Reduce, WrongCodeGainsNoUndefinedRead) {
  Reply R = shell(
      "rafuzz reduce $CORPUS/x86-coalescer-commute-partial-def.mir -o s.mir");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read("s.mir"), Not(HasSubstr("undef")));
  EXPECT_THAT(shell("rafuzz check s.mir").Out,
              HasSubstr("introduced by register-coalescer"));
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
  shell("mkdir -p out/findings/a; cp $CORPUS/x86-fast-undef-tied.mir "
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
