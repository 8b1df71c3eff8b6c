#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define SCALARS "liveins: $x10, $x11, $x12, $x8, $x9, $f10_d, $f11_d;"
#define A0 "; PseudoRET implicit $x10"
#define OF_A1(Instruction)                                                     \
  SCALARS "%a:gpr = COPY $x11; %b:gpr = " Instruction "; $x10 = COPY %b" A0
#define FROM_SLOT(Load)                                                        \
  SCALARS "SD $x11, %stack.0, 0; $x10 = " Load " %stack.0, 0" A0
#define BRANCH(Test, Taken, Other, Second)                                     \
  "bb.0:;" SCALARS Test ", %bb." Taken "; PseudoBR %bb." Other                 \
  "; bb.1:; liveins: $x10; " Second A0 "; bb.2:; liveins: $x10" A0
#define HIGH_PART(Reg, Label)                                                  \
  Reg " = AUIPC target-flags(riscv-pcrel-hi) @g, pre-instr-symbol <mcsymbol "  \
      ".Lpcrel_hi" Label ">;"
#define LOW_PART                                                               \
  HIGH_PART("$x10", "3")                                                       \
  HIGH_PART("$x11", "4")                                                       \
  "$x10 = ADDI $x10, target-flags(riscv-pcrel-lo) "                            \
  "<mcsymbol .Lpcrel_hi3>" A0

#define JOINED(Second, Last)                                                   \
  "bb.0:;" SCALARS "$x11 = COPY $x10; BEQ $x12, $x0, %bb.2; bb.1:; liveins: "  \
  "$x10; $x11 = " Second "; bb.2:; liveins: $x10, $x11; $x10 = " Last A0
#define ROUNDS(Carried, Last)                                                  \
  "bb.0:;" SCALARS "$x11 = IMPLICIT_DEF; bb.1:; liveins: $x9, $x10, $x11;"     \
  "$x13 = LD $x10, 0; $x14 = " Last "; SD $x14, $x10, 0; $x11 = COPY " Carried \
  "; BNE $x13, $x9, %bb.1; bb.2:; liveins: $x10" A0

constexpr const char *AnyWrong = "wrong: ";

TEST(MergeOfOneValue, HasAllItsBytes) {
  EXPECT_EQ(judgePair(RISCV, JOINED("COPY $x10", "XOR $x10, $x11"),
                      JOINED("COPY $x10", "COPY $x0")),
            "correct");
  EXPECT_THAT(judgePair(RISCV, JOINED("ANDI $x10, 255", "XOR $x10, $x11"),
                        JOINED("ANDI $x10, 255", "COPY $x0")),
              testing::StartsWith(AnyWrong));
}

TEST(TwoUndefinedReadsOfOneRegister, CancelEachOther) {
  for (const std::string Name : {"XOR", "SUB", "SUBW"}) {
    auto Judged = [&](const std::string &Second, const std::string &After) {
      return judgePair(RISCV,
                       SCALARS "%0:gpr = " + Name + " undef %1:gpr, undef " +
                           Second + ":gpr; $x10 = COPY %0" A0,
                       SCALARS + After + A0);
    };
    EXPECT_EQ(Judged("%1", "$x10 = ADDI $x0, 0"), "correct") << Name;
    EXPECT_EQ(Judged("%1", "$x10 = " + Name + " undef $x5, undef $x5"),
              "correct");
    EXPECT_THAT(Judged("%1", "$x10 = COPY $x11"), testing::StartsWith(AnyWrong))
        << Name;
    EXPECT_EQ(Judged("%2", "$x10 = " + Name + " undef $x5, undef $x6"),
              "correct");
  }
}

TEST(DeadCopyOfZero, GivesNoValue) {
  const char *Before = "$x10 = COPY $x0" A0;
  EXPECT_EQ(
      judgePair(RISCV, Before, "dead $x11 = COPY $x0; $x10 = COPY $x0" A0),
      "correct");
  EXPECT_NE(judgePair(RISCV, Before, "dead $x10 = COPY $x0" A0), "correct");
}

TEST(MergeOfOneValue, IsNotFromTheRoundBefore) {
  EXPECT_EQ(judgePair(RISCV, ROUNDS("$x9", "MAX $x11, $x9"),
                      ROUNDS("$x9", "COPY $x9")),
            "correct");
  EXPECT_THAT(judgePair(RISCV, ROUNDS("$x13", "MAX $x11, $x13"),
                        ROUNDS("$x13", "COPY $x13")),
              testing::StartsWith(AnyWrong));
}

const RuleCase RISCVCases[] = {
    {"Spill", OF_A1("COPY %a"), FROM_SLOT("LD"), "SD $x11", "SW $x11"},
    {"ReloadExtendsAWord", OF_A1("ADDIW %a, 0"), FROM_SLOT("LW"), "LW", "LWU"},
    {"ReloadExtendsAHalf", OF_A1("SEXT_H %a"), FROM_SLOT("LH"), "LH", "LB"},
    {"ReloadMasksAByte", OF_A1("ANDI %a, 255"), FROM_SLOT("LBU"), "LBU", "LHU"},
    {"ReloadMasksAWord", OF_A1("ADD_UW %a, $x0"), FROM_SLOT("LWU"), "LWU",
     "LD"},
    {"CopyByAdd", OF_A1("COPY %a"), SCALARS "$x10 = ADDI $x11, 0" A0, ", 0",
     ", 1"},
    {"CopyBySign", SCALARS "$f10_d = COPY $f11_d; PseudoRET implicit $f10_d",
     SCALARS "$f10_d = FSGNJ_D $f11_d, $f11_d; PseudoRET implicit $f10_d",
     "$f11_d, $f11_d;", "$f11_d, $f10_d;", "unknown: no rule relates"},
    {"ASignFromACopyOfItself",
     SCALARS "$f12_d = FSGNJ_D $f11_d, $f11_d; $f10_d = FSGNJ_D $f12_d, "
             "$f11_d; PseudoRET implicit $f10_d",
     SCALARS "$f10_d = COPY $f11_d; PseudoRET implicit $f10_d", "COPY $f11_d",
     "COPY $f10_d"},
    {"ADifferenceFromACopyOfItself",
     SCALARS "$x12 = OR $x11, $x0; $x10 = XOR $x12, $x11" A0,
     SCALARS "$x10 = ADDI $x0, 0" A0, "ADDI $x0", "ADDI $x11"},
    {"ANarrowCopySpoilsTheRest",
     SCALARS "$f10_d = COPY $f11_d; PseudoRET implicit $f10_d",
     SCALARS "$f10_d = COPY $f11_d; $f12_f = COPY $f11_f; PseudoRET implicit "
             "$f10_d",
     "$f12_f", "$f10_f"},
    {"Commute", OF_A1("AND %a, $x12"), SCALARS "$x10 = AND $x12, $x11" A0,
     "AND $x12", "AND $x11"},
    {"ADifferenceDoesNotCommute", OF_A1("SUBW %a, $x12"),
     SCALARS "$x10 = SUBW $x11, $x12" A0, "SUBW $x11, $x12", "SUBW $x12, $x11"},
    {"ZeroRegister", SCALARS "%z:gpr = ADDI $x0, 0; $x10 = SUB %z, $x11" A0,
     SCALARS "$x10 = SUB $x0, $x11" A0, "SUB $x0", "SUB $x12"},
    {"WhatZeroIsAddedToStays", OF_A1("OR %a, $x0"),
     SCALARS "$x10 = ADDI $x11, 0" A0, "ADDI $x11", "ADDI $x0"},
    {"AProductWithZero", OF_A1("MUL %a, $x0"), SCALARS "$x10 = ADDI $x0, 0" A0,
     "ADDI $x0", "ADDI $x11"},
    {"AShiftedSum", OF_A1("SH2ADD %a, $x0"), SCALARS "$x10 = SLLI $x11, 2" A0,
     "$x11, 2", "$x11, 3"},
    {"AConstantInPieces", SCALARS "$x10 = PseudoMovImm 4098" A0,
     SCALARS "$x10 = LUI 1; $x10 = ADDI $x10, 2" A0, "$x10, 2", "$x10, 3",
     AnyWrong, "", ""},
    {"AnAddressInPieces",
     SCALARS "$x10 = PseudoMovAddr target-flags(riscv-hi) @g, "
             "target-flags(riscv-lo) @g" A0,
     SCALARS "$x10 = LUI target-flags(riscv-hi) @g; $x10 = ADDI $x10, "
             "target-flags(riscv-lo) @g" A0,
     "lo) @g", "lo) @h"},
    {"ALowPartNamesItsHighPart", LOW_PART, LOW_PART,
     "lo) <mcsymbol .Lpcrel_hi3>", "lo) <mcsymbol .Lpcrel_hi4>"},
    {"ALowPartIsAddedToItsHighPart", LOW_PART, LOW_PART, "ADDI $x10",
     "ADDI $x11"},
    {"AnImmediateHasTwelveBits", SCALARS "$x10 = LD $x11, 2047" A0,
     SCALARS "$x10 = LD $x11, 2047" A0, "2047", "2048",
     "needs more than 12 bits"},
    {"TwoMovesInOne",
     SCALARS "$x10 = COPY $x8; $x11 = COPY $x9" A0 ", implicit $x11",
     SCALARS "CM_MVA01S $x8, $x9, implicit-def $x10, implicit-def $x11" A0
             ", implicit $x11",
     "CM_MVA01S $x8, $x9", "CM_MVA01S $x9, $x8"},
    {"TwoMovesHaveTwoResults",
     SCALARS "$x9 = COPY $x11; PseudoRET implicit $x9",
     SCALARS "$x8, $x9 = CM_MVSA01 implicit $x10, implicit $x11; PseudoRET "
             "implicit $x9",
     "$x8, $x9 =", "$x9, $x9 =", "writes one register twice"},
    {"AnInvertedBranch",
     BRANCH("BLT $x10, $x11", "1", "2", "$x10 = ADDI $x10, 1"),
     BRANCH("BGE $x10, $x11", "2", "1", "$x10 = ADDI $x10, 1"), "BGE", "BGEU",
     AnyWrong},
    {"NoneIsBelowZero",
     BRANCH("BGEU $x0, $x10", "1", "2", "$x10 = ADDI $x10, 1"),
     BRANCH("BEQ $x10, $x0", "1", "2", "$x10 = ADDI $x10, 1"), "BEQ", "BNE",
     AnyWrong},
    {"ACertainBranchGoesBeforeOneThatLooksAlike",
     "bb.0:;" SCALARS
     "BNE $x0, $x0, %bb.2; bb.1:; liveins: $x10; $x10 = LD $x10, 0;"
     "BEQ $x10, $x0, %bb.1; bb.2:; PseudoRET",
     "bb.0:;" SCALARS "bb.1:; liveins: $x10; $x10 = LD $x10, 0;"
     "BEQ $x10, $x0, %bb.1; bb.2:; PseudoRET",
     "BEQ", "BNE", AnyWrong, "frameInfo:\n  isCalleeSavedInfoValid: true\n"},
    {"BranchesGoAfterOneThatSkipsAStore",
     "bb.0:;" SCALARS
     "BLT $x0, $x10, %bb.2; bb.1:; liveins: $x10; SD $x0, $x10, 0;"
     "BGE $x10, $x0, %bb.3; bb.2:; liveins: $x10; BLT $x10, $x0, %bb.3; bb.3:; "
     "PseudoRET",
     "bb.0:;" SCALARS
     "BLT $x0, $x10, %bb.2; bb.1:; liveins: $x10; SD $x0, $x10, 0;"
     "bb.2:; PseudoRET",
     "BLT", "BGE", AnyWrong, "frameInfo:\n  isCalleeSavedInfoValid: true\n"},
    {"ZeroIsNeverUndefined", SCALARS "$x10 = SUB $x0, $x11" A0,
     SCALARS "$x10 = SUB undef $x0, $x11" A0, "undef $x0", "undef $x12"},
    {"WhatEqualsZeroIsZero",
     BRANCH("BEQ $x10, $x0", "1", "2", "$x10 = COPY $x0"),
     BRANCH("BEQ $x10, $x0", "1", "2", ""), "bb.2:; liveins: $x10",
     "bb.2:; $x10 = COPY $x0"},
};

TEST(RISCVPair, IsOfPlainAndAlignedHalves) {
  if (LLVM_VERSION_MAJOR < 22)
    GTEST_SKIP();
  auto Judge = [](const std::string &First, const std::string &Results) {
    return judgePair({"riscv64", "", "+xmipslsp"},
                     "liveins: $x11; $x12 = LW $x11, 0 :: " + First +
                         "; $x10 = LW $x11, 4 :: (load (s32))" A0,
                     "liveins: $x11;" + Results + " = MIPS_LWP $x11, 0 :: " +
                         First + ", (load (s32))" A0);
  };
  EXPECT_EQ(Judge("(load (s32), align 8)", "$x12, $x10"), "correct");
  EXPECT_THAT(Judge("(load (s32))", "$x12, $x10"),
              testing::HasSubstr("more alignment"));
  EXPECT_THAT(Judge("(volatile load (s32), align 8)", "$x12, $x10"),
              testing::HasSubstr("half of a pair"));
  EXPECT_THAT(Judge("(load (s32), align 8)", "$x10, $x10"),
              testing::HasSubstr("one register twice"));
}

class RISCVRule : public testing::TestWithParam<RuleCase> {};
TEST_P(RISCVRule, AcceptsAndRejects) { expectRule(RISCV, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, RISCVRule, testing::ValuesIn(RISCVCases),
                         testing::PrintToStringParamName());

} // namespace
} // namespace rafuzz
