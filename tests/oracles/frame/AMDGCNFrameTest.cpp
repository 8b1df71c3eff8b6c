#include "tests/oracles/AMDGCNText.h"
#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define DESCRIPTOR "$sgpr0_sgpr1_sgpr2_sgpr3"
#define PUT(Reg, Base, At)                                                     \
  "BUFFER_STORE_DWORD_OFFSET " Reg ", " DESCRIPTOR ", " Base ", " At           \
  ", 0, 0, implicit $exec :: (store (s32), addrspace 5);"
#define GET(Reg, Base, At)                                                     \
  Reg " = BUFFER_LOAD_DWORD_OFFSET " DESCRIPTOR ", " Base ", " At              \
      ", 0, 0, implicit $exec :: (load (s32), addrspace 5);"
#define BY(Threads, Access)                                                    \
  "$sgpr10_sgpr11 = S_" Threads "_SAVEEXEC_B64 -1" GCN_SETS_EXEC Access        \
  "$exec = S_MOV_B64 $sgpr10_sgpr11;"
#define SCALAR_IN(Reg)                                                         \
  Reg " = SI_SPILL_S32_TO_VGPR $sgpr5, 0, " Reg                                \
      "; $sgpr4 = SI_RESTORE_S32_FROM_VGPR " Reg ", 0;"
#define BORROWS(Reg, Threads)                                                  \
  "liveins: $sgpr5, " Reg ";" BY(Threads, PUT(Reg, "$sgpr32", "0"))            \
      SCALAR_IN(Reg) BY(Threads, GET(Reg, "$sgpr32", "0")) GCN_S4
#define ADDRESSED(Early, Late)                                                 \
  "liveins: $vgpr1, $vgpr3;" BY("OR", PUT("$vgpr3", "$sgpr32", "8")) Early BY( \
      "OR", Late                                                               \
      "BUFFER_STORE_DWORD_OFFEN $vgpr1, $vgpr3, " DESCRIPTOR                   \
      ", $sgpr32, 0, 0, 0, implicit $exec :: (store (s32), addrspace 5);" GET( \
          "$vgpr3", "$sgpr32", "8")) "SI_RETURN"

#define KILLS "$exec = S_ANDN2_B64 $exec, $sgpr6_sgpr7" GCN_SCC
#define STORED(Base, At)                                                       \
  "liveins: $vgpr1, $sgpr4; $sgpr5 = S_ADD_I32 $sgpr4, 4" GCN_SCC PUT(         \
      "$vgpr1", Base, At) "SI_RETURN"

constexpr const char *Spilled = "liveins: $vgpr1;" PUT("$vgpr1", "$sgpr32", "4")
    GET("$vgpr0", "$sgpr32", "4") GCN_V0;
constexpr const char *NotGivenBack = "a callee-saved register is not restored";
constexpr const char *CopiesAVector =
    "liveins: $vgpr1; $vgpr0 = COPY $vgpr1;" GCN_V0;
constexpr const char *CopiesAScalar =
    "liveins: $sgpr5; $sgpr4 = COPY $sgpr5;" GCN_S4;
constexpr const char *Plain = GCN_REGISTERS;
constexpr const char *Framed =
    GCN_REGISTERS "frameInfo:\n  stackSize: 16\n  maxCallFrameSize: 0\n";

const RuleCase AMDGCNFrameCases[] = {
    {"TheStackGrowsUp", CopiesAVector, Spilled, GET("$vgpr0", "$sgpr32", "4"),
     GET("$vgpr0", "$sgpr32", "8"), "wrong: ", Plain, Framed},
    {"TheStackPointerCountsAllThreads", CopiesAVector,
     "liveins: $vgpr1; $sgpr6 = S_ADD_I32 $sgpr32, 256" GCN_SCC PUT(
         "$vgpr1", "$sgpr6", "0") GET("$vgpr0", "$sgpr32", "4") GCN_V0,
     "256", "512", "wrong: ", Plain, Framed},
    {"TheStackPointerIsRestored", "SI_RETURN",
     "$sgpr32 = S_ADD_I32 $sgpr32, 1024" GCN_SCC
     "$sgpr32 = S_ADD_I32 $sgpr32, -1024" GCN_SCC "SI_RETURN",
     "-1024", "-512", "the stack pointer is not restored", Plain, Framed},
    {"TheReturnAddressStays", "SI_RETURN", "$sgpr6 = S_MOV_B32 0; SI_RETURN",
     "$sgpr6", "$sgpr30", NotGivenBack, Plain, Framed},
    {"DisabledThreadsKeepEveryVector", CopiesAScalar, BORROWS("$vgpr2", "XOR"),
     BY("XOR", GET("$vgpr2", "$sgpr32", "0")), GET("$vgpr2", "$sgpr32", "0"),
     NotGivenBack, Plain, Framed},
    {"AllThreadsKeepACalleeSavedVector", CopiesAScalar,
     BORROWS("$vgpr40", "OR"), BY("OR", PUT("$vgpr40", "$sgpr32", "0")),
     BY("XOR", PUT("$vgpr40", "$sgpr32", "0")), NotGivenBack, Plain, Framed},
    {"ASpillGoesThroughTheCallersDescriptor", CopiesAVector, Spilled,
     "$vgpr1, " DESCRIPTOR, "$vgpr1, $sgpr4_sgpr5_sgpr6_sgpr7",
     "the descriptor is not that of the stack", Plain, Framed},
    {"TheDescriptorStays", CopiesAVector, Spilled,
     "$vgpr0 =", "$sgpr0 = S_MOV_B32 0; $vgpr0 =",
     "it overwrites a register that locates the stack", Plain, Framed},
    {"OnlyAKilledThreadIsOwedNothing",
     "liveins: $sgpr5, $sgpr6_sgpr7; $sgpr4 = COPY $sgpr5;" KILLS GCN_S4,
     "liveins: $sgpr5, $sgpr6_sgpr7, $vgpr2;" BY(
         "XOR", PUT("$vgpr2", "$sgpr32", "0")) SCALAR_IN("$vgpr2")
         BY("XOR", GET("$vgpr2", "$sgpr32", "0")) KILLS GCN_S4,
     BY("XOR", GET("$vgpr2", "$sgpr32", "0")), "", NotGivenBack, Plain, Framed},
    {"TheScalarOfABufferAccessCountsAllThreads", STORED("$sgpr4", "4"),
     STORED("$sgpr4", "4"), "$sgpr4, 4, 0", "$sgpr5, 0, 0", "wrong: ", Plain},
    {"AnOffsetHasTwelveBits", CopiesAVector, Spilled,
     PUT("$vgpr1", "$sgpr32", "4"),
     "$sgpr6 = S_ADD_I32 $sgpr32, -262144" GCN_SCC PUT("$vgpr1", "$sgpr6",
                                                       "4100"),
     "the offset does not fit its field", Plain, Framed},
    {"TheMaskIsNotSavedInTheDescriptor", "SI_RETURN", BY("XOR", "") "SI_RETURN",
     BY("XOR", ""),
     "$sgpr0_sgpr1 = S_XOR_SAVEEXEC_B64 -1" GCN_SETS_EXEC
     "$exec = S_MOV_B64 $sgpr0_sgpr1;",
     "a register that locates the stack", Plain, Framed},
    {"AnAddressIsSetUnderTheMaskOfItsAccess", "SI_RETURN",
     ADDRESSED("", "$vgpr3 = V_MOV_B32_e32 4" GCN_EXEC),
     ADDRESSED("", "$vgpr3 = V_MOV_B32_e32 4" GCN_EXEC),
     ADDRESSED("$vgpr3 = V_MOV_B32_e32 4" GCN_EXEC, ""),
     "the address was set under another mask", Plain, Framed},
    {"AScalarInMemoryIsNotFollowed", CopiesAVector, Spilled,
     GET("$vgpr0", "$sgpr32", "4"),
     "$sgpr4_sgpr5 = S_MOV_B64 $exec; $exec = S_MOV_B64 1;" GET(
         "$vgpr0", "$sgpr32", "4") "$exec = S_MOV_B64 $sgpr4_sgpr5;",
     "unknown: a scalar is spilled to memory", Plain, Framed},
};

class AMDGCNFrame : public testing::TestWithParam<RuleCase> {};
TEST_P(AMDGCNFrame, AcceptsAndRejects) { expectRule(GFX90A, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, AMDGCNFrame, testing::ValuesIn(AMDGCNFrameCases),
                         testing::PrintToStringParamName());

TEST(AMDGCNScratch, ItsStackPointerCountsOneThread) {
  expectRule(GFX1100,
             {"", CopiesAVector,
              "liveins: $vgpr1; $sgpr6 = S_ADD_I32 $sgpr32, 4" GCN_SCC
              "SCRATCH_STORE_DWORD_SADDR $vgpr1, $sgpr6, 0, 0, implicit $exec, "
              "implicit $flat_scr; $vgpr0 = SCRATCH_LOAD_DWORD_SADDR $sgpr32, "
              "4, 0, implicit $exec, implicit $flat_scr;" GCN_V0,
              "I32 $sgpr32, 4", "I32 $sgpr32, 8", "wrong: ", Plain, Framed});
}

} // namespace
} // namespace rafuzz
