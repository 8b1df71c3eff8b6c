#include "tests/oracles/OracleTest.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

std::string judge(StringRef Body, Leftover Gone) {
  const char *Header = "stack:\n  - { id: 0, size: 8 }\n";
  return toText(
      judgeCompleteness(*parseBody(X86, Body, Header)->find("f"), Gone));
}

TEST(Completeness, NoVirtualRegisterIsLeft) {
  EXPECT_EQ(judge("$eax = MOV32ri 1; RET 0, $eax", Leftover::VirtualRegister),
            "correct");
  EXPECT_THAT(judge("%0:gr32 = MOV32ri 1; $eax = COPY %0; RET 0, $eax",
                    Leftover::VirtualRegister),
              HasSubstr("%0 has no physical register"));
}

TEST(Completeness, NoFrameIndexIsLeft) {
  const char *Body = "$rax = LEA64r $rsp, 1, $noreg, 0, $noreg; RET 0, $rax";
  EXPECT_EQ(judge(Body, Leftover::FrameIndex), "correct");
  EXPECT_THAT(judge(replaced(Body, "$rsp", "%stack.0"), Leftover::FrameIndex),
              StartsWith("wrong: a frame index is left"));
}

TEST(Completeness, NoCopyIsLeft) {
  EXPECT_EQ(judge("$eax = MOV32rr $edi; RET 0, $eax", Leftover::Copy),
            "correct");
  EXPECT_THAT(judge("$eax = COPY $edi; RET 0, $eax", Leftover::Copy),
              StartsWith("wrong: a copy is left"));
}

} // namespace
} // namespace rafuzz
