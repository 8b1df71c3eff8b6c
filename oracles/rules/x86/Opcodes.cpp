#include "oracles/rules/x86/Opcodes.h"

#include "oracles/lift/OperandHasher.h"
#include "support/NamePattern.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz::x86 {
namespace {

struct SemanticsRule {
  const char *Pattern;
  Semantics Does;
  unsigned Width = 0;
  uint64_t Constant = 0;
};

// The first match counts. Patterns see the name without its vector length.
constexpr uint64_t Ones = ~0ULL;
const SemanticsRule SemanticsRules[] = {
    {"MOV(8|16|32|64)(rr|rm|mr)", Semantics::Move},
    {"MOVZX(16|32|64)r[rm](8|16)", Semantics::Move},
    {"V?MOV([AU]P[SD]|DQ[AU](8|16|32|64)?)(rr|rm|mr)", Semantics::Move},
    {"V?MOV(DI2PDI|PDI2DI|DI2SS|SS2DI|64toPQI|PQIto64|64toSD|SDto64)(rr|rm|mr)",
     Semantics::Move},
    {"V?MOV(QI2PQI|PQI2QI|ZPQILo2PQI)(rr|rm|mr)", Semantics::Move, 8},
    {"V?MOV(SS|SD|SH|SHP|W)(rm|mr)|V?MOVLP[SD]mr", Semantics::Move},
    {"VMOV(W2SH|SH2W)rr", Semantics::Move, 2},
    {"MMX_MOV(Q64|D64|D64to64|D64from64|DQ2Q|Q2DQ|FR642Q|Q2FR64)g?(rr|rm|mr)",
     Semantics::Move},
    {"KMOVB(kk|kr|rk|km|mk)", Semantics::Move, 1},
    {"KMOVW(kk|kr|rk|km|mk)", Semantics::Move, 2},
    {"KMOVD(kk|kr|rk|km|mk)", Semantics::Move, 4},
    {"KMOVQ(kk|kr|rk|km|mk)", Semantics::Move, 8},
    {"MOV32r0|.*_SET0|.*FsFLD0.*|KSET0.", Semantics::Constant},
    {".*_SETALLONES|KSET1.|MOV32r_1", Semantics::Constant, 0, Ones},
    {"MOV32r1", Semantics::Constant, 0, 1},
    {"MOV32ri64", Semantics::Immediate, 4},
    {"MOV(8|16|32|64)([rm]i(32)?|ImmSExti8)", Semantics::Immediate},
    {"ADD(8|16|32|64)r(r|i|i8|i32)", Semantics::Add},
    {"SUB(8|16|32|64)ri(8|32)?", Semantics::Subtract},
    {"SUB(8|16|32|64)rr", Semantics::SubtractRegister},
    {"INC(8|16|32|64)r", Semantics::Increment},
    {"DEC(8|16|32|64)r", Semantics::Decrement},
    {"SHL(8|16|32|64)ri", Semantics::ShiftLeft},
    {"LEA(16|32|64|64_8|64_16|64_32)r", Semantics::AddressOf},
    {"V?PBLENDWrri", Semantics::Blend, 2},
    {"(V?BLENDPS|VPBLENDD)rri", Semantics::Blend, 4},
    {"V?BLENDPDrri", Semantics::Blend, 8},
    {"V?MOVSSrr", Semantics::MoveScalar, 4},
    {"V?MOVSDrr", Semantics::MoveScalar, 8},
    {"V?MOVLP[SD]rm", Semantics::MoveScalar, 8},
    {"V?(MOVHP[SD]rm|MOVLHPSrr|UNPCKLPDrr|PUNPCKLQDQrr)", Semantics::UnpackLow,
     8},
    {"V?MOVHLPSrr", Semantics::HighToLow, 8},
    {"V?(UNPCKHPD|PUNPCKHQDQ)rr", Semantics::UnpackHigh, 8},
    {"V?(UNPCKLPS|PUNPCKLDQ)rr", Semantics::UnpackLow, 4},
    {"V?(UNPCKHPS|PUNPCKHDQ)rr", Semantics::UnpackHigh, 4},
    {"V?SHUFPSrri", Semantics::ShuffleSingles, 4},
    {"(V?PSHUFD|VPERMILPS)ri", Semantics::PermuteSingles, 4},
    {"VPERMILPDri", Semantics::PermuteDoubles, 8},
    {"VINSERT[FI](128|32X4|64X2)rri?", Semantics::InsertLane, 16},
    {"VINSERT[FI](64X4|32X8)rri?", Semantics::InsertLane, 32},
    {"V?SHUFPDrri", Semantics::ShuffleDoubles, 8},
    {"V?INSERTPSr[rm]i?", Semantics::InsertSingle, 4},
    {"VPERM2[FI]128rri?", Semantics::PermuteLanes, 16},
    {"VSHUF[FI](32X4|64X2)rri", Semantics::ShuffleLanes, 16},
    {"VALIGNDrri", Semantics::Align, 4},
    {"VALIGNQrri", Semantics::Align, 8},
    {"V?PALIGNRrri", Semantics::AlignInLanes, 1},
    {"VPBROADCASTBrr", Semantics::Broadcast, 1},
    {"VPBROADCASTWrr", Semantics::Broadcast, 2},
    {"V(BROADCASTSS|PBROADCASTD)rr", Semantics::Broadcast, 4},
    {"V(BROADCASTSD|PBROADCASTQ)rr", Semantics::Broadcast, 8},
    {"VBROADCAST[FI](128|32X4|64X2)rm", Semantics::Broadcast, 16},
    {"VBROADCAST[FI](64X4|32X8)rm", Semantics::Broadcast, 32},
    {"VEXTRACT[FI](128|32X4|64X2)(rr|mr)i?", Semantics::ExtractLane, 16},
    {"VEXTRACT[FI](64X4|32X8)(rr|mr)i?", Semantics::ExtractLane, 32},
    {"VMOVDQU8rrk", Semantics::MaskedMove, 1},
    {"VMOVDQU16rrk", Semantics::MaskedMove, 2},
    {"VMOV(DQ[AU]32|[AU]PS)rrk", Semantics::MaskedMove, 4},
    {"VMOV(DQ[AU]64|[AU]PD)rrk", Semantics::MaskedMove, 8},
    {"V(BROADCASTSS|PBROADCASTD)rrk", Semantics::MaskedBroadcast, 4},
    {"V(BROADCASTSD|PBROADCASTQ)rrk", Semantics::MaskedBroadcast, 8},
    {"VPBLENDMBrrk", Semantics::MaskedBlend, 1},
    {"VPBLENDMWrrk", Semantics::MaskedBlend, 2},
    {"V(PBLENDMD|BLENDMPS)rrk", Semantics::MaskedBlend, 4},
    {"V(PBLENDMQ|BLENDMPD)rrk", Semantics::MaskedBlend, 8},
    {"V?PMOV[SZ]XBWrr", Semantics::ExtendElements, 1, 2},
    {"V?PMOV[SZ]XBDrr", Semantics::ExtendElements, 1, 4},
    {"V?PMOV[SZ]XBQrr", Semantics::ExtendElements, 1, 8},
    {"V?PMOV[SZ]XWDrr", Semantics::ExtendElements, 2, 4},
    {"V?PMOV[SZ]XWQrr", Semantics::ExtendElements, 2, 8},
    {"V?PMOV[SZ]XDQrr", Semantics::ExtendElements, 4, 8},
    {"VZEROUPPER", Semantics::ZeroUpperLanes},
    {"ENDBR(32|64)|NOOP|SEH_.*", Semantics::Mark},
    {"RET(I?(32|64))?", Semantics::Return},
    {"TCRETURN.*|TAILJMP.*", Semantics::TailCall},
    {"LCMPXCHG16B", Semantics::Exchange},
    {"LCMPXCHG16B_SAVE_RBX", Semantics::ExchangeSavingBase},
    {"VASTART_SAVE_XMM_REGS", Semantics::SaveVectorArguments},
};

const std::pair<const char *, Commute> CommuteRules[] = {
    {"(CF)?CMOV(16|32|64)rr", Commute::InvertCondition},
    {"SH[LR]D(16|32|64)rri8", Commute::DoubleShift},
    {"V?CMP(P|S)[SDH]rrib?k?|VCMPP?BF16rrik?", Commute::FloatCompare},
    {"VPCMPU?[BWDQ]rrik?", Commute::IntegerCompare},
    {"VPCOMU?[BWDQ]r?ri", Commute::XOPCompare},
    {"V?PCLMULQDQrri", Commute::CarrylessMultiply},
    {"VPTERNLOG[DQ]rri.*", Commute::TernaryLogic},
    {"VFN?M(ADD|SUB|ADDSUB|SUBADD)(132|213|231).*", Commute::FusedMultiply},
    {"VPERM[IT]2(B|W|D|Q|PS|PD)rr.*", Commute::TwoTablePermute},
    {"PFSUBR?rr", Commute::ReverseSubtract},
    {"(VPDP(BSS|BUU|WSS|WUU)|VPMADD52|VFMADDCPH).*", Commute::AfterAccumulator},
    // The upper elements come from the first factor.
    {"VF(MUL|MADD)CSH.*", Commute::Never},
};

/// With one register in every operand, these give zero, and those all ones.
constexpr const char *ZeroIdioms =
    "(XOR32|V?XORP[SD]|V?PXOR[DQ]?|MMX_PXOR)rr|KXOR.(rr|kk)";
constexpr const char *OnesIdioms = "V?PCMPEQDrr|KXNOR.(rr|kk)";

std::string without(std::string Name, StringRef Part) {
  if (size_t At = Name.find(Part); At != std::string::npos)
    Name.erase(At, Part.size());
  return Name;
}

std::string canonicalName(StringRef Name) {
  std::string Canonical = Name.str();
  for (StringRef Suffix : {"_ND", "_NF", "_EVEX", "_REV", "_NOREX", "_NOVLX",
                           "_DB", "_alt", "_TC"})
    Canonical = without(Canonical, Suffix);
  // LLVM 19 spells the shape of a lane in lower case.
  for (StringRef Lower : {"x2", "x4", "x8"})
    if (size_t At = Canonical.find(Lower); At != std::string::npos)
      Canonical[At] = 'X';
  return Canonical;
}

std::string withoutVectorLength(const std::string &Name) {
  static const Regex Length("^(V.*[A-Z0-9])(Z128|Z256|Z|Y)([rm].*)$");
  SmallVector<StringRef, 4> Parts;
  return Length.match(Name, &Parts) ? (Parts[1] + Parts[3]).str() : Name;
}

/// The letters that give the operands: "rmbk" in VADDPSZrmbk.
std::pair<size_t, size_t> operandLetters(StringRef Name) {
  static const Regex Letters(
      "([kr]*m[a-z0-9]*|[rk][a-z0-9]*)(CL)?(_[A-Za-z0-9]+)*$");
  SmallVector<StringRef, 4> Parts;
  if (!Letters.match(Name, &Parts))
    return {0, 0};
  return {Parts[1].data() - Name.data(), Parts[1].size()};
}

void describeName(StringRef RawName, const MCInstrDesc &Desc, Opcode &Info) {
  Info.Name = canonicalName(RawName);
  Info.Family = familyOf(Info.Name);
  std::string Short = withoutVectorLength(Info.Name);
  if (matches("VMOVDDUP(Z128)?rr", Info.Name))
    Short = "VPBROADCASTQrr";
  for (const SemanticsRule &Rule : SemanticsRules)
    if (matches(Rule.Pattern, Short)) {
      Info.Does = Rule.Does;
      Info.Width = Rule.Width;
      Info.Pattern = Rule.Constant;
      break;
    }
  if (matches(OnesIdioms, Short))
    Info.Pattern = Ones;
  Info.IsIdiom = matches(ZeroIdioms, Short) || matches(OnesIdioms, Short);
  Info.IsMasked = matches("V.*[a-z]kz?(_Int)?|V.*_Intkz?", Info.Name);
  Info.MergesMasked = Info.IsMasked && !StringRef(Info.Name).contains("kz");

  StringRef Name = Info.Name;
  Info.ConfiguresTiles = Name.contains("LDTILECFG");
  if (matches("(PUSH|POP)(2P?|[PF]?(16|32|64).*)", Name))
    Info.StackBytes =
        (Name.starts_with("PUSH") ? -1 : 1) * (Name.contains("64")   ? 8
                                               : Name.contains("32") ? 4
                                               : Name.contains("16") ? 2
                                                                     : 16);
  Info.JumpsOnCondition = Name == "JCC_1";
  // A second width in the name is a conversion.
  if (!isDigit(Name.back())) {
    Info.LoadsWholeSlot = Name.starts_with("LD_Fp") ||
                          Name == "MASKPAIR16LOAD" || Name == "TILELOADD";
    Info.StoresWholeSlot = Name.starts_with("ST_Fp") ||
                           Name == "MASKPAIR16STORE" || Name == "TILESTORED";
  }

  Info.Swaps = Desc.isCommutable() ? Commute::Plain : Commute::Never;
  for (auto [Pattern, Swaps] : CommuteRules)
    if (matches(Pattern, Short))
      Info.Swaps = Swaps;
}

/// The instruction in Intel syntax, which alone tells how many bytes it reads.
std::string intelSyntax(const MachineFunction &MF, const MCInstrDesc &Desc,
                        unsigned Address) {
  const TargetMachine &Machine = MF.getTarget();
  std::unique_ptr<MCInstPrinter> Printer(
      Machine.getTarget().createMCInstPrinter(
          Machine.getTargetTriple(), /*SyntaxVariant=*/1,
          compat::referent(Machine.getMCAsmInfo()), *Machine.getMCInstrInfo(),
          compat::referent(Machine.getMCRegisterInfo())));
  MCInst Sample;
  Sample.setOpcode(Desc.getOpcode());
  for (unsigned Index = 0; Index < Desc.getNumOperands(); ++Index) {
    const TargetRegisterClass *Class = compat::operandClass(MF, Desc, Index);
    if (Index >= Address && Index < Address + AddressOperands)
      Sample.addOperand((Index - Address) % 2 ? MCOperand::createImm(1)
                                              : MCOperand::createReg(0));
    else
      Sample.addOperand(Class ? MCOperand::createReg(Class->getRegister(0))
                              : MCOperand::createImm(0));
  }
  std::string Text;
  raw_string_ostream Stream(Text);
  Printer->printInst(&Sample, 0, "", MF.getSubtarget(), Stream);
  return Text;
}

unsigned bytesNamedIn(StringRef Assembly) {
  static const Regex Size("([a-z]+) ptr");
  SmallVector<StringRef, 2> Parts;
  if (!Size.match(Assembly, &Parts))
    return 0;
  return StringSwitch<unsigned>(Parts[1])
      .Case("byte", 1)
      .Case("word", 2)
      .Case("dword", 4)
      .Case("qword", 8)
      .Case("tbyte", 10)
      .Case("xmmword", 16)
      .Case("ymmword", 32)
      .Case("zmmword", 64)
      .Default(0);
}

/// Of those whose elements are only bits, though their width matters.
std::string inIntegerDomain(StringRef Name) {
  static const Regex Floating(
      "^V(ANDN?|X?OR|PERM|PERM[IT]2|COMPRESS|EXPAND)P([SD])((Z|Y).*)$");
  SmallVector<StringRef, 5> Parts;
  if (Floating.match(Name, &Parts))
    return ((Parts[1].starts_with("PERM") ? "V" : "VP") + Parts[1] +
            (Parts[2] == "S" ? "D" : "Q") + Parts[3])
        .str();
  static const Regex Extract("^(V?)EXTRACTPS(Z?[rm]ri?)$");
  return Extract.sub("\\1PEXTRD\\2", Name);
}

} // namespace

uint64_t familyOf(StringRef Name) {
  static const Regex Logic(
      "^(V?)(P(ANDN?|X?OR)[DQ]?|(ANDN?|X?OR)P[SD])(Z128|Z256|Z|Y)?rr$");
  static const Regex Lengths("^(V.*)(Z128|Z256|Z)([rm].*)$");
  std::string Plain = Name.str();
  SmallVector<StringRef, 6> Parts;
  if (Logic.match(Name, &Parts))
    Plain = (Parts[1] + "P" + Parts[3] + Parts[4] + Parts[5] + "rr").str();
  else if (static const Regex Streaming("^(V?MOVNT)(PS|PD|DQ)(.*mr)$");
           Streaming.match(Name, &Parts))
    Plain = (Parts[1] + Parts[3]).str();
  else if (matches("MOVSX(16|32)rr8", Name))
    Plain = "MOVSXrr8";
  else
    Plain = inIntegerDomain(Name);
  // A comparison gives a mask in one encoding, and a vector in the other.
  if (Lengths.match(Plain, &Parts) && !Parts[3].contains('k') &&
      !matches("VP?(CMP|TEST).*", Name) &&
      (Parts[2] != "Z" ||
       matches("V[^P].*(S[SDI]|SI64)|VP(EXTR|INSR).|VEXTRACTPS", Parts[1])))
    return hashName(
        (Parts[1] + (Parts[2] == "Z256" ? "Y" : "") + Parts[3]).str());
  return hashName(Plain);
}

OpcodeTable::OpcodeTable(const MachineFunction &MF)
    : Names(TargetNames::of(MF.getSubtarget())),
      Known(MF.getSubtarget().getInstrInfo()->getNumOpcodes()) {}

std::optional<unsigned>
OpcodeTable::findRegisterForm(const MachineFunction &MF, unsigned Number,
                              const Opcode &Info) const {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  // With memory, a bit test takes its index modulo nothing.
  if (matches("BT[CRS]?(16|32|64)mr|(XCHG|XADD|CMPXCHG|POP[136]).*", Info.Name))
    return std::nullopt;
  std::string Name = TII.getName(Number).str();
  auto [Begin, Size] = operandLetters(Name);
  std::string Letters = Name.substr(Begin, Size);
  if (Info.BroadcastsMemory)
    Letters = without(Letters, "b");
  size_t At = Letters.rfind('m');
  if (At == std::string::npos)
    return std::nullopt;
  Letters[At] = 'r';
  if (Letters == "rmr")
    Letters = "r";

  std::optional<unsigned> Form =
      Names.opcode(Name.replace(Begin, Size, Letters));
  if (!Form)
    Form = Names.opcode(without(Name, "_EVEX"));
  if (!Form)
    return std::nullopt;
  // The address stands for one operand, or for a tied pair.
  unsigned Replaced = TII.get(*Form).getNumOperands() + AddressOperands -
                      TII.get(Number).getNumOperands();
  return Replaced == 1 || (Replaced == 2 && Info.Address == 0U) ? Form
                                                                : std::nullopt;
}

void OpcodeTable::describeMemory(const MachineFunction &MF, unsigned Number,
                                 Opcode &Info) {
  const MCInstrDesc &Desc = MF.getSubtarget().getInstrInfo()->get(Number);
  auto IsMemory = [](const MCOperandInfo &Each) {
    return Each.OperandType == MCOI::OPERAND_MEMORY;
  };
  if (count_if(Desc.operands(), IsMemory) != AddressOperands ||
      Info.Does == Semantics::AddressOf)
    return;
  Info.Address = find_if(Desc.operands(), IsMemory) - Desc.operands().begin();
  if (!Desc.isPseudo()) {
    std::string Assembly = intelSyntax(MF, Desc, *Info.Address);
    Info.MemoryBytes = bytesNamedIn(Assembly);
    Info.BroadcastsMemory = StringRef(Assembly).contains("{1to");
  }
  bool IsLegacyVector = Info.MemoryBytes == 16 && Info.Name[0] != 'V' &&
                        !MF.getSubtarget().checkFeatures("+sse-unaligned-mem");
  Info.NeedsAlignment =
      matches("V?MOV(AP|DQA).*", Info.Name) ||
      (IsLegacyVector &&
       !matches("(MOVUP|MOVDQU|LDDQU|PCMP[EI]STR).*", Info.Name));
  if (Info.Does == Semantics::Opaque)
    Info.RegisterForm = findRegisterForm(MF, Number, Info);
}

const Opcode &OpcodeTable::get(const MachineFunction &MF, unsigned Number) {
  if (!Known[Number]) {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    // Matching a name is slow, and means the same on every subtarget.
    static DenseMap<unsigned, Opcode> ByName;
    auto [Named, IsNew] = ByName.try_emplace(Number);
    if (IsNew)
      describeName(TII.getName(Number), TII.get(Number), Named->second);
    Known[Number] = std::make_unique<Opcode>(Named->second);
    describeMemory(MF, Number, *Known[Number]);
    Known[Number]->UsesFloatStack =
        TII.get(Number).hasImplicitDefOfPhysReg(Names.reg("FPSW")) &&
        !TII.getName(Number).contains("_Fp") && !TII.get(Number).isPseudo();
  }
  return *Known[Number];
}

} // namespace rafuzz::x86
