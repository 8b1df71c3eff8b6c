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

static Align alignmentOfPair(const MachineInstr &MI, const Opcode &Info) {
  const TargetSubtargetInfo &Subtarget = MI.getMF()->getSubtarget();
  if (Info.Name.ends_with("_RV32")) {
    if (Subtarget.checkFeatures("+unaligned-scalar-mem"))
      return Align(1);
    if (Subtarget.checkFeatures("+zilsd-4byte-align"))
      return Align(4);
  }
  return Align(2ULL * Info.Memory.Bytes);
}

/// A pair that is made of two accesses has the memory operands of both.
static StringRef pairObstacle(const MachineInstr &MI, const Opcode &Info) {
  MaybeAlign Most;
  for (const MachineMemOperand *Half : MI.memoperands()) {
    if (Half->getSize() != Info.Memory.Bytes)
      return "";
    if (!Half->isUnordered())
      return "a volatile or atomic access is half of a pair";
    Most = std::max(Most.valueOrOne(), Half->getAlign());
  }
  return Most && *Most < alignmentOfPair(MI, Info)
             ? "the pair needs more alignment than its halves have"
             : "";
}

StringRef obstacleTo(const MachineInstr &MI, OpcodeTable &Table) {
  const Opcode &Info = Table.get(MI);
  if (Info.Does == Semantics::Vector)
    return maskObstacle(MI, Info, Table.names().reg("V0"));
  bool IsPair = Info.Memory.Bytes && (Info.Name.starts_with("MIPS_") ||
                                      Info.Name.ends_with("D_RV32"));
  if ((IsPair || Info.Does == Semantics::MovePair) &&
      MI.getNumExplicitDefs() == 2 && MI.getOperand(0).getReg().isPhysical() &&
      MI.getOperand(0).getReg() == MI.getOperand(1).getReg())
    return "it writes one register twice";
  if (StringRef Found = IsPair ? pairObstacle(MI, Info) : ""; !Found.empty())
    return Found;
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
