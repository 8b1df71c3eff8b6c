#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class BadInput : public CommandLine {
protected:
  /// The file is refused with \p Message, and the one after it is judged.
  void expectRefused(const std::string &Name, const std::string &Message) {
    for (const char *Options : {"", " --llc llc"}) {
      Reply R = shell("rafuzz check --json " + Name + " sample.ll" + Options);
      EXPECT_EQ(R.Code, 2) << Options;
      EXPECT_THAT(R.Err, ContainsRegex("error: " + Name + Message)) << Options;
      EXPECT_THAT(R.results(), ElementsAre("sum correct", "twice correct"));
      EXPECT_EQ(R.json().getArray("errors")->size(), 1U);
    }
  }
};

TEST_F(BadInput, FlagsThatCompileNothing) {
  for (std::string Flag : {"-help", "--help-hidden", "--version"}) {
    Reply R = shell("rafuzz check --json sample.ll -- " + Flag);
    EXPECT_EQ(R.Code, 2) << Flag;
    EXPECT_THAT(R.Err, HasSubstr("compiles nothing"));
    EXPECT_EQ(R.json().getArray("errors")->size(), 1U);
  }
}

TEST_F(BadInput, AnOptionIsNoValue) {
  Reply R = shell("rafuzz fuzz --out --json --cases 1");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("--out needs a value"));
}

TEST_F(BadInput, UnknownProcessorInACampaign) {
  Reply R = shell("rafuzz fuzz --cases 4 --target x86 -- -mcpu=bogus");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("x86 has no processor 'bogus'"));
}

TEST_F(BadInput, SuppressionsInUTF16) {
  write("wide.txt", StringRef("\xFF\xFE#\0", 4));
  Reply R = shell("rafuzz fuzz --cases 1 --suppress wide.txt");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("wide.txt:1: the file is UTF-16"));
}

TEST_F(BadInput, AFullOutputIsNoFinding) {
  Reply R = shell("rafuzz check sample.ll >/dev/full");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("cannot write the output"));
}

TEST_F(BadInput, NoFile) {
  expectRefused("absent.ll", ": No such file");
  expectRefused("bin", ": no IR, bitcode or MIR in it");
  expectRefused("/dev/null", ": not a regular file");
}

TEST_F(BadInput, NothingToJudge) {
  write("empty.mir", "\n");
  expectRefused("empty.mir", ":1: the file is empty");
  write("declared.ll", "declare void @f()\n");
  expectRefused("declared.ll", ":1: no function with a body");
}

TEST_F(BadInput, CutShort) {
  shell("head -9 sample.ll > cut.ll; "
        "$TOOLS/llvm-as sample.ll -o - | "
        "head -c 400 > cut.bc; "
        "sed '2,$ {/^#/d}' $CORPUS/x86-fast-undef-tied.mir | head -c -52 "
        ">cut.mir");
  expectRefused("cut.ll", ":10:");
  expectRefused("cut.bc", ":1:");
  expectRefused("cut.mir", ":10:");
}

TEST_F(BadInput, NotIR) {
  write("main.c", "\nint main() {}\n");
  expectRefused("main.c", ":2:1: expected top-level entity");
  write("prose.mir", "Dear reader,\n");
  expectRefused("prose.mir", ":1:");
  write("nul.mir", StringRef("---\n# \0", 7));
  expectRefused("nul.mir", ":2: a NUL byte");
  write("wide.ll", StringRef("\xFF\xFE;\0", 4));
  expectRefused("wide.ll", ":1: the file is UTF-16");
}

TEST_F(BadInput, UnknownTarget) {
  write("z80.ll", "\ntarget triple = \"z80\"\ndefine void @f() { ret void }");
  expectRefused("z80.ll", ":2: unknown target 'z80'");
}

TEST_F(BadInput, InvalidIR) {
  write("order.ll", "define i8 @f() {\n  %a = add i8 %b, 1\n"
                    "  %b = add i8 1, 1\n  ret i8 %a\n}\n");
  expectRefused("order.ll", ":3: invalid IR: Instruction does not dominate");
}

TEST_F(BadInput, InvalidMIR) {
  write("undefined.mir", "# llc -mtriple=x86_64\n---\nname: f\n"
                         "tracksRegLiveness: true\nbody: |\n  bb.0:\n"
                         "    RET 0, $rax\n...\n");
  expectRefused("undefined.mir", ":3: in function 'f': the machine verifier");
}

TEST_F(BadInput, InstructionSelectionFails) {
  write("select.ll", "target triple = \"x86_64\"\n"
                     "declare void @llvm.aarch64.hint(i32)\n"
                     "define void @f() {\n"
                     "  call void @llvm.aarch64.hint(i32 0)\n  ret void\n}\n");
  expectRefused("select.ll", ":3: in function 'f': .*Cannot select");
}

TEST_F(BadInput, PastTheSizeLimit) {
  shell("truncate -s 513M huge.ll");
  expectRefused("huge.ll", ": larger than the limit of 512 MB");
}

TEST_F(BadInput, WindowsTextGivesTheSameResult) {
  SKIP_IF_FIXED("../findings/aarch64-fast-undefined-lane-skips-spill.mir",
                "wrong");
  Reply R = shell(R"(
    for file in $CORPUS/../findings/aarch64-fast-undefined-lane-skips-spill.mir sample.ll; do
      { printf '\xEF\xBB\xBF'; sed 's/$/\r/' $file; } > "é é.${file##*.}"
    done
    rafuzz check --json 'é é.mir' 'é é.ll')");
  EXPECT_THAT(R.results(), ElementsAre("f wrong regallocfast", "sum correct",
                                       "twice correct"));
}

TEST_F(BadInput, ANameThatIsNotUTF8StaysValidJSON) {
  write("name.ll", "define void @\"a\\FF\\22\"() { ret void }\n");
  EXPECT_THAT(shell("rafuzz check --json name.ll").results(),
              ElementsAre("a\uFFFD\" correct"));
}

TEST_F(BadInput, Usage) {
  const std::pair<const char *, const char *> Cases[] = {
      {"", "usage: rafuzz"},
      {"frobnicate", "unknown command 'frobnicate'"},
      {"check", "check needs a file"},
      {"check sample.ll -O2", "llc's flags go after '--'"},
      {"check -- sample.ll", "files go before '--'"},
      {"check sample.ll -- -no-such-flag", "unknown llc flag '-no-such-flag'"},
      {"check sample.ll -- -regalloc=best", "'best' is no value"},
      {"check sample.ll -- -stop-after=lunch", "no pass named 'lunch'"},
      {"check sample.ll -- -O7", "-O takes 0, 1, 2 or 3"},
      {"check sample.ll --llc ./absent", "'./absent' is not a program"},
      {"check sample.ll --llc true", "does not list its passes"},
      {"verify sample.ll", "verify needs two files"},
      {"gen", "gen needs one --target"},
      {"fuzz --target vax", "not 'vax'"},
      {"fuzz --time soon", "not 'soon'"},
      {"fuzz --cases -1", "not '-1'"},
      {"fuzz --options some", "not 'some'"},
      {"fuzz --guided --llc llc", "--guided does not work with --llc"},
      {"fuzz -j0", "not '0'"},
      {"fuzz --seed", "--seed needs a value"},
      {"fuzz --out sample.ll", "sample.ll/findings"},
      {"fuzz -- -mtriple=arm", "sets -mtriple itself"}};
  for (auto [Words, Message] : Cases) {
    Reply R = shell(std::string("rafuzz ") + Words);
    EXPECT_EQ(R.Code, 2) << Words;
    EXPECT_THAT(R.Err, HasSubstr(Message));
  }
  EXPECT_TRUE(shell("rafuzz check --json").json().getArray("errors"));
}

} // namespace
} // namespace rafuzz
