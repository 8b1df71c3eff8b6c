// Each folder in corpus/pairs has a function before some passes, a right result
// and, unless the right one is the point, a wrong one.

#include "tests/harness/CommandLine.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class Pair : public CommandLine, public WithParamInterface<std::string> {};

TEST_P(Pair, HasItsVerdicts) {
  std::string Home = RAFUZZ_SOURCE_DIR "/corpus/pairs/" + GetParam();
  auto Verify = [&](const char *After) {
    return shell("cd '" + Home + "'; rafuzz verify before.mir " + After);
  };
  Reply Right = Verify("right.mir");
  EXPECT_EQ(Right.Out, "1 correct\n") << Right.Err;
  if (sys::fs::exists(Home + "/wrong.mir"))
    EXPECT_THAT(Verify("wrong.mir").Out, EndsWith("0 correct, 1 wrong\n"));
}

INSTANTIATE_TEST_SUITE_P(Corpus, Pair,
                         ValuesIn(namesIn(RAFUZZ_SOURCE_DIR "/corpus/pairs")),
                         nameOfTest);

} // namespace
} // namespace rafuzz
