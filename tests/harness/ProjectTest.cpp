// `check` on more than single files.

#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class Project : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    if (LLVM_VERSION_MAJOR != 22)
      GTEST_SKIP() << "only LLVM 22 has its clang here";
    write("lib.cpp",
          "namespace geo { int area(int W) { return W * SIDE; } }\n");
    write("main.c", "int main(void) { return 0; }\n");
  }
};

TEST_F(Project, AFolderGivesEachModuleOnce) {
  Reply R = shell(R"(mkdir -p tree/déjà; cd tree; mv ../sample.ll déjà
    echo 'declare void @f()' >empty.ll; echo text >notes.txt
    clang-22 -O2 -DSIDE=3 -flto=thin -c ../lib.cpp; $TOOLS/llvm-ar rc lib.a lib.o
    rafuzz check --json .)");
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(R.results(), UnorderedElementsAre("sum correct", "twice correct",
                                                "_ZN3geo4areaEi correct"));
  EXPECT_THAT(R.Out, HasSubstr(R"x("demangled": "geo::area(int)")x"));
}

TEST_F(Project, ObjectsAndProgramsGiveTheirEmbeddedBitcode) {
  Reply R = shell(R"(clang-22 -O2 -DSIDE=3 -fembed-bitcode -c lib.cpp main.c
    clang-22 -fuse-ld=lld lib.o main.o -o program
    clang-22 -O2 -DSIDE=4 -flto -ffat-lto-objects -c lib.cpp -o fat.o
    rafuzz check --json program fat.o)");
  EXPECT_THAT(R.results(), ElementsAre("_ZN3geo4areaEi correct", "main correct",
                                       "_ZN3geo4areaEi correct"))
      << R.Err;
}

TEST_F(Project, AnObjectWithoutBitcodeIsNeverPassed) {
  Reply R = shell(R"(clang-22 -c main.c; clang-22 -DSIDE=3 -flto -c lib.cpp
    $TOOLS/llvm-ar rc both.a main.o lib.o; rafuzz check both.a)");
  EXPECT_EQ(R.Code, 3);
  EXPECT_THAT(R.Err, HasSubstr("for want of bitcode: both.a(main.o)"));
  for (std::string Input : {"main.o", "bin"}) {
    R = shell("rafuzz check " + Input);
    EXPECT_EQ(R.Code, 2);
    EXPECT_THAT(R.Err, HasSubstr(Input + ": no IR, bitcode or MIR"));
  }
  EXPECT_EQ(shell("head -c 200 both.a >cut.a; rafuzz check cut.a").Code, 2);
}

TEST_F(Project, CMakeGivesEachFileItsOwnFlags) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
    project(sample C CXX)
    add_library(geo lib.cpp)
    target_compile_options(geo PRIVATE -O3 -DSIDE=3 -Wall)
    add_executable(main main.c))");
  Reply R = shell(RAFUZZ_CMAKE
                  R"( -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -G Ninja \
      -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 >&2
    rafuzz check build/compile_commands.json)");
  EXPECT_EQ(R.Out, "2 correct\n") << R.Err;
  EXPECT_THAT(R.Err, AllOf(ContainsRegex("lib.cpp: [^,]*, -O3, greedy"),
                           ContainsRegex("main.c: [^,]*, -O0, fast"),
                           Not(HasSubstr("warning"))));
}

TEST_F(Project, ThinLTOLeavesWhatItsBackendGets) {
  Reply R = shell(R"(clang-22 -O2 -DSIDE=3 -flto=thin -c lib.cpp main.c
    clang-22 -O2 -flto=thin -fuse-ld=lld -Wl,--save-temps=precodegen lib.o main.o
    rafuzz check --json *.precodegen.bc --function main)");
  EXPECT_THAT(R.results(), ElementsAre("main correct")) << R.Err;
}

TEST_F(Project, CargoLeavesBitcodeForEachCrate) {
  if (shell("rustc -vV | grep -E 'LLVM version: (1.|2[012])' && cargo -V").Code)
    GTEST_SKIP() << "there is no cargo on an LLVM up to 22";
  Reply R = shell(R"(cargo new -q --vcs none demo; cd demo
    RUSTFLAGS=--emit=llvm-bc cargo build --release --offline
    rafuzz check --json target/release/deps/*.bc --function main)");
  EXPECT_THAT(R.results(), Contains("main correct")) << R.Err;
}

TEST_F(Project, CommandsRunNothingAndWriteNothingOfTheirOwn) {
  writeLlc("theirs", "touch ran");
  write("more", "-o written");
  write("compile_commands.json",
        R"([{"directory": ".", "file": "main.c", "command":
    "./theirs -c main.c -o main.o -MD -MF deps -Wp,-MD,deps -fplugin=./theirs -B. -ftime-trace=trace -Xclang -load @more -I @more -mllvm -info-output-file=info -save-temps"}])");
  Reply R = shell(
      "ls >before; rafuzz check compile_commands.json >&2; ls | diff before -");
  EXPECT_EQ(R.Out, "");
  EXPECT_THAT(R.Err, AllOf(HasSubstr("1 correct"),
                           ContainsRegex("left out .*-fplugin=./theirs")));
  write("deep.json", std::string(100'000, '['));
  EXPECT_THAT(shell("rafuzz check deep.json").Err,
              HasSubstr("nested more than 64 deep"));
}

using Inputs = CommandLine;

TEST_F(Inputs, AResponseFileListsFilesAndNoOptions) {
  write("list", "\xEF\xBB\xBF\"my file.ll\"\r\nsample.ll\r\n");
  EXPECT_EQ(shell("cp sample.ll 'my file.ll'; rafuzz check @list").Out,
            "4 correct\n");
  writeLlc("theirs", "touch ran");
  Reply R = shell("echo sample.ll --llc=./theirs >list; rafuzz check @list");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("lists only inputs"));
  EXPECT_NE(shell("test -e ran").Code, 0);
}

TEST_F(Inputs, AreToldByTheirContent) {
  for (std::string Source :
       {"cat sample.ll", "$TOOLS/llvm-as sample.ll -o -",
        "llc sample.ll -stop-before=detect-dead-lanes -o -"})
    EXPECT_EQ(shell(Source + " | tee a.txt a.ll >a.mir; cat a.ll | "
                             "rafuzz check - a.* <(cat a.ll)")
                  .Out,
              "10 correct\n")
        << Source;
  EXPECT_THAT(shell("mkdir d; mkfifo d/a.ll; rafuzz check d").Err,
              HasSubstr("d/a.ll: not a regular file"));
  EXPECT_THAT(shell("rafuzz check -").Err,
              HasSubstr("<stdin>:1: the file is empty"));
}

TEST_F(Inputs, OutputFollowsTheUmask) {
  for (auto [Mask, Modes] :
       {std::pair("022", "644\n755\n"), {"077", "600\n700\n"}})
    EXPECT_EQ(
        shell(std::string("rm -rf out; umask ") + Mask +
              "; rafuzz fuzz --target r600 --cases 40 --seed 1 --no-reduce "
              "--out out/deep >log; find out -printf '%m\\n' | sort -u")
            .Out,
        Modes);
}

TEST_F(Inputs, AFunctionIsChosenByAnyOfItsNames) {
  shell("sed -i s/@twice/@_ZN3geo4areaEii/ sample.ll");
  for (std::string Name :
       {"_ZN3geo4areaEii", "area", "geo::area", "'geo::area(int, int)'"})
    EXPECT_THAT(
        shell("rafuzz check --json sample.ll --function " + Name).results(),
        ElementsAre("_ZN3geo4areaEii correct"));
  Reply R = shell("rafuzz check sample.ll --function rea");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("no function is named 'rea'"));
}

TEST_F(Inputs, FindingsAreStoredReducedAndReplayed) {
  SKIP_IF_FIXED("../findings/x86-fast-landing-pad-live-in.ll", "wrong");
  Reply R = shell(
      R"(sed 's/@f(/@_Z5guardi(/' $CORPUS/../findings/x86-fast-landing-pad-live-in.ll >own.ll
    rafuzz check own.ll --out out --no-reduce)");
  EXPECT_EQ(R.Code, 1);
  EXPECT_THAT(R.Out, HasSubstr("wrong: guard(int) (x86, fast)"));
  EXPECT_THAT(read("out/index.html"),
              HasSubstr("x86-fast-landing-pad-live-in"));
  EXPECT_THAT(shell("rafuzz reduce out").Out,
              HasSubstr(" instructions, from "));
  EXPECT_EQ(shell("rafuzz reduce out").Out, "Nothing is left to reduce\n");
  EXPECT_THAT(shell("rafuzz replay out").Out, HasSubstr("1 failing"));
}

} // namespace
} // namespace rafuzz
