#include "oracles/rules/x86/Encoding.h"

#include "oracles/lift/Operands.h"
#include "support/NamePattern.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::x86 {

/// What frame lowering and the late passes may bring in: a part of the opcode's
/// name, its feature, and the reason.
static constexpr std::array<const char *, 3> Extensions[] = {
    {"TILE", "+amx-tile", "it needs AMX"},
    {"VZERO", "+avx", "it needs AVX"},
    {"PUSH2", "+push2pop2", "it needs APX"},
    {"POP2", "+push2pop2", "it needs APX"},
    {"PUSHP64", "+ppx", "it needs APX"},
    {"POPP64", "+ppx", "it needs APX"},
    {"_ND", "+ndd", "it needs APX"},
    {"_NF", "+nf", "it needs APX"},
    // A move of bytes may stand for any other that has the same effect.
    {"PALIGNR", "+ssse3", "it needs SSSE3"},
    {"BLENDP", "+sse4.1", "it needs SSE4.1"},
    {"PBLENDW", "+sse4.1", "it needs SSE4.1"},
    {"INSERTPS", "+sse4.1", "it needs SSE4.1"},
    {"PMOVSX", "+sse4.1", "it needs SSE4.1"},
    {"PMOVZX", "+sse4.1", "it needs SSE4.1"},
    {"VPBLENDD", "+avx2", "it needs AVX2"},
    {"VPBROADCAST", "+avx2", "it needs AVX2"},
    {"I128", "+avx2", "it needs AVX2"},
    {"VBROADCASTSSrr", "+avx2", "it needs AVX2"},
    {"VBROADCASTSSYrr", "+avx2", "it needs AVX2"},
    {"VBROADCASTSDYrr", "+avx2", "it needs AVX2"},
    {"VPALIGNRZ", "+avx512bw", "it needs AVX-512 with BW"},
    {"VMOVDQU8", "+avx512bw", "it needs AVX-512 with BW"},
    {"VMOVDQU16", "+avx512bw", "it needs AVX-512 with BW"},
    {"VPBLENDMB", "+avx512bw", "it needs AVX-512 with BW"},
    {"VPBLENDMW", "+avx512bw", "it needs AVX-512 with BW"},
    {"VPBROADCASTBZ", "+avx512bw", "it needs AVX-512 with BW"},
    {"VPBROADCASTWZ", "+avx512bw", "it needs AVX-512 with BW"},
    // Those that insert, extract or broadcast a lane.
    {"TF64X2", "+avx512dq", "it needs AVX-512 with DQ"},
    {"TI64X2", "+avx512dq", "it needs AVX-512 with DQ"},
    {"32X8", "+avx512dq", "it needs AVX-512 with DQ"},
};

Encodings::Encodings(const MachineFunction &MF)
    : HasAVX(MF.getSubtarget().checkFeatures("+avx")),
      HasAVX2(MF.getSubtarget().checkFeatures("+avx2")),
      HasFloatLogic(MF.getSubtarget().checkFeatures("+avx512dq")),
      HasAVX512(MF.getSubtarget().checkFeatures("+avx512f")),
      HasShortAVX512(MF.getSubtarget().checkFeatures("+avx512vl")) {
  for (auto [Part, Feature, Reason] : Extensions)
    if (!MF.getSubtarget().checkFeatures(Feature))
      Lacking.emplace_back(Part, Reason);
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  IntegerBits.resize(TRI.getNumRegs());
  for (unsigned Bits : {8, 16, 32, 64})
    for (MCPhysReg Reg : *TargetNames::of(MF.getSubtarget())
                              .regClass("GR" + std::to_string(Bits)))
      IntegerBits[Reg] = Bits;
  HighBytes.resize(TRI.getNumRegs());
  NeedPrefix.resize(TRI.getNumRegs());
  Absent.resize(TRI.getNumRegs());
  bool HasExtended = MF.getSubtarget().checkFeatures("+egpr");
  for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg) {
    StringRef Name = TRI.getName(Reg);
    HighBytes[Reg] = is_contained({"AH", "BH", "CH", "DH"}, Name);
    NeedPrefix[Reg] = is_contained({"SIL", "DIL", "BPL", "SPL"}, Name) ||
                      (Name.size() > 1 && Name[0] == 'R' && isDigit(Name[1]));
    Absent[Reg] =
        !HasExtended && NeedPrefix[Reg] && TRI.getEncodingValue(Reg) >= 16;
  }
}

/// Zero unless \p MO is a general register.
unsigned Encodings::integerBits(const MachineOperand &MO) const {
  const MachineRegisterInfo &MRI = MO.getParent()->getMF()->getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  MCRegister Sample;
  if (MO.getReg().isPhysical())
    Sample = MO.getReg();
  else if (const TargetRegisterClass *Class =
               MO.getReg() ? MRI.getRegClassOrNull(MO.getReg()) : nullptr)
    Sample = Class->getRegister(0);
  unsigned Bits = IntegerBits[Sample.id()];
  return Bits && MO.getSubReg() ? TRI.getSubRegIdxSize(MO.getSubReg()) : Bits;
}

StringRef Encodings::missingFeature(StringRef Spelled,
                                    const Opcode &Info) const {
  for (auto [Part, Reason] : Lacking)
    if (Spelled.contains(Part))
      return Reason;
  // What a change of domain may ask for.
  StringRef Name = Info.Name;
  if (!HasAVX2 &&
      matches("VP(ANDN?|X?OR|BLEND|UNPCK|SHUF|ADD|ALIGNR|MOV[SZ]X).*Y.*", Name))
    return "it needs AVX2";
  if (!HasFloatLogic && matches("V(ANDN?|X?OR)P[SD]Z.*", Name))
    return "it needs AVX-512 with DQ";
  if (!Name.starts_with("V") || HasShortAVX512)
    return "";
  if (Name.contains("Z128") || Name.contains("Z256"))
    return "it needs AVX-512 with shorter vectors";
  if (!HasAVX512 && (Name.contains("Zr") || Name.contains("Zm")))
    return "it needs AVX-512";
  return !HasAVX && (Name.starts_with("VMOV") || Info.Does != Semantics::Opaque)
             ? "it needs AVX"
             : "";
}

StringRef Encodings::obstacleTo(const MachineInstr &MI,
                                const Opcode &Info) const {
  StringRef Name = Info.Name;
  // It is printed as a comment.
  if (Name == "STACKALLOC_W_PROBING")
    return "only frame lowering expands it, and only in a prologue";
  if (MI.getDesc().isPseudo() && !MI.isCopy())
    return "";
  auto Spelled = [&] {
    return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  };
  auto [Missing, IsNew] = MissingFeatures.try_emplace(MI.getOpcode());
  if (IsNew)
    Missing->second = missingFeature(Spelled(), Info);
  if (!Missing->second.empty())
    return Missing->second;
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  auto HasOneOf = [&](const BitVector &Registers) {
    return any_of(Operands, [&](const MachineOperand &MO) {
      return MO.isReg() && MO.getReg().isPhysical() &&
             Registers[MO.getReg().id()];
    });
  };
  if (HasOneOf(Absent))
    return "the register needs APX";
  if (HasOneOf(HighBytes) && HasOneOf(NeedPrefix))
    return "a high byte cannot stand beside a register that needs a REX prefix";
  if (HasOneOf(HighBytes) && matches(".*_(ND|NF|EVEX).*", Spelled()))
    return "an EVEX encoding cannot name a high byte";
  if (MI.isCopy())
    if (unsigned To = integerBits(Operands[0]), From = integerBits(Operands[1]);
        To && From && To != From && !Operands[1].isUndef())
      return "no instruction copies between integer registers of two sizes";

  if (Name.ends_with("i32") && Operands.back().isImm() &&
      !isInt<32>(Operands.back().getImm()))
    return "the immediate does not fit in 32 bits with its sign";
  if (Name.ends_with("i8") && Operands.back().isImm() &&
      !isInt<8>(Operands.back().getImm()) &&
      matches("(ADD|SUB|AND|X?OR|CMP|ADC|SBB|IMUL|PUSH)(16|32|64).*", Name))
    return "the immediate does not fit in 8 bits with its sign";
  return "";
}

} // namespace rafuzz::x86
