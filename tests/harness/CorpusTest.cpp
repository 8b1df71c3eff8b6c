// Each file in corpus/regressions says what becomes of it, in lines such as
// "# expect 19 22 main: wrong register-coalescer". Its other functions may be
// correct. A line "# in process" says that no outside llc shows the fault, and
// "# trusts nothing" that every pass has its rule.

#include "harness/triage/Expectation.h"
#include "tests/harness/CommandLine.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

const std::string Corpus = RAFUZZ_SOURCE_DIR "/corpus/regressions";

class Regression : public CommandLine, public WithParamInterface<std::string> {
protected:
  void expectOn(unsigned Version, const std::string &Options) const {
    auto File = MemoryBuffer::getFile(Corpus + "/" + GetParam());
    bool IsMain = Version > LastRelease;
    StringRef Expected = expectationIn((*File)->getBuffer(), Version);
    if (!Options.empty() && (*File)->getBuffer().contains(" in process\n"))
      GTEST_SKIP() << "no outside llc shows it";
    if (Expected.empty())
      GTEST_SKIP() << "nothing is known for LLVM " << Version;
    Reply R = shell("rafuzz check --json $CORPUS/" + GetParam() + Options);
    if (IsMain && R.Code == 0 && Expected != "correct")
      GTEST_SKIP() << "this snapshot of main no longer has the bug";
    if (LLVM_VERSION_MAJOR == 19 &&
        StringRef(R.Out).contains("it crashes LLVM's parser"))
      GTEST_SKIP() << "LLVM 19 cannot read its own accesses of scalable size";
    auto IsExpected = EndsWith(" " + Expected.str());
    EXPECT_THAT(R.results(),
                AllOf(Contains(IsExpected),
                      Each(AnyOf(IsExpected, EndsWith(" correct")))))
        << R.Out;
    if ((*File)->getBuffer().contains(" trusts nothing\n") && Options.empty())
      EXPECT_THAT(R.Out, Not(ContainsRegex("trusted\": \\[[^]]")));
    EXPECT_EQ(R.Code, Expected == "correct"   ? 0
                      : Expected == "unknown" ? 3
                                              : 1);
  }
};

TEST_P(Regression, InProcess) { expectOn(LLVM_VERSION_MAJOR, ""); }

TEST_P(Regression, ThroughItsOwnLlc) {
  expectOn(LLVM_VERSION_MAJOR, " --llc llc");
}

TEST_P(Regression, ThroughAnOlderLlc) {
  if (LLVM_VERSION_MAJOR == 19 || !sys::findProgramByName("llc-19"))
    GTEST_SKIP() << "no older llc";
  expectOn(19, " --llc llc-19");
}

using Witnesses = CommandLine;

TEST_F(Witnesses, StillOpenAndFail) {
  if (LLVM_VERSION_MAJOR != 22)
    GTEST_SKIP() << "they were stored from LLVM 22";
  Reply R = shell("rafuzz replay $CORPUS/../witnesses/*");
  EXPECT_THAT(R.Out, HasSubstr(" 0 changed, 0 passing, 0 undecided"));
  EXPECT_EQ(R.Code, 1) << R.Err;
}

INSTANTIATE_TEST_SUITE_P(Corpus, Regression, ValuesIn(namesIn(Corpus)),
                         nameOfTest);

} // namespace
} // namespace rafuzz
