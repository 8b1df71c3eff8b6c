// The triggers of the bugs of the passes that are fuzzed alone.

#include "harness/reduce/Draft.h"
#include "harness/triage/Edits.h"
#include "harness/triage/Triggers.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/UnifyLoopExits.h"

using namespace llvm;

namespace rafuzz {

/// Whether \p Pass has changed the IR.
static bool changeFlow(MachineFunction &MF, auto Pass) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return LoopAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  return !Pass.run(MF.getFunction(), Analyses).areAllPreserved();
}

bool loopWithSeveralExits(MachineFunction &MF) {
  return changeFlow(MF, UnifyLoopExitsPass());
}

bool irreducibleLoop(MachineFunction &MF) {
  // The pass damages a branch that has two ways into the loop.
  SplitAllCriticalEdges(MF.getFunction());
  return changeFlow(MF, FixIrreduciblePass());
}

/// It is hoisted beforehand.
bool hoistableInputOfPhi(MachineFunction &MF) {
  Function &F = MF.getFunction();
  DominatorTree Tree(F);
  bool HasActed = false;
  for (BasicBlock &Block : F) {
    DomTreeNode *Node = Tree.getNode(&Block);
    if (!Node || !Node->getIDom())
      continue;
    Instruction *Above = Node->getIDom()->getBlock()->getTerminator();
    for (Instruction &Each : make_early_inc_range(Block))
      if (!isa<PHINode>(Each) && any_of(Each.users(), IsaPred<PHINode>) &&
          isSafeToSpeculativelyExecute(&Each) &&
          all_of(Each.operands(),
                 [&](Value *Input) { return Tree.dominates(Input, Above); })) {
        Each.moveBefore(*Above->getParent(), Above->getIterator());
        HasActed = true;
      }
  }
  return HasActed;
}

/// One that shares inputs with several earlier ones is made of copies instead.
bool vectorWithSeveralKin(MachineFunction &MF) {
  Draft D{MF, {}, {}};
  auto InputsOf = [&](const MachineInstr &MI) {
    SmallSetVector<Register, 4> Inputs;
    for (const MachineOperand &MO : MI.all_uses())
      if (const MachineInstr *Def = D.MRI.getUniqueVRegDef(MO.getReg());
          Def && !Def->isImplicitDef())
        Inputs.insert(MO.getReg());
    return Inputs;
  };
  return changeEach(MF, [&](MachineInstr &MI) {
    auto IsKin = [&](const MachineInstr &Other) {
      return Other.isRegSequence() && any_of(InputsOf(MI), [&](Register Reg) {
               return Other.readsVirtualRegister(Reg);
             });
    };
    MachineBasicBlock &Block = *MI.getParent();
    if (!MI.isRegSequence() ||
        std::count_if(Block.instr_begin(), MI.getIterator(), IsKin) < 2)
      return false;
    SmallSetVector<Register, 4> Inputs = InputsOf(MI);
    for (MachineOperand &MO : MI.all_uses())
      if (Inputs.contains(MO.getReg()))
        readThroughCopy(MO);
    return true;
  });
}

bool repeatedInputOfVector(MachineFunction &MF) {
  return changeEach(MF, [](MachineInstr &MI) {
    SmallSetVector<Register, 4> Seen;
    bool HasActed = false;
    for (MachineOperand &MO : MI.all_uses())
      if (MI.isRegSequence() && !Seen.insert(MO.getReg())) {
        MI.getMF()->getRegInfo().clearKillFlags(MO.getReg());
        readThroughCopy(MO);
        HasActed = true;
      }
    return HasActed;
  });
}

bool partAsInputOfVector(MachineFunction &MF) {
  return copyReadsOfParts(MF, std::mem_fn(&MachineInstr::isRegSequence));
}

} // namespace rafuzz
