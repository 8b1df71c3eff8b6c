// What the passes after allocation may do.

#include "tests/oracles/OracleTest.h"

using namespace llvm;

namespace rafuzz {
namespace {

constexpr const char *Misread = "wrong: a use reads the wrong value";

#define WORD " :: (store (s64));"
#define LOADED " :: (load (s64));"
#define GIVE "RET $lr, implicit $x0;"

const RuleCase AArch64LateCases[] = {
    {"TailsMerge",
     "bb.0:; liveins: $x0, $x1, $x2; CBZX $x0, %bb.2; bb.1:; liveins: $x1, "
     "$x2; $x0 = EORXrr $x1, $x2; STRXui $x0, $x2, 0" WORD
     "RET_ReallyLR; bb.2:; liveins: $x2; $x0 = EORXrr $x2, $x2; STRXui $x0, "
     "$x2, 0" WORD "RET_ReallyLR",
     "bb.0:; liveins: $x0, $x1, $x2; CBNZX $x0, %bb.2; bb.1:; liveins: $x2; "
     "$x1 = ORRXrs $xzr, $x2, 0;bb.2:; liveins: $x1, $x2; $x0 = EORXrs $x1, "
     "$x2, 0; STRXui $x0, $x2, 0" WORD "RET $lr",
     "CBNZX", "CBZX", Misread, "", ""},
    {"ATailIsDuplicated",
     "bb.0:; liveins: $x0, $x1; CBZX $x0, %bb.2; bb.1:; $x1 = MOVi64imm 1; "
     "bb.2:; liveins: $x1; $x0 = SUBXri $x1, 3, 0; RET_ReallyLR implicit $x0",
     "bb.0:; liveins: $x0, $x1; CBZX $x0, %bb.2; bb.1:; $x1 = MOVZXi 1, 0; $x0 "
     "= SUBXri $x1, 3, 0;" GIVE
     "bb.2:; liveins: $x1; $x0 = SUBXri $x1, 3, 0;" GIVE,
     "MOVZXi 1", "MOVZXi 2", Misread, "", ""},
    {"ABranchBetweenEqualWaysGoes",
     "bb.0:; liveins: $x0, $x1; CBZX $x0, %bb.2; bb.1:; liveins: $x1; $x0 = "
     "COPY $x1; RET_ReallyLR implicit $x0;bb.2:; liveins: $x1; $x0 = COPY $x1; "
     "RET_ReallyLR implicit $x0",
     "liveins: $x0, $x1; $x0 = ORRXrs $xzr, $x1, 0;" GIVE, "$xzr, $x1",
     "$xzr, $x0", Misread, "", ""},
    {"ABranchThatDecidesNothingGoesBeforeALikeOne",
     "bb.0:; liveins: $x0, $x1, $x2; CBZX $x1, %bb.2; bb.1:; liveins: $x0, "
     "$x2; bb.2:; liveins: $x0, $x2; CBZX $x2, %bb.4; bb.3:; $x0 = MOVi64imm "
     "1; bb.4:; liveins: $x0; RET_ReallyLR implicit $x0",
     "bb.0:; liveins: $x0, $x1, $x2; CBZX $x2, %bb.2; bb.1:; $x0 = MOVZXi 1, "
     "0; bb.2:; liveins: $x0;" GIVE,
     "CBZX $x2", "CBZX $x1", Misread, "", ""},
    {"LoadsPairAcrossAssemblyThatSparesMemory",
     "liveins: $x2; $x0 = LDRXui $x2, 0" LOADED
     "INLINEASM &\"\", 1; $x1 = LDRXui $x2, 1" LOADED "STRXui $x1, $x2, 4" WORD
     "RET_ReallyLR implicit $x0",
     "liveins: $x2; $x0, $x1 = LDPXi $x2, 0" LOADED
     "INLINEASM &\"\", 1; STRXui $x1, $x2, 4" WORD GIVE,
     "INLINEASM &\"\", 1;", "", "wrong", "", ""},
    {"OnlyLoadsCrossAssemblyThatReadsMemory",
     "liveins: $x2, $x3; INLINEASM &\"\", 9; $x0 = LDRXui $x2, 1" LOADED
     "STRXui $x3, $x2, 4" WORD "RET_ReallyLR implicit $x0",
     "liveins: $x2, $x3; $x0 = LDRXui $x2, 1" LOADED
     "INLINEASM &\"\", 9; STRXui $x3, $x2, 4" WORD GIVE,
     "INLINEASM &\"\", 9; STRXui $x3, $x2, 4" WORD,
     "STRXui $x3, $x2, 4" WORD "INLINEASM &\"\", 9;", "wrong", "", ""},
    {"AStoreStaysAheadOfAssemblyThatReadsMemory",
     "liveins: $x2, $x3; STRXui $x3, $x2, 4" WORD
     "INLINEASM &\"\", 9; RET_ReallyLR implicit $x2",
     "liveins: $x2, $x3; STRXui $x3, $x2, 4" WORD
     "INLINEASM &\"\", 9; RET $lr, implicit $x2",
     "STRXui $x3, $x2, 4" WORD "INLINEASM &\"\", 9;",
     "INLINEASM &\"\", 9; STRXui $x3, $x2, 4" WORD, "wrong", "", ""},
    {"ALoadStaysBehindAssemblyThatWritesMemory",
     "liveins: $x2; INLINEASM &\"\", 25; $x0 = LDRXui $x2, 1" LOADED
     "RET_ReallyLR implicit $x0",
     "liveins: $x2; INLINEASM &\"\", 25; $x0 = LDRXui $x2, 1" LOADED GIVE,
     "INLINEASM &\"\", 25; $x0 = LDRXui $x2, 1" LOADED,
     "$x0 = LDRXui $x2, 1" LOADED "INLINEASM &\"\", 25;",
     "a load is moved past a store", "", ""},
    {"ADestructivePseudoIsReversed",
     "liveins: $p0, $z0, $z1; $z0 = SDIV_ZPZZ_S_UNDEF $p0, $z1, $z0; "
     "RET_ReallyLR implicit $z0",
     "liveins: $p0, $z0, $z1; $z0 = SDIVR_ZPmZ_S $p0, $z0, $z1; RET $lr, "
     "implicit $z0",
     "$z0 = SDIVR_ZPmZ_S $p0, $z0, $z1", "$z0 = SDIV_ZPmZ_S $p0, $z0, $z1",
     Misread, "", ""},
    {"ADestructivePseudoTakesAPrefix",
     "liveins: $p0, $z1, $z2, $z3; $z0 = MLA_ZPZZZ_S_UNDEF $p0, $z1, $z2, $z3; "
     "RET_ReallyLR implicit $z0",
     "liveins: $p0, $z1, $z2, $z3; $z0 = MOVPRFX_ZZ $z3; $z0 = MAD_ZPmZZ_S "
     "$p0, $z0, $z2, $z1; RET $lr, implicit $z0",
     "MAD_", "MLA_", Misread, "", ""},
    {"AScalableTupleIsLoadedByItsMembers",
     "liveins: $x0; $z0_z1 = LDR_ZZXI $x0, 2; RET_ReallyLR implicit $z0_z1",
     "liveins: $x0; $z0 = LDR_ZXI $x0, 2; $z1 = LDR_ZXI $x0, 3; RET $lr, "
     "implicit $z0_z1",
     "$x0, 3", "$x0, 1", "wrong", "", ""},
    {"ABranchOnZeroGoes",
     "bb.0:; CBZX $xzr, %bb.2; bb.1:; $x0 = MOVi64imm 1; RET_ReallyLR implicit "
     "$x0; bb.2:; $x0 = MOVi64imm 2; RET_ReallyLR implicit $x0",
     "$x0 = MOVZXi 2, 0;" GIVE, "MOVZXi 2", "MOVZXi 1", Misread, "", ""},
    {"CodeIsHoistedOverABranchAfterAJoin",
     "bb.0:; liveins: $x0, $x1, $x2; CBZX $x0, %bb.2; bb.1:; liveins: $x2; $x1 "
     "= MOVi64imm 8; bb.2:; liveins: $x1, $x2; CBZX $x2, %bb.4;bb.3:; liveins: "
     "$x1; $x0 = LDRXui $x1, 1" LOADED
     "RET_ReallyLR implicit $x0; bb.4:; liveins: $x1; $x0 = LDRXui $x1, "
     "1" LOADED "BRK 1",
     "bb.0:; liveins: $x0, $x1, $x2; CBZX $x0, %bb.2; bb.1:; liveins: $x2; $x1 "
     "= MOVZXi 8, 0; bb.2:; liveins: $x1, $x2; $x0 = LDRXui $x1, 1" LOADED
     "CBZX $x2, %bb.4; bb.3:; liveins: $x0;" GIVE "bb.4:; BRK 1",
     "LDRXui $x1", "LDRXui $x2", Misread, "", ""},
    {"AMissingBranchIsNotMadeUpForBySuccessors",
     "bb.0:; liveins: $x0; CBZX $x0, %bb.2; bb.1:; successors:; BRK 1; bb.2:; "
     "RET_ReallyLR",
     "bb.0:; successors: %bb.1, %bb.2; liveins: $x0; CBZX $x0, %bb.2; bb.1:; "
     "successors:; BRK 1; bb.2:; RET $lr",
     "CBZX $x0, %bb.2;", "", "wrong: the control flow differs", "", ""},
    {"ABranchShowsAConstant",
     "bb.0:; liveins: $x0; $xzr = SUBSXri $x0, 5, 0, implicit-def $nzcv; Bcc "
     "1, %bb.2, implicit $nzcv;bb.1:; $x0 = MOVi64imm 5; RET_ReallyLR implicit "
     "$x0; bb.2:; $x0 = MOVi64imm 5; STRXui $x0, $x0, 0" WORD "RET_ReallyLR",
     "bb.0:; liveins: $x0; $xzr = SUBSXri $x0, 5, 0, implicit-def $nzcv; Bcc "
     "1, %bb.2, implicit $nzcv;bb.1:; liveins: $x0;" GIVE
     "bb.2:; liveins: $x0; $x0 = MOVZXi 5, 0; STRXui $x0, $x0, 0" WORD
     "RET $lr",
     "$x0 = MOVZXi 5, 0;", "", Misread, "", ""},
    {"AccessesPairAndTakeTheAddition",
     "liveins: $x0, $x1, $x2; STRXui $x1, $x0, 2" WORD "STRXui $x2, $x0, 3" WORD
     "$x0 = ADDXri $x0, 16, 0; RET_ReallyLR implicit $x0",
     "liveins: $x0, $x1, $x2; $x0 = STPXpre $x1, $x2, $x0, 2" WORD GIVE,
     "STPXpre", "STPXpost", Misread, "", ""},
    {"APairOfLoadsIsExtendedAfterwards",
     "liveins: $x2; $x0 = LDRSWui $x2, 0 :: (load (s32)); $w1 = LDRWui $x2, 1 "
     ":: (load (s32)); RET_ReallyLR implicit $x0, implicit $w1",
     "liveins: $x2; $w0, $w1 = LDPWi $x2, 0 :: (load (s32)); $x0 = SBFMXri "
     "$x0, 0, 31; RET $lr, implicit $x0, implicit $w1",
     "SBFMXri", "UBFMXri", Misread, "", ""},
    {"ZerosAreStoredTogether",
     "liveins: $x0; STRHHui $wzr, $x0, 2 :: (store (s16)); STRHHui $wzr, $x0, "
     "3 :: (store (s16)); RET_ReallyLR",
     "liveins: $x0; STRWui $wzr, $x0, 1 :: (store (s32)); RET $lr",
     "STRWui $wzr, $x0, 1", "STRXui $xzr, $x0, 0", "wrong: an effect is added",
     "", ""},
    {"ALoadTakesWhatWasJustStored",
     "liveins: $x1, $x2; STRXui $x1, $x2, 0" WORD
     "$w0 = LDRWui $x2, 1 :: (load (s32)); RET_ReallyLR implicit $w0",
     "liveins: $x1, $x2; STRXui $x1, $x2, 0" WORD
     "$x0 = UBFMXri $x1, 32, 63; RET $lr, implicit $w0",
     "32, 63", "0, 31", Misread, "", ""},
    {"ConstantsAreMadeInParts",
     "$x0 = MOVi64imm -72057594037923276; RET_ReallyLR implicit $x0",
     "$x0 = ORRXri $xzr, 4615; $x0 = MOVKXi $x0, 4660, 0;" GIVE, "4660, 0",
     "4660, 16", Misread, "", ""},
    {"AnAddressIsMadeInParts",
     "$x0 = MOVaddr target-flags(aarch64-page) @g, "
     "target-flags(aarch64-pageoff, aarch64-nc) @g; RET_ReallyLR implicit $x0",
     "$x0 = ADRP target-flags(aarch64-page) @g; $x0 = ADDXri $x0, "
     "target-flags(aarch64-pageoff, aarch64-nc) @g, 0;" GIVE,
     "aarch64-nc) @g", "aarch64-nc) @h", Misread, "", ""},
    {"ASelectionTakesAnyOfItsRegisters",
     "liveins: $q0, $q1, $q2; $q0 = BSPv16i8 $q1, $q2, $q0; RET_ReallyLR "
     "implicit $q0",
     "liveins: $q0, $q1, $q2; $q0 = BITv16i8 $q0, $q2, $q1; RET $lr, implicit "
     "$q0",
     "BIT", "BIF", Misread, "", ""},
};

using AArch64Late = testing::TestWithParam<RuleCase>;
TEST_P(AArch64Late, AcceptsAndRejects) { expectRule(AArch64, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, AArch64Late, testing::ValuesIn(AArch64LateCases),
                         testing::PrintToStringParamName());

const RuleCase X86LateCases[] = {
    {"ASumIsRegrouped",
     "liveins: $rdi, $rsi; $rax = LEA64r $rdi, 4, $rsi, 7, $noreg; RET 0, $rax",
     "liveins: $rdi, $rsi; $rax = LEA64r $noreg, 4, $rsi, 7, $noreg; $rax = "
     "ADD64rr $rax, $rdi, implicit-def $eflags; RET64 $rax",
     "$noreg, 4", "$noreg, 8", Misread, "", ""},
    {"ALoadIsWidenedOnlyInItsRegister",
     "liveins: $rdi; $al = MOV8rm $rdi, 1, $noreg, 0, $noreg :: (load (s8)); "
     "RET 0, $al",
     "liveins: $rdi; $eax = MOVZX32rm8 $rdi, 1, $noreg, 0, $noreg :: (load "
     "(s8)); RET64 $al",
     "rm8", "rm16", "wrong", "", ""},
    {"TheDomainChanges",
     "liveins: $xmm0, $xmm1; $xmm0 = PANDrr $xmm0, $xmm1; $xmm0 = PSHUFDri "
     "$xmm0, 27; RET 0, $xmm0",
     "liveins: $xmm0, $xmm1; $xmm0 = ANDPSrr $xmm0, $xmm1; $xmm0 = SHUFPSrri "
     "$xmm0, $xmm0, 27; RET64 $xmm0",
     "27", "30", Misread, "", ""},
    {"TheEncodingIsCompressed",
     "liveins: $ymm0, $ymm1; $ymm0 = VPADDDZ256rr $ymm0, $ymm1; RET 0, $ymm0",
     "liveins: $ymm0, $ymm1; $ymm0 = VPADDDYrr $ymm0, $ymm1; RET64 $ymm0",
     "RET64",
     "VZEROUPPER"
     " implicit-def $ymm0, implicit-def $ymm1, implicit-def $ymm2, "
     "implicit-def $ymm3, implicit-def $ymm4, implicit-def $ymm5, implicit-def "
     "$ymm6, implicit-def $ymm7, implicit-def $ymm8, implicit-def $ymm9, "
     "implicit-def $ymm10, implicit-def $ymm11, implicit-def $ymm12, "
     "implicit-def $ymm13, implicit-def $ymm14, implicit-def $ymm15; RET64",
     Misread, "", ""},
    {"AShiftByOneIsASum",
     "liveins: $xmm0, $xmm1; $xmm0 = PSLLDri $xmm0, 1; RET 0, $xmm0",
     "liveins: $xmm0, $xmm1; $xmm0 = PADDDrr $xmm0, $xmm0; RET64 $xmm0",
     "$xmm0, $xmm0;", "$xmm0, $xmm1;", "unknown: no rule relates", "", ""},
    {"MaskedLogicKeepsItsWidthInAnotherDomain",
     "liveins: $k1, $zmm0, $zmm1; $zmm0 = VANDPSZrrkz $k1, $zmm0, $zmm1; RET "
     "0, $zmm0",
     "liveins: $k1, $zmm0, $zmm1; $zmm0 = VPANDDZrrkz $k1, $zmm0, $zmm1; RET64 "
     "$zmm0",
     "VPANDD", "VPANDQ", "unknown: no rule relates", "", ""},
    {"AnExchangeBorrowsTheBasePointer",
     "liveins: $rax, $rcx, $rdx, $rdi, $r8, $r9; $r8 = COPY $rbx; $r8 = "
     "LCMPXCHG16B_SAVE_RBX $rdi, 1, $noreg, 0, $noreg, $r9, $r8, implicit-def "
     "$rax, implicit-def $rdx, implicit-def $rbx, implicit-def $eflags, "
     "implicit $rax, implicit $rcx, implicit $rdx; RET 0",
     "liveins: $rax, $rbx, $rcx, $rdx, $rdi, $r8, $r9; $r8 = MOV64rr $rbx; "
     "$rbx = MOV64rr $r9; LCMPXCHG16B $rdi, 1, $noreg, 0, $noreg, implicit-def "
     "$rax, implicit-def $rdx, implicit-def $eflags, implicit $rax, implicit "
     "$rbx, implicit $rcx, implicit $rdx; $rbx = MOV64rr $r8; RET64",
     "$rbx = MOV64rr $r9;", "", Misread, "", ""},
    {"ATailCallTakesItsBranch",
     "bb.0:; liveins: $edi; TEST32rr $edi, $edi, implicit-def $eflags; JCC_1 "
     "%bb.2, 4, implicit $eflags;bb.1:; TCRETURNdi64 @callee, 0, csr_64, "
     "implicit $rsp, implicit $ssp; bb.2:; RET 0",
     "liveins: $edi; TEST32rr $edi, $edi, implicit-def $eflags; TAILJMPd64_CC "
     "@callee, 5, implicit $rsp, implicit $eflags, implicit $ssp; RET64",
     "@callee, 5", "@callee, 4", "wrong", "", ""},
};

TEST(BigEndian, ALoadTakesTheHighHalfOfAStore) {
  expectRule(AArch64BigEndian,
             {"",
              "liveins: $x1, $x2; STRXui $x1, $x2, 0" WORD
              "$w0 = LDRWui $x2, 0 :: (load (s32)); RET_ReallyLR implicit $w0",
              "liveins: $x1, $x2; STRXui $x1, $x2, 0" WORD
              "$x0 = UBFMXri $x1, 32, 63; RET $lr, implicit $w0",
              "32, 63", "0, 31", Misread, "", ""});
}

using X86Late = testing::TestWithParam<RuleCase>;
TEST_P(X86Late, AcceptsAndRejects) { expectRule(X86, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, X86Late, testing::ValuesIn(X86LateCases),
                         testing::PrintToStringParamName());

} // namespace
} // namespace rafuzz
