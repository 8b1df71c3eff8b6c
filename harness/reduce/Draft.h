// A candidate in the making, and the edits that reductions share.

#ifndef RAFUZZ_HARNESS_REDUCE_DRAFT_H
#define RAFUZZ_HARNESS_REDUCE_DRAFT_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/reduce/Flow.h"
#include "harness/reduce/Tidy.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

struct Draft {
  llvm::MachineFunction &MF;
  LlcFlags Flags;
  Layout Shape;
  /// The finding is wrong code, which an undefined input would excuse.
  bool NeedsValues = false;
  /// Instructions go too when the edit leaves their results unused.
  bool RemovesUnused = true;

  llvm::MachineRegisterInfo &MRI = MF.getRegInfo();
  const llvm::TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  const llvm::TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();

  /// A list, so that it survives edits.
  std::vector<llvm::MachineInstr *> instructions() const;
  std::vector<llvm::MachineBasicBlock *> blocks() const;
  /// The virtual registers that some operand names.
  std::vector<llvm::Register> registers() const;

  /// Empty inline assembly. It defines and reads whatever operands it is given,
  /// on any target.
  llvm::MachineInstrBuilder
  addStandIn(llvm::MachineBasicBlock &Block,
             llvm::MachineBasicBlock::iterator Before) const;
  /// Leaves a stand-in for the results of \p MI in physical registers, and with
  /// \p KeepsValues for those in virtual ones.
  void replaceByStandIn(llvm::MachineInstr &MI, bool KeepsValues) const;
  void removeEdge(llvm::MachineBasicBlock &From,
                  llvm::MachineBasicBlock &To) const;
  void removeBlock(llvm::MachineBasicBlock &Block) const;
};

bool isStandIn(const llvm::MachineInstr &MI);
/// Its address is not reused, so it still tells old instructions from new.
void discard(llvm::MachineInstr &MI);
/// Unlike MachineInstr::removeOperand, copes with tied operands after it.
void discardOperand(llvm::MachineInstr &MI, unsigned Index);

} // namespace rafuzz

#endif
