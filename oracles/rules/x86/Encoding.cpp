#include "oracles/rules/x86/Encoding.h"

#include "oracles/lift/Operands.h"

using namespace llvm;

namespace rafuzz::x86 {

Encodings::Encodings(const MachineFunction &MF)
    : HasAVX(MF.getSubtarget().checkFeatures("+avx")),
      HasAVX512(MF.getSubtarget().checkFeatures("+avx512f")),
      HasShortAVX512(MF.getSubtarget().checkFeatures("+avx512vl")) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  HighBytes.resize(TRI.getNumRegs());
  NeedPrefix.resize(TRI.getNumRegs());
  for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg) {
    StringRef Name = TRI.getName(Reg);
    HighBytes[Reg] = is_contained({"AH", "BH", "CH", "DH"}, Name);
    NeedPrefix[Reg] = is_contained({"SIL", "DIL", "BPL", "SPL"}, Name) ||
                      (Name.size() > 1 && Name[0] == 'R' && isDigit(Name[1]));
  }
}

StringRef Encodings::obstacleTo(const MachineInstr &MI,
                                const Opcode &Info) const {
  if (MI.getDesc().isPseudo() && !MI.isCopy())
    return "";
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  auto HasOneOf = [&](const BitVector &Registers) {
    return any_of(Operands, [&](const MachineOperand &MO) {
      return MO.isReg() && MO.getReg().isPhysical() &&
             Registers[MO.getReg().id()];
    });
  };
  if (HasOneOf(HighBytes) && HasOneOf(NeedPrefix))
    return "a high byte cannot stand beside a register that needs a REX prefix";
  StringRef Name = Info.Name;
  if (Name.ends_with("i32") && Operands.back().isImm() &&
      !isInt<32>(Operands.back().getImm()))
    return "the immediate does not fit in 32 bits with its sign";
  if (!Name.starts_with("V") || HasShortAVX512)
    return "";
  if (Name.contains("Z128") || Name.contains("Z256"))
    return "it needs AVX-512 with shorter vectors";
  if (!HasAVX512 && (Name.contains("Zr") || Name.contains("Zm")))
    return "it needs AVX-512";
  return !HasAVX && Name.starts_with("VMOV") ? "it needs AVX" : "";
}

} // namespace rafuzz::x86
