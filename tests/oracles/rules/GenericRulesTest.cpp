// Targets whose rules are not complete: a failed proof is `wrong` only if the
// output has no operation that the input lacks.

#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

const TargetSpec Thumb{"thumbv7-linux-gnueabihf", "", "+neon"},
    PowerPC{"powerpc64le-linux-gnu", "", ""},
    SystemZ{"s390x-linux-gnu", "z15", ""}, LoongArch{"loongarch64", "", "+d"},
    Sparc{"sparcv9", "", ""};

constexpr const char *Refuted = "wrong: ", *Undecided = "unknown: ";

#define TWO_WAYS(Live, Test, Other, Work, Return)                              \
  "bb.0:; successors: %bb.1, %bb.2;" Live Test ";" Other "; bb.1:;" Live Work  \
  ";" Return "; bb.2:;" Live Return

#define ALWAYS "14, $noreg"
#define IN_ARM "liveins: $r0, $r1, $r2, $q0, $q1, $cpsr;"
#define R0 "tBX_RET " ALWAYS ", implicit $r0"

TEST(ThumbRules, Spill) {
  expectRule(Thumb, {"", IN_ARM "$r0 = COPY $r1;" R0,
                     IN_ARM "t2STRi12 $r1, %stack.0<4>, 0, " ALWAYS
                            "; $r0 = t2LDRi12 %stack.0, 0, " ALWAYS ";" R0,
                     "t2STRi12 $r1", "t2STRi12 $r2"});
}

TEST(ThumbRules, APredicatedMoveIsNoCopy) {
  expectRule(Thumb, {"", IN_ARM "$r0 = COPY $r1;" R0,
                     IN_ARM "$r0 = tMOVr $r1, " ALWAYS ";" R0, "$r1, " ALWAYS,
                     "$r1, 0, $cpsr", Undecided});
}

TEST(ThumbRules, APredicatedStoreIsNoSpill) {
  expectRule(Thumb, {"", IN_ARM "$r0 = COPY $r1;" R0,
                     IN_ARM "t2STRi12 $r1, %stack.0<4>, 0, " ALWAYS
                            "; $r0 = t2LDRi12 %stack.0, 0, " ALWAYS ";" R0,
                     ALWAYS "; $r0 =", "0, $cpsr; $r0 =", Undecided});
}

#define IF_EQUAL ", 5, 0, $cpsr, $noreg, implicit "

TEST(ThumbRules, APredicateKeepsTheTiedValue) {
  expectRule(Thumb,
             {"",
              IN_ARM "%a:rgpr = COPY $r1; %b:rgpr = t2EORri %a" IF_EQUAL
                     "%a(tied-def 0); $r0 = COPY %b;" R0,
              IN_ARM "$r0 = COPY $r1; $r0 = t2EORri $r1" IF_EQUAL "$r0;" R0,
              "$r0 = COPY $r1;", ""});
}

TEST(ThumbRules, APredicateKeepsAValueThatIsNamed) {
  expectRule(Thumb,
             {"", IN_ARM "$r0 = COPY $r2; $r0 = t2EORri $r1" IF_EQUAL "$r0;" R0,
              IN_ARM "$r0 = COPY $r2; $r0 = t2EORri $r1" IF_EQUAL "$r0;" R0,
              "$r0 = COPY $r2;", ""});
  EXPECT_EQ(judgePair(Thumb,
                      IN_ARM "$r0 = COPY $r2; $r0 = t2EORri $r1" IF_EQUAL
                             "undef $r0;" R0,
                      IN_ARM "$r0 = t2EORri $r1" IF_EQUAL "undef $r0;" R0),
            "correct");
}

TEST(ThumbRules, AListAscends) {
  expectRule(Thumb,
             {"",
              IN_ARM
              "%a:rgpr = COPY $r2; %b:rgpr = COPY $r1; t2STMIA $r0, " ALWAYS
              ", %a, %b;" R0,
              IN_ARM "$r3 = COPY $r1; t2STMIA $r0, " ALWAYS ", $r2, $r3;" R0,
              "$r2, $r3;", "$r2, $r1;", "does not ascend"});
}

TEST(ThumbRules, VectorsOverlapTheirParts) {
  expectRule(Thumb,
             {"", IN_ARM "$q0 = COPY $q1; tBX_RET " ALWAYS ", implicit $q0",
              IN_ARM
              "$d0 = COPY $d2; $s2 = COPY $s6; $s3 = COPY $s7; tBX_RET " ALWAYS
              ", implicit $q0",
              "COPY $s7", "COPY $s6"});
}

#define POPS_R4 "$sp = t2LDMIA_RET $sp, " ALWAYS ", def $r4, def $pc"

TEST(ThumbRules, AReturnRestoresWhatItPops) {
  constexpr const char *Lowered =
      "frameInfo:\n  isCalleeSavedInfoValid: true\n";
  expectRule(Thumb, {"", IN_ARM "$r4 = COPY $r0; $r5 = COPY $r1;" POPS_R4,
                     IN_ARM "$r5 = COPY $r1;" POPS_R4, "COPY $r1", "COPY $r2",
                     Refuted, Lowered});
}

TEST(ThumbRules, AReturnKeepsItsList) {
  for (const char *Other : {"def $r0", "def $r3, def $r4"})
    expectRule(Thumb,
               {"", IN_ARM POPS_R4 ", implicit $r0",
                IN_ARM POPS_R4 ", implicit $r0", "def $r4", Other, Undecided});
}

TEST(ThumbRules, InvertedBranch) {
  expectRule(Thumb, {"",
                     TWO_WAYS(IN_ARM, "t2Bcc %bb.1, 0, $cpsr",
                              "t2B %bb.2, " ALWAYS, "$r0 = COPY $r1", R0),
                     TWO_WAYS(IN_ARM, "t2Bcc %bb.2, 1, $cpsr",
                              "t2B %bb.1, " ALWAYS, "$r0 = COPY $r1", R0),
                     "%bb.2, 1,", "%bb.2, 0,", Refuted});
}

TEST(ThumbRules, InvertedSelection) {
  expectRule(Thumb,
             {"",
              IN_ARM "%a:rgpr = COPY $r1; %b:rgpr = t2MOVCCr %a, $r0, 0, "
                     "$cpsr; $r0 = COPY %b;" R0,
              IN_ARM "$r0 = t2MOVCCr $r0, $r1, 1, $cpsr;" R0, "$r1, 1,",
              "$r1, 0,"});
}

#define IN_POWER "liveins: $x3, $x4, $x5, $cr0, $cr1, $f1, $f2, $f3;"
#define X3 "BLR8 implicit $lr8, implicit $rm, implicit $x3"

TEST(PowerPCRules, CopyByOr) {
  expectRule(PowerPC, {"", IN_POWER "$x3 = COPY $x4;" X3,
                       IN_POWER "$x3 = OR8 $x4, $x4;" X3, "OR8 $x4, $x4",
                       "OR8 $x5, $x5", "$x3 should hold $x4 from the caller"});
}

TEST(PowerPCRules, AnInsertionOfAllBitsIsACopy) {
  expectRule(PowerPC,
             {"",
              IN_POWER "$r4 = RLWIMI $r4, $r5, 0, 8, 7; $r3 = COPY $r4; BLR8 "
                       "implicit $lr8, implicit $rm, implicit $r3",
              IN_POWER
              "$r3 = COPY $r5; BLR8 implicit $lr8, implicit $rm, implicit $r3",
              "COPY $r5", "COPY $r4"});
}

#define V2 "BLR8 implicit $lr8, implicit $rm, implicit $v2"

TEST(PowerPCRules, AVectorIsReloadedInTheOrderOfItsSpill) {
  expectRule(PowerPC, {"", "liveins: $v4; $v2 = COPY $v4;" V2,
                       "liveins: $v4; STXVD2X $v4, 0, %stack.0<16>; $v2 = "
                       "LXVD2X 0, %stack.0;" V2,
                       "STXVD2X", "STVX"});
}

#define NEGATED                                                                \
  "$f1 = FNEGS $f2; BLR8 implicit $lr8, implicit $rm, implicit $f1"

TEST(PowerPCRules, AFloatIsNoPartOfADouble) {
  expectRule(PowerPC,
             {"", IN_POWER NEGATED,
              IN_POWER "STFS $f2, 0, %stack.0; $f2 = LFS 0, %stack.0;" NEGATED,
              "STFS", "STFD"});
}

TEST(PowerPCRules, AMoveOfAFloatTakesADouble) {
  expectRule(PowerPC,
             {"",
              IN_POWER
              "$f1 = COPY $f2; BLR8 implicit $lr8, implicit $rm, implicit $f1",
              IN_POWER
              "$f1 = FMR $f2; BLR8 implicit $lr8, implicit $rm, implicit $f1",
              "FMR $f2", "FMR $f3"});
}

TEST(PowerPCRules, InvertedBranch) {
  expectRule(PowerPC, {"",
                       TWO_WAYS(IN_POWER, "BCC 76, $cr0, %bb.1", "B %bb.2",
                                "$x3 = COPY $x4", X3),
                       TWO_WAYS(IN_POWER, "BCC 68, $cr0, %bb.2", "B %bb.1",
                                "$x3 = COPY $x4", X3),
                       "BCC 68", "BCC 76", Refuted});
}

TEST(PowerPCRules, AConditionHoldsItsBits) {
  expectRule(PowerPC,
             {"", IN_POWER "$x3 = ISEL8 $x4, $x5, $cr0eq;" X3,
              IN_POWER "$cr1 = MCRF $cr0; $x3 = ISEL8 $x4, $x5, $cr1eq;" X3,
              "$cr1eq", "$cr1gt"});
}

TEST(PowerPCRules, AnInsertionCommutesWithItsMask) {
  expectRule(PowerPC,
             {"",
              IN_POWER
              "%a:gprc = COPY $r4; %b:gprc = RLWIMI %a, $r3, 0, 8, 15;"
              "$r3 = COPY %b; BLR8 implicit $lr8, implicit $rm, implicit $r3",
              IN_POWER "$r3 = RLWIMI $r3, $r4, 0, 16, 7; BLR8 implicit $lr8, "
                       "implicit $rm, implicit $r3",
              "16, 7", "8, 15"});
}

TEST(PowerPCRules, AProductOverwritesTheAddendOrAFactor) {
  expectRule(
      PowerPC,
      {"",
       IN_POWER
       "%a:vsfrc = COPY $f2; %b:vsfrc = nofpexcept XSMADDADP %a, $f3, $f1,"
       " implicit $rm; $f1 = COPY %b; BLR8 implicit $lr8, implicit $rm, "
       "implicit $f1",
       IN_POWER "$f1 = nofpexcept XSMADDMDP $f1, $f3, $f2, implicit $rm;"
                "BLR8 implicit $lr8, implicit $rm, implicit $f1",
       "XSMADDMDP", "XSMADDADP"});
}

#define IN_Z "liveins: $r2d, $r3d, $r4d;"
#define R2 "Return implicit $r2d"
#define STORED "STG $r3d, %stack.0<16>, 0, $noreg;"

TEST(SystemZRules, AFoldedReloadReadsItsOwnBytes) {
  expectRule(SystemZ,
             {"", IN_Z "$r2d = AGR $r2d, $r3d, implicit-def dead $cc;" R2,
              IN_Z STORED
              "$r2d = AG $r2d, %stack.0, 0, $noreg, implicit-def dead $cc;" R2,
              "%stack.0, 0", "%stack.0, 8"});
}

TEST(SystemZRules, AFoldedReloadHasNoIndex) {
  expectRule(SystemZ, {"", IN_Z "$r2d = LGFR $r3l;" R2,
                       IN_Z STORED "$r2d = LGF %stack.0, 4, $noreg;" R2,
                       "4, $noreg", "4, $r4d", Undecided});
}

TEST(SystemZRules, ASlotTakesAShortAddend) {
  auto Judge = [](const std::string &Addend) {
    return judgePair(
        SystemZ,
        IN_Z "$r3d = AGHI $r3d, " + Addend +
            ", implicit-def dead $cc; $r2d = COPY $r3d;" R2,
        IN_Z STORED "AGSI %stack.0, 0, " + Addend +
            ", implicit-def dead $cc; $r2d = LG %stack.0, 0, $noreg;" R2);
  };
  EXPECT_EQ(Judge("127"), "correct");
  EXPECT_THAT(Judge("128"), testing::HasSubstr("too wide"));
}

TEST(SystemZRules, OnlyANearPlainLoadGoesStraightToASlot) {
  auto Judge = [](const std::string &Offset, const std::string &Access) {
    return judgePair(SystemZ,
                     IN_Z "$r2d = LG $r4d, " + Offset + ", $noreg :: (" +
                         Access + " (s64));" R2,
                     IN_Z "MVC %stack.0, 0, 8, $r4d, " + Offset + " :: (" +
                         Access + " (s64)); $r2d = LG %stack.0, 0, $noreg;" R2);
  };
  EXPECT_EQ(Judge("4095", "load"), "correct");
  EXPECT_THAT(Judge("4096", "load"), testing::HasSubstr("more than 12 bits"));
  EXPECT_THAT(Judge("0", "volatile load"), testing::StartsWith(Undecided));
}

TEST(SystemZRules, TheLowHalfIsLast) {
  expectRule(SystemZ, {"", IN_Z "$r2d = LGFR $r3l;" R2,
                       IN_Z STORED "$r2d = LGF %stack.0, 4, $noreg;" R2,
                       "%stack.0, 4", "%stack.0, 0"});
}

TEST(SystemZRules, AnImmediateGoesToTheSlot) {
  expectRule(SystemZ,
             {"", IN_Z "$r2d = LGHI 7;" R2,
              IN_Z "MVGHI %stack.0, 0, 7; $r2d = LG %stack.0, 0, $noreg;" R2,
              "0, 7", "0, 8", Undecided});
}

TEST(SystemZRules, SlotToSlot) {
  expectRule(SystemZ, {"", IN_Z "$r2d = COPY $r3d;" R2,
                       IN_Z STORED "MVC %stack.1, 0, 8, %stack.0, 0; $r2d = LG "
                                   "%stack.1, 0, $noreg;" R2,
                       "0, 8,", "0, 4,"});
}

TEST(SystemZRules, AComparisonSwapsWithItsMask) {
  expectRule(
      SystemZ,
      {"",
       TWO_WAYS(
           IN_Z,
           "CGR $r3d, $r2d, implicit-def $cc; BRC 14, 4, %bb.1, implicit $cc",
           "J %bb.2", "$r2d = COPY $r4d", R2),
       TWO_WAYS(
           IN_Z,
           "CGR $r2d, $r3d, implicit-def $cc; BRC 14, 2, %bb.1, implicit $cc",
           "J %bb.2", "$r2d = COPY $r4d", R2),
       "14, 2", "14, 4", Refuted});
}

#define STORE_IF(Left, Right, Mask)                                            \
  IN_Z "CGR " Left ", " Right                                                  \
       ", implicit-def $cc; STOCG $r3d, $r4d, 0, 14, " Mask                    \
       ", implicit $cc;" R2

TEST(SystemZRules, AComparisonSwapsBeforeAConditionalStore) {
  expectRule(SystemZ,
             {"", STORE_IF("$r2d", "$r3d", "8"), STORE_IF("$r3d", "$r2d", "8"),
              "14, 8", "14, 6", Undecided});
  expectRule(SystemZ, {"", STORE_IF("$r2d", "$r3d", "12"),
                       STORE_IF("$r3d", "$r2d", "10"), "14, 10", "14, 12"});
}

TEST(SystemZRules, AHighSelectionSwapsWithItsMask) {
  constexpr const char *Before =
      "liveins: $r2h, $r3h, $cc; $r2h = SELFHR $r2h, $r3h, 14, 4, implicit "
      "$cc; Return implicit $r2h";
  expectRule(SystemZ, {"", Before,
                       "liveins: $r2h, $r3h, $cc; $r2h = SELFHR $r3h, $r2h, "
                       "14, 10, implicit $cc; Return implicit $r2h",
                       "14, 10", "14, 4"});
  expectRule(SystemZ, {"", Before,
                       "liveins: $r2h, $r3h, $cc; $r2h = LOCFHR $r2h, $r3h, "
                       "14, 10, implicit $cc; Return implicit $r2h",
                       "14, 10", "14, 4"});
}

TEST(SystemZRules, TheLowWordHasTheLastBits) {
  expectRule(
      SystemZ,
      {"",
       IN_Z
       "$r2l = NILF $r2l, 255, implicit-def dead $cc; Return implicit $r2l",
       IN_Z "$r2l = RISBG32 $noreg, $r2l, 56, 191, 0, implicit-def dead $cc; "
            "Return implicit $r2l",
       "56, 191", "24, 159", Undecided});
}

TEST(SystemZRules, AMaskBecomesARotation) {
  expectRule(SystemZ,
             {"",
              IN_Z "%a:gr64bit = COPY $r3d; %b:gr64bit = NILL64 %a, 65528, "
                   "implicit-def dead $cc; $r2d = COPY %b;" R2,
              IN_Z "$r2d = RISBGN $noreg, $r3d, 0, 188, 0;" R2, "188", "187",
              Undecided});
}

#define IN_LOONG "liveins: $r4, $r5, $r6;"
#define R4 "PseudoRET implicit $r4"

TEST(LoongArchRules, CopyByOrWithZero) {
  expectRule(LoongArch, {"", IN_LOONG "$r4 = COPY $r5;" R4,
                         IN_LOONG "$r4 = OR $r5, $r0;" R4, "OR $r5", "OR $r6"});
}

TEST(LoongArchRules, ASpillIsAsWideAsItsOpcode) {
  expectRule(LoongArch,
             {"", IN_LOONG "$r4 = COPY $r6;" R4,
              IN_LOONG
              "ST_D $r6, %stack.0, 0 :: (store (s64) into %stack.0); $r4 = "
              "LD_D %stack.0, 0 :: (load (s64) from %stack.0);" R4,
              "ST_D", "ST_W"});
}

TEST(LoongArchRules, InvertedBranch) {
  expectRule(LoongArch, {"",
                         TWO_WAYS(IN_LOONG, "BLT $r4, $r5, %bb.1",
                                  "PseudoBR %bb.2", "$r4 = COPY $r6", R4),
                         TWO_WAYS(IN_LOONG, "BGE $r4, $r5, %bb.2",
                                  "PseudoBR %bb.1", "$r4 = COPY $r6", R4),
                         "BGE", "BLT", Refuted});
}

#define IN_SPARC "liveins: $i0, $i1, $i2;"
#define I0 "RETL 8, implicit $i0"

TEST(GenericRules, FollowASpill) {
  expectRule(Sparc,
             {"", IN_SPARC "$i0 = COPY $i1;" I0,
              IN_SPARC "STXri %stack.0, 0, $i1; $i0 = LDXri %stack.0, 0;" I0,
              "0, $i1;", "0, $i2;", Undecided});
}

TEST(GenericRules, LeaveANewOperationUndecided) {
  expectRule(Sparc,
             {"", IN_SPARC "$i0 = COPY $i1;" I0, IN_SPARC "$i0 = COPY $i1;" I0,
              "COPY $i1", "XORri $i1, 0", Undecided});
}

} // namespace
} // namespace rafuzz
