#include "harness/reduce/Reductions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

/// A longer list is harder to read than the instructions that it replaces.
static constexpr size_t MaxClobbers = 40;

void limitRegisters(Draft &D, Keeper Keep) {
  unsigned Present = UINT_MAX;
  to_integer(D.Flags.value("stress-regalloc"), Present);
  for (unsigned Count : {64, 32, 24, 16, 12, 10, 8, 7, 6, 5, 4, 3, 2})
    if (Count < Present && !Keep())
      D.Flags.set("stress-regalloc", utostr(Count));
}

void addClobbers(Draft &D, Keeper Keep) {
  SetVector<const TargetRegisterClass *> Classes;
  for (Register Reg : D.registers())
    Classes.insert(D.MRI.getRegClass(Reg));
  SetVector<MCRegister> Clobbers;
  for (const TargetRegisterClass *Class : Classes)
    for (MCRegister Reg : *Class)
      if (!D.MRI.isReserved(Reg) && Clobbers.size() < MaxClobbers &&
          none_of(Clobbers, [&](MCRegister Other) {
            return D.TRI.regsOverlap(Reg, Other);
          }))
        Clobbers.insert(Reg);

  // Pressure is highest where definitions give way to last uses.
  for (MachineInstr *MI : D.instructions()) {
    const MachineInstr *Previous = MI->getPrevNode();
    if (!Previous || MI->isPHI() || none_of(Previous->all_defs(), isVirtual) ||
        any_of(MI->all_defs(), isVirtual) || Keep())
      continue;
    MachineInstrBuilder List = D.addStandIn(*MI->getParent(), MI);
    for (MCRegister Reg : Clobbers)
      List.addReg(Reg, RegState::ImplicitDefine | RegState::Dead);
  }
}

void narrowClasses(Draft &D, Keeper Keep) {
  std::vector<Register> Registers = D.registers();
  SetVector<const TargetRegisterClass *> Classes;
  for (Register Reg : Registers)
    Classes.insert(D.MRI.getRegClass(Reg));
  for (const TargetRegisterClass *Wide : Classes) {
    // One sub-class of each size, the smallest last.
    std::map<unsigned, const TargetRegisterClass *, std::greater<>> BySize;
    for (const TargetRegisterClass *Narrow : compat::registerClasses(D.TRI))
      if (unsigned Size = D.TRI.getAllocatableSet(D.MF, Narrow).count();
          Wide->hasSubClass(Narrow) && Size >= 3 &&
          2 * Size <= Wide->getNumRegs())
        BySize.try_emplace(Size, Narrow);
    for (const TargetRegisterClass *Narrow : make_second_range(BySize))
      if (!Keep())
        for (Register Reg : Registers)
          if (D.MRI.getRegClass(Reg)->hasSubClass(Narrow))
            D.MRI.setRegClass(Reg, Narrow);
  }
}

} // namespace rafuzz
