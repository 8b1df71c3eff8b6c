// Nothing here traps, and every result is defined for every input. A vector
// type has the bytes of one thread. AMDGCNAccesses.cpp has the loads and
// stores.

#include "generators/amdgcn/AMDGCNTables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace rafuzz::gen::amdgcn {
namespace {

StringRef kept(const Twine &Text) {
  static BumpPtrAllocator Memory;
  static UniqueStringSaver Saver(Memory);
  return Saver.save(Text);
}

class TypeList {
public:
  explicit TypeList(GPU Which) : IsAligned(Which == GPU::GFX90A) {}

  /// \p Bank is the start of a class's name.
  StringRef classOf(StringRef Bank, unsigned Words) const {
    if (Words == 1)
      return kept(Bank == "VReg"   ? "VGPR_32"
                  : Bank == "AReg" ? "AGPR_32"
                                   : Bank + "_32");
    return kept(Bank + "_" + Twine(32 * Words) +
                (IsAligned && Bank != "SGPR" ? "_Align2" : ""));
  }

  /// \p Parts are their sizes in words. The first makes up the whole.
  TypeSpec &add(StringRef Bank, unsigned Words, unsigned Weight,
                unsigned Percent, ArrayRef<unsigned> Parts,
                const Twine &MoreClasses = "") {
    TypeSpec &Spec = All.emplace_back(
        TypeSpec{kept(classOf(Bank, Words) + " " + MoreClasses), 4 * Words,
                 Weight, "", ""});
    Spec.Percent = Percent;
    for (unsigned Size : Parts)
      for (unsigned First = 0; First + Size <= Words;
           First += IsAligned || Bank == "SGPR" || Words > 4 ? Size : 1)
        Spec.Parts.push_back({kept(subRegisterName(First, Size)),
                              classOf(Bank == "SGPR" ? Bank : "VReg", Size),
                              4 * First, true});
    return Spec;
  }

  /// With accumulation registers, a variable may also be in those.
  TypeSpec &addVector(unsigned Words, unsigned Weight, unsigned Percent,
                      ArrayRef<unsigned> Parts) {
    std::string More;
    if (IsAligned)
      More = join_items(' ', classOf("VReg", Words), classOf("AV", Words),
                        Words < 4 ? classOf("AReg", Words) : "");
    return add("VReg", Words, Weight, Percent, Parts, More);
  }

  std::vector<TypeSpec> All;

private:
  bool IsAligned;
};

std::vector<TypeSpec> types(GPU Which) {
  TypeList List(Which);
  List.addVector(1, 8, 70, {});
  List.addVector(2, 6, 60, {1});
  List.addVector(3, 2, 30, {1, 2});
  List.addVector(4, 8, 60, {1, 2});
  List.addVector(8, 4, 40, {1, 2, 4});
  List.addVector(16, 4, 50, {1, 4, 8}).LeastRegisters = 64;
  List.addVector(32, 2, 40, {4, 8}).LeastRegisters = 96;
  List.add("SGPR", 1, 5, 60, {}, "SReg_32 SReg_32_XM0_XEXEC");
  List.add("SGPR", 2, 5, 60, {1}, "SReg_64 SReg_64_XEXEC | CCR_SGPR_64");
  List.add("SGPR", 4, 5, 50, {1, 2});
  List.add("SGPR", 8, 4, 40, {1, 2, 4});
  List.add("SGPR", 16, 3, 25, {1, 4, 8});
  if (Which == GPU::GFX90A) {
    List.add("AReg", 4, 4, 35, {1, 2});
    List.add("AReg", 16, 3, 40, {1, 4}).LeastRegisters = 64;
  }
  return List.All;
}

std::vector<FamilySpec> scalarFamilies() {
  return {
      {"S_MOV_B32", "#i32", 0, 3},
      {"S_MOV_B64", "#-16..64"},
      {"S_MOV_B64_IMM_PSEUDO", "#i64"},
      {"S_{ADD,SUB}_{I,U}32 S_{MIN,MAX}_{I,U}32", "", SetsFlags, 3},
      {"S_{AND,OR,XOR,ANDN2,ORN2,NAND,NOR,XNOR}_B{32,64}", "", SetsFlags, 4},
      {"S_{AND,OR,XOR}_B32 S_ADD_I32", "r #i32", SetsFlags},
      {"S_ADD_I32 S_MUL_I32", "r #i16"},
      {"S_{LSHL,LSHR}_B{32,64} S_ASHR_I{32,64} S_BFE_{U,I}{32,64}", "",
       SetsFlags},
      {"S_LSHL{1,2,3,4}_ADD_U32 S_ABSDIFF_I32", "", SetsFlags, 1},
      {"S_MUL_I32 S_MUL_HI_{U,I}32 S_BFM_B{32,64} S_PACK_{LL,LH,HH}_B32_B16"},
      {"S_NOT_B{32,64} S_ABS_I32 S_BCNT{0,1}_I32_B{32,64}", "", SetsFlags, 1},
      {"S_BREV_B{32,64} S_SEXT_I32_I{8,16} S_FF1_I32_B{32,64} "
       "S_FLBIT_I32_B{32,64}",
       "", 0, 1},
      {"S_CMP_{EQ,LG,GT,GE,LT,LE}_{I,U}32 S_CMP_{EQ,LG}_U64", "", SetsFlags},
      {"S_CMP_{EQ,LG,GT,GE,LT,LE}_{I,U}32", "r #0..4000", SetsFlags, 1},
      {"S_CSELECT_B{32,64}", "", 0, 3},
      {"S_{ADDC,SUBB}_U32", "", SetsFlags},
      {"V_READFIRSTLANE_B32"},
  };
}

std::vector<FamilySpec> vectorFamilies() {
  return {
      {"V_MOV_B32_e32", "#i32", 0, 3},
      {"V_MOV_B64_PSEUDO", "#i64"},
      {"V_{ADD,SUB,SUBREV}_{U32,F32}_e{32,64} V_MUL_F32_e{32,64}", "*", 0, 4},
      {"V_{AND,OR,XOR,LSHLREV,LSHRREV}_B32_e{32,64} V_ASHRREV_I32_e{32,64}",
       "*", 0, 4},
      {"V_{MIN,MAX}_{I,U,F}32_e{32,64} V_MUL{,_HI}_{U32_U24,I32_I24}_e{32,64}",
       "*"},
      {"V_{ADD,SUB,SUBREV}_CO_U32_e64 V_{ADDC,SUBB,SUBBREV}_U32_e64", "*", 0,
       3},
      {"V_CNDMASK_B32_e64", "*", 0, 4},
      {"V_FMAC_F32_e{32,64} V_FMA_F32_e64", "*", 0, 4},
      {"V_{NOT,BFREV,FFBL}_B32_e{32,64} V_FFBH_{U,I}32_e{32,64}", "*", 0, 1},
      {"V_CVT_{F32_I32,F32_U32,I32_F32,U32_F32,F32_UBYTE0,F32_UBYTE2}_e{32,64} "
       "V_CVT_{F64_I32,F64_U32,F64_F32,I32_F64,F32_F64}_e{32,64}",
       "*"},
      {"V_{FLOOR,CEIL,TRUNC,RNDNE,FRACT,RCP,RSQ,SQRT}_F{32,64}_e{32,64} "
       "V_{EXP,LOG,SIN,COS}_F32_e{32,64}",
       "*"},
      {"V_MUL_{LO_U32,HI_U32,HI_I32}_e64 V_MAD_{U32_U24,I32_I24}_e64", "*"},
      {"V_{MIN3,MAX3,MED3}_{I,U,F}32_e64 "
       "V_{ADD3,XAD,LSHL_ADD,ADD_LSHL}_U32_e64",
       "*"},
      {"V_BFE_{U,I}32_e64 V_{BFI,PERM,LSHL_OR,AND_OR,OR3}_B32_e64 "
       "V_SAD_{U8,U16,U32}_e64 V_BCNT_U32_B32_e64",
       "*"},
      {"V_{ADD,MUL,MIN,MAX,FMA,LDEXP}_F64_e64", "*", 0, 4},
      {"V_{LSHLREV,LSHRREV}_B64_e64 V_ASHRREV_I64_e64", "*", 0, 3},
      {"V_CMP_{LT,EQ,LE,GT,NE,GE}_{I,U}{32,64}_e64", "*", 0, 3},
      {"V_CMP_{LT,EQ,LE,GT,LG,GE,O,U,NGE,NLG,NGT,NLE,NEQ,NLT}_F{32,64}_e64",
       "*"},
      {"V_MQSAD_U32_U8_e64 V_{QSAD,MQSAD}_PK_U16_U8_e64", "*", 0, 3},
  };
}

std::vector<FamilySpec> familiesOf(GPU Which) {
  if (Which == GPU::GFX1100)
    return {{"V_MAD_{U64_U32,I64_I32}_gfx11_e64", "*", 0, 3},
            {"V_XNOR_B32_e{32,64} V_XOR3_B32_e64", "*", 0, 1},
            {"V_WMMA_{F32_16X16X16_F16,I32_16X16X16_IU8}_twoaddr_w32", "*"}};
  return {
      {"V_MAD_{U64_U32,I64_I32}_e64 V_FMAC_F64_e{32,64}", "*", 0, 3},
      {"V_MAC_F32_e{32,64} V_MAD_F32_e64", "*"},
      {"AV_MOV_B32_IMM_PSEUDO", "#-16..64"},
      {"V_MFMA_F32_{4X4X1F32,16X16X4F32,4X4X4F16}{,_vgprcd}_e64", "*", 0, 4},
      {"V_MFMA_F32_{16X16X1F32,32X32X2F32}{,_mac}{,_vgprcd}_e64", "*", 0, 4}};
}

} // namespace

std::string subRegisterName(unsigned FirstWord, unsigned Words) {
  return join(
      to_vector(map_range(seq(FirstWord, FirstWord + Words),
                          [](unsigned Word) { return "sub" + utostr(Word); })),
      "_");
}

Tables tablesOf(GPU Which) {
  Tables All;
  All.Types = types(Which);
  for (const auto &Some :
       {scalarFamilies(), vectorFamilies(), familiesOf(Which)})
    append_range(All.Families, Some);
  All.FlagsRegister = "SCC";
  All.AmbientRegisters = "EXEC MODE FLAT_SCR";
  All.FuelType = "SGPR_32";
  All.MaskType = Which == GPU::GFX90A ? "SGPR_64" : "SGPR_32";
  All.AddressSpace = 1;
  All.DensityPercent = 60;
  return All;
}

} // namespace rafuzz::gen::amdgcn
