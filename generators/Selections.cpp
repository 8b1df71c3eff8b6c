#include "generators/Selections.h"

using namespace llvm;

namespace rafuzz::gen {

static const Operation &pickReaderOfFlags(Builder &B) {
  SmallVector<const Operation *, 16> Readers;
  for (const Family &Each : B.Known.word().Families)
    copy_if(Each.Members, std::back_inserter(Readers),
            [](const Operation *Op) { return Op->ReadsFlags; });
  return B.pickOneOf(Readers);
}

void addFlagsAcrossBlocks(Builder &B, ArrayRef<void (*)(Builder &)> Steps) {
  MachineBasicBlock *Body = addBlockAfter(B.Block), *Join = addBlockAfter(Body);
  B.needFlags();
  B.Target.branch(B, Join);
  for (MachineBasicBlock *Each : {Join, Body})
    B.Block->addSuccessor(Each, BranchProbability(1, 2));

  B.startBlockWithFlags(Body);
  std::vector<Variable> Before = B.Variables;
  for (unsigned Count = B.Roll.below(4); Count; --Count)
    B.Roll.pick(Steps)(B);
  for (auto [Var, Old] : zip(B.Variables, Before))
    Var.Defined &= Old.Defined;
  Body->addSuccessor(Join, BranchProbability::getOne());

  B.startBlockWithFlags(Join);
  B.perform(pickReaderOfFlags(B));
}

} // namespace rafuzz::gen
