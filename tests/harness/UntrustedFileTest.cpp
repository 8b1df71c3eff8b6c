// A file that we read never makes us run a program or write elsewhere.

#include "harness/pipeline/FileFlags.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

TEST(FileFlags, NamesWhatItRefuses) {
  FileFlags Read =
      FileFlags::read("# llc -O1 -time-trace-file=x -run-pass=dot-machine-cfg "
                      "-tomorrow @more\n");
  EXPECT_EQ(Read.Accepted.command(), "llc -O1");
  EXPECT_THAT(Read.Refused,
              ElementsAre("-time-trace-file=x", "-run-pass=dot-machine-cfg",
                          "-tomorrow"));
}

TEST(FileFlags, TheUserMayVouchForAFlagButNotForTheFilesValue) {
  EXPECT_EQ(FileFlags::read("# llc -time-trace-file=theirs\n",
                            LlcFlags().set("time-trace-file", "mine"))
                .Accepted.command(),
            "llc -time-trace-file=mine");
}

class UntrustedFile : public CommandLine {
protected:
  /// A stored finding whose first line would start `trap` and write to
  /// `written`.
  void SetUp() override {
    CommandLine::SetUp();
    writeLlc("trap", "touch written");
    Reply R = shell(R"(
      rafuzz fuzz --seed 1 -j1 --size 60 --allocator none --pass vec-merger --cases 6 --no-reduce
      ln -s rafuzz-out/findings/$(ls rafuzz-out/findings | head -1) finding
      sed -i '1s|$| -print-changed=diff -print-changed-diff-path=./trap -pass-remarks-output=written -split-dwarf-output=written -time-trace -time-trace-file=written|' finding/repro.mir)");
    ASSERT_EQ(R.Code, 0) << R.Err;
  }
};

TEST_F(UntrustedFile, NoCommandObeysIt) {
  for (std::string Command : {"check finding/repro.mir", "replay finding",
                              "reduce finding/repro.mir -o small.mir"})
    for (std::string Option : {"", " --llc llc"}) {
      Reply R = shell("rafuzz " + Command + Option);
      EXPECT_THAT(R.Err, HasSubstr("left out -print-changed=diff")) << Command;
      EXPECT_NE(shell("test -e written").Code, 0) << Command << Option;
    }
  EXPECT_THAT(read("small.mir"),
              AllOf(HasSubstr("# llc"), Not(HasSubstr("written"))));
}

TEST_F(UntrustedFile, NoReportRepeatsIt) {
  Reply R = shell("rafuzz report rafuzz-out --out exported");
  EXPECT_NE(shell("test -e written").Code, 0);
  std::string Commands = shell("grep -rh RUN: exported").Out;
  EXPECT_THAT(Commands,
              AllOf(HasSubstr("vec-merger"), Not(HasSubstr("written")),
                    Not(HasSubstr("trap"))))
      << R.Err;
}

TEST_F(UntrustedFile, ReduceReplacesNoPipe) {
  Reply R = shell(
      "mkfifo pipe; ln -s pipe link; for o in pipe link; do rafuzz reduce "
      "finding/repro.mir -o $o; echo $?; done; test -p pipe -a -L link");
  EXPECT_EQ(R.Out, "2\n2\n");
  EXPECT_EQ(R.Code, 0);
}

} // namespace
} // namespace rafuzz
