#include "oracles/rules/riscv/Encoding.h"

#include "oracles/lift/Operands.h"
#include "oracles/rules/riscv/Modes.h"

using namespace llvm;

namespace rafuzz::riscv {

/// A register may be read at only one width, and the mask is read as bits.
static StringRef maskObstacle(const MachineInstr &MI, const Opcode &Info,
                              MCRegister V0) {
  unsigned Mask = widthOperand(MI, Info) - Info.Shape.HasLength - 1;
  while (Mask && !MI.getOperand(Mask).isReg())
    --Mask;
  bool ReadsMask =
      Info.Name.contains("_MASK") || Info.Mnemonic.ends_with("VM") ||
      Info.Mnemonic.ends_with("XM") || Info.Mnemonic.ends_with("IM") ||
      Info.Mnemonic.starts_with("VFMERGE");
  if (!ReadsMask || !Mask || MI.getOperand(Mask).getReg() != V0 ||
      Info.Mnemonic.starts_with("VCOMPRESS") || Info.Mnemonic.ends_with("_M"))
    return "";
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  for (const MachineOperand &MO : ownOperands(MI).take_front(Mask))
    if (MO.isReg() && MO.isUse() && !MO.isTied() && MO.getReg().isPhysical() &&
        TRI.regsOverlap(MO.getReg(), V0))
      return "a source overlaps the mask, which is a reserved encoding";
  return "";
}

StringRef obstacleTo(const MachineInstr &MI, OpcodeTable &Table) {
  const Opcode &Info = Table.get(MI);
  if (Info.Does == Semantics::Vector)
    return maskObstacle(MI, Info, Table.names().reg("V0"));
  bool HasShortImmediate =
      Info.Name == "ADDI" || Info.Name == "ADDIW" ||
      (Info.Memory.Bytes && !Info.Name.starts_with("QC_E_"));
  if (!HasShortImmediate || ownOperands(MI).end()[-2].isFI())
    return "";
  const MachineOperand &Last = ownOperands(MI).back();
  return Last.isImm() && !isInt<12>(Last.getImm())
             ? "its immediate needs more than 12 bits"
             : "";
}

} // namespace rafuzz::riscv
