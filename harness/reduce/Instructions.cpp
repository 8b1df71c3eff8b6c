#include "harness/reduce/Reductions.h"

using namespace llvm;

namespace rafuzz {

static bool isRemovable(const Draft &D, const MachineInstr &MI) {
  return !MI.isTerminator() && !D.TII.isFrameInstr(MI) &&
         MI.getOpcode() != TargetOpcode::INLINEASM_BR;
}

void removeInstructions(Draft &D, Keeper Keep) {
  for (MachineInstr *MI : D.instructions())
    if (isRemovable(D, *MI) && !Keep())
      D.replaceByStandIn(*MI, /*KeepsValues=*/!MI->isImplicitDef());
}

void undefineResults(Draft &D, Keeper Keep) {
  for (MachineInstr *MI : D.instructions()) {
    // Wrong code can still lose a value that is overwritten or only copied.
    bool MayGo = any_of(MI->all_defs(), [&](const MachineOperand &MO) {
      return isVirtual(MO) &&
             (!D.NeedsValues || !D.MRI.hasOneDef(MO.getReg()) ||
              all_of(
                  D.MRI.use_instructions(MO.getReg()),
                  [](const MachineInstr &Use) { return Use.isTransient(); }));
    });
    if (MayGo && isRemovable(D, *MI) && !Keep())
      D.replaceByStandIn(*MI, /*KeepsValues=*/false);
  }
}

// Some faults need a result that nothing reads.
void removeInstructionsAlone(Draft &D, Keeper Keep) {
  D.RemovesUnused = false;
  for (MachineInstr *MI : D.instructions())
    if (isRemovable(D, *MI) && any_of(MI->all_uses(), isVirtual) && !Keep())
      D.replaceByStandIn(*MI, D.NeedsValues);
}

void removeCallFrames(Draft &D, Keeper Keep) {
  bool Removes = false;
  for (MachineInstr *MI : D.instructions()) {
    if (D.TII.isFrameSetup(*MI))
      Removes = !Keep();
    if (D.TII.isFrameInstr(*MI) && Removes)
      discard(*MI);
  }
}

/// Adds the registers of \p MI to \p Fused, as if \p MI ran right after it.
static void absorb(Draft &D, MachineInstrBuilder Fused, MachineInstr &MI) {
  auto Has = [&](const MachineOperand &Wanted, bool IsDef) {
    return any_of(Fused->operands(), [&](const MachineOperand &MO) {
      return MO.isReg() && MO.isDef() == IsDef &&
             MO.getReg() == Wanted.getReg() &&
             (!MO.getSubReg() || MO.getSubReg() == Wanted.getSubReg());
    });
  };
  auto Matters = [&](const MachineOperand &MO) {
    return isVirtual(MO) || (MO.getReg() && !D.MRI.isReserved(MO.getReg()));
  };
  for (const MachineOperand &MO : MI.all_uses())
    if (Matters(MO) && !MO.isUndef() && !Has(MO, true) && !Has(MO, false))
      Fused.addReg(MO.getReg(), RegState::Implicit, MO.getSubReg());
  for (const MachineOperand &MO : MI.all_defs())
    if (Matters(MO) && !Has(MO, true))
      Fused.addReg(MO.getReg(),
                   RegState::ImplicitDefine | getUndefRegState(MO.isUndef()) |
                       getDeadRegState(MO.isDead()),
                   MO.getSubReg());
  discard(MI);
}

void fuseInstructions(Draft &D, Keeper Keep) {
  auto IsFusable = [&](const MachineInstr *MI) {
    return MI && isRemovable(D, *MI) && !MI->isPHI() && !MI->isCall() &&
           !MI->isPosition() && !MI->isImplicitDef() && !MI->isBundled();
  };
  for (MachineInstr *MI : D.instructions()) {
    MachineInstr *Previous = MI->getPrevNode();
    if (!IsFusable(Previous) || !IsFusable(MI) || Keep())
      continue;
    MachineInstrBuilder Fused = D.addStandIn(*MI->getParent(), MI);
    absorb(D, Fused, *Previous);
    absorb(D, Fused, *MI);
  }
}

} // namespace rafuzz
