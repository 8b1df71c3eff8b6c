// Spills to slots, and of scalars to the lanes of a vector register.

#include "oracles/lift/Operands.h"
#include "oracles/rules/amdgcn/Lifting.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {

bool liftSpill(Lifting &L) {
  ArrayRef<MachineOperand> Operands = ownOperands(L.MI);
  if (!L.Builder.isSpillSlot(Operands[1]))
    return false;
  Place Reg = L.Where.of(Operands[0]);
  Place Slot = L.Where.slot(
      Operands[1].getIndex(),
      Operands.back().isImm() ? Operands.back().getImm() : 0, Reg.size());
  // The opcode says how much frame lowering will move.
  if (unsigned Bits = 0;
      !L.Info.Name.drop_until(isDigit).consumeInteger(10, Bits) &&
      Bits != 8 * Reg.size())
    L.Where.SlotFault = "the register is not as wide as the opcode says";
  // A scalar is spilled whichever threads are enabled, even to memory.
  bool IsScalar = L.Info.Name.starts_with("SI_SPILL_S");
  L.Where.noteSlotContents(Operands[1].getIndex(), IsScalar);
  if (IsScalar || L.Info.Name.contains("_WWM_"))
    L.Builder.runBy(Threads::All);
  Operands[0].isDef() ? L.Builder.move(Reg, Slot) : L.Builder.move(Slot, Reg);
  return true;
}

/// Allocation reserves such a register, and only moves it.
static bool holdsScalars(Lifting &L, Register Reg) {
  const MachineRegisterInfo &MRI = L.MI.getMF()->getRegInfo();
  return Reg.isPhysical() && MRI.isReserved(Reg) &&
         all_of(MRI.def_instructions(Reg), [&](const MachineInstr &MI) {
           const Opcode &Info = L.Table.get(MI);
           return MI.isTransient() || MI.isBundle() || isSpill(MI) ||
                  Info.Is == Kind::WriteLane ||
                  (Info.Stem == "V_MOV_B32" && MI.getOperand(1).isReg() &&
                   MRI.isReserved(MI.getOperand(1).getReg()));
         });
}

bool liftLane(Lifting &L) {
  bool Reads = L.Info.Is == Kind::ReadLane;
  const MachineOperand &Vector = L.MI.getOperand(Reads),
                       &Lane = L.MI.getOperand(2);
  if (!Lane.isImm() || !Vector.isReg() ||
      (L.Info.Name.starts_with("V_") && L.Builder.facts().MayNameLanes &&
       !holdsScalars(L, Vector.getReg())))
    return false;
  Place Whole = L.Where.of(Vector);
  unsigned Index = Lane.getImm() % L.Table.WaveSize;
  if (Reads) {
    Place From = L.Where.lane(Whole, Index);
    From.IsUndef = Whole.IsUndef;
    L.Builder.move(L.operand(0), From);
    return true;
  }
  // Before the registers are tied, the other lanes come from another.
  Place Kept = L.operand(3), Value = L.operand(1);
  for (unsigned Other : seq(L.Table.WaveSize))
    if (Other != Index && !Kept.sameBytes(Whole))
      L.Builder.copy(L.Where.lane(Whole, Other), L.Where.lane(Kept, Other));
  // The lane may be that of any thread, enabled or not.
  L.Builder.runBy(Threads::All);
  L.Builder.undefine(Whole);
  L.Builder.move(L.Where.lane(Whole, Index), Value);
  return true;
}

} // namespace rafuzz::amdgcn
