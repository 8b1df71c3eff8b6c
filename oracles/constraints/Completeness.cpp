// The value oracle takes a virtual register for a place like any other, so it
// would pass a function that was never allocated.

#include "oracles/Oracles.h"
#include "oracles/lift/Text.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {

Judgement judgeCompleteness(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (unsigned Index : seq(MRI.getNumVirtRegs()))
    if (Register Reg = Register::index2VirtReg(Index);
        !MRI.reg_nodbg_empty(Reg))
      return wrongAt(*MRI.reg_instr_nodbg_begin(Reg),
                     "a virtual register is left after allocation",
                     registerText(MF, Reg) + " has no physical register");
  return Judgement::correct();
}

} // namespace rafuzz
