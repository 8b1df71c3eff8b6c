#include "generators/SSA.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

class Renamer {
public:
  Renamer(MachineFunction &MF, unsigned NumVariables)
      : MF(MF), MRI(MF.getRegInfo()), NumVariables(NumVariables),
        Cells(size_t(NumVariables) * MF.getNumBlockIDs()),
        DefCounts(NumVariables) {}

  void run() {
    for (MachineBasicBlock &MBB : MF)
      renameWithin(MBB);
    for (unsigned Var = 0; Var < NumVariables; ++Var)
      if (DefCounts[Var] > 1)
        findOrigins(Var);
    for (auto [Use, Block] : Exposed) {
      unsigned Var = *variableOf(*Use);
      if (DefCounts[Var] > 1 && !Use->isDebug())
        Use->setReg(valueOnEntry(Block, Var));
    }
    for (size_t Next = 0; Next < Phis.size(); ++Next)
      fillPhi(Phis[Next].first, Phis[Next].second);
    // A debug value keeps nothing alive, so it must not join two live ranges.
    for (auto [Use, Block] : Exposed)
      if (Use->isDebug())
        if (unsigned Var = *variableOf(*Use); DefCounts[Var] > 1)
          Use->setReg(existingValueOnEntry(Block, Var));
  }

  /// Replaces each PHI and its inputs by one register.
  void mergePhis();

private:
  /// A value is named by the block that makes it: 2 * N for the last definition
  /// in block N, and 2 * N + 1 for a PHI at its start.
  static constexpr int NoOrigin = -1;

  /// One variable in one block.
  struct Cell {
    Register LastDef;
    Register Phi;
    int Origin = NoOrigin;
  };

  Cell &cell(unsigned Block, unsigned Var) {
    return Cells[Block * NumVariables + Var];
  }

  std::optional<unsigned> variableOf(const MachineOperand &MO) const {
    if (!MO.isReg() || !MO.getReg().isVirtual())
      return std::nullopt;
    unsigned Index = MO.getReg().virtRegIndex();
    return Index < NumVariables ? std::optional(Index) : std::nullopt;
  }

  Register newVersion(unsigned Var) {
    return MRI.createVirtualRegister(
        MRI.getRegClass(Register::index2VirtReg(Var)));
  }

  void renameWithin(MachineBasicBlock &MBB);
  void findOrigins(unsigned Var);
  Register existingValueOnEntry(unsigned Block, unsigned Var);
  Register valueOnEntry(unsigned Block, unsigned Var);
  void fillPhi(MachineInstr *Phi, unsigned Var);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  unsigned NumVariables;
  std::vector<Cell> Cells;
  std::vector<unsigned> DefCounts;
  /// Uses that no definition in their own block reaches.
  std::vector<std::pair<MachineOperand *, unsigned>> Exposed;
  std::vector<std::pair<MachineInstr *, unsigned>> Phis;
};

void Renamer::renameWithin(MachineBasicBlock &MBB) {
  unsigned Block = MBB.getNumber();
  for (MachineInstr &MI : MBB.instrs()) {
    SmallVector<MachineOperand *, 8> Uses, Defs;
    for (MachineOperand &MO : MI.operands()) {
      if (!variableOf(MO))
        continue;
      // Outside SSA, redefining what was just read continues its live range.
      bool IsNew =
          MO.isDef() && (MRI.isSSA() || !MI.readsVirtualRegister(MO.getReg()));
      (IsNew ? Defs : Uses).push_back(&MO);
    }
    for (MachineOperand *Use : Uses) {
      if (Register Last = cell(Block, *variableOf(*Use)).LastDef)
        Use->setReg(Last);
      else
        Exposed.emplace_back(Use, Block);
    }
    for (MachineOperand *Def : Defs) {
      unsigned Var = *variableOf(*Def);
      if (DefCounts[Var]++)
        Def->setReg(newVersion(Var));
      cell(Block, Var).LastDef = Def->getReg();
    }
  }
}

/// Optimistic, so a loop that leaves a variable alone mostly gets no PHI.
void Renamer::findOrigins(unsigned Var) {
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (int Block = 1, End = MF.getNumBlockIDs(); Block < End; ++Block) {
      int &Origin = cell(Block, Var).Origin;
      int Phi = 2 * Block + 1;
      if (Origin == Phi)
        continue;
      int Merged = NoOrigin;
      for (MachineBasicBlock *Pred :
           MF.getBlockNumbered(Block)->predecessors()) {
        const Cell &From = cell(Pred->getNumber(), Var);
        int Incoming = From.LastDef ? 2 * Pred->getNumber() : From.Origin;
        if (Incoming != NoOrigin)
          Merged = Merged == NoOrigin || Merged == Incoming ? Incoming : Phi;
      }
      Changed |= std::exchange(Origin, Merged) != Merged;
    }
  }
}

Register Renamer::existingValueOnEntry(unsigned Block, unsigned Var) {
  int Origin = cell(Block, Var).Origin;
  const Cell &Maker = cell(Origin / 2, Var);
  return Origin % 2 ? Maker.Phi : Maker.LastDef;
}

Register Renamer::valueOnEntry(unsigned Block, unsigned Var) {
  int Origin = cell(Block, Var).Origin;
  Cell &Maker = cell(Origin / 2, Var);
  if (Origin % 2 == 0)
    return Maker.LastDef;
  if (!Maker.Phi) {
    Maker.Phi = newVersion(Var);
    MachineBasicBlock &MBB = *MF.getBlockNumbered(Origin / 2);
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    Phis.emplace_back(BuildMI(MBB, MBB.begin(), DebugLoc(),
                              TII.get(TargetOpcode::PHI), Maker.Phi),
                      Var);
  }
  return Maker.Phi;
}

void Renamer::fillPhi(MachineInstr *Phi, unsigned Var) {
  for (MachineBasicBlock *Pred : Phi->getParent()->predecessors()) {
    Register Value = cell(Pred->getNumber(), Var).LastDef;
    MachineInstrBuilder(MF, Phi)
        .addReg(Value ? Value : valueOnEntry(Pred->getNumber(), Var))
        .addMBB(Pred);
  }
}

void Renamer::mergePhis() {
  for (auto [Phi, Var] : Phis) {
    for (MachineOperand &Input : Phi->all_uses())
      if (Register Result = Phi->getOperand(0).getReg();
          Result != Input.getReg())
        MRI.replaceRegWith(Result, Input.getReg());
    Phi->eraseFromParent();
  }
}

} // namespace

void separateLiveRanges(MachineFunction &MF, unsigned NumVariables) {
  Renamer Names(MF, NumVariables);
  Names.run();
  Names.mergePhis();
}

void convertToSSA(MachineFunction &MF, unsigned NumVariables) {
  Renamer(MF, NumVariables).run();
}

void removeIdlePhis(MachineBasicBlock *Head) {
  for (MachineInstr &Phi : make_early_inc_range(Head->phis())) {
    Register Own = Phi.getOperand(0).getReg(),
             Other = find_if(Phi.all_uses(), [&](const MachineOperand &MO) {
                       return MO.getReg() != Own;
                     })->getReg();
    Phi.eraseFromParent();
    Head->getParent()->getRegInfo().replaceRegWith(Own, Other);
  }
}

void propagateCopies(MachineFunction &MF, ArrayRef<MachineInstr *> Copies) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineInstr *Copy : Copies) {
    Register To = Copy->getOperand(0).getReg();
    Register From = Copy->getOperand(1).getReg();
    if (!MRI.getRegClass(To)->hasSubClassEq(MRI.getRegClass(From)))
      continue;
    Copy->eraseFromParent();
    MRI.replaceRegWith(To, From);
  }
}

} // namespace rafuzz::gen
