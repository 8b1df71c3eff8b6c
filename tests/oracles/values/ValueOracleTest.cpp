// The target-neutral rules, each with an output that it accepts and one that it
// rejects.

#include "oracles/lift/Operation.h"
#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

#define CALL "BL @callee, csr_aarch64_aapcs, implicit-def $lr, implicit $sp"
#define RETURN "RET_ReallyLR implicit $x0"
#define LOAD " :: (load (s64));"
#define STORE " :: (store (s64));"

const RuleCase Cases[] = {
    {"Rematerialization",
     "%a:gpr64 = MOVi64imm 5;" CALL "; $x0 = COPY %a;" RETURN,
     CALL "; $x0 = MOVi64imm 5;" RETURN, "imm 5", "imm 6"},
    {"RematerializationBelowAJoin",
     "bb.0:; liveins: $x0, $x1; %a:gpr64 = RBITXr $x0; CBZX $x1, %bb.2;"
     "bb.1:; %b:gpr64 = COPY %a; %a = COPY %b;"
     "bb.2:; $x0 = COPY %a;" RETURN,
     "bb.0:; liveins: $x0, $x1; CBZX $x1, %bb.2;"
     "bb.1:; liveins: $x0, $x1; $x2 = COPY $x0; $x0 = COPY $x2;"
     "bb.2:; liveins: $x0; $x0 = RBITXr $x0;" RETURN,
     "$x2 = COPY $x0", "$x2 = COPY $x1"},
    {"RematerializationOfOnlyOneInputOfAMerge",
     "bb.0:; liveins: $x0, $x1; %a:gpr64 = RBITXr $x0; CBZX $x1, %bb.2;"
     "bb.1:; liveins: $x1; %a = RBITXr $x1;"
     "bb.2:; $x0 = COPY %a;" RETURN,
     "bb.0:; liveins: $x0, $x1; $x2 = RBITXr $x0; CBZX $x1, %bb.2;"
     "bb.1:; liveins: $x0, $x1; $x2 = RBITXr $x1; $x3 = COPY $x0; $x0 = COPY "
     "$x3;"
     "bb.2:; liveins: $x0, $x2; $x0 = COPY $x2;" RETURN,
     "$x0 = COPY $x2", "$x0 = RBITXr $x0"},
    {"DeadCodeIsDropped",
     "liveins: $x0; %a:gpr64 = LDRXui $x0, 0" LOAD
     "%b:gpr64 = LDRXui $x0, 1 :: (volatile load (s64));" RETURN,
     "liveins: $x0; $x1 = LDRXui $x0, 1 :: (volatile load (s64));" RETURN,
     "$x1 = LDRXui $x0, 1 :: (volatile load (s64));", "",
     "wrong: an effect is missing"},
    {"PlainLoadWithoutMemoryOperandsIsNotTakenForTheVolatileOne",
     "liveins: $x0, $x1; %a:gpr64 = LDRXui $x0, 0" LOAD
     "%b:gpr64 = LDRXui $x0, 0 :: (volatile load (s64));"
     "$x0 = COPY %a; $x1 = COPY %b;" RETURN ", implicit $x1",
     "liveins: $x0, $x1; $x2 = LDRXui $x0, 0; $x1 = LDRXui $x0, 0 :: (volatile "
     "load (s64)); $x0 = COPY $x2;" RETURN ", implicit $x1",
     "$x1 = LDRXui $x0, 0", "$x1 = LDRXui $x0, 1", "wrong: "},
    {"LoadsWithoutMemoryOperandsArePairedInOrder",
     "liveins: $x0, $x1; %a:gpr64 = LDRXui $x0, 0" LOAD
     "STRXui $x1, $x0, 0 :: (volatile store (s64));"
     "%b:gpr64 = LDRXui $x0, 0 :: (volatile load (s64)); $x0 = COPY %a;" RETURN,
     "liveins: $x0, $x1; $x2 = LDRXui $x0, 0; STRXui $x1, $x0, 0; $x3 = LDRXui "
     "$x0, 0; $x0 = COPY $x2;" RETURN,
     "$x3 = LDRXui $x0, 0;", "", "wrong: "},
    {"VolatileLoadWithoutMemoryOperandsKeepsItsPlace",
     "liveins: $x0, $x1; %a:gpr64 = LDRXui $x0, 0 :: (volatile load (s64)); "
     "%b:gpr64 = LDRXui $x0, 0 :: (volatile load (s64)); $x0 = COPY %a;" RETURN,
     "liveins: $x0, $x1; $x2 = LDRXui $x0, 0; $x3 = LDRXui $x0, 0 :: (volatile "
     "load (s64)); $x0 = COPY $x2;" RETURN,
     "COPY $x2", "COPY $x3", "wrong: "},
    {"StoreOfZeroIsWidenedThoughALaterOneEqualsIt",
     "liveins: $x0; STRBBui $wzr, $x0, 3 :: (store (s8)); STRBBui $wzr, $x0, 2 "
     ":: (store (s8)); STRBBui $wzr, $x0, 3 :: (store (s8));" RETURN,
     "liveins: $x0; STRHHui $wzr, $x0, 1 :: (store (s8)); STRBBui $wzr, $x0, 3 "
     ":: (store (s8));" RETURN,
     "STRHHui $wzr, $x0, 1", "STRHHui $wzr, $x0, 2", "wrong: "},
    {"UnusedLoadKeepsItsAddress",
     "liveins: $x0, $x1; %a:gpr64 = LDRXui $x0, 0" LOAD RETURN,
     "liveins: $x0, $x1; $x2 = LDRXui $x0, 0" LOAD RETURN, "LDRXui $x0",
     "LDRXui $x1"},
    {"UnusedLoadOfAStackObjectKeepsItsAddress",
     "liveins: $x0, $x1; %a:gpr64 = LDRXui $x0, 0 :: (load (s64) from "
     "%stack.0);" RETURN,
     "liveins: $x0, $x1; $x2 = LDRXui $x0, 0 :: (load (s64) from "
     "%stack.0);" RETURN,
     "LDRXui $x0", "LDRXui $x1"},
    {"NoLoadIsAdded", "liveins: $x0; %a:gpr64 = LDRXui $x0, 0" LOAD RETURN,
     "liveins: $x0; $x2 = LDRXui $x0, 0" LOAD RETURN, "LDRXui $x0, 0",
     "LDRXui $x0, 0; $w3 = LDRWui $x0, 4", "wrong: a load is added"},
    {"UndefinedLanesHoldAnything",
     "liveins: $d5, $x0; %u:fpr64 = IMPLICIT_DEF; %t:dd = REG_SEQUENCE %u, "
     "%subreg.dsub0, $d5, %subreg.dsub1;"
     "ST1Twov8b %t, $x0" STORE RETURN,
     "liveins: $d5, $x0; ST1Twov8b $d4_d5, $x0" STORE RETURN, "$d4_d5",
     "$d5_d6"},
    {"InsertedLane",
     "liveins: $d0_d1, $d7, $x0; %t:dd = COPY $d0_d1; %i:dd = INSERT_SUBREG "
     "%t, $d7, %subreg.dsub1;"
     "ST1Twov8b %i, $x0" STORE RETURN,
     "liveins: $d0_d1, $d7, $x0; $d1 = COPY $d7; ST1Twov8b $d0_d1, $x0" STORE
         RETURN,
     "$d1 = COPY", "$d0 = COPY"},
    {"UndefinedReadsAgree",
     "%z:gpr64 = SUBXrr undef %u:gpr64, undef %u; $x0 = COPY %z;" RETURN,
     "$x0 = SUBXrr undef $x3, undef $x3;" RETURN, "$x3, undef", "$x4, undef",
     "wrong: two undefined reads of one register disagree"},
    {"UndefinedOnOnePath",
     "bb.0:; liveins: $x0, $x1; %a:gpr64 = COPY $x1; %u:gpr64 = IMPLICIT_DEF; "
     "CBZX $x0, %bb.2;"
     "bb.1:; bb.2:; %m:gpr64 = PHI %u, %bb.0, %a, %bb.1; $x0 = COPY %m;" RETURN,
     "bb.0:; liveins: $x0, $x1; CBZX $x0, %bb.2; bb.1:; $x0 = COPY $x1; "
     "bb.2:;" RETURN,
     "$x0 = COPY $x1;", ""},
    {"SplitEdge",
     "bb.0:; liveins: $x0, $x1, $x2; %a:gpr64 = COPY $x1; %b:gpr64 = COPY $x2; "
     "CBZX $x0, %bb.2;"
     "bb.1:; bb.2:; %m:gpr64 = PHI %a, %bb.0, %b, %bb.1; $x0 = COPY %m;" RETURN,
     "bb.0:; liveins: $x0, $x1, $x2; CBNZX $x0, %bb.1; bb.3:; $x0 = COPY $x1; "
     "B %bb.2;"
     "bb.1:; $x0 = COPY $x2; bb.2:;" RETURN,
     "CBNZX", "CBZX"},
    {"ValueOfTheLastIteration",
     "bb.0:; liveins: $x0; %s:gpr64common = COPY $x0; bb.1:; %i:gpr64common = "
     "PHI %s, %bb.0, %n, %bb.1;"
     "%n:gpr64common = ADDXri %i, 1, 0; CBNZX %n, %bb.1; bb.2:; $x0 = COPY "
     "%i;" RETURN,
     "bb.0:; liveins: $x0; $x1 = COPY $x0; bb.1:; $x0 = COPY $x1; $x1 = ADDXri "
     "$x1, 1, 0; CBNZX $x1, %bb.1; bb.2:;" RETURN,
     "bb.2:;", "bb.2:; $x0 = COPY $x1;"},
    {"CallKeepsOnlyTheLowHalf",
     "liveins: $q0, $x19; %v:fpr128 = COPY $q0;" CALL
     "; STRDui %v.dsub, $x19, 0" STORE "STRQui %v, $x19, 1" STORE
     "RET_ReallyLR",
     "liveins: $q0, $x19; $q8 = COPY $q0; STRQui $q0, %stack.0<16>, 0;" CALL
     "; STRDui $d8, $x19, 0" STORE
     "$q8 = LDRQui %stack.0, 0; STRQui $q8, $x19, 1" STORE "RET_ReallyLR",
     "$q8 = LDRQui %stack.0, 0;", "", "bytes 8-15 of $q8 should hold"},
    {"ZeroedUpperHalf",
     "liveins: $x1; %w:gpr32 = ADDWrr $w1, $w1; %x:gpr64 = SUBREG_TO_REG 0, "
     "%w, %subreg.sub_32; $x0 = COPY %x;" RETURN,
     "liveins: $x1; $w2 = ADDWrr $w1, $w1; STRXui $x2, %stack.0, 0; $x0 = "
     "LDRXui %stack.0, 0;" RETURN,
     "STRXui $x2", "STRWui $w2", "bytes 4-7 of $x0 should hold"},
    {"StoresAtDifferentOffsets",
     "liveins: $x0, $x1; STRXui $x1, $x0, 0" STORE "STRXui $x1, $x0, 1" STORE
     "STRXui $x1, $x1, 0" STORE RETURN,
     "liveins: $x0, $x1; STRXui $x1, $x0, 1" STORE "STRXui $x1, $x0, 0" STORE
     "STRXui $x1, $x1, 0" STORE RETURN,
     "STRXui $x1, $x0, 0" STORE "STRXui $x1, $x1, 0",
     "STRXui $x1, $x1, 0" STORE "STRXui $x1, $x0, 0",
     "wrong: a store is moved past another"},
    {"LoadPassesAStoreToAnotherGlobal",
     "liveins: $x1, $x2; STRXui $x1, $x1, 0 :: (store (s64) into @g); %a:gpr64 "
     "= LDRXui $x2, 0 :: (load (s64) from @g);"
     "STRXui $x1, $x1, 0 :: (store (s64) into @h); $x0 = COPY %a;" RETURN,
     "liveins: $x1, $x2; STRXui $x1, $x1, 0 :: (store (s64) into @g); STRXui "
     "$x1, $x1, 0 :: (store (s64) into @h);"
     "$x0 = LDRXui $x2, 0 :: (load (s64) from @g);" RETURN,
     "$x1, $x2;", "$x1, $x2; $x3 = LDRXui $x2, 0" LOAD "$x2 = COPY $x3;"},
    {"BaseThroughAMergeOfOneValue",
     "bb.0:; liveins: $x0, $x1; %p:gpr64common = COPY $x0; CBZX $x1, %bb.2; "
     "bb.1:; bb.2:; %q:gpr64common = PHI %p, %bb.0, %p, %bb.1;"
     "STRXui $x1, %p, 0" STORE "STRXui $x1, %q, 1" STORE
     "STRXui $xzr, %q, 1" STORE RETURN,
     "bb.0:; liveins: $x0, $x1; CBZX $x1, %bb.2; bb.1:; bb.2:; STRXui $x1, "
     "$x0, 1" STORE "STRXui $xzr, $x0, 1" STORE
     "STRXui $x1, $x0, 0" STORE RETURN,
     "STRXui $x1, $x0, 1" STORE "STRXui $xzr, $x0, 1",
     "STRXui $xzr, $x0, 1" STORE "STRXui $x1, $x0, 1",
     "wrong: a store is moved past another"},
    {"ReservedRegisterIsObservedAtCalls",
     "liveins: $x4, $x19; $sp = COPY $x4; BL @callee, csr_aarch64_aapcs; $sp = "
     "COPY $x19; RET_ReallyLR",
     "liveins: $x4, $x19; $sp = COPY $x4; BL @callee, csr_aarch64_aapcs; $sp = "
     "COPY $x19; RET_ReallyLR",
     "$sp = COPY $x4;", "", "wrong: an effect is missing"},
    {"AfterFrameLoweringOnlyLiveInsMatter",
     "bb.0:; liveins: $x2; $x0 = COPY $x2; $x1 = COPY $x2; bb.1:; liveins: "
     "$x0; bb.2:; liveins: $x0, $x1; STRXui $x1, $sp, 0" STORE RETURN,
     "bb.0:; liveins: $x2; $x0 = COPY $x2; bb.1:; liveins: $x0; bb.2:; "
     "liveins: $x0, $x1; STRXui $x1, $sp, 0" STORE RETURN,
     "$x0 = COPY $x2;", "", "wrong: a use reads the wrong value",
     "frameInfo:\n  isCalleeSavedInfoValid: true\n"},
    {"AfterFrameLoweringADeadCopyMayGo",
     "liveins: $x2; $x0 = COPY $x2; dead $x1 = COPY $x2; STRXui $x1, $sp, "
     "0" STORE RETURN,
     "liveins: $x2; $x0 = COPY $x2; dead $x1 = KILL $x2; STRXui $x1, $sp, "
     "0" STORE RETURN,
     "$x0 = COPY", "$x0 = KILL", "wrong: a use reads the wrong value",
     "frameInfo:\n  isCalleeSavedInfoValid: true\n"},
    {"ImplicitResultsInATuple",
     "INLINEASM &\"\", 1, implicit-def undef %t.dsub0:dd, implicit-def undef "
     "%t.dsub1:dd; RET_ReallyLR implicit %t",
     "INLINEASM &\"\", 1, implicit-def $d0, implicit-def $d1, implicit-def "
     "$d0_d1; RET_ReallyLR implicit $d0_d1",
     "implicit $d0_d1", "implicit $d1_d2"},
    {"AfterFrameLoweringAKilledSourceMayBeRenamed",
     "liveins: $x2; $x1 = ADDXrr $x2, $x2; $x0 = COPY killed $x1; STRXui $x1, "
     "$sp, 0" STORE RETURN,
     "liveins: $x2; $x0 = ADDXrr $x2, $x2; STRXui $x1, $sp, 0" STORE RETURN,
     "$x0 = ADD", "$x1 = ADD", "wrong: a use reads the wrong value",
     "frameInfo:\n  isCalleeSavedInfoValid: true\n"},
    {"OnlyInvariantLoadsPassACall",
     "liveins: $x19; %a:gpr64 = LDRXui $x19, 0 :: (dereferenceable invariant "
     "load (s64)); %b:gpr64 = LDRXui $x19, 1" LOAD CALL
     "; $x0 = SUBXrr %a, %b;" RETURN,
     "liveins: $x19; $x20 = LDRXui $x19, 1" LOAD CALL
     "; $x0 = LDRXui $x19, 0 :: (dereferenceable invariant load (s64));"
     "$x0 = SUBXrr $x0, $x20;" RETURN,
     "$x0 = SUBXrr", "$x20 = LDRXui $x19, 1" LOAD "$x0 = SUBXrr",
     "wrong: a load is moved past a store"},
    {"LoadLeavesOnlyALoopWithoutStores",
     "bb.0:; liveins: $x0, $x1; bb.1:; %a:gpr64 = LDRXui $x1, 0" LOAD
     "CBZX %a, %bb.1;"
     "bb.2:; %b:gpr64 = LDRXui $x1, 1" LOAD "STRXui %b, $x0, 0" STORE
     "CBZX %b, %bb.2; bb.3:;" RETURN,
     "bb.0:; liveins: $x0, $x1; $x2 = LDRXui $x1, 0" LOAD
     "bb.1:; CBZX $x2, %bb.1;"
     "bb.2:; $x3 = LDRXui $x1, 1" LOAD "STRXui $x3, $x0, 0" STORE
     "CBZX $x3, %bb.2; bb.3:;" RETURN,
     "CBZX $x2, %bb.1;bb.2:; $x3 = LDRXui $x1, 1" LOAD,
     "$x3 = LDRXui $x1, 1" LOAD "CBZX $x2, %bb.1; bb.2:;",
     "wrong: a load is moved past a store"},
    {"UnwindingLeavesAtTheCall",
     "bb.0:; successors: %bb.1, %bb.2; liveins: $x5; %a:gpr64 = COPY $x5;" CALL
     "; B %bb.1; bb.1:; RET_ReallyLR;"
     "bb.2 (landing-pad):; liveins: $x0; STRXui %a, $x0, 0" STORE
     "RET_ReallyLR",
     "bb.0:; successors: %bb.1, %bb.2; liveins: $x5; $x20 = COPY $x5; $x19 = "
     "COPY $x20;" CALL "; B %bb.1; bb.1:; RET_ReallyLR;"
     "bb.2 (landing-pad):; liveins: $x0; STRXui $x19, $x0, 0" STORE
     "RET_ReallyLR",
     "$x19 = COPY $x20;" CALL, CALL "; $x19 = COPY $x20"},
    {"AsmGotoLeavesAtTheAsm",
     "bb.0:; successors: %bb.1, %bb.2; liveins: $x5; %a:gpr64 = COPY $x5; "
     "INLINEASM_BR &\"\", 1, 13, %bb.2; B %bb.1;"
     "bb.1:; RET_ReallyLR; bb.2 (inlineasm-br-indirect-target):; $x0 = COPY "
     "%a;" RETURN,
     "bb.0:; successors: %bb.1, %bb.2; liveins: $x5; $x0 = COPY $x5; "
     "INLINEASM_BR &\"\", 1, 13, %bb.2; B %bb.1;"
     "bb.1:; RET_ReallyLR; bb.2 (inlineasm-br-indirect-target):;" RETURN,
     "$x0 = COPY $x5; INLINEASM_BR &\"\", 1, 13, %bb.2;",
     "INLINEASM_BR &\"\", 1, 13, %bb.2; $x0 = COPY $x5;"},
    {"InlineAssemblyClobbers",
     "liveins: $x0; %a:gpr64 = COPY $x0; INLINEASM &\"\", 1, 12, implicit-def "
     "early-clobber $x0, 12, implicit-def early-clobber $x1;"
     "$x0 = COPY %a;" RETURN,
     "liveins: $x0; $x2 = COPY $x0; $x1 = COPY $x0; INLINEASM &\"\", 1, 12, "
     "implicit-def early-clobber $x0, 12, implicit-def early-clobber $x1;"
     "$x0 = COPY $x2;" RETURN,
     "$x0 = COPY $x2", "$x0 = COPY $x1"},
    {"StatepointRelocatesInItsSlot",
     "liveins: $x0; %a:gpr64 = COPY $x0; %b:gpr64 = STATEPOINT 0, 0, 0, "
     "@callee, 2, 0, 2, 0, 2, 0, 2, 1, %a(tied-def 0), 2, 0, 2, 1, 0, 0,"
     " csr_aarch64_aapcs; $x0 = COPY %b;" RETURN,
     "liveins: $x0; $x19 = COPY $x0; STRXui $x0, %stack.0, 0; STATEPOINT 0, 0, "
     "0, @callee, 2, 0, 2, 0, 2, 0, 2, 1, 1, 8, %stack.0, 0, 2, 0, 2, 1, 0, 0,"
     " csr_aarch64_aapcs :: (load store (s64) on %stack.0); $x0 = LDRXui "
     "%stack.0, 0;" RETURN,
     "$x0 = LDRXui %stack.0, 0", "$x0 = COPY $x19"},
    {"ImplicitUseOfAVirtualRegister",
     "liveins: $x4, $x5; %a:gpr64 = COPY $x4; RET_ReallyLR implicit %a",
     "liveins: $x4, $x5; RET_ReallyLR implicit $x4", "implicit $x4",
     "implicit $x5"},
    {"ReservedRegisterIsObservedAtReturn",
     "liveins: $x4, $x5; %a:gpr64 = COPY $x4; $sp = COPY %a; RET_ReallyLR",
     "liveins: $x4, $x5; $sp = COPY $x4; RET_ReallyLR", "COPY $x4", "COPY $x5"},
    {"Bundle",
     "liveins: $x1, $x2; %a:gpr64 = COPY $x1; BUNDLE implicit-def %c:gpr64, "
     "implicit %a {; %b:gpr64 = ADDXrr %a, %a;"
     "%c:gpr64 = SUBXrr internal %b, %a; }; $x0 = COPY %c;" RETURN,
     "liveins: $x1, $x2; BUNDLE implicit-def $x0, implicit $x1 {; $x2 = ADDXrr "
     "$x1, $x1; $x0 = SUBXrr internal $x2, $x1; };" RETURN,
     "$x2 = ADDXrr $x1, $x1; $x0 = SUBXrr internal $x2",
     "$x1 = ADDXrr $x1, $x1; $x0 = SUBXrr internal $x1"},
    {"UnknownOperation",
     "liveins: $x1; %a:gpr64 = ADDXrr $x1, $x1; $x0 = COPY %a;" RETURN,
     "liveins: $x1; $x0 = ADDXrr $x1, $x1;" RETURN, "ADDXrr $x1, $x1",
     "UBFMXri $x1, 63, 62", "unknown: no rule relates UBFMXri to the input"},
    {"RestructuredControlFlow", "liveins: $x0;" RETURN,
     "liveins: $x0; bb.1:;" RETURN, "bb.1:;", "CBZX $x0, %bb.2; bb.1:; bb.2:;",
     "unknown: the control flow changed"},
};

class ValueRule : public testing::TestWithParam<RuleCase> {};
TEST_P(ValueRule, AcceptsAndRejects) { expectRule(AArch64, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, ValueRule, testing::ValuesIn(Cases),
                         testing::PrintToStringParamName());

TEST(Shapes, TellEveryOpcodeAndImmediateApart) {
  std::set<uint64_t> Seen;
  for (uint64_t Opcode = 4096; Opcode < 4096 + 64; ++Opcode)
    for (uint64_t Immediate = 0; Immediate < 64; ++Immediate)
      Seen.insert(Operation::formOf(Opcode, Immediate).Shape);
  EXPECT_EQ(Seen.size(), 64U * 64);
}

TEST(PairOfRegisters, IsSplitOnlyIfItsAccessIsPlain) {
  const std::string Start = "liveins: $x0, $x1, $x2; ";
  for (auto [Verb, Whole, Halves] :
       {std::tuple<std::string, std::string, std::string>(
            "store", "STPXi $x1, $x2, $x0, 0",
            "STRXui $x1, $x0, 0; STRXui $x2, $x0, 1;"),
        {"load", "$x1, $x2 = LDPXi $x0, 0",
         "$x1 = LDRXui $x0, 0; $x2 = LDRXui $x0, 1;"}}) {
    auto Access = [&](const std::string &Kind) {
      return Start + Whole + " :: (" + Kind + " (s128));" RETURN;
    };
    std::string Split = Start + Halves + RETURN;
    EXPECT_EQ(judgePair(AArch64, Access(Verb), Split), "correct");
    for (const std::string &Kind : {"volatile " + Verb, Verb + " monotonic"}) {
      EXPECT_EQ(judgePair(AArch64, Access(Kind), Access(Kind)), "correct");
      EXPECT_THAT(
          judgePair(AArch64, Access(Kind), Split),
          testing::StartsWith("wrong: a volatile or atomic access is split"))
          << Kind;
    }
  }
}

TEST(PairOfRegisters, IsIndivisibleByTheWidthOfItsAccesses) {
  auto SplitWith = [](const std::string &Type) {
    std::string Access = "(volatile store (" + Type + "))";
    return judgePair(AArch64,
                     "liveins: $x0, $x1, $x2; STPXi $x1, $x2, $x0, 0 :: " +
                         Access + ", " + Access + ";" RETURN,
                     "liveins: $x0, $x1, $x2; STRXui $x1, $x0, 0; STRXui $x2, "
                     "$x0, 1;" RETURN);
  };
  EXPECT_EQ(SplitWith("s64"), "correct");
  EXPECT_THAT(SplitWith("s128"), testing::StartsWith("wrong: "));
}

TEST(WrongStores, AreHeldAgainstTheInputsAtTheSameAddress) {
  EXPECT_THAT(judgePair(AArch64,
                        "liveins: $x0, $x1, $x2; STRXui $x1, $x0, 0 :: (store "
                        "(s64)); STRXui $x1, $x0, 1 :: (store (s64));" RETURN,
                        "liveins: $x0, $x1, $x2; STRXui $x2, $x0, 1 :: (store "
                        "(s64)); STRXui $x2, $x0, 0 :: (store (s64));" RETURN),
              testing::StartsWith("wrong: a use reads the wrong value"));
}

TEST(StoreOfZero, IsWidenedOnlyIfItIsPlain) {
  auto JudgeWith = [](const std::string &Kind) {
    return judgePair(
        AArch64,
        "liveins: $x0; STRBBui $wzr, $x0, 0 :: (" + Kind +
            " (s8)); STRBBui $wzr, $x0, 1 :: (store (s8));" RETURN,
        "liveins: $x0; STRHHui $wzr, $x0, 0 :: (store (s16));" RETURN);
  };
  EXPECT_EQ(JudgeWith("store"), "correct");
  for (const char *Kind : {"volatile store", "store monotonic"})
    EXPECT_THAT(JudgeWith(Kind), testing::StartsWith("wrong: ")) << Kind;
}

} // namespace
} // namespace rafuzz
