#include "harness/compare/Gauge.h"
#include "support/MIRModule.h"
#include "support/Targets.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

using Compare = CommandLine;

const std::string Command = "rafuzz compare --json --seed 1 --target x86 "
                            "--options none -j1 ";

const json::Object &first(const json::Object &Reply, StringRef Key) {
  return *Reply.getArray(Key)->front().getAsObject();
}

TEST_F(Compare, TellsWhatBrokeFromWhatWasFixed) {
  writeLlc("faulty", R"(
    [[ -s $input && $* == *stop-after* ]] &&
      { echo 'LLVM ERROR: seeded fault' >&2; exit 134; }
    exec llc "$@")");
  std::string One =
      Command + "--allocator fast --size 5 --cases 1 --no-reduce ";
  Reply Broke = shell(One + "--llc llc --llc ./faulty");
  EXPECT_EQ(Broke.Code, 1) << Broke.Err;
  json::Object Fields = Broke.json();
  ASSERT_EQ(Fields.getArray("broke")->size(), 1U);
  EXPECT_THAT(*Fields.getArray("fixed"), IsEmpty());
  EXPECT_THAT(read(first(Fields, "broke").getString("path")->str()),
              StartsWith("# llc -mtriple=x86_64"));

  Reply Fixed = shell(One + "--llc ./faulty --llc llc");
  EXPECT_EQ(Fixed.Code, 0);
  Fields = Fixed.json();
  ASSERT_EQ(Fields.getArray("fixed")->size(), 1U);
  EXPECT_EQ(first(Fields, "fixed").getInteger("on_new"), 0);
  EXPECT_THAT(*Fields.getArray("broke"), IsEmpty());
}

TEST_F(Compare, MeasuresQualityAndReducesTheWorstRegression) {
  writeLlc("worse", R"(
    [[ $* == *stop-after=$FRAME* ]] || exec llc "$@"
    set -o pipefail; llc "$@" | sed '/^ *RET/i\    $r11 = COPY $rsp')");
  Reply R = shell(Command + "--allocator greedy --size 5 --cases 2 "
                            "--llc llc --llc ./worse");
  EXPECT_EQ(R.Code, 0) << R.Err;
  json::Object Fields = R.json();
  EXPECT_GT(first(Fields, "quality").getInteger("worse"), 0) << R.Out;
  const json::Object *Worst = Fields.getObject("worst");
  ASSERT_TRUE(Worst && Worst->getObject("reduction")) << R.Out;
  const json::Object &Reduced = *Worst->getObject("reduction");
  EXPECT_LT(Reduced.getInteger("instructions"),
            Reduced.getInteger("instructions_before"));
  EXPECT_GT(Reduced.getObject("new")->getNumber("cost"),
            Reduced.getObject("old")->getNumber("cost"));
  EXPECT_EQ(shell("rafuzz check rafuzz-compare/regression.mir").Code, 0);
}

TEST_F(Compare, NeedsTwoCompilers) {
  Reply R = shell("rafuzz compare --llc llc");
  EXPECT_EQ(R.Code, 2);
  EXPECT_THAT(R.Err, HasSubstr("--llc OLD --llc NEW"));
  EXPECT_THAT(shell("rafuzz compare --llc absent --llc llc").Err,
              HasSubstr("'absent' is not a program"));
}

TEST(Quality, WeighsEachInstructionByHowOftenItRuns) {
  initializeLLVM();
  auto Machine = cantFail(createTargetMachine({"x86_64", "", ""}));
  auto Module = cantFail(MIRModule::parse(R"(---
name: f
frameInfo: { stackSize: 24 }
stack:
  - { id: 0, type: spill-slot, size: 8 }
  - { id: 1, size: 8 }
body: |
  bb.0:
    frame-setup MOV64mr $rsp, 1, $noreg, 0, $noreg, $rbx :: (store (s64) into %stack.0)
    MOV64mr $rsp, 1, $noreg, 0, $noreg, $rdi :: (store (s64) into %stack.0)
    MOV64mr $rsp, 1, $noreg, 8, $noreg, $rdi :: (store (s64) into %stack.1)
  bb.1:
    successors: %bb.1(0x60000000), %bb.2(0x20000000)
    $rax = ADD64rm $rax, $rsp, 1, $noreg, 0, $noreg, implicit-def $eflags :: (load (s64) from %stack.0)
    JCC_1 %bb.1, 4, implicit $eflags
  bb.2:
    $rcx = COPY $rax
    RET 0
...
)",
                                          "f.mir", *Machine));
  Quality Measured = measureQuality(*Module->find("f"));
  EXPECT_NEAR(Measured.Spills, 1, 0.01);
  EXPECT_NEAR(Measured.Reloads, 4, 0.01);
  EXPECT_NEAR(Measured.Copies, 1, 0.01);
  EXPECT_EQ(Measured.FrameBytes, 24);
}

} // namespace
} // namespace rafuzz
