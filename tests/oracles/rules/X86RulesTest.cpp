#include "tests/oracles/OracleTest.h"

namespace rafuzz {
namespace {

// Most inputs here are already allocated, since the rules concern the form of
// an instruction and not its registers.
#define GPRS "liveins: $rax, $rcx, $rdx, $rdi, $eflags;"
#define VECTORS "liveins: $zmm0, $zmm1, $zmm2, $k1, $rdi;"
#define FLAGS ", implicit-def $eflags;"
#define MXCSR ", implicit $mxcsr;"
#define SLOT "%stack.0, 1, $noreg, 0, $noreg"
#define WIDE_SLOT "%stack.0<64>, 1, $noreg, 0, $noreg"
#define MEMORY "$rdi, 1, $noreg, 0, $noreg"
#define SPILL_ZMM1 "VMOVAPSZmr " WIDE_SLOT ", $zmm1;"
#define EAX "RET 0, $eax"
#define XMM0 "RET 0, $xmm0"
#define ZMM0 "RET 0, $zmm0"
#define FROM_ECX "$eax = COPY $ecx;" EAX
#define FROM_XMM1 "$xmm0 = COPY $xmm1;" XMM0
#define FROM_ZMM1 "$zmm0 = COPY $zmm1;" ZMM0

const RuleCase X86Cases[] = {
    {"HighByte",
     GPRS "%a:gr16_abcd = COPY $cx; $al = COPY %a.sub_8bit_hi; RET 0, $al",
     GPRS "$al = MOV8rr_NOREX $ch; RET 0, $al", "$ch", "$cl"},
    {"LegacyVectorWriteKeepsTheUpperBytes",
     VECTORS "$xmm0 = COPY $xmm0; RET 0, $ymm0",
     VECTORS "$xmm0 = MOVAPSrr $xmm0; RET 0, $ymm0", "MOVAPSrr", "VMOVAPSrr"},
    {"Commuted", GPRS "$eax = AND32rr $eax, $ecx" FLAGS EAX,
     GPRS "$ecx = AND32rr $ecx, $eax" FLAGS FROM_ECX, "$ecx, $eax",
     "$ecx, $edx"},
    {"SubtractionDoesNotCommute", GPRS "$eax = SUB32rr $eax, $ecx" FLAGS EAX,
     GPRS "$eax = SUB32rr $eax, $ecx" FLAGS EAX,
     "$eax = SUB32rr $eax, $ecx" FLAGS EAX,
     "$ecx = SUB32rr $ecx, $eax" FLAGS FROM_ECX},
    {"ConditionalMove",
     GPRS "$eax = CMOV32rr $eax, $ecx, 4, implicit $eflags;" EAX,
     GPRS "$ecx = CMOV32rr $ecx, $eax, 5, implicit $eflags;" FROM_ECX, "5,",
     "4,"},
    {"DoubleShift", GPRS "$eax = SHLD32rri8 $eax, $ecx, 5" FLAGS EAX,
     GPRS "$ecx = SHRD32rri8 $ecx, $eax, 27" FLAGS FROM_ECX, "27", "5"},
    {"AddBecomesLEA", GPRS "$eax = ADD32rr $eax, $ecx" FLAGS EAX,
     GPRS "$eax = LEA64_32r $rcx, 1, $rax, 0, $noreg;" EAX, "1, $rax",
     "2, $rax"},
    {"LEASetsNoFlags",
     GPRS "$eax = ADD32ri $eax, 1" FLAGS
          "$al = SETCCr 4, implicit $eflags; RET 0, $al",
     GPRS "$eax = ADD32ri $eax, 1" FLAGS
          "$al = SETCCr 4, implicit $eflags; RET 0, $al",
     "ADD32ri $eax, 1" FLAGS, "LEA64_32r $rax, 1, $noreg, 1, $noreg;"},
    {"NarrowSumsUseWideLEA", GPRS "$al = DEC8r $al" FLAGS "RET 0, $al",
     GPRS "$eax = LEA64_32r $rax, 1, $noreg, -1, $noreg; RET 0, $al", "-1",
     "1"},
    {"WideSumNeedsWideLEA", GPRS "$rax = SUB64ri32 $rax, 8" FLAGS "RET 0, $rax",
     GPRS "$rax = LEA64r $rax, 1, $noreg, -8, $noreg; RET 0, $rax",
     "$rax = LEA64r", "$eax = LEA64_32r"},
    {"ShiftBecomesLEA", GPRS "$eax = SHL32ri $eax, 2" FLAGS EAX,
     GPRS "$eax = LEA64_32r $noreg, 4, $rax, 0, $noreg;" EAX, "4, $rax",
     "8, $rax"},
    {"DisjointAddBecomesOr", GPRS "$eax = ADD32rr_DB $eax, $ecx" FLAGS EAX,
     GPRS "$eax = OR32rr $eax, $ecx" FLAGS EAX, "$eax, $ecx", "$eax, $edx"},
    {"FoldedReload", GPRS "$eax = IMUL32rr $eax, $ecx" FLAGS EAX,
     GPRS "MOV32mr " SLOT ", $ecx; $eax = IMUL32rm $eax, " SLOT FLAGS EAX,
     "$eax, %stack.0, 1, $noreg, 0", "$eax, %stack.0, 1, $noreg, 4"},
    {"FoldedReadAndWrite", GPRS "$rax = XOR64rr $rax, $rcx" FLAGS "RET 0, $rax",
     GPRS "MOV64mr " SLOT ", $rax; XOR64mr " SLOT ", $rcx" FLAGS
          "$rax = MOV64rm " SLOT "; RET 0, $rax",
     "$rax = MOV64rm", "$eax = MOV32rm"},
    {"FoldedConstant",
     "%z:gr32 = MOV32r0 implicit-def dead $eflags; %w:gr64 = SUBREG_TO_REG 0, "
     "%z, %subreg.sub_32bit; $rax = COPY %w; RET 0, $rax",
     "MOV64mi32 " SLOT ", 0; $rax = MOV64rm " SLOT "; RET 0, $rax", "MOV64mi32",
     "MOV32mi"},
    {"FoldedSymbol", "$eax = MOV32ri64 @g;" EAX,
     "MOV32mi " SLOT ", @g; $eax = MOV32rm " SLOT ";" EAX, "@g", "@h"},
    {"FoldedSelfTest",
     GPRS "TEST32rr $ecx, $ecx" FLAGS
          "$al = SETCCr 4, implicit $eflags; RET 0, $al",
     GPRS "MOV32mr " SLOT ", $ecx; CMP32mi " SLOT ", 0" FLAGS
          "$al = SETCCr 4, implicit $eflags; RET 0, $al",
     ", $ecx;", ", $edx;"},
    {"FoldedNarrowLoad", VECTORS "$xmm0 = VPMOVZXBWrr $xmm1;" XMM0,
     VECTORS SPILL_ZMM1 "$xmm0 = VPMOVZXBWrm " SLOT ";" XMM0,
     "BWrm %stack.0, 1, $noreg, 0", "BWrm %stack.0, 1, $noreg, 8"},
    {"FoldedNarrowStore", VECTORS "$xmm0 = VCVTPS2PHYrr $ymm1, 0" MXCSR XMM0,
     VECTORS "VCVTPS2PHYmr " WIDE_SLOT ", $ymm1, 0" MXCSR
             "$xmm0 = VMOVAPSrm " SLOT ";" XMM0,
     "VMOVAPSrm", "VMOVSDrm"},
    {"FoldNeedsAlignment", VECTORS "$xmm0 = PADDDrr $xmm0, $xmm1;" XMM0,
     VECTORS "MOVUPSmr %stack.0<64>, 1, $noreg, 16, $noreg, $xmm1; $xmm0 = "
             "PADDDrm $xmm0, %stack.0, 1, $noreg, 16, $noreg;" XMM0,
     "16, $noreg, $xmm1; $xmm0 = PADDDrm $xmm0, %stack.0, 1, $noreg, 16",
     "8, $noreg, $xmm1; $xmm0 = PADDDrm $xmm0, %stack.0, 1, $noreg, 8",
     "needs 16-byte alignment"},
    {"UnfoldedLoad",
     GPRS "$eax = AND32rm $eax, " MEMORY
          ", implicit-def $eflags :: (load (s32));" EAX,
     GPRS "$ecx = MOV32rm " MEMORY
          " :: (load (s32)); $ecx = AND32rr $ecx, $eax" FLAGS FROM_ECX,
     "$rdi, 1", "$rdx, 1"},
    {"UnfoldedBroadcast",
     VECTORS "$zmm0 = VPADDDZrmb $zmm0, " MEMORY " :: (load (s32));" ZMM0,
     VECTORS "$zmm1 = VPBROADCASTDZrm " MEMORY
             " :: (load (s32)); $zmm0 = VPADDDZrr $zmm0, $zmm1;" ZMM0,
     "VPBROADCASTDZrm", "VPBROADCASTQZrm"},
    {"ZeroFromTheConstantPool",
     VECTORS "$xmm1 = V_SET0; $xmm0 = VPSUBDrr $xmm0, $xmm1;" XMM0,
     VECTORS "$xmm0 = VPSUBDrm $xmm0, $rip, 1, $noreg, %const.0, $noreg;" XMM0,
     "%const.0", "%const.1", "wrong: a use reads the wrong value",
     "constants:\n"
     "  - { id: 0, value: '<4 x i32> <i32 0, i32 0, i32 0, i32 0>' }\n"
     "  - { id: 1, value: '<4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>' }\n"},
    {"ZeroIdiom", "$eax = MOV32r0 implicit-def $eflags;" EAX,
     "$eax = XOR32rr undef $eax, undef $eax" FLAGS EAX,
     "XOR32rr undef $eax, undef $eax" FLAGS, "MOV32ri 1;"},
    {"ZeroClobbersFlags",
     GPRS
     "%z:gr32 = MOV32ri 0; $eax = CMOV32rr $eax, %z, 4, implicit $eflags;" EAX,
     GPRS
     "$ecx = MOV32ri 0; $eax = CMOV32rr $eax, $ecx, 4, implicit $eflags;" EAX,
     "MOV32ri 0", "MOV32r0 implicit-def dead $eflags"},
    {"OnesIdiom", "$xmm0 = V_SETALLONES;" XMM0,
     "$xmm0 = VPCMPEQDrr undef $xmm0, undef $xmm0;" XMM0, "VPCMPEQDrr",
     "VXORPSrr"},
    {"OneByIncrement", "$eax = MOV32r1 implicit-def $eflags;" EAX,
     "$eax = XOR32rr undef $eax, undef $eax" FLAGS
     "$eax = INC32r $eax" FLAGS EAX,
     "INC32r", "DEC32r"},
    {"PushedConstant", "$eax = MOV32ImmSExti8 -3;" EAX,
     "PUSH64i32 -3, implicit-def $rsp, implicit $rsp; $rax = POP64r "
     "implicit-def $rsp, implicit $rsp;" EAX,
     "-3", "3", "wrong: a use reads the wrong value", "", ""},
    {"CarryMask",
     GPRS "$eax = SETB_C32r implicit-def $eflags, implicit $eflags;" EAX,
     GPRS "$eax = SBB32rr undef $eax, undef $eax, implicit-def $eflags, "
          "implicit $eflags;" EAX,
     "$eax, undef $eax", "$eax, undef $ecx", "wrong: two undefined reads"},
    {"RotateByDoubleShift", GPRS "$eax = SHLDROT32ri $eax, 7" FLAGS EAX,
     GPRS "$eax = SHLD32rri8 $eax, $eax, 7" FLAGS EAX, "$eax, 7", "$ecx, 7"},
    {"Blend", VECTORS "$xmm0 = VMOVSSrr $xmm0, $xmm1;" XMM0,
     VECTORS "$xmm0 = VBLENDPSrri $xmm1, $xmm0, 14;" XMM0, "14", "12"},
    {"ShuffleDoubles", VECTORS "$xmm0 = MOVSDrr $xmm0, $xmm1;" XMM0,
     VECTORS "$xmm1 = SHUFPDrri $xmm1, $xmm0, 2;" FROM_XMM1, ", 2;", ", 3;"},
    {"HighToLow", VECTORS "$xmm0 = VMOVHLPSrr $xmm0, $xmm1;" XMM0,
     VECTORS "$xmm0 = VUNPCKHPDrr $xmm1, $xmm0;" XMM0, "VUNPCKHPD",
     "VUNPCKLPD"},
    {"FoldedHighToLow", VECTORS "$xmm0 = VMOVHLPSrr $xmm0, $xmm1;" XMM0,
     VECTORS SPILL_ZMM1
     "$xmm0 = VMOVLPSrm $xmm0, %stack.0, 1, $noreg, 8, $noreg;" XMM0,
     "VMOVLPSrm", "VMOVHPSrm"},
    {"ExtractedLane",
     VECTORS "VMOVAPSZ128mr_NOVLX " MEMORY ", $xmm1 :: (store (s128)); RET 0",
     VECTORS "VEXTRACTF128mr(i) " MEMORY ", $ymm1, 0 :: (store (s128)); RET 0",
     "$ymm1, 0", "$ymm1, 1"},
    {"InsertSingle", VECTORS "$xmm0 = VINSERTPSrr(i) $xmm0, $xmm1, 12;" XMM0,
     VECTORS "$xmm0 = VINSERTPSrr(i) $xmm1, $xmm0, 92;" XMM0, "92", "88"},
    {"PermuteLanes",
     VECTORS "$ymm0 = VPERM2F128rr(i) $ymm0, $ymm1, 33; RET 0, $ymm0",
     VECTORS "$ymm0 = VPERM2F128rr(i) $ymm1, $ymm0, 3; RET 0, $ymm0", ", 3;",
     ", 33;"},
    {"ShuffleLanes",
     VECTORS "$ymm0 = VSHUFF64X2Z256rri $ymm0, $ymm1, 3; RET 0, $ymm0",
     VECTORS "$ymm0 = VPERM2F128rr(i) $ymm0, $ymm1, 49; RET 0, $ymm0", "49",
     "33"},
    {"ShuffleFourLanes",
     VECTORS "$zmm0 = VSHUFI32X4Zrri $zmm0, $zmm1, 78;" ZMM0,
     VECTORS "$zmm0 = VALIGNQZrri $zmm1, $zmm0, 4;" ZMM0, ", 4;", ", 2;"},
    {"AlignedElements", VECTORS "$xmm0 = VALIGNDZ128rri $xmm0, $xmm1, 3;" XMM0,
     VECTORS "$xmm0 = VPALIGNRrri $xmm0, $xmm1, 12;" XMM0, "12", "3"},
    {"AlignedElementsWrapAndBytesDoNot",
     VECTORS "$xmm0 = VALIGNQZ128rri $xmm0, $xmm1, 3;" XMM0,
     VECTORS "$xmm0 = VPALIGNRrri $xmm0, $xmm1, 8;" XMM0, ", 8;", ", 24;"},
    {"AlignedBytesStayInTheirLane",
     VECTORS "$ymm0 = VSHUFPDYrri $ymm1, $ymm0, 5; RET 0, $ymm0",
     VECTORS "$ymm0 = VPALIGNRYrri $ymm0, $ymm1, 8; RET 0, $ymm0",
     "VPALIGNRYrri $ymm0, $ymm1, 8", "VALIGNQZ256rri $ymm0, $ymm1, 1"},
    {"MaskedMoveBecomesBlend",
     VECTORS "$zmm0 = VMOVDQA32Zrrk $zmm0, $k1, $zmm1;" ZMM0,
     VECTORS "$zmm0 = VPBLENDMDZrrk $k1, $zmm0, $zmm1;" ZMM0, "MDZ", "MQZ"},
    {"MaskedOperandsCommute",
     VECTORS "$zmm0 = VPADDDZrrk $zmm0, $k1, $zmm1, $zmm2;" ZMM0,
     VECTORS "$zmm0 = VPADDDZrrk $zmm0, $k1, $zmm2, $zmm1;" ZMM0,
     "$zmm0 = VPADDDZrrk $zmm0, $k1, $zmm2, $zmm1;" ZMM0,
     "$zmm1 = VPADDDZrrk $zmm1, $k1, $zmm0, $zmm2;" FROM_ZMM1},
    {"FusedMultiply",
     VECTORS "$xmm0 = VFMADD213PSr $xmm0, $xmm1, $xmm2" MXCSR XMM0,
     VECTORS "$xmm2 = VFMADD231PSr $xmm2, $xmm0, $xmm1" MXCSR
             "$xmm0 = COPY $xmm2;" XMM0,
     "231", "132"},
    {"ScalarFusedMultiplyKeepsItsFirstSource",
     VECTORS "$xmm0 = VFMADD213SSr_Int $xmm0, $xmm1, $xmm2" MXCSR XMM0,
     VECTORS "$xmm0 = VFMADD132SSr_Int $xmm0, $xmm2, $xmm1" MXCSR XMM0,
     "$xmm0 = VFMADD132SSr_Int $xmm0, $xmm2, $xmm1" MXCSR XMM0,
     "$xmm1 = VFMADD213SSr_Int $xmm1, $xmm0, $xmm2" MXCSR FROM_XMM1},
    {"TernaryLogic",
     VECTORS "$zmm0 = VPTERNLOGDZrri $zmm0, $zmm1, $zmm2, 202;" ZMM0,
     VECTORS "$zmm1 = VPTERNLOGDZrri $zmm1, $zmm0, $zmm2, 226;" FROM_ZMM1,
     "226", "202"},
    {"TwoTablePermute", VECTORS "$zmm0 = VPERMI2DZrr $zmm0, $zmm1, $zmm2;" ZMM0,
     VECTORS "$zmm1 = VPERMT2DZrr $zmm1, $zmm0, $zmm2;" FROM_ZMM1, "T2", "I2"},
    {"FloatCompare",
     VECTORS "$k0 = VCMPPSZrri $zmm0, $zmm1, 1" MXCSR "$eax = KMOVWrk $k0;" EAX,
     VECTORS "$k0 = VCMPPSZrri $zmm1, $zmm0, 14" MXCSR
             "$eax = KMOVWrk $k0;" EAX,
     "14", "6", "wrong: an instruction is replaced"},
    {"IntegerCompare",
     VECTORS "$k0 = VPCMPDZrri $zmm0, $zmm1, 1; $eax = KMOVWrk $k0;" EAX,
     VECTORS "$k0 = VPCMPDZrri $zmm1, $zmm0, 6; $eax = KMOVWrk $k0;" EAX, "6;",
     "5;"},
    {"XOPCompare", VECTORS "$xmm0 = VPCOMDri $xmm0, $xmm1, 1;" XMM0,
     VECTORS "$xmm0 = VPCOMDri $xmm1, $xmm0, 3;" XMM0, "3;", "2;"},
    {"CarrylessMultiply", VECTORS "$xmm0 = VPCLMULQDQrri $xmm0, $xmm1, 1;" XMM0,
     VECTORS "$xmm0 = VPCLMULQDQrri $xmm1, $xmm0, 16;" XMM0, "16", "1"},
    {"AccumulatorStays",
     VECTORS "$zmm0 = VPMADD52LUQZr $zmm0, $zmm1, $zmm2;" ZMM0,
     VECTORS "$zmm0 = VPMADD52LUQZr $zmm0, $zmm2, $zmm1;" ZMM0,
     "$zmm0 = VPMADD52LUQZr $zmm0, $zmm2, $zmm1;" ZMM0,
     "$zmm1 = VPMADD52LUQZr $zmm1, $zmm0, $zmm2;" FROM_ZMM1},
    {"ReverseSubtract",
     "liveins: $mm0, $mm1; $mm0 = PFSUBrr $mm0, $mm1; RET 0, $mm0",
     "liveins: $mm0, $mm1; $mm1 = PFSUBRrr $mm1, $mm0; $mm0 = COPY $mm1; RET "
     "0, $mm0",
     "PFSUBR", "PFSUB"},
    {"HalfFloatSpill", VECTORS "%h:fr16x = COPY $xmm1; RET 0, %h",
     VECTORS "VMOVSHZmr " SLOT ", $xmm1; $xmm0 = VMOVSHZrm_alt " SLOT ";" XMM0,
     ", $xmm1;", ", $xmm2;"},
    {"LoadThatLostItsMemoryOperand",
     VECTORS "$zmm0 = VMOVDQA32Zrmk $zmm0, $k1, " MEMORY
             " :: (load (s512));" ZMM0,
     VECTORS "$zmm0 = VPBLENDMDZrmk $k1, $zmm0, " MEMORY ";" ZMM0,
     "$rdi, 1, $noreg, 0", "$rdi, 1, $noreg, 64"},
    {"PartOfADeclaredResult", "RDTSC implicit-def $rax, implicit-def $rdx;" EAX,
     "RDTSC implicit-def dead $rax, implicit-def dead $rdx, implicit-def "
     "$eax;" EAX,
     "$eax;", "$eax; $eax = COPY $edx;"},
    {"StoreWiderThanItsValue",
     VECTORS "%h:fr16x = COPY $xmm1; VMOVSSZmr " MEMORY
             ", %h :: (store (s32)); RET 0",
     VECTORS "MOVSSmr " MEMORY ", $xmm1 :: (store (s32)); RET 0", ", $xmm1",
     ", $xmm2"},
    {"FoldedLoadNeedsNoMoreAlignment",
     VECTORS "$xmm1 = MOVUPSrm " MEMORY
             " :: (load (s128), align 1); $xmm0 = PADDDrr $xmm0, $xmm1;" XMM0,
     VECTORS "$xmm1 = MOVDQUrm " MEMORY
             " :: (load (s128), align 1); $xmm0 = PADDDrr $xmm0, $xmm1;" XMM0,
     "MOVDQUrm", "MOVDQArm"},
    {"FoldedLoadIsNoWider",
     GPRS "$eax = MOV32rm " MEMORY " :: (load (s32)); RET 0, $ax",
     GPRS "$ax = MOV16rm " MEMORY " :: (load (s16)); RET 0, $ax",
     "$ax = MOV16rm", "$rax = MOV64rm"},
    {"SSECompareCommutesOnlyIfSymmetric",
     VECTORS "$xmm0 = CMPPSrri $xmm0, $xmm1, 4" MXCSR
             "$xmm0 = CMPPSrri $xmm0, $xmm2, 1" MXCSR XMM0,
     VECTORS "$xmm1 = CMPPSrri $xmm1, $xmm0, 4" MXCSR
             "$xmm1 = CMPPSrri $xmm1, $xmm2, 1" MXCSR FROM_XMM1,
     "$xmm1 = CMPPSrri $xmm1, $xmm2, 1" MXCSR,
     "$xmm2 = CMPPSrri $xmm2, $xmm1, 14" MXCSR "$xmm1 = COPY $xmm2;",
     "wrong: an instruction is replaced"},
    {"LeastImmediateHasNoNegative",
     GPRS "$rax = SUB64ri32 $rax, -2147483648" FLAGS "RET 0, $rax",
     GPRS "$rax = SUB64ri32 $rax, -2147483648" FLAGS "RET 0, $rax",
     "SUB64ri32 $rax, -2147483648" FLAGS,
     "LEA64r $rax, 1, $noreg, -2147483648, $noreg;"},
    {"MirroredDoubleShiftSetsTheZeroFlag",
     GPRS "$eax = SHLD32rri8 $eax, $ecx, 5" FLAGS
          "$al = SETCCr 4, implicit $eflags; RET 0, $al",
     GPRS "$ecx = SHRD32rri8 $ecx, $eax, 27" FLAGS
          "$al = SETCCr 4, implicit $eflags; RET 0, $al",
     "$eax, 27", "$edx, 27"},
    {"FoldDropsAnImplicitUse",
     GPRS "%a:gr32 = COPY $ecx; $eax = IMUL32rr $eax, %a, implicit-def "
          "$eflags, implicit %a:gr32; CMP32rr $eax, $edx, implicit-def "
          "$eflags, implicit %a;" EAX,
     GPRS "MOV32mr " SLOT ", $ecx; $eax = IMUL32rm $eax, " SLOT FLAGS EAX,
     ", $ecx;", ", $edx;"},
    {"ImmutableArgumentIsLoadedAgain",
     GPRS "%a:gr32 = MOV32rm %fixed-stack.0, 1, $noreg, 0, $noreg :: (load "
          "(s32)); MOV32mr " MEMORY
          ", $ecx :: (store (s32)); $eax = COPY %a;" EAX,
     GPRS "MOV32mr " MEMORY
          ", $ecx :: (store (s32)); $eax = MOV32rm %fixed-stack.0, 1, $noreg, "
          "0, $noreg :: (load (s32));" EAX,
     "stack.0, 1, $noreg, 0", "stack.0, 1, $noreg, 4",
     "wrong: a use reads the wrong value",
     "fixedStack:\n  - { id: 0, offset: 0, size: 8, isImmutable: true }\n"},
    {"AbsentRegister", GPRS "$eax = XOR32rr $eax, $noreg" FLAGS EAX,
     GPRS "$eax = XOR32rr $eax, $noreg" FLAGS EAX, "$eax = XOR",
     "$eax = COPY $ecx; $eax = XOR"},
    {"JumpTable",
     "bb.0:; successors: %bb.1, %bb.2;" GPRS
     "$rcx = LEA64r $rip, 1, $noreg, %jump-table.0, $noreg; JMP64r $rcx; "
     "bb.1:;" EAX "; bb.2:; $eax = COPY $edx;" EAX,
     "bb.0:; successors: %bb.2, %bb.1;" GPRS
     "$rcx = LEA64r $rip, 1, $noreg, %jump-table.0, $noreg; JMP64r $rcx; "
     "bb.1:;" EAX "; bb.2:; $eax = COPY $edx;" EAX,
     "bb.1:;" EAX "; bb.2:; $eax = COPY $edx;",
     "bb.1:; $eax = COPY $edx;" EAX "; bb.2:;",
     "wrong: a use reads the wrong value",
     "jumpTable:\n  kind: label-difference32\n  entries:\n    - { id: 0, "
     "blocks: ['%bb.1', '%bb.2'] }\n"},
    {"MaskSpill", VECTORS "$rax = KMOVQrk $k1; RET 0, $rax",
     VECTORS "KMOVQmk " SLOT ", $k1; $rax = MOV64rm " SLOT "; RET 0, $rax",
     "KMOVQmk", "KMOVWmk"},
    {"X87Spill", "liveins: $fp0; %a:rfp80 = COPY $fp0; RET 0, %a",
     "liveins: $fp0; ST_FpP80m %stack.0<10>, 1, $noreg, 0, $noreg, $fp0, "
     "implicit-def $fpsw, implicit $fpcw;"
     "$fp1 = LD_Fp80m " SLOT
     ", implicit-def $fpsw, implicit $fpcw; RET 0, $fp1",
     "ST_FpP80m", "ST_Fp64m"},
    {"InvertedPairOfBranches",
     "bb.0:;" GPRS "JCC_1 %bb.2, 5, implicit $eflags; JCC_1 %bb.2, 10, "
     "implicit $eflags; bb.1:;" EAX "; bb.2:;" FROM_ECX,
     "bb.0:;" GPRS "JCC_1 %bb.2, 5, implicit $eflags; JCC_1 %bb.1, 11, "
     "implicit $eflags; bb.2:;" FROM_ECX "; bb.1:;" EAX,
     "11", "10", "wrong: a branch goes to the wrong block"},
};

TEST(X86Shuffle, NeedsItsExtensionWhereItStandsForAnother) {
  struct Row {
    const char *Lacking, *Having, *Before, *After;
  };
  for (auto [Lacking, Having, Before, After] :
       {Row{"+sse2", "+ssse3", "$xmm0 = SHUFPDrri $xmm0, $xmm0, 1;",
            "$xmm0 = PALIGNRrri $xmm0, $xmm0, 8;"},
        Row{"+sse2", "+sse4.1", "$xmm0 = MOVSDrr $xmm0, $xmm1;",
            "$xmm0 = BLENDPDrri $xmm0, $xmm1, 1;"},
        Row{"+ssse3", "+avx", "$xmm0 = SHUFPDrri $xmm0, $xmm1, 1;",
            "$xmm0 = VSHUFPDrri $xmm0, $xmm1, 1;"},
        Row{"+avx", "+avx2", "$ymm0 = VSHUFPDYrri $ymm1, $ymm0, 5;",
            "$ymm0 = VPALIGNRYrri $ymm0, $ymm1, 8;"},
        Row{"+avx", "+avx2", "$xmm0 = VBLENDPSrri $xmm0, $xmm1, 1;",
            "$xmm0 = VPBLENDDrri $xmm0, $xmm1, 1;"},
        Row{"+avx", "+avx2", "$xmm0 = VPSHUFDri $xmm1, 0;",
            "$xmm0 = VBROADCASTSSrr $xmm1;"},
        Row{"+avx512vl", "+avx512vl,+avx512bw",
            "$xmm0 = VALIGNDZ128rri $xmm0, $xmm1, 3;",
            "$xmm0 = VPALIGNRZ128rri $xmm0, $xmm1, 12;"}}) {
    auto Judge = [&](const char *Features) {
      const std::string Head = "liveins: $ymm0, $ymm1;";
      return judgePair({"x86_64", "", Features}, Head + Before + XMM0,
                       Head + After + XMM0);
    };
    EXPECT_EQ(Judge(Having), "correct") << After;
    EXPECT_THAT(Judge(Lacking), testing::HasSubstr("it needs")) << After;
  }
}

class X86Rule : public testing::TestWithParam<RuleCase> {};
TEST_P(X86Rule, AcceptsAndRejects) { expectRule(X86, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, X86Rule, testing::ValuesIn(X86Cases),
                         testing::PrintToStringParamName());

} // namespace
} // namespace rafuzz
