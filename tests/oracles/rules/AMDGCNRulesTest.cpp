#include "tests/oracles/AMDGCNText.h"
#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define GIVEN                                                                  \
  "liveins: $vgpr0_vgpr1, $vgpr2_vgpr3, $sgpr4_sgpr5, $sgpr6_sgpr7, $vcc;"
#define VECTOR(Instruction) GIVEN "$vgpr0 = " Instruction GCN_EXEC GCN_V0
#define FLOAT(Instruction) VECTOR(Instruction ", implicit $mode")
#define SCALAR(Instruction) GIVEN "$sgpr4 = " Instruction ";" GCN_S4
#define PAIR "SI_RETURN implicit $vgpr0_vgpr1"
#define CONSTANT_LOAD                                                          \
  " :: (dereferenceable invariant load (s128), addrspace 4);"
#define ON_SCC(Test, Taken, Other)                                             \
  "bb.0:;" GIVEN "S_CMP_EQ_U32 $sgpr4, $sgpr5" GCN_SCC "S_CBRANCH_" Test       \
  " %bb." Taken ", implicit $scc; S_BRANCH %bb." Other                         \
  "; bb.1:; $sgpr4 = S_MOV_B32 1; bb.2:; liveins: $sgpr4;" GCN_S4
#define STORE "GLOBAL_STORE_DWORD $vgpr2_vgpr3, $vgpr1, 0, 0, implicit $exec"
#define RELATIVE(Half, Offset) "target-flags(amdgpu-rel32-" Half ") @g" Offset
#define IN_SPACE(Space) " :: (load (s32), addrspace " Space ");"
#define STORE_AND_LOAD(Space, First)                                           \
  GIVEN First "$vgpr0 = FLAT_LOAD_DWORD $vgpr2_vgpr3, 0, 0, implicit $exec, "  \
              "implicit $flat_scr" IN_SPACE(Space)

constexpr const char *NotRight = "wrong: ";
constexpr const char *BadRead = "wrong: a use reads the wrong value";

const RuleCase AMDGCNCases[] = {
    {"CopyOfAVector", VECTOR("COPY $vgpr1"), VECTOR("V_MOV_B32_e32 $vgpr1"),
     "e32 $vgpr1", "e32 $vgpr2"},
    {"CopyOfAScalar", SCALAR("COPY $sgpr5"), SCALAR("S_MOV_B32 $sgpr5"),
     "B32 $sgpr5", "B32 $sgpr6"},
    {"CopyThroughAnAccumulator", VECTOR("COPY $vgpr1"),
     GIVEN "$agpr0 = V_ACCVGPR_WRITE_B32_e64 $vgpr1" GCN_EXEC
           "$vgpr0 = V_ACCVGPR_READ_B32_e64 $agpr0" GCN_EXEC GCN_V0,
     "e64 $vgpr1", "e64 $vgpr2"},
    {"APackedMoveChoosesItsHalves",
     GIVEN "$vgpr0_vgpr1 = COPY $vgpr2_vgpr3;" PAIR,
     GIVEN "$vgpr0_vgpr1 = V_PK_MOV_B32 8, $vgpr2_vgpr3, 12, $vgpr2_vgpr3, 0, "
           "0, 0, 0, 0" GCN_EXEC PAIR,
     "12, ", "8, "},
    {"OverlappingTuplesAreCopiedInOrder",
     GIVEN "$vgpr0_vgpr1_vgpr2 = COPY $vgpr1_vgpr2_vgpr3;" PAIR,
     GIVEN "$vgpr0 = V_MOV_B32_e32 $vgpr1" GCN_EXEC
           "$vgpr1 = V_MOV_B32_e32 $vgpr2" GCN_EXEC PAIR,
     "$vgpr0 = V_MOV", "$vgpr1 = COPY $vgpr2; $vgpr0 = V_MOV"},
    {"TwoCopiesAreASwap",
     GIVEN
     "$vgpr2 = COPY $vgpr0; $vgpr0 = COPY $vgpr1; $vgpr1 = COPY $vgpr2;" PAIR,
     GIVEN "$vgpr0, $vgpr1 = V_SWAP_B32 $vgpr1, $vgpr0" GCN_EXEC PAIR,
     "$vgpr1 = V_SWAP_B32 $vgpr1", "$vgpr2 = V_SWAP_B32 $vgpr2"},
    {"AHalfIsCopiedByASelector", GIVEN "$vgpr0_hi16 = COPY $vgpr1_lo16;" GCN_V0,
     GIVEN "$vgpr0 = V_MOV_B32_sdwa 0, $vgpr1, 0, 5, 2, 4, implicit $exec, "
           "implicit $vgpr0(tied-def 0);" GCN_V0,
     "5, 2, 4", "5, 2, 5"},
    {"AWaitDoesNothing", VECTOR("COPY $vgpr1"),
     GIVEN "S_WAITCNT 0; S_NOP 1; $vgpr0 = COPY $vgpr1;" GCN_V0, "S_NOP 1",
     "S_SLEEP 1", "S_SLEEP"},
    {"ARelativeAddressCountsFromEachLiteral",
     GIVEN "$sgpr4_sgpr5 = SI_PC_ADD_REL_OFFSET " RELATIVE(
         "lo", "") ", " RELATIVE("hi", "") GCN_SCC
     "SI_RETURN implicit $sgpr4_sgpr5",
     GIVEN "BUNDLE implicit-def $sgpr4_sgpr5, implicit-def $scc {;"
           "$sgpr4_sgpr5 = S_GETPC_B64;"
           "$sgpr4 = S_ADD_U32 internal $sgpr4, " RELATIVE("lo", " + 4") GCN_SCC
     "$sgpr5 = S_ADDC_U32 internal $sgpr5, " RELATIVE(
         "hi", " + 12") ", implicit-def $scc, implicit internal $scc; };"
                        "SI_RETURN implicit $sgpr4_sgpr5",
     "+ 12", "+ 4"},
    {"AWideConstantInHalves",
     GIVEN "$vgpr0_vgpr1 = V_MOV_B64_PSEUDO 4294967298" GCN_EXEC PAIR,
     GIVEN "$vgpr0 = V_MOV_B32_e32 2" GCN_EXEC
           "$vgpr1 = V_MOV_B32_e32 1" GCN_EXEC PAIR,
     "e32 1", "e32 2"},
    {"AConstantByItsReversal", SCALAR("S_MOV_B32 -2147483648"),
     SCALAR("S_BREV_B32 1"), "B32 1", "B32 2"},
    {"AShortImmediateIsExtended", SCALAR("S_MOV_B32 -100"),
     SCALAR("S_MOVK_I32 -100"), "-100", "100"},
    {"AMaskByItsComplement", SCALAR("S_AND_B32 $sgpr5, -65, implicit-def $scc"),
     SCALAR("S_ANDN2_B32 $sgpr5, 64, implicit-def $scc"), "$sgpr5, 64",
     "$sgpr6, 64"},
    {"AShorterEncoding", VECTOR("V_XOR_B32_e64 $vgpr1, $vgpr2"),
     VECTOR("V_XOR_B32_e32 $vgpr2, $vgpr1"), "e32 $vgpr2", "e32 $vgpr3"},
    {"ADifferenceCommutesByItsReverse", FLOAT("V_SUB_F32_e32 $vgpr1, $vgpr2"),
     FLOAT("V_SUBREV_F32_e32 $vgpr2, $vgpr1"), "SUBREV", "SUB"},
    {"AModifierFollowsItsOperand",
     FLOAT("V_ADD_F32_e64 1, $vgpr1, 0, $vgpr2, 0, 0"),
     FLOAT("V_ADD_F32_e64 0, $vgpr2, 1, $vgpr1, 0, 0"), "0, $vgpr2, 1, $vgpr1",
     "1, $vgpr2, 0, $vgpr1"},
    {"AShorterEncodingHasNoClamp",
     FLOAT("V_ADD_F32_e64 0, $vgpr1, 0, $vgpr2, 1, 0"),
     FLOAT("V_ADD_F32_e64 0, $vgpr1, 0, $vgpr2, 1, 0"),
     "e64 0, $vgpr1, 0, $vgpr2, 1, 0", "e32 $vgpr1, $vgpr2"},
    {"AComparisonCommutesByItsMirror",
     GIVEN "$vcc = V_CMP_LT_U32_e64 $vgpr1, $vgpr2" GCN_EXEC
           "SI_RETURN implicit $vcc",
     GIVEN "V_CMP_GT_U32_e32 $vgpr2, $vgpr1, implicit-def $vcc" GCN_EXEC
           "SI_RETURN implicit $vcc",
     "V_CMP_GT", "V_CMP_LT"},
    {"AShortSelectionReadsVCC",
     VECTOR("V_CNDMASK_B32_e64 0, $vgpr1, 0, $vgpr2, $sgpr4_sgpr5"),
     GIVEN "$vcc = S_MOV_B64 $sgpr4_sgpr5; $vgpr0 = V_CNDMASK_B32_e32 $vgpr1, "
           "$vgpr2, implicit $vcc" GCN_EXEC GCN_V0,
     "B64 $sgpr4_sgpr5", "B64 $sgpr6_sgpr7"},
    {"AnAccumulationGetsAThirdAddress",
     FLOAT("V_FMAC_F32_e32 $vgpr1, $vgpr2, $vgpr0"),
     FLOAT("V_FMA_F32_e64 0, $vgpr2, 0, $vgpr1, 0, $vgpr0, 0, 0"),
     "$vgpr1, 0, $vgpr0", "$vgpr0, 0, $vgpr1"},
    {"ACopyOfSCCIsASelection",
     GIVEN "S_CMP_EQ_U32 $sgpr4, 0" GCN_SCC "$sgpr4 = COPY $scc;" GCN_S4,
     GIVEN "S_CMP_EQ_U32 $sgpr4, 0" GCN_SCC
           "$sgpr4 = S_CSELECT_B32 1, 0, implicit $scc;" GCN_S4,
     "B32 1, 0", "B32 0, 1"},
    {"SavingTheMaskDestroysSCC", ON_SCC("SCC1", "1", "2"),
     ON_SCC("SCC1", "1", "2"), "S_CBRANCH_",
     "$sgpr8_sgpr9 = S_OR_SAVEEXEC_B64 -1" GCN_SETS_EXEC
     "$exec = S_MOV_B64 $sgpr8_sgpr9; S_CBRANCH_",
     "wrong: a use reads the wrong value"},
    {"AnInvertedBranch", ON_SCC("SCC1", "1", "2"), ON_SCC("SCC0", "2", "1"),
     "SCC0", "SCC1", NotRight},
    {"ASpillIsAsWideAsItsOpcode",
     GIVEN "$vgpr0_vgpr1 = COPY $vgpr2_vgpr3;" PAIR,
     GIVEN
     "SI_SPILL_V64_SAVE $vgpr2_vgpr3, %stack.0, $sgpr32, 0" GCN_EXEC
     "$vgpr0_vgpr1 = SI_SPILL_V64_RESTORE %stack.0, $sgpr32, 0" GCN_EXEC PAIR,
     "V64_SAVE", "V32_SAVE", "is not in VGPR_32", GCN_REGISTERS},
    {"AWideScalarLoadIsNarrowed",
     GIVEN "%w:sgpr_256 = S_LOAD_DWORDX8_IMM $sgpr6_sgpr7, 0, 0" CONSTANT_LOAD
           "$sgpr4 = COPY %w.sub4;" GCN_S4,
     GIVEN "$sgpr8_sgpr9_sgpr10_sgpr11 = S_LOAD_DWORDX4_IMM $sgpr6_sgpr7, 16, "
           "0" CONSTANT_LOAD "$sgpr4 = COPY $sgpr8;" GCN_S4,
     ", 16,", ", 0,", BadRead},
    {"AnEarlyClobberSparesTheSources",
     GIVEN "%a:vgpr_32 = COPY $vgpr1; early-clobber %b:vgpr_32 = V_NOT_B32_e32 "
           "%a" GCN_EXEC "$vgpr0 = COPY %b;" GCN_V0,
     GIVEN "early-clobber $vgpr2 = V_NOT_B32_e32 $vgpr1" GCN_EXEC
           "$vgpr0 = COPY $vgpr2;" GCN_V0,
     "$vgpr2 = V_NOT_B32_e32 $vgpr1" GCN_EXEC "$vgpr0 = COPY $vgpr2",
     "$vgpr1 = V_NOT_B32_e32 $vgpr1" GCN_EXEC "$vgpr0 = COPY $vgpr1", NotRight},
    {"AnIndexedReadKeepsItsTuple",
     GIVEN "$m0 = COPY $sgpr4; %t:vreg_64_align2 = COPY $vgpr2_vgpr3; $vgpr0 = "
           "V_MOVRELS_B32_e32 %t.sub0, implicit $m0, implicit $exec, implicit "
           "%t;" GCN_V0,
     GIVEN "$m0 = COPY $sgpr4; $vgpr4_vgpr5 = COPY $vgpr2_vgpr3; $vgpr0 = "
           "V_MOVRELS_B32_e32 $vgpr4, implicit $m0, implicit $exec, implicit "
           "$vgpr4_vgpr5;" GCN_V0,
     "$vgpr4_vgpr5 = COPY $vgpr2_vgpr3", "$vgpr4 = COPY $vgpr2"},
    {"TheHalfOfTheResultStaysWithTheFirstSource",
     FLOAT("V_FMA_F16_gfx9_e64 8, $vgpr1, 0, $vgpr2, 0, $vgpr3, 0, 0, 0"),
     FLOAT("V_FMA_F16_gfx9_e64 8, $vgpr2, 0, $vgpr1, 0, $vgpr3, 0, 0, 0"),
     "8, $vgpr2, 0, $vgpr1", "0, $vgpr2, 8, $vgpr1"},
    {"IndexingEndsAfterItsMove",
     GIVEN "$vgpr0 = V_INDIRECT_REG_READ_GPR_IDX_B32_V2 $vgpr2_vgpr3, $sgpr4, "
           "3, implicit-def $m0, implicit $m0" GCN_EXEC GCN_V0,
     GIVEN "S_SET_GPR_IDX_ON $sgpr4, 1, implicit-def $m0, implicit-def $mode, "
           "implicit undef $m0, implicit $mode;"
           "$vgpr0 = V_MOV_B32_indirect_read undef $vgpr2, implicit $exec, "
           "implicit $m0, implicit $vgpr2_vgpr3;"
           "S_SET_GPR_IDX_OFF implicit-def $mode, implicit $mode;" GCN_V0,
     "S_SET_GPR_IDX_OFF implicit-def $mode, implicit $mode;", "",
     "indexing stays on"},
};

class AMDGCNRules : public testing::TestWithParam<RuleCase> {};
TEST_P(AMDGCNRules, AcceptsAndRejects) { expectRule(GFX90A, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, AMDGCNRules, testing::ValuesIn(AMDGCNCases),
                         testing::PrintToStringParamName());

TEST(AMDGCNDualIssue, BothHalvesReadBeforeEitherWrites) {
  expectRule(
      GFX1100,
      {"",
       "liveins: $vgpr1, $vgpr2; $vgpr0 = COPY $vgpr1; $vgpr1 = COPY "
       "$vgpr2;" PAIR,
       "liveins: $vgpr1, $vgpr2; $vgpr1, $vgpr0 = "
       "V_DUAL_MOV_B32_e32_X_MOV_B32_e32_gfx11 $vgpr2, $vgpr1" GCN_EXEC PAIR,
       "gfx11 $vgpr2, $vgpr1", "gfx11 $vgpr1, $vgpr2"});
}

TEST(AMDGCNSpaces, StoresToTheStackPassEachOtherOnlyIfApart) {
  auto Store = [](llvm::StringRef Reg, llvm::StringRef At) {
    return ("BUFFER_STORE_DWORD_OFFEN " + Reg +
            ", $vgpr0, $sgpr0_sgpr1_sgpr2_sgpr3, 0, " + At +
            ", 0, 0, implicit $exec :: (store (s32), addrspace 5);")
        .str();
  };
  auto Swapped = [&](llvm::StringRef At) {
    std::string First = Store("$vgpr1", "0"), Second = Store("$vgpr2", At);
    return judgePair(GFX90A, GIVEN + First + Second + "SI_RETURN",
                     GIVEN + Second + First + "SI_RETURN", GCN_REGISTERS);
  };
  EXPECT_EQ(Swapped("4"), "correct");
  EXPECT_THAT(Swapped("2"),
              testing::HasSubstr("a store is moved past another"));
}

TEST(AMDGCNSpaces, ALoadPassesOnlyAStoreToAnotherSpace) {
#define GLOBAL_STORE STORE " :: (store (s32), addrspace 1);"
  EXPECT_EQ(judgePair(GFX90A, STORE_AND_LOAD("3", GLOBAL_STORE) GCN_V0,
                      STORE_AND_LOAD("3", "") GLOBAL_STORE GCN_V0),
            "correct");
  EXPECT_NE(judgePair(GFX90A, STORE_AND_LOAD("1", GLOBAL_STORE) GCN_V0,
                      STORE_AND_LOAD("1", "") GLOBAL_STORE GCN_V0),
            "correct");
}

} // namespace
} // namespace rafuzz
