// Branches, and the pseudos of divergent control flow as what they do to exec.

#include "oracles/lift/Operands.h"
#include "oracles/rules/amdgcn/Lifting.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {

static bool isDivergentBranch(const Opcode &Info) {
  return is_contained({"SI_IF", "SI_ELSE", "SI_LOOP"}, Info.Name);
}

static bool isCopyAmongTerminators(const MachineInstr &MI, OpcodeTable &Table) {
  return MI.isTerminator() && Table.get(MI).Name.starts_with("S_MOV_B");
}

bool followsDivergentBranch(const MachineInstr &MI, OpcodeTable &Table) {
  const MachineInstr *Before = &MI;
  while (Before && isCopyAmongTerminators(*Before, Table))
    Before = Before->getPrevNode();
  return Before && Before != &MI && isDivergentBranch(Table.get(*Before));
}

static void branchOn(Lifting &L, const Place &Tested, bool IfZero) {
  Operation Op;
  Op.Family = hashName("branch on any bit");
  Op.Constants = {Tested.size()};
  Op.Uses = {Tested};
  Op.Access = Operation::Memory::Branch;
  Op.Means = Meaning::AnyBit;
  Op.Negated = IfZero;
  L.Builder.emit(Op);
}

/// The copies for the PHIs of its successors stand after the pseudo, and run
/// whichever way it goes.
static void endDivergentBranch(Lifting &L, bool IfZero) {
  L.Builder.undefine(L.Where.of(L.Table.SCC));
  L.Builder.commit();
  for (const MachineInstr *Copy = L.MI.getNextNode();
       Copy && isCopyAmongTerminators(*Copy, L.Table);
       Copy = Copy->getNextNode()) {
    Place To = L.Where.of(Copy->getOperand(0));
    L.Builder.move(To, L.value(Copy->getOperand(1), To.size()));
  }
  branchOn(L, L.exec(), IfZero);
}

/// The end of an `if` stays where it is if its block computes the mask.
static bool restoresOnEntering(const MachineInstr &MI, OpcodeTable &Table) {
  StringRef Name = Table.get(MI).Name;
  const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
  return Name == "SI_ELSE" ||
         (Name == "SI_END_CF" &&
          none_of(make_range(MI.getParent()->instr_begin(), MI.getIterator()),
                  [&](const MachineInstr &Earlier) {
                    return !Earlier.isPHI() &&
                           Earlier.modifiesRegister(MI.getOperand(0).getReg(),
                                                    TRI);
                  }));
}

SmallVector<const MachineInstr *, 1>
restoresOnEntering(const MachineBasicBlock &MBB, OpcodeTable &Table) {
  SmallVector<const MachineInstr *, 1> Found;
  for (const MachineInstr &MI : reverse(MBB))
    if (restoresOnEntering(MI, Table))
      Found.push_back(&MI);
  return Found;
}

/// Holds the threads that took the first way, from the start of a block to its
/// `else`.
static Place takenThreads(Lifting &L) {
  return L.Where.scratch(Places::Discarded - 1, L.MaskBytes);
}

void liftRestore(Lifting &L) {
  bool IsElse = L.Info.Name == "SI_ELSE";
  if (IsElse)
    L.Builder.move(takenThreads(L), L.exec());
  L.bitwise(OrTable, L.exec(), L.exec(), L.operand(IsElse, L.MaskBytes));
}

/// Until `si-wqm` gives these their meaning, they only narrow the mask.
static void liftKill(Lifting &L) {
  Operation Op = L.Builder.describe();
  Op.Desc = nullptr;
  Op.Access = Operation::Memory::Fence;
  Op.Defs = {L.temporary(L.MaskBytes)};
  L.Builder.emit(Op);
  L.bitwise(AndTable, L.exec(), L.exec(), Op.Defs[0]);
}

static bool liftBranch(Lifting &L, StringRef Test) {
  bool IfZero = !Test.ends_with("NZ") && !Test.ends_with("1");
  if (Test.starts_with("EXEC"))
    branchOn(L, L.exec(), IfZero);
  else if (Test.starts_with("VCC") || Test.starts_with("SCC"))
    branchOn(L, L.implicitUse(Test[0] == 'V' ? L.Table.VCC : L.Table.SCC),
             IfZero);
  else
    return false;
  return true;
}

bool liftFlow(Lifting &L) {
  StringRef Name = L.Info.Name;
  if (Name.consume_front("S_CBRANCH_"))
    return liftBranch(L, Name);
  auto Mask = [&](unsigned Index) { return L.operand(Index, L.MaskBytes); };
  Place Part = L.temporary(L.MaskBytes);
  if (Name == "SI_WATERFALL_LOOP") {
    branchOn(L, L.exec(), /*IfZero=*/false);
  } else if (Name == "SI_IF") {
    L.bitwise(AndTable, Part, L.exec(), Mask(1));
    L.bitwise(XorTable, Mask(0), Part, L.exec());
    L.Builder.move(L.exec(), Part);
    endDivergentBranch(L, /*IfZero=*/true);
  } else if (Name == "SI_ELSE") {
    L.bitwise(AndTable, Mask(0), L.exec(), takenThreads(L));
    L.bitwise(XorTable, L.exec(), L.exec(), Mask(0));
    endDivergentBranch(L, /*IfZero=*/true);
  } else if (Name == "SI_IF_BREAK") {
    L.bitwise(AndTable, Part, L.exec(), Mask(1));
    L.bitwise(OrTable, Mask(0), Part, Mask(2));
  } else if (Name == "SI_LOOP") {
    L.bitwise(AndNotTable, L.exec(), L.exec(), Mask(0));
    endDivergentBranch(L, /*IfZero=*/false);
  } else if (Name == "SI_END_CF") {
    if (!restoresOnEntering(L.MI, L.Table))
      liftRestore(L);
  } else if (Name == "ENTER_STRICT_WQM") {
    Operation Quads;
    Quads.Family = hashName(L.MaskBytes == 8 ? "S_WQM_B64" : "S_WQM_B32");
    Quads.Uses = {L.exec()};
    Quads.Defs = {Part};
    L.Builder.emit(Quads);
    L.Builder.move(Mask(0), L.exec());
    L.bitwise(OrTable, L.exec(), L.exec(), Part);
  } else {
    liftKill(L);
  }
  return true;
}

} // namespace rafuzz::amdgcn
