// One correct allocation, one corruption in each test, and the whole
// diagnostic.

#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

constexpr const char *Before = R"(
bb.0:
  liveins: $x0, $x1, $x2
  %p:gpr64common = COPY $x0; %a:gpr64 = COPY $x1; %b:gpr64 = COPY $x2
  %sum:gpr64common = ADDXri %p, 8, 0
  %old:gpr64 = LDRXui %p, 0 :: (load (s64))
  STRXui %a, %p, 0 :: (store (s64))
  %pair:qq = LD1Twov2d %p :: (load (s256))
  %failed:gpr32 = STXRX %b, %p :: (volatile store (s64))
  ST1Twov2d %pair, %p :: (store (s256))
  BL @callee, csr_aarch64_aapcs, implicit-def dead $lr, implicit $sp
bb.1:
  %x:gpr64 = PHI %a, %bb.0, %y, %bb.1
  %y:gpr64 = PHI %b, %bb.0, %x, %bb.1
  %mixed:gpr64 = MOVKXi %old, 7, 16
  $xzr = SUBSXrr %x, %sum, implicit-def $nzcv
  STRXui %mixed, %p, 1 :: (store (s64))
  Bcc 1, %bb.1, implicit $nzcv
bb.2:
  STRWui %failed, %p, 4 :: (store (s32))
  $x0 = COPY %y
  RET_ReallyLR implicit $x0
)";

constexpr const char *After = R"(
bb.0:
  liveins: $x0, $x1, $x2
  $x19 = COPY $x0; $x20 = COPY $x1; $x21 = COPY $x2
  $x22 = ADDXri $x0, 8, 0
  $x8 = LDRXui $x19, 0 :: (load (s64))
  STRXui $x20, $x19, 0 :: (store (s64))
  STRXui $x8, %stack.0, 0
  $q0_q1 = LD1Twov2d $x19 :: (load (s256))
  early-clobber $w9 = STXRX $x21, $x19 :: (volatile store (s64))
  STRWui $w9, %stack.1, 0
  ST1Twov2d $q0_q1, $x19 :: (store (s256))
  BL @callee, csr_aarch64_aapcs, implicit-def dead $lr, implicit $sp
bb.1:
  $x10 = LDRXui %stack.0, 0
  $x10 = MOVKXi $x10, 7, 16
  $xzr = SUBSXrr $x20, $x22, implicit-def $nzcv
  STRXui $x10, $x19, 1 :: (store (s64))
  $x0 = COPY $x21; $x21 = COPY $x20; $x20 = COPY $x0
  Bcc 1, %bb.1, implicit $nzcv
bb.2:
  $w11 = LDRWui %stack.1, 0
  STRWui $w11, $x19, 4 :: (store (s32))
  RET_ReallyLR implicit $x0
)";

std::string corrupted(const char *From, const char *To) {
  return judgePair(AArch64, Before, replaced(After, From, To));
}

TEST(Faults, NoneIsCorrect) {
  EXPECT_EQ(judgePair(AArch64, Before, After), "correct");
}

TEST(Faults, WrongRegister) {
  EXPECT_EQ(corrupted("STRXui $x20, $x19, 0", "STRXui $x21, $x19, 0"),
            R"(wrong: a use reads the wrong value
bb.0: STRXui $x21, $x19, 0
  $x21 should hold %a and holds $x2 from the caller
bb.0: $x21 = COPY $x2
  overwritten here, on the path bb.0
)");
}

TEST(Faults, WrongDestination) {
  EXPECT_EQ(corrupted("$x22 = ADDXri", "$x23 = ADDXri"),
            R"(wrong: a use reads the wrong value
bb.1: $xzr = SUBSXrr $x20, $x22, implicit-def $nzcv
  $x22 should hold %sum and holds $x22 from the caller
  nothing writes it on the path bb.0 > bb.1
)");
}

TEST(Faults, OverlappingTuple) {
  EXPECT_EQ(corrupted("ST1Twov2d $q0_q1", "ST1Twov2d $q1_q2"),
            R"(wrong: a use reads the wrong value
bb.0: ST1Twov2d $q1_q2, $x19
  $q1 should hold %pair.qsub0 and holds %pair.qsub1
bb.0: $q0_q1 = LD1Twov2d $x19
  overwritten here, on the path bb.0
)");
}

TEST(Faults, DroppedSpill) {
  EXPECT_EQ(corrupted("STRXui $x8, %stack.0, 0", ""),
            R"(wrong: a use reads the wrong value
bb.1: $x10 = MOVKXi $x10(tied-def 0), 7, 16
  $x10 should hold %old and holds no defined value
bb.1: $x10 = LDRXui %stack.0, 0
  overwritten here, on the path bb.0 > bb.1
  nothing writes that slot before, so a spill may be missing
)");
}

TEST(Faults, DroppedReload) {
  EXPECT_EQ(corrupted("$x10 = LDRXui %stack.0, 0", ""),
            R"(wrong: a use reads the wrong value
bb.1: $x10 = MOVKXi $x10(tied-def 0), 7, 16
  $x10 should hold %old and holds no defined value
bb.0: BL @callee, <regmask>, implicit-def dead $lr, implicit $sp
  overwritten here, on the path bb.0 > bb.1
)");
}

TEST(Faults, WrongSlot) {
  EXPECT_EQ(corrupted("$w11 = LDRWui %stack.1", "$w11 = LDRWui %stack.0"),
            R"(wrong: a use reads the wrong value
bb.2: STRWui $w11, $x19, 4
  $w11 should hold %failed and holds %old.sub_32
bb.2: $w11 = LDRWui %stack.0, 0
  overwritten here, on the path bb.0 > bb.1 > bb.2
bb.0: STRXui $x8, %stack.0, 0
  with what was written here
bb.0: $x8 = LDRXui $x19, 0
  with what was written here
)");
}

TEST(Faults, SharedSlot) {
  EXPECT_EQ(corrupted("STRWui $w9, %stack.1", "STRWui $w9, %stack.0"),
            R"(wrong: a use reads the wrong value
bb.1: $x10 = MOVKXi $x10(tied-def 0), 7, 16
  $w10 should hold %old.sub_32 and holds %failed
bb.1: $x10 = LDRXui %stack.0, 0
  overwritten here, on the path bb.0 > bb.1
bb.0: STRWui $w9, %stack.0, 0
  with what was written here
bb.0: early-clobber $w9 = STXRX $x21, $x19
  with what was written here
)");
}

TEST(Faults, ShortSlot) {
  EXPECT_EQ(corrupted("STRXui $x8, %stack.0,", "STRXui $x8, %stack.0<4>,"),
            R"(wrong: an access does not fit its spill slot
bb.0: STRXui $x8, %stack.0, 0
  accesses bytes 0-7 of %stack.0, which has 4
)");
}

TEST(Faults, NarrowCopy) {
  EXPECT_EQ(corrupted("$x20 = COPY $x1", "$w20 = COPY $w1"),
            R"(wrong: a use reads the wrong value
bb.0: STRXui $x20, $x19, 0
  bytes 4-7 of $x20 should hold bytes 4-7 of %a and holds the constant 0x0
bb.0: $w20 = COPY $w1
  overwritten here, on the path bb.0
)");
}

TEST(Faults, LiveAcrossACall) {
  EXPECT_EQ(corrupted("SUBSXrr $x20, $x22", "SUBSXrr $x1, $x22"),
            R"(wrong: a use reads the wrong value
bb.1: $xzr = SUBSXrr $x1, $x22, implicit-def $nzcv
  $x1 should hold %x and holds no defined value
bb.0: BL @callee, <regmask>, implicit-def dead $lr, implicit $sp
  overwritten here, on the path bb.0 > bb.1
)");
}

TEST(Faults, BrokenTie) {
  EXPECT_EQ(corrupted("$x10 = MOVKXi $x10", "$x12 = MOVKXi $x10"),
            R"(wrong: tied operands differ
bb.1: $x12 = MOVKXi $x10(tied-def 0), 7, 16
  $x12 should hold the result, and the instruction writes it to its tied input $x10
)");
}

TEST(Faults, BrokenEarlyClobber) {
  EXPECT_EQ(
      corrupted("early-clobber $w9 = STXRX", "early-clobber $w21 = STXRX"),
      R"(wrong: an early clobber overlaps another operand
bb.0: early-clobber $w21 = STXRX $x21, $x19
  $w21 is written early, and operand 1 is in $x21
)");
}

TEST(Faults, AnUndefinedInputHasCausesOfItsOwn) {
  EXPECT_THAT(corrupted("$x10 = MOVKXi $x10", "$x12 = MOVKXi undef $x10"),
              testing::StartsWith(
                  "wrong: a result differs from its tied, undefined input"));
  EXPECT_THAT(corrupted("early-clobber $w9 = STXRX",
                        "early-clobber $w21 = STXRX undef"),
              testing::StartsWith(
                  "wrong: an early clobber overlaps an undefined input"));
}

TEST(Faults, ReservedRegister) {
  EXPECT_EQ(corrupted("$x22 = ADDXri", "$sp = ADDXri"),
            R"(wrong: a reserved register is allocated
bb.0: $sp = ADDXri $x0, 8, 0
  $sp is reserved, and the input never writes it
)");
}

TEST(Faults, RegisterOutsideItsClass) {
  EXPECT_EQ(corrupted("SUBSXrr $x20, $x22", "SUBSXrr $sp, $x22"),
            R"(wrong: a register is outside its class
bb.1: $xzr = SUBSXrr $sp, $x22, implicit-def $nzcv
  $sp is not in GPR64
)");
}

TEST(Faults, StaleRematerialization) {
  EXPECT_EQ(
      corrupted("$xzr = SUBSXrr", "$x22 = ADDXri $x0, 8, 0; $xzr = SUBSXrr"),
      R"(wrong: a use reads the wrong value
bb.1: $x22 = ADDXri $x0, 8, 0
  $x0 should hold %p and holds no defined value
bb.0: BL @callee, <regmask>, implicit-def dead $lr, implicit $sp
  overwritten here, on the path bb.0 > bb.1
)");
}

TEST(Faults, ClobberedFlags) {
  EXPECT_EQ(corrupted("Bcc 1",
                      "$xzr = SUBSXrr $x19, $x22, implicit-def $nzcv; Bcc 1"),
            R"(wrong: a use reads the wrong value
bb.1: $xzr = SUBSXrr $x19, $x22, implicit-def $nzcv
  $x19 should hold %x and holds $x0 from the caller
bb.0: $x19 = COPY $x0
  overwritten here, on the path bb.0 > bb.1
)");
}

TEST(Faults, SwappedPHICopies) {
  EXPECT_EQ(corrupted("$x21 = COPY $x20; $x20 = COPY $x0",
                      "$x20 = COPY $x0; $x21 = COPY $x20"),
            R"(wrong: a use reads the wrong value
bb.2: RET_ReallyLR implicit $x0
  $x0 should hold $x1 from the caller and holds $x2 from the caller
bb.1: $x0 = COPY $x21
  overwritten here, on the path bb.0 > bb.1 > bb.1 > bb.2
bb.1: $x21 = COPY $x20
  with what was written here
bb.1: $x20 = COPY $x0
  with what was written here
bb.0: $x21 = COPY $x2
  with what was written here
)");
}

TEST(Faults, LoadMovedPastAStore) {
  EXPECT_EQ(
      corrupted(
          "STRXui $x8, %stack.0, 0",
          "$x8 = LDRXui $x19, 0 :: (load (s64)); STRXui $x8, %stack.0, 0"),
      R"(wrong: a load is moved past a store
bb.0: $x8 = LDRXui $x19, 0
  has moved past a store or a call that may touch the same memory
bb.0: STRXui %a:gpr64, %p:gpr64common, 0
  is that instruction in the input
)");
}

TEST(Faults, DroppedStore) {
  EXPECT_EQ(corrupted("STRXui $x10, $x19, 1 :: (store (s64))", ""),
            R"(wrong: an effect is missing
bb.1: STRXui %mixed:gpr64, %p:gpr64common, 1
  is in the input, and not at its place in the output
)");
}

TEST(Faults, RepeatedStore) {
  EXPECT_EQ(corrupted("RET_ReallyLR",
                      "STRWui $w11, $x19, 4 :: (store (s32)); RET_ReallyLR"),
            R"(wrong: an effect is added
bb.2: STRWui $w11, $x19, 4
  is not at this place in the input
)");
}

TEST(Faults, DroppedCall) {
  EXPECT_EQ(
      corrupted(
          "BL @callee, csr_aarch64_aapcs, implicit-def dead $lr, implicit $sp",
          ""),
      R"(wrong: an effect is missing
bb.0: BL @callee, <regmask>, implicit-def dead $lr, implicit $sp
  is in the input, and not at its place in the output
)");
}

TEST(Faults, ChangedImmediate) {
  EXPECT_EQ(corrupted("STRWui $w11, $x19, 4", "STRWui $w11, $x19, 5"),
            R"(wrong: an instruction is replaced by a different one
bb.2: STRWui $w11, $x19, 5
  does not do what the input does here
bb.2: STRWui %failed:gpr32, %p:gpr64common, 4
  is the instruction in the input
)");
}

TEST(Faults, InvertedBranch) {
  EXPECT_EQ(corrupted("Bcc 1", "Bcc 0"),
            R"(wrong: a branch goes to the wrong block
bb.1: Bcc 0, %bb.1, implicit $nzcv
  is not taken when the input's branch is
)");
}

} // namespace
} // namespace rafuzz
