#include "harness/reduce/Draft.h"

#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz {

std::vector<MachineInstr *> Draft::instructions() const {
  std::vector<MachineInstr *> All;
  for (MachineBasicBlock &Block : MF)
    append_range(All, make_pointer_range(Block));
  return All;
}

std::vector<MachineBasicBlock *> Draft::blocks() const {
  std::vector<MachineBasicBlock *> All;
  append_range(All, make_pointer_range(MF));
  return All;
}

std::vector<Register> Draft::registers() const {
  std::vector<Register> All;
  for (unsigned Index : seq(MRI.getNumVirtRegs()))
    if (Register Reg = Register::index2VirtReg(Index);
        !MRI.reg_empty(Reg) && MRI.getRegClassOrNull(Reg))
      All.push_back(Reg);
  return All;
}

MachineInstrBuilder
Draft::addStandIn(MachineBasicBlock &Block,
                  MachineBasicBlock::iterator Before) const {
  return BuildMI(Block, Before, DebugLoc(), TII.get(TargetOpcode::INLINEASM))
      .addExternalSymbol("")
      .addImm(InlineAsm::Extra_HasSideEffects);
}

bool isStandIn(const MachineInstr &MI) {
  return MI.getOpcode() == TargetOpcode::INLINEASM &&
         !*MI.getOperand(0).getSymbolName() &&
         MI.getNumExplicitOperands() == InlineAsm::MIOp_FirstOperand;
}

void Draft::replaceByStandIn(MachineInstr &MI, bool KeepsValues) const {
  MachineBasicBlock &Block = *MI.getParent();
  MachineInstrBuilder StandIn =
      addStandIn(Block, MI.isPHI() ? Block.SkipPHIsAndLabels(Block.begin())
                        : MI.isTerminator() ? Block.getFirstTerminator()
                                            : MachineBasicBlock::iterator(MI));
  for (const MachineOperand &MO : MI.all_defs())
    if (isVirtual(MO) ? KeepsValues
                      : isPhysical(MO) && !MRI.isReserved(MO.getReg()))
      StandIn.addReg(MO.getReg(),
                     RegState::ImplicitDefine | getUndefRegState(MO.isUndef()),
                     MO.getSubReg());
  if (StandIn->all_defs().empty())
    discard(*StandIn);
  discard(MI);
}

void Draft::removeEdge(MachineBasicBlock &From, MachineBasicBlock &To) const {
  for (MachineInstr &PHI : To.phis())
    for (unsigned Index = PHI.getNumOperands() - 1; Index > 1; Index -= 2)
      if (PHI.getOperand(Index).getMBB() == &From) {
        PHI.removeOperand(Index);
        PHI.removeOperand(Index - 1);
      }
  for (MachineInstr &MI : make_early_inc_range(From))
    if (any_of(MI.operands(), [&](const MachineOperand &MO) {
          return MO.isMBB() && MO.getMBB() == &To && !MI.isPHI();
        }))
      replaceByStandIn(MI, /*KeepsValues=*/true);
  From.removeSuccessor(&To, /*NormalizeSuccProbs=*/true);
}

void Draft::removeBlock(MachineBasicBlock &Block) const {
  while (!Block.empty())
    discard(Block.back());
  while (!Block.succ_empty())
    removeEdge(Block, **Block.succ_begin());
  while (!Block.pred_empty())
    (*Block.pred_begin())->removeSuccessor(&Block);
  Block.eraseFromParent();
}

void discard(MachineInstr &MI) {
  while (MI.isBundledWithSucc())
    MI.getNextNode()->removeFromBundle();
  MI.removeFromBundle();
}

void discardOperand(MachineInstr &MI, unsigned Index) {
  SmallVector<std::pair<unsigned, unsigned>> Ties;
  for (const MachineOperand &MO : MI.all_defs())
    if (MO.isTied())
      Ties.emplace_back(MO.getOperandNo(),
                        MI.findTiedOperandIdx(MO.getOperandNo()));
  for (auto [Def, Use] : Ties)
    MI.untieRegOperand(Def);
  MI.removeOperand(Index);
  for (auto [Def, Use] : Ties)
    if (Def != Index && Use != Index)
      MI.tieOperands(Def - (Def > Index), Use - (Use > Index));
}

} // namespace rafuzz
