#include "tests/oracles/AMDGCNText.h"
#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define WAVE "liveins: $vgpr0, $vgpr1, $sgpr4_sgpr5, $sgpr6_sgpr7;"
#define NARROW "$sgpr8_sgpr9 = S_AND_SAVEEXEC_B64 $sgpr4_sgpr5" GCN_SETS_EXEC
#define WIDEN "$exec = S_OR_B64 $exec, $sgpr8_sgpr9" GCN_SCC
#define ALL_ON "$sgpr10_sgpr11 = S_OR_SAVEEXEC_B64 -1" GCN_SETS_EXEC
#define ALL_OFF "$exec = S_MOV_B64 $sgpr10_sgpr11;"
#define SPILL(Reg) "SI_SPILL_V32_SAVE " Reg ", %stack.0<4>, $sgpr32, 0" GCN_EXEC
#define RELOAD(Reg) Reg " = SI_SPILL_V32_RESTORE %stack.0, $sgpr32, 0" GCN_EXEC
#define TO_LANE(Reg, Lane)                                                     \
  "$vgpr2 = SI_SPILL_S32_TO_VGPR " Reg ", " Lane ", $vgpr2;"
#define IN_TWO_LANES                                                           \
  WAVE "$vgpr2 = IMPLICIT_DEF;" TO_LANE("$sgpr5", "0") TO_LANE("$sgpr6", "1")
#define FROM_LANE(Reg) "$sgpr4 = SI_RESTORE_S32_FROM_VGPR " Reg ", 0;" GCN_S4
#define DIVERGES "$vgpr1 = V_NOT_B32_e32 $vgpr1" GCN_EXEC
#define SWIZZLE "$vgpr0 = DS_SWIZZLE_B32 $vgpr2, 100, 0" GCN_EXEC
#define STORE_V0 "DS_WRITE_B32_gfx9 $vgpr1, $vgpr0, 0, 0" GCN_EXEC "SI_RETURN"
#define BOTH "SI_RETURN implicit $vgpr0, implicit $vgpr1;"

constexpr const char *LeftOut =
    "wrong: a value is moved while exec disables a thread that needs it";
constexpr const char *WrongRead = "wrong: a use reads the wrong value";
constexpr const char *Diverging = WAVE NARROW DIVERGES WIDEN BOTH;
constexpr const char *MovesAScalar = WAVE "$sgpr4 = COPY $sgpr5;" GCN_S4;

constexpr const char *IfWithPhi =
    "bb.0:;" WAVE "%c:sreg_64 = COPY $sgpr4_sgpr5; %a:vgpr_32 = COPY $vgpr0;"
    "%m:sreg_64 = SI_IF %c, %bb.2" GCN_SETS_EXEC "S_BRANCH %bb.1;"
    "bb.1:; %b:vgpr_32 = V_NOT_B32_e32 %a" GCN_EXEC
    "bb.2:; %p:vgpr_32 = PHI %a, %bb.0, %b, %bb.1; SI_END_CF %m" GCN_SETS_EXEC
    "$vgpr0 = COPY %p;" GCN_V0;
#define LOWERED_IF                                                             \
  "$sgpr8_sgpr9 = S_AND_SAVEEXEC_B64 $sgpr4_sgpr5" GCN_SETS_EXEC               \
  "$sgpr8_sgpr9 = S_XOR_B64 $exec, $sgpr8_sgpr9" GCN_SCC
#define THEN_AND_JOIN(Reg)                                                     \
  "S_CBRANCH_EXECZ %bb.2" GCN_EXEC "bb.1:; liveins: $vgpr0, $sgpr8_sgpr9;" Reg \
  " = V_NOT_B32_e32 $vgpr0" GCN_EXEC "bb.2:; liveins: " Reg                    \
  ", $sgpr8_sgpr9;" WIDEN "$vgpr0 = COPY " Reg ";" GCN_V0
#define LOOP_HEAD                                                              \
  "bb.0:;" WAVE "$sgpr8_sgpr9 = S_MOV_B64 0;"                                  \
  "bb.1:; liveins: $vgpr0, $vgpr1, $sgpr8_sgpr9;" DIVERGES                     \
  "$sgpr4_sgpr5 = V_CMP_EQ_U32_e64 $vgpr0, $vgpr1" GCN_EXEC

#define UNLESS(Mask)                                                           \
  "$sgpr4_sgpr5 = S_MOV_B64 " Mask ";"                                         \
  "$vcc = S_ANDN2_B64 $exec, $sgpr4_sgpr5" GCN_SCC                             \
  "S_CBRANCH_VCCNZ %bb.2, implicit $vcc;"
#define SKIPPED_BY(Branch)                                                     \
  "bb.0:;" WAVE Branch "bb.1:; liveins: $vgpr0, $vgpr1;" DIVERGES              \
  "bb.2:; liveins: $vgpr0, $vgpr1;" BOTH
#define KILL(Condition)                                                        \
  "bb.0:;" WAVE "SI_KILL_I1_TERMINATOR " Condition ", 0, implicit-def $exec, " \
  "implicit-def $scc, implicit $exec; bb.1:; liveins: $vgpr0, "                \
  "$vgpr1;" DIVERGES BOTH

#define COMPARES "S_CMP_LT_U32 $sgpr4, $sgpr5" GCN_SCC
#define SELECTS_BY(Test)                                                       \
  Test "$sgpr4 = S_CSELECT_B32 $sgpr4, $sgpr5, implicit $scc;" GCN_S4
#define SKIP "S_CBRANCH_EXECZ %bb.2" GCN_EXEC
#define IDLES(Branch, Region)                                                  \
  "bb.0:;" WAVE "$sgpr6_sgpr7 = S_MOV_B64 -1;" NARROW Branch                   \
  "bb.1:; liveins: $vgpr0, $vgpr1, $sgpr6_sgpr7, $sgpr8_sgpr9;" Region         \
  "bb.2:; liveins: $vgpr0, $vgpr1, $sgpr6_sgpr7, $sgpr8_sgpr9;" WIDEN          \
  "$sgpr4 = COPY $sgpr6;" GCN_S4

const RuleCase ThreadCases[] = {
    {"ABranchOnAllThreadsTestsTheMask", SKIPPED_BY(UNLESS("0")),
     SKIPPED_BY("S_CBRANCH_EXECNZ %bb.2" GCN_EXEC), "EXECNZ", "EXECZ",
     "wrong: ", GCN_REGISTERS},
    {"ABranchOnNoThreadIsNotTaken", SKIPPED_BY(UNLESS("-1")),
     SKIPPED_BY("S_NOP 0;"), "S_NOP 0;", "S_BRANCH %bb.2;",
     "unknown: the control flow changed", GCN_REGISTERS},
    {"AConstantInALaneMayBeOverwritten",
     WAVE
     "$sgpr5 = S_MOV_B32 -1; $sgpr4 = S_AND_B32 $sgpr4, $sgpr5" GCN_SCC GCN_S4,
     WAVE "$sgpr5 = S_MOV_B32 -1; $vgpr2 = IMPLICIT_DEF;" TO_LANE(
         "$sgpr5", "0") "$vgpr3 = COPY $vgpr0; $sgpr5 = "
                        "SI_RESTORE_S32_FROM_VGPR $vgpr2, 0;"
                        "$sgpr4 = S_AND_B32 $sgpr4, $sgpr5" GCN_SCC GCN_S4,
     "$vgpr3 =", "$vgpr2 =", WrongRead, GCN_REGISTERS},
    {"ANumberIsNotItsBitsOfEnabledThreads",
     WAVE "$vgpr0 = COPY $sgpr4;" NARROW DIVERGES WIDEN STORE_V0,
     WAVE "$sgpr6_sgpr7 = S_AND_B64 $exec, $sgpr4_sgpr5" GCN_SCC
          "$vgpr0 = COPY $sgpr4;" NARROW DIVERGES WIDEN STORE_V0,
     "COPY $sgpr4", "COPY $sgpr6", WrongRead, GCN_REGISTERS},
    {"TheFlagOfALoweredMaskIsNoComparison",
     WAVE "SI_END_CF $sgpr6_sgpr7" GCN_SETS_EXEC SELECTS_BY(COMPARES),
     WAVE "$exec = S_OR_B64 $exec, $sgpr6_sgpr7" GCN_SCC SELECTS_BY(COMPARES),
     COMPARES, "", WrongRead, GCN_REGISTERS},
    {"AKillKeepsItsCondition", KILL("$sgpr4_sgpr5"), KILL("$sgpr4_sgpr5"),
     "TERMINATOR $sgpr4_sgpr5", "TERMINATOR $sgpr6_sgpr7", WrongRead,
     GCN_REGISTERS},
    {"ASpillComesBeforeTheMaskNarrows", Diverging,
     WAVE SPILL("$vgpr0") NARROW DIVERGES WIDEN RELOAD("$vgpr0") BOTH,
     SPILL("$vgpr0") NARROW, NARROW SPILL("$vgpr0"), LeftOut, GCN_REGISTERS},
    {"AReloadComesAfterTheMaskWidens", Diverging,
     WAVE SPILL("$vgpr0") "$vgpr0 = COPY $vgpr1;" NARROW DIVERGES WIDEN RELOAD(
         "$vgpr0") BOTH,
     WIDEN RELOAD("$vgpr0"), RELOAD("$vgpr0") WIDEN, LeftOut, GCN_REGISTERS},
    {"ARegisterMayBeBorrowedUnderOneMask", Diverging,
     WAVE NARROW SPILL("$vgpr0") "$vgpr0 = COPY $vgpr1;" DIVERGES RELOAD(
         "$vgpr0") WIDEN BOTH,
     RELOAD("$vgpr0") WIDEN, WIDEN RELOAD("$vgpr0"), LeftOut, GCN_REGISTERS},
    {"AScalarMovesUnderAnyMask",
     WAVE NARROW DIVERGES WIDEN "$sgpr4 = COPY $sgpr6;" GCN_S4,
     WAVE NARROW "$sgpr4 = COPY $sgpr6;" DIVERGES WIDEN GCN_S4, "COPY $sgpr6",
     "COPY $sgpr7", WrongRead, GCN_REGISTERS},
    {"AScalarIsSpilledUnderAnyMask",
     WAVE NARROW DIVERGES WIDEN "$sgpr4 = COPY $sgpr6;" GCN_S4,
     WAVE NARROW "SI_SPILL_S32_SAVE $sgpr6, %stack.0<4>, implicit $exec, "
                 "implicit $sgpr32;" DIVERGES WIDEN
                 "$sgpr4 = SI_SPILL_S32_RESTORE %stack.0, implicit $exec, "
                 "implicit $sgpr32;" GCN_S4,
     "SAVE $sgpr6", "SAVE $sgpr7", WrongRead, GCN_REGISTERS},
    {"AScalarsSlotIsNoBroadcast",
     "liveins: $sgpr6; $vgpr0 = COPY $sgpr6;" GCN_V0,
     "liveins: $sgpr6; SI_SPILL_S32_SAVE $sgpr6, %stack.0<4>, implicit $exec, "
     "implicit $sgpr32; $sgpr4 = SI_SPILL_S32_RESTORE %stack.0, implicit "
     "$exec, "
     "implicit $sgpr32; $vgpr0 = COPY $sgpr4;" GCN_V0,
     "$vgpr0 = COPY $sgpr4;", RELOAD("$vgpr0"),
     "unknown: a spill slot holds both scalars and vectors", GCN_REGISTERS},
    {"TheMaskIsRestored", Diverging, Diverging, WIDEN, "",
     "wrong: ", GCN_REGISTERS},
    {"AScalarWaitsInALane", MovesAScalar, IN_TWO_LANES FROM_LANE("$vgpr2"),
     "$sgpr6, 1", "$sgpr6, 0", WrongRead, GCN_REGISTERS},
    {"AThreadMayOverwriteAnyLane", MovesAScalar,
     IN_TWO_LANES "$vgpr3 = COPY $vgpr0;" FROM_LANE("$vgpr2"),
     "$vgpr3 =", "$vgpr2 =", WrongRead, GCN_REGISTERS},
    {"LanesAreCopiedByTheWholeWave", MovesAScalar,
     IN_TWO_LANES "$vgpr3 = WWM_COPY $vgpr2" GCN_EXEC FROM_LANE("$vgpr3"),
     "WWM_COPY", "COPY", WrongRead, GCN_REGISTERS},
    {"LanesAreSpilledByTheWholeWave", MovesAScalar,
     IN_TWO_LANES ALL_ON SPILL("$vgpr2") RELOAD("$vgpr3")
         ALL_OFF FROM_LANE("$vgpr3"),
     RELOAD("$vgpr3") ALL_OFF, ALL_OFF RELOAD("$vgpr3"), WrongRead,
     GCN_REGISTERS},
    {"AnIfIsLowered", IfWithPhi,
     "bb.0:;" WAVE LOWERED_IF THEN_AND_JOIN("$vgpr0"), "S_XOR_B64", "S_AND_B64",
     "wrong: ", GCN_REGISTERS},
    {"EachThreadChoosesItsOwnInputOfAPhi", IfWithPhi,
     "bb.0:;" WAVE "$vgpr1 = COPY $vgpr0;" LOWERED_IF THEN_AND_JOIN("$vgpr1"),
     "$vgpr1 = COPY $vgpr0;" LOWERED_IF, LOWERED_IF "$vgpr1 = COPY $vgpr0;",
     "wrong: ", GCN_REGISTERS},
    {"AMaskOutlastsAWholeWaveSpill", IfWithPhi,
     "bb.0:;" WAVE "$sgpr4_sgpr5 = S_AND_B64 $exec, $sgpr4_sgpr5" GCN_SCC
     "$sgpr8_sgpr9 = S_XOR_B64 $sgpr4_sgpr5, $exec" GCN_SCC ALL_ON ALL_OFF
     "$exec = COPY $sgpr4_sgpr5;" THEN_AND_JOIN("$vgpr0"),
     ALL_OFF "$exec = COPY $sgpr4_sgpr5", ALL_OFF "$exec = COPY $sgpr8_sgpr9",
     "wrong: ", GCN_REGISTERS},
    {"ThreadsLeaveALoopOneByOne",
     LOOP_HEAD "$sgpr8_sgpr9 = SI_IF_BREAK $sgpr4_sgpr5, $sgpr8_sgpr9" GCN_SCC
               "SI_LOOP $sgpr8_sgpr9, %bb.1" GCN_SETS_EXEC
               "bb.2:; liveins: $vgpr0, $vgpr1, $sgpr8_sgpr9;"
               "SI_END_CF $sgpr8_sgpr9" GCN_SETS_EXEC BOTH,
     LOOP_HEAD "$sgpr8_sgpr9 = S_OR_B64 $sgpr4_sgpr5, $sgpr8_sgpr9" GCN_SCC
               "$vgpr2 = COPY $vgpr1;"
               "$exec = S_ANDN2_B64 $exec, $sgpr8_sgpr9" GCN_SCC
               "S_CBRANCH_EXECNZ %bb.1" GCN_EXEC
               "bb.2:; liveins: $vgpr0, $vgpr2, $sgpr8_sgpr9;" WIDEN
               "$vgpr1 = COPY $vgpr2;" BOTH,
     "$vgpr2 = COPY $vgpr1;$exec = S_ANDN2_B64 $exec, $sgpr8_sgpr9" GCN_SCC,
     "$exec = S_ANDN2_B64 $exec, $sgpr8_sgpr9" GCN_SCC "$vgpr2 = COPY $vgpr1;",
     "wrong: ", GCN_REGISTERS},
    {"AMaskIsNotANumberOfOnes", WAVE "$sgpr4 = COPY $exec_hi;" GCN_S4,
     WAVE "$sgpr4 = S_MOV_B32 $exec_hi;" ALL_ON ALL_OFF GCN_S4, "B32 $exec_hi",
     "B32 $exec_lo", WrongRead, GCN_REGISTERS},
    {"AssemblyRunsUnderItsMask",
     WAVE "INLINEASM &\"\", 1, implicit $vgpr0;" NARROW DIVERGES WIDEN BOTH,
     WAVE ALL_ON ALL_OFF
     "INLINEASM &\"\", 1, implicit $vgpr0;" NARROW DIVERGES WIDEN BOTH,
     ALL_OFF "INLINEASM &\"\", 1, implicit $vgpr0;",
     "INLINEASM &\"\", 1, implicit $vgpr0;" ALL_OFF, "wrong: ", GCN_REGISTERS},
    {"OtherThreadsReadWhatIsSwizzled",
     WAVE ALL_ON "$vgpr2 = COPY $vgpr1;" SWIZZLE ALL_OFF GCN_V0,
     WAVE ALL_ON
     "$vgpr2 = V_MOV_B32_e32 $vgpr1" GCN_EXEC SWIZZLE ALL_OFF GCN_V0,
     ALL_ON "$vgpr2 = V_MOV_B32_e32 $vgpr1" GCN_EXEC,
     "$vgpr2 = V_MOV_B32_e32 $vgpr1" GCN_EXEC ALL_ON, "wrong: ", GCN_REGISTERS},
#if LLVM_VERSION_MAJOR >= 22
    {"TheMaskOfInactiveThreadsIsReadThoughCalledUndefined",
     WAVE ALL_ON "$vgpr0 = V_SET_INACTIVE_B32 0, $vgpr1, 0, 0, undef "
                 "$sgpr10_sgpr11" GCN_EXEC ALL_OFF GCN_V0,
     WAVE ALL_ON
     "$vgpr0 = V_CNDMASK_B32_e64 0, 0, 0, $vgpr1, undef $sgpr10_sgpr11" GCN_EXEC
         ALL_OFF GCN_V0,
     "undef $sgpr10_sgpr11", "undef $sgpr4_sgpr5", "wrong: ", GCN_REGISTERS},
#endif
};

class ThreadRules : public testing::TestWithParam<RuleCase> {};
TEST_P(ThreadRules, AcceptsAndRejects) { expectRule(GFX90A, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, ThreadRules, testing::ValuesIn(ThreadCases),
                         testing::PrintToStringParamName());

std::string withoutSkip(const std::string &Region) {
  std::string Before = replaced(IDLES(SKIP, "REGION"), "REGION", Region);
  return judgePair(GFX90A, Before, replaced(Before, SKIP, ""), GCN_REGISTERS);
}

TEST(TiedScalar, ReachesOnlyTheEnabledThreads) {
#define TIED_TO_V0(Input)                                                      \
  "INLINEASM &\"\", 1, 10, implicit-def $vgpr0, 2147483657, " Input            \
  "(tied-def 3);" GCN_V0
  const char *Scalar = WAVE "%s:sreg_32 = COPY $sgpr4;" TIED_TO_V0("%s");
  EXPECT_EQ(judgePair(GFX90A, Scalar,
                      WAVE "$vgpr0 = COPY $sgpr4;" TIED_TO_V0("$vgpr0")),
            "correct");
  EXPECT_THAT(judgePair(GFX90A, Scalar,
                        WAVE "$vgpr0 = COPY $sgpr5;" TIED_TO_V0("$vgpr0")),
              testing::StartsWith(WrongRead));
  EXPECT_THAT(judgePair(GFX90A, Scalar, WAVE TIED_TO_V0("$sgpr4")),
              testing::StartsWith("wrong"));
}

/// Two divergent loops, with \p Inside and \p After them.
std::string nestedLoops(const std::string &Inside, const std::string &After) {
  auto Latch = [](const std::string &Mask, const std::string &Head) {
    return "%c:sreg_64 = V_CMP_EQ_U32_e64 0, %n" GCN_EXEC + Mask +
           " = S_OR_B64 %c, " + Mask +
           GCN_SCC "$exec = S_ANDN2_B64_term $exec, " + Mask +
           GCN_SCC "S_CBRANCH_EXECNZ %bb." + Head + GCN_EXEC;
  };
  return "bb.0:;" WAVE "%n:vgpr_32 = COPY $vgpr0; %outer:sreg_64 = S_MOV_B64 0;"
         "bb.1:; %inner:sreg_64 = S_MOV_B64 0;"
         "bb.2:; %last:vgpr_32 = COPY %n;" +
         Inside + "%n = V_LSHRREV_B32_e32 1, %n" GCN_EXEC +
         Latch("%inner", "2") +
         "bb.3:; $exec = S_OR_B64 $exec, %inner" GCN_SCC +
         Latch("%outer", "1") +
         "bb.4:; $exec = S_OR_B64 $exec, %outer" GCN_SCC + After +
         "$vgpr0 = COPY %r;" GCN_V0;
}

TEST(SunkComputation, IsUnknownOutOfNestedLoopsAndWrongInItsPlace) {
  auto Of = [](const std::string &Source) {
    return "%r:vgpr_32 = V_NOT_B32_e32 " + Source + GCN_EXEC;
  };
  std::string Input = nestedLoops(Of("%last"), "");
  EXPECT_THAT(judgePair(GFX90A, Input, nestedLoops("", Of("%last"))),
              testing::StartsWith("unknown: a computation has moved"));
  EXPECT_THAT(
      judgePair(GFX90A, Input, nestedLoops(Of("%last"), "%r = COPY %n;")),
      testing::StartsWith(WrongRead));
}

TEST(DroppedSkip, IsCorrectIfTheRegionIdlesUnderNoMask) {
  for (const char *Region :
       {"$sgpr6_sgpr7 = S_XOR_B64 $exec, -1" GCN_SCC,
        "$sgpr6_sgpr7 = S_ANDN2_B64 $sgpr6_sgpr7, $exec" GCN_SCC DIVERGES,
        "$sgpr4_sgpr5 = V_CMP_EQ_U32_e64 $vgpr0, $vgpr1" GCN_EXEC
        "$sgpr6_sgpr7 = S_OR_B64 $sgpr6_sgpr7, $sgpr4_sgpr5" GCN_SCC})
    EXPECT_EQ(withoutSkip(Region), "correct") << Region;
}

TEST(DroppedSkip, IsNotOneThatHasMoved) {
  std::string Before = IDLES(SKIP, DIVERGES);
  std::string After =
      replaced(Before, SKIP "bb.1:",
               "S_BRANCH %bb.1; bb.1:; liveins: $vgpr0, $vgpr1, $sgpr6_sgpr7, "
               "$sgpr8_sgpr9;" SKIP "bb.3:");
  Before = replaced(
      Before, "bb.2:;",
      "bb.3:; liveins: $vgpr0, $vgpr1, $sgpr6_sgpr7, $sgpr8_sgpr9; bb.2:;");
  EXPECT_EQ(judgePair(GFX90A, Before, After, GCN_REGISTERS), "correct");
}

TEST(DroppedSkip, IsWrongIfTheRegionActsUnderNoMask) {
  for (const char *Region :
       {"$sgpr6_sgpr7 = S_MOV_B64 $exec;", "$sgpr6 = S_MOV_B32 5;",
        "$sgpr6 = V_READFIRSTLANE_B32 $vgpr0" GCN_EXEC,
        "$sgpr6_sgpr7 = S_AND_B64 $sgpr6_sgpr7, $exec" GCN_SCC,
        "EXP_DONE 0, $vgpr0, $vgpr0, $vgpr1, $vgpr1, -1, 0, 15" GCN_EXEC,
        "DS_GWS_SEMA_V 0, implicit undef $m0" GCN_EXEC,
        "S_SENDMSG 1, implicit $exec, implicit undef $m0;",
        ALL_ON "DS_WRITE_B32_gfx9 $vgpr1, $vgpr0, 0, 0" GCN_EXEC ALL_OFF})
    EXPECT_THAT(withoutSkip(Region), testing::StartsWith("wrong")) << Region;
}

} // namespace
} // namespace rafuzz
