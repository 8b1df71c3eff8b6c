// Nothing here traps, and every result is defined for every input. Memory
// operands: `m` is a base and a scaled offset, `b` a base alone, and `p` a base
// and an offset of zero.

#include "generators/aarch64/AArch64Tables.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

std::vector<PartSpec> members(ArrayRef<StringRef> Indices, unsigned Count,
                              StringRef Type, unsigned Bytes) {
  std::vector<PartSpec> Parts;
  for (auto [Position, Index] : enumerate(Indices.take_front(Count)))
    Parts.push_back({Index, Type, unsigned(Position) * Bytes, true});
  return Parts;
}

std::vector<PartSpec> doubles(unsigned Count) {
  return members({"dsub0", "dsub1", "dsub2", "dsub3"}, Count, "FPR64", 8);
}

std::vector<PartSpec> quads(unsigned Count) {
  return members({"qsub0", "qsub1", "qsub2", "qsub3"}, Count, "FPR128", 16);
}

std::vector<PartSpec> scalables(unsigned Count) {
  return members({"zsub0", "zsub1", "zsub2", "zsub3"}, Count, "ZPR", 16);
}

TypeSpec scalable(TypeSpec Spec) {
  Spec.Percent = 12;
  Spec.IsScalable = true;
  return Spec;
}

// A write to a register zeroes the rest of it, so only the members of tuples
// are writable.
std::vector<TypeSpec> types() {
  return {
      {"GPR64common GPR64 | GPR64arg tcGPR64 GPR64noip",
       8,
       10,
       "LDRXui m8:2",
       "STRXui r m8:2",
       {{"sub_32", "GPR32"}}},
      {"GPR32common GPR32 | GPR32arg", 4, 6, "LDRWui m4:2", "STRWui r m4:2"},
      {"FPR128 | FPR128_lo FPR128_0to7",
       16,
       4,
       "LDRQui m16:2",
       "STRQui r m16:2",
       {{"dsub", "FPR64"}, {"ssub", "FPR32"}}},
      {"FPR64 | FPR64_lo",
       8,
       2,
       "LDRDui m8:2",
       "STRDui r m8:2",
       {{"ssub", "FPR32"}}},
      {"FPR32", 4, 1, "LDRSui m4:2", "STRSui r m4:2"},
      {"DD", 16, 2, "LD1Twov8b b16", "ST1Twov8b r b16", doubles(2)},
      {"DDD", 24, 2, "LD1Threev8b b24", "ST1Threev8b r b24", doubles(3)},
      {"DDDD", 32, 3, "LD1Fourv8b b32", "ST1Fourv8b r b32", doubles(4)},
      {"QQ", 32, 4, "LD1Twov16b b32", "ST1Twov16b r b32", quads(2)},
      {"QQQ", 48, 4, "LD1Threev16b b48", "ST1Threev16b r b48", quads(3)},
      {"QQQQ", 64, 5, "LD1Fourv16b b64", "ST1Fourv16b r b64", quads(4)},
      scalable({"ZPR | ZPR_3b ZPR_4b",
                16,
                6,
                "LDR_ZXI m16:2",
                "STR_ZXI r m16:2",
                {{"zsub", "FPR128"}}}),
      scalable(
          {"ZPR2", 32, 6, "LDR_ZZXI p32:2", "STR_ZZXI r p32:2", scalables(2)}),
      scalable({"ZPR3", 48, 4, "LDR_ZZZXI p48:2", "STR_ZZZXI r p48:2",
                scalables(3)}),
      scalable({"ZPR4", 64, 6, "LDR_ZZZZXI p64:2", "STR_ZZZZXI r p64:2",
                scalables(4)}),
      scalable({"PPR PPR_3b | PPR_3b", 2, 6, "LDR_PXI p2:2", "STR_PXI r p2:2"}),
  };
}

constexpr unsigned Arithmetic = SetsFlags | ZeroesRest;

const FamilySpec Integer[] = {
    {"{ADD,AND,ORR,ORN,EON}{W,X}rr", "", ZeroesRest, 8},
    {"{SUB,EOR,BIC}{W,X}rr", "", ZeroesRest | CancelsItself, 4},
    {"{ADD,SUB,AND,BIC}S{W,X}rr {ADC,SBC}S{W,X}r", "", Arithmetic, 3},
    {"{ADD,SUB,AND,ORR,EOR,BIC}{W,X}rs", "1..31", ZeroesRest, 3},
    {"{ADD,SUB}{W,X}ri", "1..4095 0..12/12", ZeroesRest, 3},
    {"{ADD,SUB}S{W,X}ri", "0..4095 0", Arithmetic},
    {"{AND,ORR,EOR}{W,X}ri", "0..30", ZeroesRest},
    {"{LSL,LSR,ASR,ROR}V{W,X}r {U,S}DIV{W,X}r {U,S}MULHrr {ADC,SBC}{W,X}r", "",
     ZeroesRest},
    {"M{ADD,SUB}{W,X}rrr {U,S}M{ADD,SUB}Lrrr", "", ZeroesRest, 3},
    {"{CLZ,CLS,RBIT,REV,REV16}{W,X}r", "", ZeroesRest},
    {"{U,S,}BFM{W,X}ri", "0..31 0..31", ZeroesRest, 4},
    {"EXTR{W,X}rri", "0..31", ZeroesRest, 1},
    {"CS{EL,INC,INV,NEG}{W,X}r", "0..13", ZeroesRest, 3},
    {"CCM{P,N}{W,X}r", "0..15 0..13", SetsFlags, 1},
    {"MOVK{W,X}i", "0..65535 0..16/16", ZeroesRest},
    {"MOV{Z,N}{W,X}i", "0..65535 0..16/16", ZeroesRest, 1},
    {"MOVi32imm", "i32", ZeroesRest, 1},
    {"MOVi64imm", "i64", 0, 1},
    {"LDR{BB,SBW,SBX}ui", "m1:2", ZeroesRest, 1},
    {"LDR{HH,SHW,SHX}ui", "m2:2", ZeroesRest, 1},
    {"LDR{W,SW}ui", "m4:2", ZeroesRest, 1},
    {"LDPWi", "p8:2", 0, 1},
    {"LDPXi", "p16:2", 0, 1},
    {"STPXi", "r r p16:2", 0, 1},
    {"STRBBui", "r m1:2", 0, 1},
    {"STRHHui", "r m2:2", 0, 1},
    {"FMOV{DX,SW}r", "", ZeroesRest, 1},
    {"UMOVvi32 SMOVvi16to{32,64}", "0..3", ZeroesRest, 1},
};

const FamilySpec Vector[] = {
    {"{ADD,SUB,CMEQ,CMGT,CMHI,UQADD,SQSUB,USHL,ZIP1,ZIP2,UZP1,TRN1}"
     "v{8i8,16i8,4i16,8i16,2i32,4i32,2i64} {ADD,SUB}v1i64",
     "", ZeroesRest, 8},
    {"{AND,ORR,ORN}v{8,16}i8", "", ZeroesRest},
    {"{EOR,BIC}v{8,16}i8", "", ZeroesRest | CancelsItself},
    {"{MUL,SMAX,UMIN,UABD,UHADD}v{8i8,16i8,4i16,8i16,2i32,4i32}", "",
     ZeroesRest},
    {"{MLA,MLS,UABA}v{8i8,16i8,4i16,8i16,2i32,4i32} {BSL,BIT,BIF}v{8,16}i8", "",
     ZeroesRest, 4},
    {"{ABS,NEG}v{8i8,16i8,4i16,8i16,2i32,4i32} {CNT,NOT,REV64}v{8,16}i8", "",
     ZeroesRest},
    {"{SHL,USHR,SSHR,USRA,SLI}v{8i8,16i8,4i16,8i16,2i32,4i32}_shift", "1..7",
     ZeroesRest},
    {"{U,S}{MULL,ADDL,MLAL}v{8i8_v8i16,4i16_v4i32,2i32_v2i64} "
     "XTNv{8i8,4i16,2i32,16i8,8i16,4i32}",
     "", ZeroesRest},
    // The last register of these must be one of the first sixteen.
    {"{MUL,MLA}v{4,8}i16_indexed", "0..7", ZeroesRest},
    {"EXTv{8,16}i8", "1..7", ZeroesRest, 1},
    {"DUPv{8i8,16i8,4i16,8i16,2i32,4i32,2i64}gpr FMOV{XD,WS}r", "", ZeroesRest},
    {"INSvi{8,16,32,64}gpr DUPv{2i32,4i32,2i64}lane DUPi{32,64}", "0..1"},
    {"INSvi{8,16,32,64}lane", "0..1 0..1"},
    {"TBLv{8,16}i8{One,Two,Three,Four} TBXv{8,16}i8{One,Two,Three,Four}"},
    {"MOVI{D,v2d_ns,v8b_ns,v16b_ns}", "0..255", ZeroesRest, 1},
    {"FMOV{S,D}i", "0..255", ZeroesRest, 1},
    {"F{ABS,NEG}{S,D}r", "", ZeroesRest},
    {"F{SUB,DIV}{S,D}rr FSUBv{2f32,4f32,2f64}", "", ZeroesRest, 1},
    {"FCSEL{S,D}rrr", "0..13", ZeroesRest, 1},
};

const FamilySpec Scalable[] = {
    {"{ADD,SUB,UQADD,ZIP1,UZP2,TRN1,MUL}_ZZZ_{B,H,S,D} {AND,ORR,EOR,BIC}_ZZZ",
     "", 0, 6},
    {"{ADD,SUBR,MUL,SMAX,UMIN,EOR,ABS,CNT}_ZPmZ_{B,H,S,D} MLA_ZPmZZ_{B,H,S,D} "
     "SEL_ZPZZ_{B,H,S,D}",
     "", 0, 4},
    {"ADD_ZI_{B,H,S,D} DUP_ZI_{B,H,S,D}", "0..127 0"},
    {"MUL_ZZZI_{H,S,D}", "0..1"},
    {"DUP_ZR_{B,H,S,D} TBL_ZZZZ_{B,H,S,D}"},
    {"CMP{EQ,GT,HI}_PPzZZ_{B,H,S,D} {AND,BIC,EOR,NAND}_PPzPP ZIP1_PPP_{B,H}",
     "", 0, 4},
    {"PTRUE_{B,H,S,D}", "0..8", 0, 1},
};

const FamilySpec Tuple[] = {
    {"LD2Twov{8b,4h,2s}", "b16"},
    {"LD3Threev{8b,4h,2s}", "b24"},
    {"LD4Fourv{8b,4h,2s} LD2Twov{16b,8h,4s,2d}", "b32"},
    {"LD3Threev{16b,8h,4s,2d}", "b48"},
    {"LD4Fourv{16b,8h,4s,2d}", "b64"},
    {"ST2Twov{8b,4h,2s}", "r b16"},
    {"ST3Threev{8b,4h,2s}", "r b24"},
    {"ST4Fourv{8b,4h,2s} ST2Twov{16b,8h,4s,2d}", "r b32"},
    {"ST3Threev{16b,8h,4s,2d}", "r b48"},
    {"ST4Fourv{16b,8h,4s,2d}", "r b64"},
    // Loads of one lane, which are tied to the whole tuple.
    {"LD2i32", "r 0..3 b8", 0, 4},
    {"LD3i32", "r 0..3 b12", 0, 4},
    {"LD4i32", "r 0..3 b16", 0, 4},
};

} // namespace

Tables aarch64Tables(bool HasSVE2) {
  Tables Result;
  Result.Types = types();
  if (!HasSVE2)
    erase_if(Result.Types,
             [](const TypeSpec &Each) { return Each.IsScalable; });
  append_range(Result.Families, Integer);
  append_range(Result.Families, Vector);
  append_range(Result.Families, Tuple);
  append_range(Result.Families, Scalable);
  Result.FlagsRegister = "NZCV";
  Result.AmbientRegisters = "FPCR";
  Result.FuelType = "GPR32";
  Result.DensityPercent = 77;
  return Result;
}

} // namespace rafuzz::gen
