// Nothing here traps, and every result is defined for every input. Memory
// operands: `m` is a base and an offset, and `b` a base alone. A vector
// register has 16 bytes. RISCVVectors.cpp gives each vector operation its
// length, its width and its policy.

#include "generators/riscv/RISCVTables.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

constexpr unsigned VectorBytes = 16;

template <typename... Values>
StringRef text(const char *Format, Values... Each) {
  static BumpPtrAllocator Memory;
  static UniqueStringSaver Kept(Memory);
  return Kept.save(formatv(Format, Each...).str());
}

StringRef groupClass(unsigned Registers) {
  return Registers == 1 ? "VR" : text("VRM{0}", Registers);
}

/// Adds the groups of \p Registers that make up \p Spec.
void addGroups(TypeSpec &Spec, unsigned Registers) {
  unsigned Bytes = Registers * VectorBytes;
  for (unsigned Index = 0; Index < Spec.Bytes / Bytes; ++Index)
    Spec.Parts.push_back({text("sub_vrm{0}_{1}", Registers, Index),
                          groupClass(Registers), Index * Bytes, true});
}

TypeSpec group(unsigned Registers, unsigned Weight) {
  unsigned Bytes = Registers * VectorBytes;
  TypeSpec Spec{text("{0} {0}NoV0", groupClass(Registers)), Bytes, Weight,
                text("VL{0}RE8_V b{1}", Registers, Bytes),
                text("VS{0}R_V r b{1}", Registers, Bytes)};
  Spec.Percent = 45;
  Spec.IsScalable = true;
  for (unsigned Part = 1; Part < Registers; Part *= 2)
    addGroups(Spec, Part);
  return Spec;
}

TypeSpec tuple(unsigned Fields, unsigned Registers, unsigned Weight) {
  unsigned Bytes = Fields * Registers * VectorBytes;
  TypeSpec Spec{
      text("VRN{0}M{1} VRN{0}M{1}NoV0", Fields, Registers), Bytes, Weight,
      text("PseudoVLSEG{0}E32_V_M{1} $noreg b{2} #-1 *", Fields, Registers,
           Bytes),
      text("PseudoVSSEG{0}E32_V_M{1} r b{2} #-1 *", Fields, Registers, Bytes)};
  Spec.Percent = 15;
  Spec.IsScalable = true;
  addGroups(Spec, Registers);
  return Spec;
}

// A narrow number is boxed, so the low half of a double is none.
std::vector<TypeSpec> types() {
  return {
      {"GPR GPRNoX0 | GPRC GPRTC GPRJALR SR07", 8, 14, "LD m8:2", "SD r m8:2"},
      {"FPR64 | FPR64C", 8, 3, "FLD m8:2", "FSD r m8:2"},
      {"FPR32 | FPR32C", 4, 2, "FLW m4:2", "FSW r m4:2"},
      group(1, 6),
      group(2, 5),
      group(4, 4),
      group(8, 2),
      tuple(2, 1, 4),
      tuple(3, 1, 4),
      tuple(4, 1, 3),
      tuple(5, 1, 2),
      tuple(8, 1, 1),
      tuple(2, 2, 3),
      tuple(3, 2, 2),
      tuple(2, 4, 1),
  };
}

const FamilySpec Scalar[] = {
    {"ADD{,W} AND OR MUL{,W,H,HU,HSU} ANDN ORN XNOR", "", 0, 8},
    {"SUB{,W} XOR", "", CancelsItself, 4},
    {"S{LL,RL,RA}{,W} SLT{,U} {MIN,MAX}{,U} RO{L,R}{,W} B{SET,CLR,INV,EXT}", "",
     0, 4},
    {"{DIV,REM}{,U}{,W}", "", 0, 1},
    {"SH{1,2,3}ADD{,_UW} ADD_UW", "", 0, 3},
    {"ADDI{,W} {AND,OR,XOR}I SLTI{,U}", "i12", 0, 4},
    {"S{LL,RL,RA}I{,W} SLLI_UW RORI{,W} B{SET,CLR,INV,EXT}I", "1..31", 0, 3},
    // A reload may be folded into these.
    {"ADDIW", "0", 0, 3},
    {"ANDI", "255"},
    {"SEXT_{B,H} ZEXT_H_RV64", "", 0, 3},
    {"{CLZ,CTZ,CPOP}{,W} ORC_B REV8_RV64"},
    {"ADDI", "$X0 i12"},
    {"LUI", "0..1048575", 0, 1},
    {"PseudoMovImm", "i64", 0, 1},
    {"PseudoMovImm", "i36", 0, 1},
    {"LB{,U}", "m1:2", 0, 1},
    {"LH{,U}", "m2:2", 0, 1},
    {"LW{,U}", "m4:2", 0, 1},
    {"SB", "r m1:2", 0, 1},
    {"SH", "r m2:2", 0, 1},
    {"SW", "r m4:2", 0, 1},
    {"FMV_{X_W,X_D,W_X,D_X} F{LT,LE,CLASS}_{S,D}"},
    {"FSGNJ{,N,X}_{S,D}", "", 0, 4},
    {"F{SUB,DIV}_{S,D} FCVT_{S_D,D_S,D_L,S_L}", "0"},
};

const FamilySpec Vector[] = {
    {"PseudoV{ADD,SUB,AND,OR,XOR,MUL,MINU,MAX,SLL,SRA}_V{V,X}_M{F2,1,2,4,8}",
     "*", 0, 8},
    {"PseudoV{ADD,SUB,XOR,MUL,MAXU,SRL}_V{V,X}_M{F4,1,2,4,8}_MASK", "*", 0, 4},
    {"PseudoV{ADD,RSUB,AND,XOR}_VI_M{F8,1,2,4,8}{,_MASK}", "-16..15 *"},
    {"PseudoV{MACC,MADD,NMSAC,NMSUB}_V{V,X}_M{1,2,4,8}{,_MASK}", "*", 0, 4},
    {"PseudoV{MERGE,ADC}_V{V,X}M_M{1,2,4,8}", "*", 0, 3},
    // The result of these may not overlap a source.
    {"PseudoVW{ADD,SUBU,MUL,MACC}_V{V,X}_M{F2,1,2,4}{,_MASK}", "*", 0, 3},
    {"PseudoVW{ADD,SUBU}_WV_M{F2,1,2,4}{,_MASK,_TIED}", "*", 0, 3},
    {"PseudoVN{SRL,SRA}_W{V,X}_M{F2,1,2,4}{,_MASK} "
     "PseudoV{Z,S}EXT_VF{2,4}_M{1,2,4,8}",
     "*"},
    {"PseudoVRGATHER_VV_M{1,2,4,8}_E{8,32} "
     "PseudoVCOMPRESS_VM_M{1,2,4,8}_E{16,64} "
     "PseudoVSLIDE1{UP,DOWN}_VX_M{1,2,4,8} PseudoVIOTA_M_M{1,2,4,8}",
     "*"},
    {"PseudoV{SLIDEUP,SLIDEDOWN,RGATHER}_VI_M{1,2,4,8}", "0..3 *"},
    {"PseudoVRED{SUM,MAXU}_VS_M{1,2,4,8}_E{8,32,64}{,_MASK}", "*"},
    // These can be repeated in the place of a reload, or of a copy.
    {"PseudoVMV_V_I_M{1,2,4,8}", "$noreg -16..15 #-1 *"},
    {"PseudoVID_V_M{1,2,4,8}", "$noreg #-1 *", 0, 1},
    {"PseudoVMV_V_{V,X}_M{F2,1,2,4,8} PseudoVFMV_V_FPR64_M{1,2,4,8} "
     "PseudoVMV_S_X",
     "*", 0, 3},
    {"PseudoVMV_X_S PseudoVFMV_FPR{32,64}_S", "*", 0, 3},
    // Only with bytes in eight registers is all of a mask defined.
    {"PseudoVMS{EQ,NE,LT,LEU}_V{V,X}_M8 PseudoVMADC_VV_M8 "
     "PseudoVM{AND,OR,XOR,ANDN}_MM_{B1,M8}",
     "*"},
    {compat::HasOlderVectorNames ? "PseudoVM{SET,CLR}_M_B64"
                                 : "PseudoVM{SET,CLR}_M_B1",
     "#-1 *", 0, 1},
    {"PseudoV{CPOP,FIRST}_M_B{1,4,16,64}{,_MASK}", "*", 0, 1},
    {"PseudoVSETVLI", "192..195", 0, 1},
    {"PseudoVSETVLI", "208..211", 0, 1},
    {"PseudoVSETVLI", "216..219", 0, 1},
};

void addAccesses(std::vector<FamilySpec> &Families) {
  for (unsigned Registers : {1, 2, 4, 8}) {
    StringRef Operands = text("r b{0} *", Registers * VectorBytes);
    for (StringRef Kind : {"PseudoVLE{8,32,64}_V_M", "PseudoVSE{8,16,64}_V_M"})
      Families.push_back(
          {text("{0}{1}{2}", Kind, Registers, "{,_MASK}"), Operands, 0, 1});
    for (unsigned Fields = 2; Fields * Registers <= 8; ++Fields)
      Families.push_back({text("PseudoVLSEG{0}{1}_V_M{2}{3}", Fields, "E{8,64}",
                               Registers, "{,_MASK}"),
                          text("r b{0} *", Fields * Registers * VectorBytes)});
  }
}

} // namespace

Tables riscvTables() {
  Tables Result;
  Result.Types = types();
  append_range(Result.Families, Scalar);
  append_range(Result.Families, Vector);
  addAccesses(Result.Families);
  Result.AmbientRegisters = "VL VTYPE";
  Result.FuelType = "GPR";
  Result.DensityPercent = 65;
  return Result;
}

} // namespace rafuzz::gen
