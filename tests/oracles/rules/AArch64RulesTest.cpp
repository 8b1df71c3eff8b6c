#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define LIVE "liveins: $x0, $x1, $x2, $z0, $z1, $z2, $p0, $p1, $nzcv;"
#define X0 "RET_ReallyLR implicit $x0"
#define Q0 "RET_ReallyLR implicit $q0"
#define Z0 "RET_ReallyLR implicit $z0"

constexpr const char *ScalableSlot =
    "stack:\n  - { id: 0, type: spill-slot, size: 32, alignment: 16, stack-id: "
    "scalable-vector }\n";

const RuleCase AArch64Cases[] = {
    {"CopyByOr", LIVE "$x0 = COPY $x1;" X0,
     LIVE "$x0 = ORRXrs $xzr, $x1, 0;" X0, "$x0 = ORRXrs $xzr, $x1",
     "$w0 = ORRWrs $wzr, $w1"},
    {"OrOfEqualValuesStaysAnOr",
     LIVE
     "%a:fpr128 = COPY $q1; %b:fpr128 = ORRv16i8 %a, $q1; $q0 = COPY %b;" Q0,
     LIVE "$q0 = ORRv16i8 $q1, $q1;" Q0, "$q1, $q1", "$q1, $q2"},
    {"CopyByAdd", LIVE "$x0 = COPY $sp;" X0, LIVE "$x0 = ADDXri $sp, 0, 0;" X0,
     "$sp", "$x1"},
    {"CopyAcrossBanks", LIVE "$x0 = COPY $d1;" X0, LIVE "$x0 = FMOVDXr $d1;" X0,
     "$x0 = FMOVDXr $d1", "$w0 = FMOVSWr $s1"},
    {"CopyOfFlags", LIVE "$w0 = COPY $nzcv; RET_ReallyLR implicit $w0",
     LIVE "$x0 = MRS 55824, implicit-def $nzcv, implicit $nzcv; RET_ReallyLR "
          "implicit $w0",
     "$x0 = MRS", "$x1 = MRS"},
    {"Zero", LIVE "$x0 = COPY $xzr;" X0, LIVE "$x0 = MOVZXi 0, 0;" X0, "0, 0",
     "1, 16"},
    {"ZeroVector", LIVE "$d0 = COPY $xzr; RET_ReallyLR implicit $d0",
     LIVE "$q0 = MOVIv2d_ns 0; RET_ReallyLR implicit $d0", "$q0 = MOVIv2d_ns 0",
     "$d0 = FMOVXDr $x1"},
    {"OverlappingTupleCopy",
     LIVE "$q1_q2 = COPY $q0_q1; RET_ReallyLR implicit $q1, implicit $q2",
     LIVE "$q2 = ORRv16i8 $q1, $q1; $q1 = ORRv16i8 $q0, $q0; RET_ReallyLR "
          "implicit $q1, implicit $q2",
     "$q2 = ORRv16i8 $q1, $q1; $q1 = ORRv16i8 $q0, $q0",
     "$q1 = ORRv16i8 $q0, $q0; $q2 = ORRv16i8 $q1, $q1"},
    {"TupleSpill", LIVE "$q0 = COPY $q2;" Q0,
     LIVE "ST1Twov2d $q1_q2, %stack.0<32>; $q0 = LDRQui %stack.0, 1;" Q0,
     "0, 1", "0, 0"},
    {"PairSpill", LIVE "$x0 = COPY $x2;" X0,
     LIVE "STPXi $x1, $x2, %stack.0<16>, 0; $x0 = LDRXui %stack.0, 1;" X0,
     "STPXi $x1, $x2", "STPXi $x2, $x1"},
    {"ScalableCopy", LIVE "$z0 = COPY $z1;" Z0,
     LIVE "$z0 = ORR_ZZZ $z1, $z1;" Z0, "$z0 = ORR_ZZZ $z1, $z1",
     "$q0 = ORRv16i8 $q1, $q1"},
    {"ScalableSpill", LIVE "$z0 = COPY $z1;" Z0,
     LIVE "STR_ZZXI $z0_z1, %stack.0, 0; $z0 = LDR_ZXI %stack.0, 1;" Z0,
     "$z0 = LDR_ZXI %stack.0, 1", "$q0 = LDRQui %stack.0, 2",
     "only one of the register and the slot is scalable", ScalableSlot},
    {"Commuted", LIVE "$q0 = PMULLv2i64 $q1, $q2;" Q0,
     LIVE "$q0 = PMULLv2i64 $q1, $q2;" Q0, "$q1, $q2", "$q2, $q2"},
    {"InvertedCondition",
     "bb.0:;" LIVE "Bcc 10, %bb.2, implicit $nzcv; bb.1:;" X0
     "; bb.2:; $x0 = COPY $x1;" X0,
     "bb.0:;" LIVE "Bcc 11, %bb.1, implicit $nzcv; bb.2:; $x0 = COPY $x1;" X0
     "; bb.1:;" X0,
     "Bcc 11", "Bcc 10"},
    {"InvertedBitTest",
     "bb.0:;" LIVE "TBZX $x2, 40, %bb.2; bb.1:;" X0
     "; bb.2:; $x0 = COPY $x1;" X0,
     "bb.0:;" LIVE "TBNZX $x2, 40, %bb.1; bb.2:; $x0 = COPY $x1;" X0
     "; bb.1:;" X0,
     "TBNZX $x2", "TBNZX $x1"},
};

class AArch64Rule : public testing::TestWithParam<RuleCase> {};
TEST_P(AArch64Rule, AcceptsAndRejects) { expectRule(AArch64, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, AArch64Rule, testing::ValuesIn(AArch64Cases),
                         testing::PrintToStringParamName());

TEST(AArch64BigEndianSlots, HaveTheLowHalfLast) {
  expectRule(AArch64BigEndian,
             {"", "liveins: $x1; $w0 = COPY $w1; RET_ReallyLR implicit $w0",
              "liveins: $x1; STRXui $x1, %stack.0, 0; $w0 = LDRWui %stack.0, "
              "1; RET_ReallyLR implicit $w0",
              "0, 1", "0, 0"});
}

TEST(AArch64BigEndianSlots, TellElementsFromWholeRegisters) {
  expectRule(AArch64BigEndian,
             {"", "liveins: $q1, $q2; $q0 = COPY $q1;" Q0,
              "liveins: $q1, $q2; ST1Twov2d $q1_q2, %stack.0<32>; $q0_q1 = "
              "LD1Twov2d %stack.0;" Q0,
              "$q0_q1 = LD1Twov2d %stack.0", "$q0 = LDRQui %stack.0, 0"});
}

TEST(AArch64BigEndianSlots, AreReadAlikeByStackMaps) {
  expectRule(AArch64BigEndian,
             {"", "liveins: $x1; STACKMAP 0, 0, $x1; RET_ReallyLR",
              "liveins: $x1; STRXui $x1, %stack.0<16>, 0; STACKMAP 0, 0, 1, 8, "
              "%stack.0, 0 :: (load (s64) from %stack.0); RET_ReallyLR",
              "8, %stack.0, 0", "8, %stack.0, 8"});
}

TEST(StackGuard, IsTheLoadThatItExpandsTo) {
  constexpr const char *Lowered =
      "frameInfo:\n  isCalleeSavedInfoValid: true\n";
  expectRule(
      AArch64,
      {"",
       "$x0 = LOAD_STACK_GUARD :: (dereferenceable invariant "
       "load (s64) from @__stack_chk_guard);" X0,
       "$x0 = ADRP @g; $x0 = LDRXui $x0, @g :: "
       "(dereferenceable invariant load (s64) from @__stack_chk_guard);" X0,
       "from @__stack_chk_guard", "from @h",
       "unknown: no rule for the expansion", Lowered});
}

} // namespace
} // namespace rafuzz
