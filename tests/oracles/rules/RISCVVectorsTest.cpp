#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define GROUPS "liveins: $x10, $x11, $v0, $v8m8;"
#define V8 "; PseudoRET implicit $v8"
#define V8M2 "; PseudoRET implicit $v8m2"
#define SETS ", implicit-def $vl, implicit-def $vtype;"
#define UNDER ", implicit $vl, implicit $vtype"
#define SET(Length, Type) "dead $x5 = PseudoVSETVLI " Length ", " Type SETS
/// Types, all of one register unless they say so.
#define E8 "192"
#define E32 "208"
#define E32_M2 "209"
#define E32_MF2 "215"
#define E32_MF4 "214"
#define E64 "216"
#define E64_M2 "217"
#define E32_KEEPS_TAIL "144"
#define E32_KEEPS_MASKED "80"
#define SUM(Old, Length, Policy)                                               \
  "$v8 = PseudoVADD_VV_M1 " Old ", $v9, $v10, " Length ", 5, " Policy
#define MASKED(Source, Length)                                                 \
  "$v8 = PseudoVADD_VV_M1_MASK $v8, " Source ", $v10, $v0, " Length ", 5, 1"
#define FIRST "$x10 = PseudoVMV_X_S $v8, 5"
#define CALL                                                                   \
  "PseudoCALL target-flags(riscv-call) @callee, csr_ilp32d_lp64d, "            \
  "implicit-def dead $x1;"
#define TUPLE                                                                  \
  "$v8_v9 = PseudoVLSEG2E32_V_M1 undef $v8_v9, $x11, $noreg, 5, 3" UNDER

constexpr const char *OtherType =
    "a vector operation runs under the wrong type";
constexpr const char *GroupSlot =
    "stack:\n  - { id: 0, type: spill-slot, size: 16, alignment: 8, stack-id: "
    "scalable-vector }\n  - { id: 1, type: spill-slot, size: 64, alignment: 8 "
    "}\n";
constexpr const char *PlainSum = GROUPS SUM("undef $v8", "$x10", "3") V8;
constexpr const char *ConfiguredSum =
    GROUPS SET("$x10", E32) SUM("undef $v8", "$noreg", "3") UNDER V8;
constexpr const char *SpilledGroup =
    GROUPS "VS2R_V $v10m2, %stack.0; $v8m2 = VL2RE8_V %stack.0" V8M2;

const RuleCase RISCVVectorCases[] = {
    {"AGroupIsSpilledWhole", GROUPS "$v8m2 = COPY $v10m2" V8M2, SpilledGroup,
     "VS2R_V $v10m2", "VS1R_V $v10", "wrong: a use reads the wrong value",
     GroupSlot},
    {"ASlotIsScalable", GROUPS "$v8m2 = COPY $v10m2" V8M2, SpilledGroup,
     "%stack.0; $v8m2 = VL2RE8_V %stack.0",
     "%stack.1; $v8m2 = VL2RE8_V %stack.1", "the slot is not", GroupSlot},
    {"TuplesThatOverlap",
     GROUPS "$v9_v10 = COPY $v8_v9; PseudoRET implicit $v9_v10",
     GROUPS "$v10 = VMV1R_V $v9, implicit $vtype; $v9 = VMV1R_V $v8, implicit "
            "$vtype; PseudoRET implicit $v9_v10",
     "$v10 = VMV1R_V $v9, implicit $vtype; $v9 = VMV1R_V $v8",
     "$v9 = VMV1R_V $v8, implicit $vtype; $v10 = VMV1R_V $v9"},
    {"AWholeMoveNeedsSomeType", GROUPS "$v8 = COPY $v9" V8,
     GROUPS SET("$x10",
                E64) "$v8 = VMV1R_V $v9, implicit $vtype, implicit $vtype" V8,
     SET("$x10", E64), "", OtherType},
    {"TheLengthIsSet", PlainSum, ConfiguredSum, "VSETVLI $x10", "VSETVLI $x11"},
    {"TheWidthIsSet", PlainSum, ConfiguredSum, E32, E64_M2, OtherType},
    {"TheGroupingIsSet", PlainSum, ConfiguredSum, E32, E32_M2, OtherType},
    {"ACallForgetsTheType", PlainSum, ConfiguredSum, SETS,
     SETS "INLINEASM &\"\", 0, 12, implicit-def dead early-clobber $vtype;",
     "wrong: "},
    {"LoweredCodeHasItsType", PlainSum, ConfiguredSum,
     SET("$x10", E32) SUM("undef $v8", "$noreg", "3") UNDER,
     SET("$x10", E32_MF2) SUM("undef $v8", "$x10", "3"), OtherType, "", ""},
    {"ACallForgetsTheLength",
     "liveins: $x10; $x9 = PseudoVSETVLI $x10, " E32 SETS CALL
     "$x10 = COPY $x9; PseudoRET implicit $x10",
     "liveins: $x10;" SET("$x10",
                          E32) "$x9 = PseudoReadVL implicit $vl;" CALL
                               "$x10 = COPY $x9; PseudoRET implicit $x10",
     "COPY $x9", "PseudoReadVL implicit $vl"},
    {"AFractionHoldsAnElement", GROUPS FIRST "; PseudoRET implicit $x10",
     GROUPS SET("$x10", E32_MF2) FIRST
     ", implicit $vtype; PseudoRET implicit $x10",
     E32_MF2, E32_MF4, OtherType},
    {"TheTailIsKept", GROUPS SUM("$v8", "$x10", "2") V8,
     GROUPS SET("$x10", E32_KEEPS_TAIL) SUM("$v8", "$noreg", "2") UNDER V8,
     E32_KEEPS_TAIL, E32},
    {"MaskedElementsAreKept", GROUPS MASKED("$v9", "$x10") V8,
     GROUPS SET("$x10", E32_KEEPS_MASKED) MASKED("$v9", "$noreg") UNDER V8,
     E32_KEEPS_MASKED, E32},
    {"TheMaskIsNoSource",
     GROUPS "%a:vrnov0 = COPY $v0;" MASKED("%a", "$x10") V8,
     GROUPS "$v9 = COPY $v0;" MASKED("$v9", "$x10") V8, "$v8, $v9", "$v8, $v0",
     "overlaps the mask"},
    {"AnAccessNeedsOnlyTheRatio",
     GROUPS "$v8 = PseudoVLE32_V_M1 undef $v8, $x11, $x10, 5, 3" V8,
     GROUPS SET("$x10", E64_M2) "$v8 = PseudoVLE32_V_M1 undef $v8, $x11, "
                                "$noreg, 5, 3" UNDER V8,
     E64_M2, E64, OtherType},
    {"TheFirstElementNeedsOnlyAWidth",
     GROUPS "$v8 = PseudoVMV_S_X undef $v8, $x11, $x10, 5" V8,
     GROUPS SET("$x10", E64) "$v8 = PseudoVMV_S_X undef $v8, $x11, $noreg, "
                             "5" UNDER V8,
     E64, E8, OtherType},
    {"ALengthIsGrantedOnce",
     GROUPS "$x12 = PseudoVSETVLI $x10, " E32 SETS SUM("undef $v8", "$x12", "3")
         V8,
     ConfiguredSum, "VSETVLI $x10", "VSETVLI $x11"},
    {"ASumCommutes", PlainSum,
     GROUPS "$v8 = PseudoVADD_VV_M1 undef $v8, $v10, $v9, $x10, 5, 3" V8,
     "$v10, $v9", "$v10, $v10"},
    {"TheAddendOrAFactorIsOverwritten",
     GROUPS "%a:vr = COPY $v9; %b:vr = PseudoVMACC_VV_M1 %a, $v10, $v8, $x10, "
            "5, 1; $v8 = COPY %b" V8,
     GROUPS "$v8 = PseudoVMADD_VV_M1 $v8, $v10, $v9, $x10, 5, 1" V8, "VMADD",
     "VMACC"},
    {"AWideResultOverlapsNoSource",
     GROUPS "early-clobber %a:vrm2 = PseudoVWADD_VV_M1 undef %a, $v8, $v9, "
            "$x10, 5, 3; $v8m2 = COPY %a" V8M2,
     GROUPS "early-clobber $v10m2 = PseudoVWADD_VV_M1 undef $v10m2, $v8, $v9, "
            "$x10, 5, 3; $v8m2 = COPY $v10m2" V8M2,
     "$v10m2 = PseudoVWADD_VV_M1 undef $v10m2, $v8, $v9, $x10, 5, 3; $v8m2 = "
     "COPY $v10m2",
     "$v8m2 = PseudoVWADD_VV_M1 undef $v8m2, $v8, $v9, $x10, 5, 3",
     "an early clobber overlaps"},
    {"TheFirstElementFromASlot",
     GROUPS "$x10 = PseudoVMV_X_S $v8, 5; PseudoRET implicit $x10",
     GROUPS "VS1R_V $v8, %stack.0; $x10 = LW %stack.0, 0; PseudoRET implicit "
            "$x10",
     "LW", "LD", "wrong: a use reads the wrong value", GroupSlot},
    {"ACopyMovesWhatWasWritten",
     GROUPS SET("$x10", E32) SUM("undef $v8", "$noreg", "3") UNDER
     "; $v11 = COPY $v8; PseudoRET implicit $v11",
     GROUPS SET("$x10", E32) SUM("undef $v8", "$noreg", "3") UNDER
     "; $v11 = PseudoVMV_V_V_M1 undef $v11, $v8, $noreg, 5, 0" UNDER
     "; PseudoRET implicit $v11",
     "; $v11 =", ";" SET("$x11", E32) "$v11 =", "unknown: no rule relates"},
    {"ACopyMovesWhatWasLoadedIntoAField",
     GROUPS SET("$x10", E32) TUPLE "; $v11 = COPY $v9; PseudoRET implicit $v11",
     GROUPS SET("$x10", E32) TUPLE
     "; $v11 = PseudoVMV_V_V_M1 undef $v11, $v9, $noreg, 5, 0" UNDER
     "; PseudoRET implicit $v11",
     "; $v11 =", ";" SET("$x11", E32) "$v11 =", "unknown: no rule relates"},
    {"AnOperationIsRepeatedBelowAJoin",
     "bb.0:; liveins: $x10; %a:vrm2 = PseudoVMV_V_I_M2 undef %a, 14, -1, 5, 0; "
     "BEQ $x10, $x0, %bb.2;"
     "bb.1:; %b:vrm2 = COPY %a; PseudoBR %bb.3; bb.2:; %b:vrm2 = COPY %a;"
     "bb.3:; INLINEASM &\"\", 1; $v8 = COPY %b.sub_vrm1_0" V8,
     "bb.0:; liveins: $x10; BEQ $x10, $x0, %bb.2; bb.1:; PseudoBR %bb.3; bb.2:;"
     "bb.3:; INLINEASM &\"\", 1" SETS
     "dead $x5 = PseudoVSETVLIX0 $x0, " E32_M2 SETS
     "$v8m2 = PseudoVMV_V_I_M2 undef $v8m2, 14, -1, 5, 0" UNDER V8,
     "14", "15"},
    {"ARepeatedOperationGetsItsLengthAboveAJoin",
     "bb.0:; liveins: $x10; %a:vrm2 = PseudoVMV_V_I_M2 undef %a, 14, -1, 5, 0; "
     "BEQ $x10, $x0, %bb.2;"
     "bb.1:; %b:vrm2 = COPY %a; PseudoBR %bb.3; bb.2:; %b:vrm2 = COPY %a;"
     "bb.3:; $v8 = COPY %b.sub_vrm1_0" V8,
     "bb.0:; liveins: $x10; BEQ $x10, $x0, %bb.2; bb.1:; dead $x5 = "
     "PseudoVSETVLIX0 $x0, " E32_M2 SETS
     "PseudoBR %bb.3; bb.2:; dead $x6 = PseudoVSETVLIX0 $x0, " E32_M2 SETS
     "bb.3:; $v8m2 = PseudoVMV_V_I_M2 undef $v8m2, 14, -1, 5, 0" UNDER V8,
     "$x6 = PseudoVSETVLIX0 $x0", "$x6 = PseudoVSETIVLI 3"},
    {"OneElementRunsUnderItsOwnGroupOrOneRegister",
     "$v8m2 = PseudoVMV_V_I_M2 undef $v8m2, 14, 1, 5, 0" V8,
     "dead $x0 = PseudoVSETIVLI 1, " E32_M2 SETS
     "$v8m2 = PseudoVMV_V_I_M2 undef $v8m2, 14, 1, 5, 0" UNDER V8,
     "1, " E32_M2, "1, 210", "the wrong type"},
    {"ALoadThatFaultsShortensTheLength",
     GROUPS "$v8, $x10 = PseudoVLE32FF_V_M1 undef $v8, $x11, $x10, 5, 3, "
            "implicit-def dead $vl; PseudoRET implicit $x10",
     GROUPS SET(
         "$x10",
         E32) "$v8, $x0 = PseudoVLE32FF_V_M1 undef $v8, $x11, "
              "$noreg, 5, 3, implicit-def $vl" UNDER
              "; $x10 = PseudoReadVL implicit $vl; PseudoRET implicit $x10",
     "PseudoReadVL implicit $vl", "COPY $x5"},
};

TEST(RISCVVectorType, IsNoWiderThanTheMachine) {
  expectRule(
      {"riscv64", "", "+zve32x,+zvl128b"},
      {"", GROUPS "$v8 = PseudoVMV_S_X undef $v8, $x11, $x10, 5" V8,
       GROUPS SET(
           "$x10",
           E32) "$v8 = PseudoVMV_S_X undef $v8, $x11, $noreg, 5" UNDER V8,
       E32, E64, OtherType});
}

class RISCVVectorRule : public testing::TestWithParam<RuleCase> {};
TEST_P(RISCVVectorRule, AcceptsAndRejects) { expectRule(RISCV, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, RISCVVectorRule, testing::ValuesIn(RISCVVectorCases),
                         testing::PrintToStringParamName());

} // namespace
} // namespace rafuzz
