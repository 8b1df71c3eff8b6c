#include "oracles/rules/amdgcn/Encoding.h"

#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace rafuzz::amdgcn {

/// The offset is followed by the cache policy, and in a buffer access by
/// whether it is swizzled.
static bool offsetFits(const MachineInstr &MI, bool IsBuffer) {
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  while (!Operands.empty() && !Operands.back().isImm())
    Operands = Operands.drop_back();
  const MachineOperand &Offset = Operands.end()[IsBuffer ? -3 : -2];
  auto Has = [&](StringRef Feature) {
    return MI.getMF()->getSubtarget().checkFeatures(Feature);
  };
  if (!Offset.isImm() ||
      (IsBuffer ? isUInt<12>(Offset.getImm()) : isInt<12>(Offset.getImm())))
    return true;
  if (Has("+gfx12-insts"))
    return IsBuffer ? isUInt<23>(Offset.getImm()) : isInt<24>(Offset.getImm());
  return !IsBuffer && isInt<13>(Offset.getImm()) &&
         (!Has("+gfx10-insts") || Has("+gfx11-insts"));
}

/// While the mode is on, it displaces the registers of every vector
/// instruction.
static bool indexesOnlyMoves(const MachineInstr &On, OpcodeTable &Table) {
  for (const MachineInstr *MI = On.getNextNode(); MI; MI = MI->getNextNode()) {
    const Opcode &Info = Table.get(*MI);
    if (Info.Name == "S_SET_GPR_IDX_OFF")
      return true;
    if (Info.Is == Kind::Arithmetic && Info.IsVector)
      break;
  }
  return false;
}

/// Every spill reads these, and no operand that is compared says so.
static bool locatesStack(const MachineOperand &Def, MCRegister Descriptor) {
  const TargetRegisterInfo &TRI =
      *Def.getParent()->getMF()->getSubtarget().getRegisterInfo();
  return Def.getReg().isPhysical() &&
         (StringRef(TRI.getName(Def.getReg())).starts_with("FLAT_SCR") ||
          (Descriptor && TRI.regsOverlap(Def.getReg(), Descriptor)));
}

StringRef obstacleTo(const MachineInstr &MI, OpcodeTable &Table,
                     MCRegister Descriptor, bool HasCaller) {
  const Opcode &Info = Table.get(MI);
  StringRef Name = Info.Name;
  if (Name == "S_SET_GPR_IDX_ON" && !indexesOnlyMoves(MI, Table))
    return "indexing stays on for more than the indexed moves";
  if (Name.contains("SAVEEXEC") && locatesStack(MI.getOperand(0), Descriptor))
    return "the mask is saved in a register that locates the stack";
  if (HasCaller && any_of(MI.all_defs(), [&](const MachineOperand &Def) {
        return locatesStack(Def, Descriptor) &&
               MI.getMF()->getRegInfo().isReserved(Def.getReg());
      }))
    return "it overwrites a register that locates the stack";
  bool IsBuffer = Name.starts_with("BUFFER_");
  if ((IsBuffer || Name.starts_with("SCRATCH_")) && Name.contains("_DWORD") &&
      !Name.contains("LDS") && !offsetFits(MI, IsBuffer))
    return "the offset does not fit its field";
  return "";
}

} // namespace rafuzz::amdgcn
