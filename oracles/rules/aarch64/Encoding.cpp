#include "oracles/rules/aarch64/Encoding.h"

#include "oracles/rules/aarch64/Destructive.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace rafuzz::aarch64 {

/// The encoder keeps the low bits of one that is too large, and says nothing.
/// Beside a stack object any number will do, since frame lowering replaces it.
static bool hasFittingImmediate(const MachineInstr &MI, const Opcode &Info) {
  const Addressing &Memory = Info.Memory;
  bool IsAccess = Info.Does == Semantics::Load || Info.Does == Semantics::Store;
  bool IsSum = Info.Does == Semantics::AddImmediate ||
               Info.Does == Semantics::SubtractImmediate ||
               Info.Does == Semantics::AddVectors;
  if (MI.isPseudo() || !(IsAccess ? Memory.Mode != Addressing::Bare : IsSum))
    return true;
  unsigned Base = IsAccess ? Memory.base() : 1;
  if (!MI.getOperand(Base).isReg() || !MI.getOperand(Base + 1).isImm())
    return true;
  int64_t Number = MI.getOperand(Base + 1).getImm();
  if (IsSum)
    return Info.Does == Semantics::AddVectors ? isInt<6>(Number)
                                              : isUInt<12>(Number);
  if (Memory.NumRegisters > 1)
    return isInt<7>(Number);
  return Memory.Mode == Addressing::Scaled && !Memory.IsScalable
             ? isUInt<12>(Number)
             : isInt<9>(Number);
}

/// The same for a shift, and for the part of a constant that it moves.
static bool hasFittingShift(const MachineInstr &MI, const Opcode &Info) {
  if (MI.isPseudo() || !MI.getNumExplicitOperands())
    return true;
  auto FromEnd = [&](unsigned Distance) -> uint64_t {
    const MachineOperand &MO =
        MI.getOperand(MI.getNumExplicitOperands() - Distance);
    return MO.isImm() ? MO.getImm() : 0;
  };
  switch (Info.Does) {
  case Semantics::ShiftedImmediate:
  case Semantics::InvertedImmediate:
  case Semantics::InsertedImmediate:
    return isUInt<16>(FromEnd(2)) && FromEnd(1) % 16 == 0 &&
           FromEnd(1) < (Info.Name.ends_with("Wi") ? 32 : 64);
  case Semantics::AddImmediate:
  case Semantics::SubtractImmediate:
    return FromEnd(1) == 0 || FromEnd(1) == 12;
  default:
    return !(Info.Name.ends_with("rx") || Info.Name.ends_with("rx64")) ||
           (FromEnd(1) & 7) <= 4;
  }
}

/// The architecture leaves open what a load does that writes a register twice.
static bool loadsTwice(const MachineInstr &MI, const Opcode &Info) {
  if (Info.Does != Semantics::Load)
    return false;
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  for (const MachineOperand &First : MI.defs())
    for (const MachineOperand &Second : MI.defs())
      if (&First < &Second && First.getReg().isPhysical() &&
          TRI.regsOverlap(First.getReg(), Second.getReg()))
        return true;
  return false;
}

/// Of NEON, only what a copy or a zero may expand to.
static StringRef obstacleToNeon(const MachineInstr &MI, const Opcode &Info) {
  if (Info.Does != Semantics::VectorImmediate &&
      !(Info.Does == Semantics::Or && Info.Name[3] == 'v'))
    return "";
  const MachineFunction &MF = *MI.getMF();
  if (!MF.getSubtarget().checkFeatures("+neon"))
    return "it needs NEON";
  bool MayStream =
      MF.getFunction().hasFnAttribute("aarch64_pstate_sm_enabled") ||
      MF.getFunction().hasFnAttribute("aarch64_pstate_sm_compatible");
  return MayStream && !MF.getSubtarget().checkFeatures("+sme-fa64")
             ? "NEON is off in streaming mode"
             : "";
}

StringRef obstacleTo(const MachineInstr &MI, const Opcode &Info) {
  if (Info.Name == "MOVPRFX_ZZ" && !isSoundPrefix(MI))
    return "the next instruction must overwrite this register, and read it "
           "only as that";
  if (!hasFittingImmediate(MI, Info) || !hasFittingShift(MI, Info))
    return "the immediate does not fit in its field";
  if (loadsTwice(MI, Info))
    return "it writes one register twice";
  if (Info.Name.starts_with("RETA") &&
      !MI.getMF()->getSubtarget().checkFeatures("+pauth"))
    return "it needs pointer authentication";
  return obstacleToNeon(MI, Info);
}

} // namespace rafuzz::aarch64
