// From a stored finding to IR, and from IR to a program.

#include "tests/harness/CommandLine.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class Lift : public CommandLine {
protected:
  /// Returns the folder of the finding.
  std::string store(const std::string &File) {
    shell("rafuzz check --no-reduce --out out '" RAFUZZ_SOURCE_DIR
          "/corpus/findings/" +
          File + "'");
    return "out/findings/" + namesIn(Folder + "/out/findings").front();
  }
};

TEST_F(Lift, TheProgramPrintsTheWrongValueAndFails) {
  SKIP_IF_FIXED("../findings/x86-argument-register-kept.ll", "wrong");
  std::string Stored = store("x86-argument-register-kept.ll");
  Reply Lifted = shell("rafuzz lift out");
  ASSERT_EQ(Lifted.Code, 0) << Lifted.Err;
  EXPECT_THAT(Lifted.Out, HasSubstr("repro.ll and program.ll"));
  auto RunWith = [&](const std::string &Flags) {
    return shell("llc -filetype=obj " + Flags + " " + Stored +
                 "/program.ll -o p.o && cc -static p.o -o p && ./p");
  };
  Reply Wrong = RunWith("");
  EXPECT_EQ(Wrong.Code, 1) << Wrong.Err;
  EXPECT_THAT(Wrong.Out, HasSubstr("and should be"));
  EXPECT_EQ(RunWith("-O0").Code, 0);
  EXPECT_THAT(
      read("out/report/" + Stored.substr(Stored.rfind('/')) + "/bug.md"),
      AllOf(HasSubstr("`program.ll` runs it"),
            HasSubstr("godbolt.org/clientstate/")));
}

TEST_F(Lift, FindsIRForAFindingInMIR) {
  SKIP_IF_FIXED("../findings/x86-spiller-asm-goto-result.ll", "wrong");
  shell("llc -stop-before=phi-node-elimination -o in.mir '" RAFUZZ_SOURCE_DIR
        "/corpus/findings/x86-spiller-asm-goto-result.ll';"
        "rafuzz check in.mir --no-reduce --out out");
  std::string ID = namesIn(Folder + "/out/findings").front();
  std::string Stored = "out/findings/" + ID;
  ASSERT_FALSE(sys::fs::exists(Folder + "/" + Stored + "/repro.ll"));
  Reply R = shell("rafuzz lift out -j1 --time 2m");
  ASSERT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(read(Stored + "/repro.ll"),
              AllOf(HasSubstr("callbr"), Not(HasSubstr("-start-")),
                    Not(HasSubstr("-stop-"))));
  EXPECT_THAT(read(Stored + "/finding.json"), HasSubstr("\"lifted\": true"));
  EXPECT_THAT(shell("rafuzz check --json " + Stored + "/repro.ll").Out,
              HasSubstr(ID));
}

TEST_F(Lift, SaysSoIfItFindsNoIRAndKeepsTheFinding) {
  SKIP_IF_FIXED("../findings/aarch64-hint-two-registers.mir", "wrong");
  std::string Stored = store("aarch64-hint-two-registers.mir");
  std::string Before = read(Stored + "/repro.mir");
  Reply R = shell("rafuzz lift out -j1 --time 1s");
  EXPECT_THAT(R.Out, HasSubstr("no IR was found"));
  EXPECT_EQ(read(Stored + "/repro.mir"), Before);
  EXPECT_FALSE(sys::fs::exists(Folder + "/" + Stored + "/repro.ll"));
}

TEST_F(Lift, NeedsAFolderOfFindings) {
  EXPECT_EQ(shell("rafuzz lift").Code, 2);
  EXPECT_EQ(shell("rafuzz lift nowhere").Code, 2);
}

} // namespace
} // namespace rafuzz
