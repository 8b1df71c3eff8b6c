#include "harness/reduce/Clone.h"

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

using BlockMap = DenseMap<MachineBasicBlock *, MachineBasicBlock *>;

void cloneRegisters(const MachineRegisterInfo &From, MachineRegisterInfo &To) {
  for (unsigned Index : seq(From.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    To.createIncompleteVirtualRegister(From.getVRegName(Reg));
    To.setRegClassOrRegBank(Reg, From.getRegClassOrRegBank(Reg));
    if (Register Hint = From.getSimpleHint(Reg))
      To.setSimpleHint(Reg, Hint);
  }
  for (auto [Physical, Virtual] : From.liveins())
    To.addLiveIn(Physical, Virtual);
  if (From.isUpdatedCSRsInitialized()) {
    SmallVector<MCPhysReg, 32> Saved;
    for (const MCPhysReg *Reg = From.getCalleeSavedRegs(); *Reg; ++Reg)
      Saved.push_back(*Reg);
    To.setCalleeSavedRegs(Saved);
  }
}

MachineBasicBlock *addEmptyCopy(const MachineBasicBlock &From,
                                MachineFunction &To) {
  MachineBasicBlock *Block = To.CreateMachineBasicBlock(From.getBasicBlock());
  To.push_back(Block);
  Block->setAlignment(From.getAlignment());
  Block->setCallFrameSize(From.getCallFrameSize());
  Block->setIsEHPad(From.isEHPad());
  Block->setIsEHFuncletEntry(From.isEHFuncletEntry());
  Block->setIsInlineAsmBrIndirectTarget(From.isInlineAsmBrIndirectTarget());
  Block->setAddressTakenIRBlock(From.getAddressTakenIRBlock());
  if (From.isMachineBlockAddressTaken())
    Block->setMachineBlockAddressTaken();
  for (const auto &LiveIn : From.liveins_dbg())
    Block->addLiveIn(LiveIn);
  return Block;
}

void fillBlock(MachineBasicBlock &From, const BlockMap &Blocks) {
  MachineBasicBlock &To = *Blocks.lookup(&From);
  MachineFunction &MF = *To.getParent();
  for (auto Next = From.succ_begin(); Next != From.succ_end(); ++Next)
    if (From.hasSuccessorProbabilities())
      To.addSuccessor(Blocks.lookup(*Next),
                      compat::successorProbability(From, Next));
    else
      To.addSuccessorWithoutProb(Blocks.lookup(*Next));
  for (const MachineInstr &Old : From.instrs()) {
    MachineInstr *New = MF.CloneMachineInstr(&Old);
    To.insert(To.instr_end(), New);
    if (Old.isBundledWithPred())
      New->bundleWithPred();
    for (MachineOperand &MO : New->operands())
      if (MO.isMBB())
        MO.setMBB(Blocks.lookup(MO.getMBB()));
      else if (MO.isRegMask())
        MF.getRegInfo().addPhysRegsUsedFromRegMask(MO.getRegMask());
  }
}

void cloneTables(const MachineFunction &From, MachineFunction &To,
                 const BlockMap &Blocks) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-copy"
  To.getFrameInfo() = From.getFrameInfo();
#pragma GCC diagnostic pop
  for (const MachineConstantPoolEntry &Entry :
       From.getConstantPool()->getConstants())
    if (!Entry.isMachineConstantPoolEntry())
      To.getConstantPool()->getConstantPoolIndex(Entry.Val.ConstVal,
                                                 Entry.getAlign());
  for (const MCCFIInstruction &Each : From.getFrameInstructions())
    std::ignore = To.addFrameInst(Each);
  if (const MachineJumpTableInfo *Jumps = From.getJumpTableInfo())
    for (MachineJumpTableEntry Table : Jumps->getJumpTables()) {
      for (MachineBasicBlock *&Entry : Table.MBBs)
        Entry = Blocks.lookup(Entry);
      To.getOrCreateJumpTableInfo(Jumps->getEntryKind())
          ->createJumpTableIndex(Table.MBBs);
    }
}

} // namespace

std::unique_ptr<MachineFunction> cloneFunction(MachineFunction &From,
                                               MachineModuleInfo &Info) {
  auto To = compat::createMachineFunction(From.getFunction(), Info, &From);
  To->getProperties() = From.getProperties();
  To->setAlignment(From.getAlignment());
  To->setExposesReturnsTwice(From.exposesReturnsTwice());
  To->setHasInlineAsm(From.hasInlineAsm());
  cloneRegisters(From.getRegInfo(), To->getRegInfo());

  BlockMap Blocks;
  for (MachineBasicBlock &Block : From)
    Blocks[&Block] = addEmptyCopy(Block, *To);
  for (MachineBasicBlock &Block : From)
    fillBlock(Block, Blocks);
  cloneTables(From, *To, Blocks);
  To->getRegInfo().freezeReservedRegs();
  return To;
}

} // namespace rafuzz
