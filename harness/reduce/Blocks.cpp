#include "harness/reduce/Reductions.h"

using namespace llvm;

namespace rafuzz {

static void removeTerminators(Draft &D, MachineBasicBlock &Block) {
  for (MachineInstr &MI : make_early_inc_range(Block.terminators()))
    D.replaceByStandIn(MI, /*KeepsValues=*/true);
}

static void jump(Draft &D, MachineBasicBlock &From, MachineBasicBlock &To) {
  removeTerminators(D, From);
  if (!From.isLayoutSuccessor(&To))
    D.TII.insertUnconditionalBranch(From, &To, DebugLoc());
}

/// Whether a branch, and not an exception or inline assembly, leads there.
static bool isOrdinary(const MachineBasicBlock *Block) {
  return !Block->isEHPad() && !Block->isInlineAsmBrIndirectTarget();
}

void returnEarly(Draft &D, Keeper Keep) {
  const MachineInstr *Return = nullptr;
  for (const MachineInstr *MI : D.instructions())
    if (MI->isReturn() && !MI->isCall() && none_of(MI->operands(), isVirtual))
      Return = MI;
  for (MachineBasicBlock *Block : D.blocks()) {
    if (Block->succ_empty() || Keep())
      continue;
    removeTerminators(D, *Block);
    while (!Block->succ_empty())
      D.removeEdge(*Block, **Block->succ_begin());
    if (!Return)
      continue;
    MachineInstr *Copy = D.MF.CloneMachineInstr(Return);
    Block->push_back(Copy);
    while (Copy->getNumOperands() > Copy->getDesc().getNumOperands())
      Copy->removeOperand(Copy->getNumOperands() - 1);
  }
}

void removeEdges(Draft &D, Keeper Keep) {
  for (MachineBasicBlock *From : D.blocks()) {
    if (From->succ_size() < 2)
      continue;
    for (MachineBasicBlock *Chosen : to_vector(From->successors())) {
      if (Keep() || !From->isSuccessor(Chosen))
        continue;
      if (!isOrdinary(Chosen)) {
        D.removeEdge(*From, *Chosen);
        continue;
      }
      // Of several ways out, leaving one needs no condition on any target.
      for (MachineBasicBlock *To : to_vector(From->successors()))
        if (To != Chosen)
          D.removeEdge(*From, *To);
      jump(D, *From, *Chosen);
    }
  }
}

static void addIncoming(MachineBasicBlock &To, MachineBasicBlock &From,
                        const MachineBasicBlock &Like) {
  for (MachineInstr &PHI : To.phis())
    for (unsigned Index = PHI.getNumOperands() - 1; Index > 1; Index -= 2)
      if (PHI.getOperand(Index).getMBB() == &Like) {
        MachineOperand Value = PHI.getOperand(Index - 1);
        MachineInstrBuilder(*To.getParent(), PHI).add(Value).addMBB(&From);
      }
}

static bool fallsInto(MachineBasicBlock &From, MachineBasicBlock &To) {
  return From.isLayoutSuccessor(&To) &&
         (From.empty() || !From.back().isBarrier());
}

void bypassBlocks(Draft &D, Keeper Keep) {
  for (MachineBasicBlock *Block : D.blocks()) {
    if (Block->isEntryBlock() || Block->succ_size() != 1 ||
        !isOrdinary(Block) || Block->isSuccessor(Block) ||
        Block->getFirstTerminator() != Block->begin() || Keep())
      continue;
    MachineBasicBlock &To = **Block->succ_begin();
    for (MachineBasicBlock *From : to_vector(Block->predecessors())) {
      bool Falls = fallsInto(*From, *Block);
      if (!From->isSuccessor(&To))
        addIncoming(To, *From, *Block);
      From->ReplaceUsesOfBlockWith(Block, &To);
      if (Falls && !Block->isLayoutSuccessor(&To))
        D.TII.insertUnconditionalBranch(*From, &To, DebugLoc());
    }
    D.removeBlock(*Block);
  }
}

void mergeBlocks(Draft &D, Keeper Keep) {
  for (MachineBasicBlock *Block : D.blocks()) {
    if (Block->isEntryBlock() || Block->pred_size() != 1 || !isOrdinary(Block))
      continue;
    MachineBasicBlock &From = **Block->pred_begin();
    if (&From == Block || From.succ_size() != 1 || Keep())
      continue;
    MachineBasicBlock *Next = Block->getNextNode();
    bool Falls = Next && Block->isSuccessor(Next) && fallsInto(*Block, *Next);
    removeTerminators(D, From);
    for (MachineInstr &PHI : make_early_inc_range(Block->phis())) {
      PHI.removeOperand(2);
      PHI.setDesc(D.TII.get(TargetOpcode::COPY));
    }
    From.splice(From.end(), Block, Block->begin(), Block->end());
    From.removeSuccessor(Block);
    From.transferSuccessorsAndUpdatePHIs(Block);
    D.removeBlock(*Block);
    if (Falls && !From.isLayoutSuccessor(Next))
      D.TII.insertUnconditionalBranch(From, Next, DebugLoc());
  }
}

void removeJumps(Draft &D, Keeper Keep) {
  for (MachineBasicBlock *Block : D.blocks()) {
    if (Block->empty() || !Block->back().isBranch())
      continue;
    MachineInstr &Last = Block->back();
    bool LeadsToNext = any_of(Last.operands(), [&](const MachineOperand &MO) {
      return MO.isMBB() && Block->isLayoutSuccessor(MO.getMBB());
    });
    if (Block->succ_size() == 1 && !Last.isBarrier() && !Keep())
      jump(D, *Block, **Block->succ_begin());
    else if (LeadsToNext && Last.isBarrier() && !Keep())
      discard(Last);
  }
}

} // namespace rafuzz
