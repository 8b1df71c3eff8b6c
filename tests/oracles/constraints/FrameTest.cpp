#include "tests/oracles/OracleTest.h"

using namespace llvm;
using testing::HasSubstr;

namespace rafuzz {
namespace {

std::string judge(const TargetSpec &Target, StringRef Body, StringRef Header) {
  return toText(judgeFrame(*parseBody(Target, Body, Header)->find("f")));
}

TEST(Frame, SpillSlotsDoNotOverlap) {
  const char *Header = "stack:\n  - { id: 0, type: spill-slot, offset: -16, "
                       "size: 8 }\n  - { id: 1, offset: -8, size: 8 }\n";
  EXPECT_EQ(judge(X86, "RET 0", Header), "correct");
  EXPECT_EQ(judge(X86, "RET 0", replaced(Header, "-8", "-12")),
            R"(wrong: a spill slot overlaps another object
  %stack.0 has 8 bytes at offset -16, and %stack.1 begins at -12
)");
}

#define STACK ", implicit-def $rsp, implicit $rsp;"
#define POP(Reg) Reg " = frame-destroy POP64r implicit-def $rsp, implicit $rsp;"
constexpr const char *Pushes =
    "frame-setup PUSH64r $rbx" STACK "frame-setup PUSH64r $r12" STACK
    "$ebx = MOV32ri 1; $r12 = MOV64ri 2;" POP("$r12") POP("$rbx") "RET 0";

TEST(Frame, WrittenRegistersAreSaved) {
  EXPECT_EQ(judge(X86, Pushes, ""), "correct");
  EXPECT_EQ(judge(X86, replaced(Pushes, "$ebx =", "$r13d ="), ""),
            R"(wrong: a callee-saved register is not restored
bb.0: RET 0
  $r13 should hold the caller's value
bb.0: $r13d = MOV32ri 1
  overwritten here
)");
}

TEST(Frame, PopsMirrorPushes) {
  EXPECT_THAT(
      judge(X86,
            replaced(Pushes, POP("$r12") POP("$rbx"), POP("$rbx") POP("$r12")),
            ""),
      HasSubstr("$rbx should hold the caller's value"));
}

TEST(Frame, ARegisterMayBePushedTwiceOrAsPadding) {
  EXPECT_EQ(judge(X86,
                  "frame-setup PUSH64r $rbx" STACK
                  "frame-setup PUSH64r $rbx" STACK
                  "frame-setup PUSH64r undef $r12" STACK
                  "$ebx = MOV32ri 1;" POP("$rbx") POP("$rbx") "RET 0",
                  ""),
            "correct");
}

TEST(Frame, ARegisterIsSavedBeforeItIsWritten) {
  EXPECT_THAT(judge(X86, std::string("$bl = MOV8ri 0;") + Pushes, ""),
              HasSubstr("$rbx should hold the caller's value"));
}

TEST(Frame, APrologueMayChangeOnlyTheFrameRecordUnsaved) {
  EXPECT_EQ(judge(AArch64,
                  "frame-setup PACIASP implicit-def $lr, implicit $lr, "
                  "implicit $sp; frame-destroy AUTIASP implicit-def $lr, "
                  "implicit $lr, implicit $sp; RET_ReallyLR",
                  ""),
            "correct");
  for (std::string Flag : {"frame-setup", "frame-destroy"})
    EXPECT_THAT(judge(X86, "$r13 = " + Flag + " MOV64ri 1; RET 0", ""),
                HasSubstr("$r13 should hold the caller's value"));
}

TEST(Frame, EveryPathRestoresFromTheRightSlot) {
  const char *Header = "stack:\n  - { id: 0, type: spill-slot, offset: -8, "
                       "size: 8, callee-saved-register: $x19 }\n"
                       "  - { id: 1, type: spill-slot, offset: -16, size: 8, "
                       "callee-saved-register: $x20 }\n";
  const char *Body = "bb.0:; CBZX $x0, %bb.2; bb.1:;"
                     "frame-setup STPXi $x20, $x19, $sp, 0 :: (store (s64) "
                     "into %stack.1), (store (s64) into %stack.0);"
                     "$x19 = MOVi64imm 1;"
                     "$x20, $x19 = frame-destroy LDPXi $sp, 0 :: (load (s64) "
                     "from %stack.1), (load (s64) from %stack.0);"
                     "bb.2:; RET_ReallyLR";
  EXPECT_EQ(judge(AArch64, Body, Header), "correct");
  EXPECT_THAT(
      judge(AArch64, replaced(Body, "$x20, $x19 =", "$x19, $x20 ="), Header),
      HasSubstr("$x19 should hold"));
  EXPECT_THAT(judge(AArch64, replaced(Body, "CBZX", "$x20 = MOVi64imm 1; CBZX"),
                    Header),
              HasSubstr("$x20 should hold"));
}

} // namespace
} // namespace rafuzz
