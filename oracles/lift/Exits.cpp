#include "oracles/lift/Exits.h"

#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace rafuzz {

const MachineInstr *unwindingCall(const MachineBasicBlock &MBB) {
  if (!MBB.hasEHPadSuccessor())
    return nullptr;
  const MachineInstr *LastCall = nullptr;
  const MachineInstr *Labelled = nullptr;
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.getDesc().isCall() || MI.isInlineAsm())
      LastCall = &MI;
    if (MI.isEHLabel() && LastCall)
      Labelled = LastCall;
  }
  return Labelled || MBB.isEHScopeReturnBlock() ? Labelled : LastCall;
}

bool returnsTwice(const MachineInstr &Call) {
  return Call.isCall() && Call.getMF()->exposesReturnsTwice() &&
         any_of(Call.operands(), [](const MachineOperand &MO) {
           const auto *Callee = MO.isGlobal()
                                    ? dyn_cast<llvm::Function>(MO.getGlobal())
                                    : nullptr;
           return Callee && Callee->hasFnAttribute(Attribute::ReturnsTwice);
         });
}

/// The last table that the block names, or else the one that has the most of
/// its successors. The address of a table may be computed anywhere.
static const MachineJumpTableEntry *jumpTableOf(const MachineBasicBlock &MBB) {
  const MachineJumpTableInfo *Info = MBB.getParent()->getJumpTableInfo();
  if (!Info)
    return nullptr;
  SmallPtrSet<const MachineBasicBlock *, 16> Successors(MBB.succ_begin(),
                                                        MBB.succ_end());
  SmallDenseSet<int, 2> Named;
  for (const MachineInstr &MI : MBB.instrs())
    for (const MachineOperand &MO : MI.operands())
      if (MO.isJTI())
        Named.insert(MO.getIndex());
  const MachineJumpTableEntry *Best = nullptr;
  std::tuple<size_t, bool, ptrdiff_t> BestFit = {0, true, 0};
  for (auto [Index, Table] : enumerate(Info->getJumpTables())) {
    SmallPtrSet<const MachineBasicBlock *, 16> Entries(Table.MBBs.begin(),
                                                       Table.MBBs.end());
    size_t Shared = count_if(
        Entries, [&](auto *Entry) { return Successors.contains(Entry); });
    if (std::tuple Fit(Shared, Named.contains(Index),
                       -ptrdiff_t(Entries.size()));
        Fit > BestFit) {
      BestFit = Fit;
      Best = &Table;
    }
  }
  return Best;
}

std::vector<const MachineBasicBlock *> targetsOf(const MachineInstr &Jump) {
  const MachineBasicBlock &MBB = *Jump.getParent();
  SmallDenseMap<const BasicBlock *, const MachineBasicBlock *> Taken;
  for (const MachineBasicBlock *Successor : MBB.successors())
    if (Successor->isIRBlockAddressTaken())
      Taken[Successor->getAddressTakenIRBlock()] = Successor;
  std::vector<const MachineBasicBlock *> Targets;
  if (Taken.size() == MBB.succ_size()) {
    for (const BasicBlock &Each : MBB.getParent()->getFunction())
      if (Taken.contains(&Each))
        Targets.push_back(Taken[&Each]);
  } else if (const MachineJumpTableEntry *Table = jumpTableOf(MBB)) {
    append_range(Targets, Table->MBBs);
  }
  return Targets;
}

std::pair<const MachineInstr *, bool>
branchDeciding(const MachineBasicBlock &From, const MachineBasicBlock &To) {
  auto Branch = From.getFirstTerminator();
  if (Branch == From.end() || !Branch->isConditionalBranch() ||
      From.succ_size() != 2 || *From.succ_begin() == *From.succ_rbegin() ||
      count_if(From.terminators(), [](const MachineInstr &MI) {
        return MI.isConditionalBranch();
      }) > 1)
    return {};
  bool IsTaken = branchTarget(*Branch) == &To;
  const MachineBasicBlock *Otherwise =
      &*Branch == &From.back() ? From.getNextNode() : branchTarget(From.back());
  return {IsTaken == (Otherwise == &To) ? nullptr : &*Branch, IsTaken};
}

} // namespace rafuzz
