// Nothing here traps, and every result is defined for every input.

#include "generators/x86/X86Tables.h"
#include "generators/Catalog.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

// A write to a 32-bit register zeroes the upper half, and so does a VEX write
// to a vector register. Those parts are not writable.
const PartSpec Low8{"sub_8bit", "GR8", 0, true};
const PartSpec Low16{"sub_16bit", "GR16", 0, true};

constexpr unsigned Any = ~0U;

std::vector<TypeSpec> types64() {
  return {
      {"GR64_with_sub_8bit GR64_NOSP GR64 | GR64_ABCD GR64_NOREX_NOSP GR64_TC",
       8,
       12,
       "MOV64rm m8:5",
       "MOV64mr m8:5",
       {{"sub_32bit", "GR32"}, Low16, Low8}},
      {"GR32 GR32_NOSP | GR32_ABCD GR32_NOREX",
       4,
       10,
       "MOV32rm m4:5",
       "MOV32mr m4:5",
       {Low16, Low8}},
      {"GR16 | GR16_ABCD GR16_NOREX",
       2,
       1,
       "MOV16rm m2:5",
       "MOV16mr m2:5",
       {Low8}},
      {"GR8 | GR8_ABCD_L", 1, 2, "MOV8rm m1:5", "MOV8mr m1:5"},
  };
}

std::vector<TypeSpec> typesOfAVX2() {
  return {
      {"VR128", 16, 3, "VMOVAPSrm m16:5", "VMOVAPSmr m16:5", {}, Any, 45},
      {"VR256",
       32,
       2,
       "VMOVAPSYrm m32:5",
       "VMOVAPSYmr m32:5",
       {{"sub_xmm", "VR128"}},
       Any,
       35},
      {"FR32", 4, 2, "VMOVSSrm_alt m4:5", "VMOVSSmr m4:5", {}, Any, 15},
      {"FR64", 8, 2, "VMOVSDrm_alt m8:5", "VMOVSDmr m8:5", {}, Any, 15},
  };
}

std::vector<TypeSpec> typesOfAVX512() {
  return {
      {"VR128X VR128 | VR128",
       16,
       3,
       "VMOVAPSZ128rm m16:5",
       "VMOVAPSZ128mr m16:5",
       {},
       Any,
       45},
      {"VR256X VR256 | VR256",
       32,
       2,
       "VMOVAPSZ256rm m32:5",
       "VMOVAPSZ256mr m32:5",
       {{"sub_xmm", "VR128X"}},
       Any,
       35},
      {"VR512 | VR512_0_15",
       64,
       2,
       "VMOVAPSZrm m64:5",
       "VMOVAPSZmr m64:5",
       {{"sub_ymm", "VR256X"}, {"sub_xmm", "VR128X"}},
       Any,
       30},
      {"FR32X FR32", 4, 2, "VMOVSSZrm_alt m4:5", "VMOVSSZmr m4:5", {}, Any, 15},
      {"FR64X FR64", 8, 2, "VMOVSDZrm_alt m8:5", "VMOVSDZmr m8:5", {}, Any, 15},
      {"VK16WM VK16", 2, 3, "KMOVWkm m2:5", "KMOVWmk m2:5", {}, Any, 30},
  };
}

std::vector<TypeSpec> types32() {
  return {
      {"GR32 GR32_NOSP GR32_ABCD | GR32_ABCD",
       4,
       12,
       "MOV32rm m4:5",
       "MOV32mr m4:5",
       {Low16, Low8, {"sub_8bit_hi", "GR8", 1, true}}},
      {"GR16 | GR16_ABCD", 2, 2, "MOV16rm m2:5", "MOV16mr m2:5", {Low8}},
      {"GR8 | GR8_ABCD_L", 1, 3, "MOV8rm m1:5", "MOV8mr m1:5"},
  };
}

const TypeSpec VectorOfSSE{"VR128", 16, 5, "MOVAPSrm m16:5", "MOVAPSmr m16:5"};
const TypeSpec FloatsOfSSE[] = {
    {"FR32", 4, 2, "MOVSSrm_alt m4:5", "MOVSSmr m4:5", {}, Any, 15},
    {"FR64", 8, 2, "MOVSDrm_alt m8:5", "MOVSDmr m8:5", {}, Any, 15},
};

constexpr unsigned Arithmetic = SetsFlags | ZeroesRest;

const FamilySpec Integer[] = {
    {"{ADD,AND,OR}{8,16,32,64}rr", "", Arithmetic, 10},
    {"{SUB,XOR}{8,16,32,64}rr", "", Arithmetic | CancelsItself, 6},
    {"{ADC,SBB}{8,16,32,64}rr NEG{8,16,32,64}r", "", Arithmetic},
    {"{ADD,SUB,AND,OR,XOR,ADC,SBB}8ri", "i8", Arithmetic, 4},
    {"{ADD,SUB,AND,OR,XOR,ADC,SBB}16ri", "i16", Arithmetic, 4},
    {"{ADD,SUB,AND,OR,XOR,ADC,SBB}{32ri,64ri32}", "i32", Arithmetic, 4},
    {"{ADD,SUB,AND,OR,XOR}8rm", "r m1:5", Arithmetic},
    {"{ADD,SUB,AND,OR,XOR}16rm", "r m2:5", Arithmetic},
    {"{ADD,SUB,AND,OR,XOR}32rm", "r m4:5", Arithmetic},
    {"{ADD,SUB,AND,OR,XOR}64rm", "r m8:5", Arithmetic},
    {"{ADD,SUB,XOR}8mr", "m1:5", SetsFlags, 1},
    {"{ADD,SUB,XOR}16mr", "m2:5", SetsFlags, 1},
    {"{ADD,SUB,XOR}32mr", "m4:5", SetsFlags, 1},
    {"{ADD,SUB,XOR}64mr", "m8:5", SetsFlags, 1},
    {"{INC,DEC,NOT}{8,16,32,64}r BSWAP{32,64}r", "", ZeroesRest, 3},
    {"IMUL{16,32,64}rr POPCNT{16,32,64}rr", "", ZeroesRest},
    {"IMUL{32rri,64rri32}", "i32", ZeroesRest, 1},
    {"{SHL,SHR,SAR,ROL,ROR}{8,16,32,64}ri", "1..7", ZeroesRest, 3},
    {"{SHL,SHR,SAR,ROL,ROR}{8,16,32,64}rCL"},
    {"SH{L,R}D{16,32,64}rri8", "1..15", ZeroesRest, 1},
    {"{MUL,IMUL}{16,32,64}r CDQ CQO CWDE CDQE"},
    {"{CMP,TEST}{8,16,32,64}rr", "", SetsFlags},
    {"{CMP,TEST}8ri", "i8", SetsFlags, 1},
    {"{CMP,TEST}{32ri,64ri32}", "i32", SetsFlags, 1},
    {"CMOV{16,32,64}rr SETCCr", "0..15", ZeroesRest, 4},
    {"MOV{Z,S}X32rr{8,16} MOVSX64rr{8,16,32} MOV32rr", "", ZeroesRest, 3},
    {"MOV{Z,S}X32rm8 MOVSX64rm8", "m1:5", ZeroesRest, 1},
    {"MOV{Z,S}X32rm16 MOVSX64rm16", "m2:5", ZeroesRest, 1},
    {"MOV32rm", "m4:5", ZeroesRest, 1},
    {"MOV32r0", "", ZeroesRest, 1},
    {"MOV8ri", "i8", 0, 1},
    {"MOV16ri", "i16", 0, 1},
    {"MOV32ri MOV64ri32", "i32", ZeroesRest, 1},
    {"MOV64ri", "i64", 0, 1},
};

const FamilySpec Integer64[] = {
    {"MOV32ri64", "0..2147483647", 0, 1},
    {"LEA64r LEA64_32r", "r 1..2 r i32 $noreg", ZeroesRest},
    {"{ANDN,BZHI,SHLX,SHRX,SARX,PDEP,PEXT,BLSI,BLSR,BLSMSK}{32,64}rr "
     "{LZCNT,TZCNT}{16,32,64}rr",
     "", ZeroesRest},
    {"RORX{32,64}ri", "1..31", ZeroesRest, 1},
    {"MULX{32,64}rr", "", 0, 1},
};

const FamilySpec SSE[] = {
    {"P{ADD,SUB}{B,W,D,Q}rr P{AND,ANDN,OR}rr {AND,OR}PSrr", "", 0, 6},
    {"PXORrr XORPSrr", "", CancelsItself},
    {"P{MIN,MAX}{S,U}{B,W,D}rr PMULL{W,D}rr PAVG{B,W}rr PCMP{EQ,GT}{B,W,D}rr"},
    {"PUNPCK{L,H}{BW,WD,DQ}rr PACK{SS,US}{WB,DW}rr PSHUFBrr PABS{B,W,D}rr"},
    {"PSHUF{D,LW,HW}ri PS{LL,RL}{W,D,Q}ri", "0..15"},
    {"P{ADDD,SUBW,XOR}rm", "r m16:5"},
    {"PBLENDVBrr0 PMOV{Z,S}X{BW,WD,DQ}rr PMULUDQrr PMADDWDrr PSADBWrr "
     "P{ADD,SUB}{,U}S{B,W}rr"},
    {"MOV{DI2PDI,PDI2DI,64toPQI,PQIto64}rr PMOVMSKBrr", "", 0, 1},
    {"PBLENDWrri PALIGNRrri", "0..15", 0, 1},
    {"V_SET0 V_SETALLONES", "", 0, 1},
};

const FamilySpec AVX[] = {
    {"VP{ADD,SUB}{B,W,D,Q}{,Y}rr VP{AND,ANDN,OR}{,Y}rr V{AND,OR}PS{,Y}rr", "",
     ZeroesRest, 6},
    {"VPXOR{,Y}rr VXORPS{,Y}rr", "", ZeroesRest | CancelsItself},
    {"VP{MIN,MAX}{S,U}{B,W,D}{,Y}rr VPMULL{W,D}{,Y}rr VPAVG{B,W}{,Y}rr "
     "VPCMP{EQ,GT}{B,W,D,Q}{,Y}rr",
     "", ZeroesRest},
    {"VPUNPCK{L,H}{BW,WD,DQ}{,Y}rr VPACK{SS,US}{WB,DW}{,Y}rr VPSHUFB{,Y}rr "
     "VPABS{B,W,D}{,Y}rr VPS{LL,RL}V{D,Q}{,Y}rr",
     "", ZeroesRest},
    {"VPSHUF{D,LW,HW}{,Y}ri VPS{LL,RL}{W,D,Q}{,Y}ri", "0..15", ZeroesRest},
    {"VP{ADDD,SUBW,XOR}rm", "r m16:5", ZeroesRest},
    {"VP{ADDD,SUBW,XOR}Yrm", "r m32:5", ZeroesRest},
    {"VPBLEND{W,WY,DY}rri", "0..127", ZeroesRest, 1},
    {"VPBLENDDrri", "0..15", ZeroesRest, 1},
    {"V{INSERT,EXTRACT}I128rr{,i}", "0..1", ZeroesRest},
    {"VPMOV{Z,S}X{BW,WD,DQ}Yrr VPBROADCAST{B,W,D,Q}Yrr VPERMDYrr", "",
     ZeroesRest},
    {"AVX_SET0 AVX2_SETALLONES", "", 0, 1},
};

const FamilySpec AVX512[] = {
    {"VP{ADD,SUB}{B,W,D,Q}Z{,128,256}rr VP{AND,ANDN,OR}{D,Q}Z{,128,256}rr", "",
     ZeroesRest, 6},
    {"VPXOR{D,Q}Z{,128,256}rr", "", ZeroesRest | CancelsItself},
    {"VP{MIN,MAX}{S,U}{D,Q}Z{,128,256}rr VPMULL{D,Q}Z{,128,256}rr "
     "VP{ABS,LZCNT,ROLV,SRAV}{D,Q}Z{,128,256}rr",
     "", ZeroesRest},
    {"VP{ADD,SUB,AND,OR,XOR,MULL,MAXS,MINU,ABS}{D,Q}Z{,128,256}rr{k,kz}", "",
     ZeroesRest, 4},
    {"VMOVDQA{32,64}Z{,128,256}rrk VPBLENDM{D,Q}Z{,128,256}rrk", "",
     ZeroesRest},
    {"VPTERNLOG{D,Q}Z{,128,256}rri", "0..255", ZeroesRest},
    {"V{INSERT,EXTRACT}I{32x4,64x4,32X4,64X4}Zrr{,i}", "0..1", ZeroesRest},
    {"VP{CMPEQ,CMPGT,TESTM}{D,Q}Z{,128,256}rr{,k}", "", 0, 4},
    {"K{AND,ANDN,OR,XOR,XNOR,NOT}W{rr,kk} KMOVW{kr,rk}", "", 0, 3},
    {"KSHIFT{L,R}W{ri,ki}", "1..15", 0, 1},
    {"AVX512_{128,256,512}_SET0 AVX512_512_SETALLONES KSET{0,1}W", "", 0, 1},
};

// Exceptions are masked.
const FamilySpec FloatingPoint[] = {
    {"V{ADD,SUB,MUL,DIV}S{S,D}{,Z}rr", "", 0, 4},
    {"VMOV{DI2SS,SS2DI,64toSD,SDto64}Zrr", "", 0, 1},
    {"AVX512_FsFLD0S{S,D}", "", 0, 1},
    {"V{ADD,SUB,MUL}P{S,D}{,Y,Z}rr VFM{ADD,SUB}{132,213,231}P{S,D}{,Y,Z}r", "",
     ZeroesRest, 1},
};

const FamilySpec FloatingPointOfAVX2[] = {
    {"V{ADD,SUB,MUL,DIV}S{S,D}rr", "", 0, 4},
    {"VMOV{DI2SS,SS2DI,64toSD,SDto64}rr", "", 0, 1},
    {"FsFLD0S{S,D}", "", 0, 1},
    {"V{ADD,SUB,MUL}P{S,D}{,Y}rr VFM{ADD,SUB}{132,213,231}P{S,D}{,Y}r", "",
     ZeroesRest, 1},
};

const FamilySpec FloatingPointOfSSE[] = {
    {"{ADD,SUB,MUL,DIV}S{S,D}rr", "", 0, 4},
    {"MOV{DI2SS,SS2DI,64toSD,SDto64}rr FsFLD0S{S,D}", "", 0, 1},
    {"{ADD,SUB,MUL}P{S,D}rr", "", 0, 1},
};

// With a destination of their own.
const FamilySpec APX[] = {
    {"{ADD,AND,OR,SUB,XOR,ADC,SBB}{32,64}rr_ND NEG{32,64}r_ND", "", Arithmetic,
     8},
    {"{ADD,SUB,AND,OR,XOR}{32ri,64ri32}_ND", "i32", Arithmetic, 3},
    {"{INC,DEC,NOT}{32,64}r_ND IMUL{32,64}rr_ND", "", ZeroesRest},
    {"{SHL,SHR,SAR,ROL,ROR}{32,64}ri_ND", "1..7", ZeroesRest},
    {"CMOV{32,64}rr_ND", "0..15", ZeroesRest, 3},
};

/// The opcodes above that need a feature of their own.
constexpr std::pair<StringRef, StringRef> Extensions[] = {
    {"+cmov", "CMOV{16,32,64}rr"},
    {"+popcnt", "POPCNT{16,32,64}rr"},
    {"+lzcnt", "LZCNT{16,32,64}rr"},
    {"+bmi", "{ANDN,BLSI,BLSR,BLSMSK}{32,64}rr TZCNT{16,32,64}rr"},
    {"+bmi2", "{BZHI,SHLX,SHRX,SARX,PDEP,PEXT,MULX}{32,64}rr RORX{32,64}ri"},
    {"+ssse3", "PSHUFBrr PABS{B,W,D}rr PALIGNRrri"},
    {"+sse4.1", "P{MIN,MAX}{SB,SD,UW,UD}rr PMULLDrr PACKUSDWrr PBLENDVBrr0 "
                "PMOV{Z,S}X{BW,WD,DQ}rr PBLENDWrri"},
    {"+fma", "VFM{ADD,SUB}{132,213,231}P{S,D}{,Y}r"},
    {"+avx512cd", "VPLZCNT{D,Q}Z{,128,256}rr"},
};

} // namespace

Tables x86Tables(const MCSubtargetInfo &For) {
  bool Is64Bit = For.getTargetTriple().isArch64Bit();
  Tables Result;
  Result.Types = Is64Bit ? types64() : types32();
  append_range(Result.Families, Integer);
  append_range(Result.Families, SSE);
  if (Is64Bit)
    append_range(Result.Families, Integer64);
  if (Is64Bit && For.checkFeatures("+avx512vl,+avx512bw,+avx512dq")) {
    append_range(Result.Types, typesOfAVX512());
    append_range(Result.Families, AVX);
    append_range(Result.Families, AVX512);
    append_range(Result.Families, FloatingPoint);
  } else if (Is64Bit && For.checkFeatures("+avx2")) {
    append_range(Result.Types, typesOfAVX2());
    append_range(Result.Families, AVX);
    append_range(Result.Families, FloatingPointOfAVX2);
  } else if (For.checkFeatures("+sse2")) {
    Result.Types.push_back(VectorOfSSE);
    if (Is64Bit) {
      append_range(Result.Types, FloatsOfSSE);
      append_range(Result.Families, FloatingPointOfSSE);
    }
  }
  if (Is64Bit && For.checkFeatures("+ndd"))
    append_range(Result.Families, APX);
  for (auto [Feature, Opcodes] : Extensions)
    if (!For.checkFeatures(Feature))
      append_range(Result.Lacked, expandNames(Opcodes));
  Result.FlagsRegister = "EFLAGS";
  Result.AmbientRegisters = "MXCSR";
  Result.FuelType = "GR32";
  return Result;
}

} // namespace rafuzz::gen
