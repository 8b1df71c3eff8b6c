// `gen --for`, the example's program and `verify`, as docs/problems.md has
// them.

#include "tests/harness/CommandLine.h"

using namespace testing;

namespace rafuzz {
namespace {

class NeutralFiles : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    Reply R = shell(
        "rafuzz-linear-scan </dev/null | rafuzz gen --target aarch64 --for - "
        "--count 20 >problems && rafuzz-linear-scan <problems >answers");
    ASSERT_EQ(R.Code, 0) << R.Err;
  }
};

TEST_F(NeutralFiles, AreVerifiedAsAnyEditorSavesThem) {
  EXPECT_EQ(shell("rafuzz verify problems answers --solver always").Out,
            "20 correct\n");
  EXPECT_EQ(
      shell(
          R"(for f in problems answers; do (printf '\357\273\277'; sed 's/$/\r/' $f) >"$f é"; done; rafuzz verify 'problems é' 'answers é')")
          .Out,
      "20 correct\n");
  EXPECT_EQ(
      shell(
          R"(for f in problems answers; do tr '\n' '\r' <$f >$f.cr; done; rafuzz verify problems.cr answers.cr)")
          .Out,
      "20 correct\n");
}

TEST_F(NeutralFiles, NameTheWrongAnswer) {
  Reply R = shell("grep -v '^before' answers >few; rafuzz verify problems few");
  EXPECT_EQ(R.Code, 1);
  EXPECT_THAT(R.Out,
              ContainsRegex(R"(few: wrong: f[0-9]+ \(aarch64, linear-scan\))"));
}

TEST_F(NeutralFiles, AreNeverGreenIfIncomplete) {
  for (const auto &[Make, Error] :
       std::vector<std::pair<std::string, const char *>>{
           {"sed '/^answer f19/,$d' answers", "'answer NAME' is due"},
           {"sed '$d' answers", "'end' is missing"},
           {"(cat answers; echo answer f20)", "more answers than functions"},
           {"sed 's/^at 3 .*/at 3 x99/' answers", "no register is named 'x99'"},
           {"echo answer f0", "line 1: the first line must be 'rafuzz 1'"}}) {
    Reply R = shell(Make + " >bad; rafuzz verify problems bad");
    EXPECT_EQ(R.Code, 2) << Make;
    EXPECT_THAT(R.Err, HasSubstr(Error));
  }
  EXPECT_THAT(
      shell("sed '/^function/,$d' problems >none; rafuzz verify none answers")
          .Err,
      HasSubstr("there is no function"));
}

TEST_F(NeutralFiles, ComeFromTheManualsMachineAndExample) {
  auto Block = [](int Number) {
    return "awk '/^```/ { n += !in_block; in_block = !in_block; next } "
           "in_block && n == " +
           std::to_string(Number) +
           "' '" RAFUZZ_SOURCE_DIR "/docs/problems.md'";
  };
  EXPECT_EQ(shell(Block(1) + " >own; " + Block(2) +
                  " >reply; rafuzz verify own reply")
                .Out,
            "1 correct\n");
  EXPECT_EQ(shell("rafuzz gen --machine own --for answers --count 30 >more; "
                  "rafuzz-linear-scan <more | rafuzz verify more -")
                .Out,
            "30 correct\n");
}

} // namespace
} // namespace rafuzz
