// The triggers that only AMDGCN has.

#include "harness/reduce/Draft.h"
#include "harness/triage/Edits.h"
#include "harness/triage/Triggers.h"
#include "support/Targets.h"

using namespace llvm;

namespace rafuzz {

/// A region that is already formed stays, and enables no further thread.
bool wholeWaveRegion(MachineFunction &MF) {
  Draft D{MF, {}, {}};
  return changeEach(MF, [&](MachineInstr &MI) {
    StringRef Name = D.TII.getName(MI.getOpcode());
    if (Name == "ENTER_STRICT_WWM")
      MI.getOperand(1).setImm(0);
    else if (Name == "STRICT_WWM" || Name.starts_with("V_SET_INACTIVE"))
      D.replaceByStandIn(MI, /*KeepsValues=*/true);
    else
      return false;
    return true;
  });
}

/// The loop stays, and is no longer marked as one.
bool waterfall(MachineFunction &MF) {
  Draft D{MF, {}, {}};
  return changeEach(MF, [&](MachineInstr &MI) {
    if (D.TII.getName(MI.getOpcode()) != "SI_WATERFALL_LOOP")
      return false;
    MI.setDesc(D.TII.get(
        *TargetNames::of(MF.getSubtarget()).opcode("S_CBRANCH_EXECNZ")));
    return true;
  });
}

bool scalarSumWithStackObject(MachineFunction &MF) {
  Draft D{MF, {}, {}};
  return changeEach(MF, [&](MachineInstr &MI) {
    bool IsWanted = D.TII.getName(MI.getOpcode()).starts_with("S_ADD_") &&
                    any_of(MI.operands(), [](auto &MO) { return MO.isFI(); });
    for (MachineOperand &MO : MI.explicit_uses())
      if (IsWanted && MO.isReg())
        MO.ChangeToImmediate(0);
    return IsWanted;
  });
}

bool tuplesUnderALimit(MachineFunction &MF) {
  constexpr unsigned BitsOfPair = 64;
  Draft D{MF, {}, {}};
  MF.getFunction().removeFnAttr("amdgpu-num-sgpr");
  MF.getFunction().removeFnAttr("amdgpu-num-vgpr");
  // The largest group of threads leaves each the fewest registers.
  MF.getFunction().addFnAttr("amdgpu-flat-work-group-size", "1,64");
  D.MRI.freezeReservedRegs();
  return any_of(D.registers(), [&](Register Reg) {
    return D.TRI.getRegSizeInBits(*D.MRI.getRegClass(Reg)) > BitsOfPair;
  });
}

} // namespace rafuzz
