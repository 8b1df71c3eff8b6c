#include "tests/oracles/OracleTest.h"

#include "llvm/Support/FormatVariadic.h"

namespace rafuzz {
namespace {

#define R600_LIVE                                                              \
  "liveins: $t0_xyzw, $t1_xyzw, $t2_xyzw, $t3_xyzw, $t9_x, $t9_y;"
#define TAIL ", 0, -1, 1, $pred_sel_off, 0, 0;"
#define MOV(From) "MOV 1, 0, 0, 0, " From ", 0, 0" TAIL
#define SET_INDEX "$ar_x = MOVA_INT_eg 0, 0, 0, 0, $t9_x, 0, 0" TAIL
#define READ_AT(Base) "MOV 1, 0, 0, 0, " Base ", 0, 1" TAIL

constexpr const char *Lowered = "frameInfo:\n  isCalleeSavedInfoValid: true\n";

const RuleCase R600Cases[] = {
    {"CopyByMove", R600_LIVE "$t0_x = COPY $t1_y; RETURN implicit $t0_x",
     R600_LIVE "$t0_x = " MOV("$t1_y") "RETURN implicit $t0_x", "$t1_y",
     "$t1_z"},
    {"NegatingMoveIsNoCopy",
     R600_LIVE
     "$t0_x = COPY $t1_y; $t0_y = " MOV("$t1_y") "RETURN implicit $t0_x",
     R600_LIVE "$t0_x = " MOV("$t1_y") "RETURN implicit $t0_x", "$t1_y, 0",
     "$t1_y, 1"},
    {"VerticalVectorsCrossHorizontalOnes",
     R600_LIVE "%v:r600_reg128vertical = COPY $v0123_y; $t9_x = COPY %v.sub2; "
               "RETURN implicit $t9_x",
     R600_LIVE
     "$t8_xyzw = COPY $t2_xyzw; $t9_x = COPY $t8_y; RETURN implicit $t9_x",
     "COPY $t2_xyzw", "COPY $t1_xyzw"},
    {"IndexedRead",
     R600_LIVE
     "$t9_y = R600_EXTRACT_ELT_V4 $v0123_w, $t9_x; RETURN implicit $t9_y",
     R600_LIVE SET_INDEX "$t9_y = " READ_AT("$addr0_w") "RETURN implicit $t9_y",
     "$addr0_w", "$addr0_z"},
    {"IndexedWriteKeepsTheRowsBelow",
     R600_LIVE
     "$v01_w = R600_INSERT_ELT_V2 $v01_w, $t9_y, $t9_x; RETURN implicit "
     "$t1_w, implicit $t2_w",
     R600_LIVE SET_INDEX "$addr0_w = MOV 1, 0, 1, 0, $t9_y, 0, 0" TAIL
                         "RETURN implicit $t1_w, implicit $t2_w",
     "$addr0_w", "$addr1_w"},
    {"PrivateMemoryAtAFixedRow",
     R600_LIVE "$t9_y = R600_RegisterLoad $indirect_base_addr, 2, 0; RETURN "
               "implicit $t9_y",
     R600_LIVE "$t9_y = " MOV("$t2_x") "RETURN implicit $t9_y", "$t2_x,",
     "$t3_x,", "wrong: a use reads the wrong value", Lowered},
    {"PrivateMemoryAtAnIndex",
     R600_LIVE "$t9_y = R600_RegisterLoad $t9_x, 2, 0; RETURN implicit $t9_y",
     R600_LIVE SET_INDEX "$t9_y = " READ_AT("$addr2_x") "RETURN implicit $t9_y",
     "$addr2_x", "$addr3_x", "wrong: a use reads the wrong value", Lowered},
};

class R600Rule : public testing::TestWithParam<RuleCase> {};
TEST_P(R600Rule, AcceptsAndRejects) { expectRule(R600, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, R600Rule, testing::ValuesIn(R600Cases),
                         testing::PrintToStringParamName());

TEST(R600Branch, IsInvertedByItsComparison) {
  auto Probe = parseBody(R600, "RETURN");
  const TargetNames &Names = TargetNames::of(Probe->find("f")->getSubtarget());
  auto Branching = [&](const char *Comparison, int Target) {
    return llvm::formatv("bb.0:;" R600_LIVE
                         "$predicate_bit = PRED_X $t9_x, {0}, 0; JUMP_COND "
                         "%bb.{1}, $predicate_bit; JUMP %bb.{2};"
                         "bb.1:; RETURN implicit $t0_x; bb.2:; $t0_x = COPY "
                         "$t1_x; RETURN implicit $t0_x",
                         *Names.opcode(Comparison), Target, 3 - Target)
        .str();
  };
  EXPECT_EQ(judgePair(R600, Branching("PRED_SETE_INT", 1),
                      Branching("PRED_SETNE_INT", 2)),
            "correct");
  EXPECT_THAT(judgePair(R600, Branching("PRED_SETE_INT", 1),
                        Branching("PRED_SETNE_INT", 1)),
              testing::StartsWith("wrong: "));
}

} // namespace
} // namespace rafuzz
