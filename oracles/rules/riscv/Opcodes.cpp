#include "oracles/rules/riscv/Opcodes.h"

#include "support/NamePattern.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::riscv {

using flat::Law;

namespace {
struct Row {
  const char *Pattern;
  Semantics Does;
  unsigned Bytes = 0;
};
} // namespace

static constexpr Row Rows[] = {
    {"PseudoMV_FPR(16|32)INX|FMV_(W_X|D_X|X_D)", Semantics::Move},
    {"FSGNJ_[HSDQ](_INX|_IN32X)?", Semantics::CopySign},
    {"PseudoMovImm|QC_(E_)?LI", Semantics::Immediate},
    {"LUI", Semantics::UpperImmediate},
    {"PseudoMovAddr", Semantics::AddressOf},
    {"ADDI|QC_E_ADDI", Semantics::AddImmediate},
    {"PseudoAddUpperImm", Semantics::AddUpperImmediate},
    {"ADD|SH[123]ADD", Semantics::Add},
    {"(SH[123])?ADD_UW", Semantics::Add, 4},
    {"ADDW|SUBW", Semantics::WordSum},
    {"SEXT_B", Semantics::SignExtension, 1},
    {"SEXT_H", Semantics::SignExtension, 2},
    {"ADDIW|FMV_X_W", Semantics::SignExtension, 4},
    {"ANDI", Semantics::ZeroExtension, 1},
    {"ZEXT_H_RV(32|64)", Semantics::ZeroExtension, 2},
    {"(CV_|QC_(E_)?|NDS_)?B(EQ|NE|LT|GE|BC|BS)U?(I|IMM|C)?", Semantics::Branch},
    {"PseudoCCMOVGPR(NoX0)?|TH_MV(EQ|NE)Z|QC_MV(EQ|NE|LT|GE)U?I?",
     Semantics::Selection},
    {"(Pseudo)?VSETI?VLI(X0)*", Semantics::SetLength},
    {"PseudoReadVL", Semantics::ReadLength},
    {"PseudoReadVLENB(ViaVSETVLIX0)?", Semantics::ReadVectorBytes},
    {"VMV[1248]R_V", Semantics::VectorMove},
    {"(QC_)?CM_PUSH", Semantics::Push},
    {"(QC_)?CM_POP(RETZ?)?", Semantics::Pop},
    {"(QC_)?CM_MV(SA01|A01S)", Semantics::MovePair},
};

static constexpr Law Other = Law::OtherOperand, Constant = Law::Addend,
                     Neither = Law::Unknown;

/// The constant is zero, unless an immediate decides it.
static constexpr std::pair<const char *, flat::Laws> LawRows[] = {
    {"OR", {{Other, Other}, Other}},
    {"XOR", {{Other, Other}, Constant}},
    {"SUBW?", {{Neither, Other}, Constant}},
    {"AND", {{Constant, Constant}, Other}},
    {"MUL(H|HSU|HU|W)?", {{Constant, Constant}}},
    {"S(LL|RL|RA)", {{Constant, Other}}},
    {"S(LL|RL|RA)(W|I|IW|I_UW)|ANDI|X?ORI|SLTIU", {{Constant}}},
    {"SLTU", {{Neither, Constant}}},
    {"(MIN|MAX)U?|FSGNJ_.*", {{}, Other}},
};

static std::optional<Addressing> addressingOf(StringRef Name, unsigned Word,
                                              bool &Loads) {
  static constexpr StringLiteral Sizes = "BHWDQ";
  auto BytesOf = [](StringRef Letter) { return 1U << Sizes.find(Letter); };
  SmallVector<StringRef, 6> Parts;
  if (matches("(QC_E_|F)?([LS])([BHWDQ])(U|_INX)?", Name, &Parts)) {
    Loads = Parts[3] == "L";
    bool IsInteger = Parts[2] != "F" && Parts[5] != "_INX";
    return Addressing{BytesOf(Parts[4]), 1, IsInteger && Parts[5].empty(),
                      Parts[5] == "U"};
  }
  // These have a pair of registers, as one operand or as two. The first move 32
  // bits of each, whatever its width.
  if (matches("(PseudoRV32Zdinx([LS])D|([LS])D_RV32)", Name, &Parts)) {
    Loads = Parts[3] == "L" || Parts[4] == "L";
    return Addressing{BytesOf("W")};
  }
  if (matches("MIPS_([LS])([WD])P|Pseudo([LS])D_RV32_OPT", Name, &Parts)) {
    Loads = Parts[2] == "L" || Parts[4] == "L";
    return Addressing{Parts[3].empty() ? Word : BytesOf(Parts[3]), 2, true};
  }
  Loads = Name.starts_with("VL") || Name.contains("RELOAD");
  if (matches("VL[1248]RE[0-9]+_V|VS[1248]R_V|PseudoV(SPILL|RELOAD)[2-8]_M.",
              Name))
    return Addressing{};
  return std::nullopt;
}

// The bits move between versions, so they are found by two opcodes that differ
// only in their grouping. Those for a width, a length and a policy follow.
OpcodeTable::OpcodeTable(const MachineFunction &MF)
    : Names(TargetNames::of(MF.getSubtarget())),
      WordBytes(MF.getTarget().getTargetTriple().isArch64Bit() ? 8 : 4),
      LogWidestElement(MF.getSubtarget().checkFeatures("+zve64x") ? 6 : 5),
      Zero(Names.reg("X0")),
      Known(MF.getSubtarget().getInstrInfo()->getNumOpcodes()) {
  auto FlagsOf = [&](StringRef Name) {
    return MF.getSubtarget().getInstrInfo()->get(*Names.opcode(Name)).TSFlags;
  };
  uint64_t Plain = FlagsOf("PseudoVADD_VV_M1");
  GroupingBit = countr_zero(Plain ^ FlagsOf("PseudoVADD_VV_M2"));
  WidthBit = GroupingBit + countr_zero(Plain >> GroupingBit);
}

void OpcodeTable::describeVector(uint64_t Flags, Opcode &Info) const {
  Info.Does = Semantics::Vector;
  Info.Shape = {.HasLength = bool(Flags >> WidthBit & 2),
                .HasPolicy = bool(Flags >> WidthBit & 4),
                .KeepsMasked = bool(Flags >> WidthBit & 16),
                .Grouping = unsigned(Flags >> GroupingBit & 7)};
  Info.Mnemonic = Info.Name.drop_front(strlen("Pseudo"));
  while (matches(".*_(MF?[1248]|[EB][0-9]+|MASK|TIED)", Info.Mnemonic))
    Info.Mnemonic = Info.Mnemonic.rsplit('_').first;
}

const Opcode &OpcodeTable::get(const MachineInstr &MI) {
  std::optional<Opcode> &Info = Known[MI.getOpcode()];
  if (Info)
    return *Info;
  StringRef Name =
      MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  Info = {.Name = Name};
  if (isVector(MI.getDesc())) {
    describeVector(MI.getDesc().TSFlags, *Info);
    return *Info;
  }
  for (const Row &Each : Rows)
    if (matches(Each.Pattern, Name))
      std::tie(Info->Does, Info->Bytes) = std::tie(Each.Does, Each.Bytes);
  if (Info->Does == Semantics::Add && Name.starts_with("SH"))
    Info->Shift = Name[2] - '0';
  for (auto [Pattern, Obeys] : LawRows)
    if (matches(Pattern, Name))
      Info->Obeys = Obeys;
  bool Loads = false;
  if (std::optional<Addressing> Memory = addressingOf(Name, WordBytes, Loads)) {
    Info->Does = Loads ? Semantics::Load : Semantics::Store;
    Info->Memory = *Memory;
  }
  return *Info;
}

} // namespace rafuzz::riscv
