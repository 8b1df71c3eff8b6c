#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define LOWER(By) "$x2 = frame-setup ADDI $x2, -" By ";"
#define RAISE(By) "$x2 = frame-destroy ADDI $x2, " By ";"
#define JUMP_AND_LINK                                                          \
  "PseudoCALL target-flags(riscv-call) @callee, csr_ilp32d_lp64d, "            \
  "implicit-def dead $x1, implicit-def $x2;"
#define MOVES_STACK ", implicit-def $x2, implicit $x2"
#define ACROSS_CALL "$x8 = ADDI $x10, 0;" JUMP_AND_LINK "$x10 = ADDI $x8, 0;"

constexpr const char *Unrestored = "a callee-saved register is not restored";
constexpr const char *LivesAcrossCall =
    "liveins: $x10; %0:gpr = COPY $x10; ADJCALLSTACKDOWN 0, 0" MOVES_STACK
    ";" JUMP_AND_LINK "ADJCALLSTACKUP 0, 0" MOVES_STACK
    "; $x10 = COPY %0; PseudoRET implicit $x10";
constexpr const char *SavedByStores = "liveins: $x10, $x1, $x8;" LOWER(
    "16") "SD $x1, $x2, 8; SD $x8, $x2, 0;" ACROSS_CALL
          "$x1 = LD $x2, 8; $x8 = LD $x2, 0;" RAISE(
              "16") "PseudoRET implicit $x10";
#define SAVE(Count)                                                            \
  "liveins: $x10, $x1, $x8, $x9, $x18; $x6 = COPY $x10; $x5 = frame-setup "    \
  "PseudoCALLReg target-flags(riscv-call) &__riscv_save_" Count ";"
#define RESTORE(Count)                                                         \
  "frame-destroy PseudoTAIL target-flags(riscv-call) &__riscv_restore_" Count  \
  ", implicit $x2"
constexpr const char *SavedByRoutine =
    SAVE("1") ACROSS_CALL RESTORE("1") ", implicit $x10";
constexpr const char *SavedByLargerRoutine =
    SAVE("2") ACROSS_CALL RESTORE("2") ", implicit $x10";
constexpr const char *CountsDown =
    "bb.0:; $x6 = frame-setup PseudoReadVLENB; $x7 = frame-setup LUI 1;"
    "bb.1:; liveins: $x6, $x7; $x2 = frame-setup SUB $x2, $x7; frame-setup SD "
    "$x0, $x2, 0; $x6 = frame-setup SUB $x6, $x7; frame-setup BGE $x6, $x7, "
    "%bb.1;"
    "bb.2:; liveins: $x6; $x2 = frame-setup SUB $x2, $x6; $x6 = frame-destroy "
    "PseudoReadVLENB; $x2 = frame-destroy ADD $x2, $x6; PseudoRET";

const RuleCase RISCVFrameCases[] = {
    {"TheReturnAddressIsSaved", LivesAcrossCall, SavedByStores,
     "$x1 = LD $x2, 8;", "", Unrestored, "", ""},
    {"TheStackPointerIsRestored", LivesAcrossCall, SavedByStores, RAISE("16"),
     RAISE("32"), "is off by 16 bytes", "", ""},
    {"ThereIsNoRedZone", "PseudoRET",
     "liveins: $x10;" LOWER("16") "SD $x10, $x2, 0;" RAISE("16") "PseudoRET",
     "$x2, 0", "$x2, -8", "an access is below the stack pointer", "", ""},
    {"APopMirrorsItsPush", LivesAcrossCall,
     "liveins: $x10, $x1, $x8; frame-setup CM_PUSH 5, 0" MOVES_STACK
     ";" ACROSS_CALL "frame-destroy CM_POPRET 5, 0" MOVES_STACK
     ", implicit $x10",
     "CM_POPRET 5", "CM_POPRET 4", Unrestored, "", ""},
    {"APopMayReturnZero", "$x10 = COPY $x0; PseudoRET implicit $x10",
     "liveins: $x1; frame-setup CM_PUSH 4, 0" MOVES_STACK
     "; frame-destroy CM_POPRETZ 4, 0, implicit-def $x2, implicit-def $x10, "
     "implicit $x2, implicit $x10",
     "CM_POPRETZ 4, 0, implicit-def $x2, implicit-def $x10",
     "CM_POPRET 4, 0, implicit-def $x2", "a use reads the wrong value", "", ""},
    {"RoutinesSaveAndRestore", LivesAcrossCall, SavedByRoutine,
     "$x8 = ADDI $x10, 0;", "$x8 = ADDI $x10, 0; $x9 = COPY $x8;", Unrestored,
     "", ""},
    {"ARoutineNeedNotNameTheResult", LivesAcrossCall,
     SAVE("1") ACROSS_CALL RESTORE("1"), "$x10 = ADDI $x8, 0;", "",
     "a use reads the wrong value", "", ""},
    {"ARoutineReturnsThroughT0", LivesAcrossCall, SavedByRoutine,
     "$x5 =", "$x7 =", "the wrong link register", "", ""},
    {"TheSmallestRoutineKeepsT1", LivesAcrossCall,
     SAVE("1") "$x10 = COPY $x6;" ACROSS_CALL RESTORE("1"), "COPY $x6",
     "COPY $x5", "a use reads the wrong value", "", ""},
    {"ALargerRoutineOverwritesT1", LivesAcrossCall, SavedByLargerRoutine,
     "$x8 = ADDI $x10", "$x8 = ADDI $x6", "a use reads the wrong value", "",
     ""},
    {"ARoutineFillsItsFrame", LivesAcrossCall, SavedByLargerRoutine,
     "$x8 = ADDI $x10, 0;", "$x8 = ADDI $x10, 0; SD $x8, $x2, 0;", Unrestored,
     "", ""},
    {"AFrameGrowsByTheVectorLength",
     "liveins: $v9; $v8 = COPY $v9; PseudoRET implicit $v8",
     "liveins: $v9; $x5 = frame-setup PseudoReadVLENB; $x5 = frame-setup SLLI "
     "$x5, 1; $x2 = frame-setup SUB $x2, $x5; VS1R_V $v9, $x2; $v8 = VL1RE8_V "
     "$x2; $x6 = frame-destroy PseudoReadVLENB; $x2 = frame-destroy SH1ADD "
     "$x6, $x2; PseudoRET implicit $v8",
     "SH1ADD", "ADD", "the stack pointer is not restored", "", ""},
    {"AVectorIsSavedInTheFrame", "PseudoRET",
     "liveins: $v1, $x9; $x5 = frame-setup PseudoReadVLENB; $x2 = frame-setup "
     "SUB $x2, $x5; frame-setup VS1R_V $v1, $x2; $x2 = frame-destroy ADD $x2, "
     "$x5; PseudoRET",
     "$v1, $x2", "$v1, $x9", "wrong: an effect is added", "", ""},
    {"ProbesCountDown", "PseudoRET", CountsDown, "SUB $x6, $x7", "SUB $x6, $x5",
     "unknown: ", "", ""},
    {"ProbesComeToAnEnd", "PseudoRET", CountsDown, "LUI 1", "LUI 0",
     "unknown: ", "", ""},
    {"AnOffsetMayBeInARegister", "PseudoRET",
     "$x5 = frame-setup LUI 1; $x2 = frame-setup SUB $x2, $x5; $x6 = "
     "frame-destroy LUI 1; $x2 = frame-destroy ADD $x2, $x6; PseudoRET",
     "destroy LUI 1", "destroy LUI 2", "is off by 4096 bytes", "", ""},
};

// Merging the tails of two blocks may leave only the offsets of their slots
// apart.
TEST(RISCVSpill, IsUndecidedIfItsOffsetDiffersByPath) {
  constexpr const char *Slot = "stack:\n  - { id: 0, type: spill-slot, offset: "
                               "-16, size: 16, alignment: 8 }\n";
  auto Judge = [&](const std::string &OtherOffset) {
    return judgePair(
        RISCV,
        "bb.0:; liveins: $x10; BEQ $x10, $x0, %bb.2; bb.1:; liveins: $x10;"
        "bb.2:; liveins: $x10; PseudoRET implicit $x10",
        "bb.0:; liveins: $x10;" LOWER(
            "16") "SD $x10, $x2, 0; SD $x10, $x2, 8; $x5 = ADDI $x0, 0;"
                  "BEQ $x10, $x0, %bb.2; bb.1:; liveins: $x10; $x5 = " +
            OtherOffset +
            "; bb.2:; liveins: $x5; $x5 = SLLI $x5, 3; $x5 = ADD $x2, $x5;"
            "$x10 = LD $x5, 0 :: (load (s64) from %stack.0);" RAISE(
                "16") "PseudoRET implicit $x10",
        "", Slot);
  };
  EXPECT_EQ(Judge("ADDI $x0, 0"), "correct");
  EXPECT_THAT(Judge("ADDI $x0, 1"), testing::HasSubstr(MergedSpills));
  EXPECT_THAT(Judge("ADDI $x10, 1"), testing::StartsWith("wrong: "));
}

TEST(RISCVSpill, IsUndecidedIfItIsMergedWithAStoreOfTheProgram) {
  auto Judge = [](const std::string &OtherBase) {
    return judgePair(
        RISCV,
        "bb.0:; liveins: $x10, $x11; BEQ $x10, $x0, %bb.2;"
        "bb.1:; liveins: $x10, $x11; SD $x10, $x11, 0; bb.2:; PseudoRET",
        "bb.0:; liveins: $x10, $x11;" LOWER("16") "$x5 = " + OtherBase +
            "; BEQ $x10, $x0, %bb.2; bb.1:; liveins: $x10, $x11; $x5 = ADDI "
            "$x11, 0;"
            "bb.2:; liveins: $x5, $x10; SD $x10, $x5, 0;" RAISE(
                "16") "PseudoRET",
        "", "");
  };
  EXPECT_THAT(Judge("ADDI $x2, 8"), testing::HasSubstr(MergedSpills));
  EXPECT_THAT(Judge("ADDI $x10, 8"), testing::StartsWith("wrong: "));
}

class RISCVFrame : public testing::TestWithParam<RuleCase> {};
TEST_P(RISCVFrame, AcceptsAndRejects) { expectRule(RISCV, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, RISCVFrame, testing::ValuesIn(RISCVFrameCases),
                         testing::PrintToStringParamName());

} // namespace
} // namespace rafuzz
