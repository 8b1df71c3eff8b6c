#include "oracles/rules/amdgcn/Opcodes.h"

#include "oracles/FlatFunction.h"
#include "oracles/lift/OperandHasher.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {

using Renaming = std::pair<StringLiteral, StringLiteral>;

/// In this order.
static constexpr Renaming Synonyms[] = {
    {"_e32", ""},
    {"_e64", ""},
    {"_term", ""},
    {"_gfx9", ""},
    {"_vgprcd", ""},
    {"_mac", ""},
    {"_twoaddr", ""},
    {"_threeaddr", ""},
    {"_nosdst", ""},
    {"_nsa", ""},
    {"_sa_", "_"},
    {"_pseudo", ""},
    {"_IMM_PSEUDO", ""},
    {"_IMM_ec", "_IMM"},
    {"V_MOV_B64_PSEUDO", "V_MOV_B64"},
    {"AV_MOV_", "V_MOV_"},
    {"V_ACCVGPR_READ_", "V_MOV_"},
    {"V_ACCVGPR_WRITE_", "V_MOV_"},
    {"V_ACCVGPR_MOV_", "V_MOV_"},
    {"V_MAC_", "V_MAD_"},
    {"V_MADAK_", "V_MAD_"},
    {"V_MADMK_", "V_MAD_"},
    {"V_FMAC_", "V_FMA_"},
    {"V_FMAAK_", "V_FMA_"},
    {"V_FMAMK_", "V_FMA_"},
    {"V_CMPX_", "V_CMP_"},
    {"S_MOVK_I32", "S_MOV_B32"},
    {"S_ADDK_", "S_ADD_"},
    {"S_MULK_", "S_MUL_"},
    {"S_CMPK_", "S_CMP_"},
    {"S_CMP_EQ_I32", "S_CMP_EQ_U32"},
    {"S_CMP_LG_I32", "S_CMP_LG_U32"},
    {"S_MUL_U64_U32_PSEUDO", "S_MUL_U64"},
    {"S_MUL_I64_I32_PSEUDO", "S_MUL_U64"},
    {"ENTER_STRICT_WWM", "S_OR_SAVEEXEC_"},
    {"EXIT_STRICT_WWM", "S_MOV_B"},
    {"EXIT_STRICT_WQM", "S_MOV_B"},
};

/// Each takes its first two sources in the other order.
static constexpr Renaming Reversals[] = {
    {"_SUBREV_", "_SUB_"},   {"_SUBBREV_", "_SUBB_"},  {"_LSHLREV_", "_LSHL_"},
    {"_LSHRREV_", "_LSHR_"}, {"_ASHRREV_", "_ASHR_"},  {"CMP_GT_", "CMP_LT_"},
    {"CMP_GE_", "CMP_LE_"},  {"CMP_NGT_", "CMP_NLT_"}, {"CMP_NGE_", "CMP_NLE_"},
    {"_ANDN1_", "_ANDN2_"},  {"_ORN1_", "_ORN2_"},
};

/// LLVM calls these commutable, and means that it knows the reversed opcode.
static constexpr StringLiteral Asymmetric[] = {
    "_SUB", "_LSH", "_ASHR", "LT_", "LE_", "CNDMASK", "CLASS", "N2_", "_dpp"};

static constexpr StringLiteral IdlePrefixes[] = {
    "S_WAITCNT",      "S_WAIT_",   "S_DELAY_ALU",
    "S_SETPRIO",      "S_CLAUSE",  "V_NOP",
    "SCHED_",         "IGLP_OPT",  "SI_MASKED_UNREACHABLE",
    "BUFFER_INV",     "BUFFER_WB", "BUFFER_GL",
    "GLOBAL_INV",     "GLOBAL_WB", "S_INST_PREFETCH",
    "S_SET_VGPR_MSB", "DS_NOP"};

static constexpr StringLiteral MemoryPrefixes[] = {
    "BUFFER_", "TBUFFER_", "GLOBAL_", "FLAT_",   "SCRATCH_",
    "DS_",     "IMAGE_",   "S_LOAD_", "CLUSTER_"};

static bool rename(std::string &Name, const Renaming &Rule) {
  size_t At = Name.find(Rule.first);
  if (At != std::string::npos)
    Name.replace(At, Rule.first.size(), Rule.second);
  return At != std::string::npos;
}

static uint8_t truthTableOf(StringRef Stem) {
  if (!Stem.consume_front("S_"))
    return 0;
  auto [Operation, Rest] = Stem.split('_');
  if (!Rest.starts_with("B") && !Rest.starts_with("SAVEEXEC"))
    return 0;
  return StringSwitch<uint8_t>(Operation)
      .Case("AND", AndTable)
      .Case("OR", OrTable)
      .Case("XOR", XorTable)
      .Case("ANDN2", AndNotTable)
      .Case("ORN2", OrNotTable)
      .Case("NAND", NandTable)
      .Case("NOR", NorTable)
      .Case("XNOR", XnorTable)
      .Default(0);
}

static Kind kindOf(const Opcode &Info) {
  StringRef Name = Info.Name, Stem = Info.Stem;
  const MCInstrDesc &Desc = *Info.Desc;
  auto Begins = [&](StringRef Prefix) { return Name.starts_with(Prefix); };
  if (any_of(IdlePrefixes, Begins))
    return Kind::Idle;
  if (Name == "V_READLANE_B32" || Name == "SI_RESTORE_S32_FROM_VGPR")
    return Kind::ReadLane;
  if (Name == "V_WRITELANE_B32" || Name == "SI_SPILL_S32_TO_VGPR")
    return Kind::WriteLane;
  if (Begins("SI_SPILL_"))
    return Kind::Spill;
  if (Name.contains_insensitive("_INDIRECT_") || Name.contains("_MOVRELD_") ||
      Name.contains("_MOVRELS_") || Begins("S_SET_GPR_IDX_O"))
    return Kind::Indexed;
  if (Name.contains("_MOVREL"))
    return Kind::Other;
  if (Begins("S_CBRANCH_") || Begins("SI_KILL_") ||
      is_contained({"SI_IF", "SI_ELSE", "SI_IF_BREAK", "SI_LOOP", "SI_END_CF",
                    "SI_WATERFALL_LOOP", "SI_DEMOTE_I1", "ENTER_STRICT_WQM"},
                   Name))
    return Kind::Flow;
  if (any_of(MemoryPrefixes, Begins))
    return Kind::Memory;
  if (Begins("V_DUAL_"))
    return Kind::Dual;
  bool IsOfMask = Info.Table || Stem.starts_with("S_MOV_B");
  bool Computes = (Stem.starts_with("V_") || Stem.starts_with("S_")) &&
                  !Desc.mayLoad() && !Desc.mayStore() && !Desc.isTerminator() &&
                  !Desc.isCall() &&
                  (Info.IsVector || !Desc.hasUnmodeledSideEffects());
  return IsOfMask || Computes ? Kind::Arithmetic : Kind::Other;
}

bool readsOtherThreads(StringRef Stem) {
  static constexpr StringLiteral Parts[] = {"_dpp",    "PERMLANE", "DS_SWIZZLE",
                                            "PERMUTE", "MFMA",     "WMMA"};
  return any_of(Parts, [&](StringRef Part) { return Stem.contains(Part); });
}

static unsigned waveSizeOf(const MachineFunction &MF) {
  return MF.getSubtarget().checkFeatures("+wavefrontsize32") ? 32 : 64;
}

OpcodeTable::OpcodeTable(const MachineFunction &MF)
    : Names(TargetNames::of(MF.getSubtarget())), WaveSize(waveSizeOf(MF)),
      Exec(Names.reg(WaveSize == 64 ? "EXEC" : "EXEC_LO")),
      VCC(Names.reg(WaveSize == 64 ? "VCC" : "VCC_LO")), SCC(Names.reg("SCC")),
      M0(Names.reg("M0")),
      Known(MF.getSubtarget().getInstrInfo()->getNumOpcodes()) {}

const Opcode &OpcodeTable::get(const MachineInstr &Beside, unsigned Number) {
  if (Known[Number])
    return *Known[Number];
  const TargetInstrInfo &TII = *Beside.getMF()->getSubtarget().getInstrInfo();
  Opcode &Info = *(Known[Number] = std::make_unique<Opcode>());
  Info.Name = TII.getName(Number);
  Info.Desc = &TII.get(Number);
  Info.Stem = Info.Name;
  for (const Renaming &Each : Synonyms)
    rename(Info.Stem, Each);
  // The first operand of a DPP form is what a thread keeps.
  if (!Info.Name.contains("_dpp"))
    for (const Renaming &Each : Reversals)
      Info.IsReversed |= rename(Info.Stem, Each);
  StringRef Stem = Info.Stem;
  Info.Family = hashName(Stem);
  Info.Table = truthTableOf(Stem);
  // The V_S_ forms of gfx12 compute a scalar, whatever the mask.
  Info.IsVector =
      is_contained(Info.Desc->implicit_uses(), Names.reg("EXEC").id()) &&
      !Stem.starts_with("S_") && !Stem.starts_with("SI_") &&
      !Stem.starts_with("V_S_") && !Stem.starts_with("V_READFIRSTLANE") &&
      !Stem.starts_with("ENTER_");
  Info.IgnoresEmptyMask = Stem.starts_with("DS_GWS_") ||
                          Stem.starts_with("DS_ORDERED_") ||
                          Stem.starts_with("TENSOR_") ||
                          (Stem.starts_with("EXP") && Stem.contains("_DONE"));
  bool IsProduct = Stem.starts_with("V_MAD_F") || Stem.starts_with("V_FMA_F");
  Info.IsSymmetric =
      (Info.Desc->isCommutable() || IsProduct ||
       (Stem.starts_with("V_CMP_") && !Stem.contains("CLASS")) ||
       Stem.starts_with("S_CMP_") || Stem == "S_ADD_I32" ||
       Stem == "S_MUL_I32") &&
      none_of(Asymmetric, [&](StringRef Part) { return Stem.contains(Part); });
  Info.Is = kindOf(Info);
  return Info;
}

} // namespace rafuzz::amdgcn
