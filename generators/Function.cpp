// Blocks are filled in the plan's order. A block starts with the bytes that all
// its earlier predecessors define. A later predecessor loads whatever of those
// it lacks before it branches back.

#include "generators/Function.h"
#include "generators/Calls.h"
#include "generators/Ingredients.h"
#include "generators/InlineAsm.h"
#include "generators/SSA.h"

#include "llvm/CodeGen/TargetLowering.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

class FunctionBuilder {
public:
  FunctionBuilder(const Plan &Outline, const Catalog &Known,
                  const Description &Target, ArrayRef<std::string> Avoided,
                  MachineFunction &MF)
      : Outline(Outline), B(MF, Known, Target, Outline, Avoided),
        DefinedOnEntry(Outline.Blocks.size() * Outline.Variables.size(),
                       ~ByteMask(0)) {}

  void run();

private:
  MutableArrayRef<ByteMask> definedOnEntry(unsigned Index) {
    return MutableArrayRef(DefinedOnEntry)
        .slice(Index * B.Variables.size(), B.Variables.size());
  }
  void createBlocks();
  void addShortcuts();
  void initialize();
  void fill(unsigned Index);
  void prepareEdge(unsigned From, unsigned To);
  void endWithReturn(bool IsLast);
  void endWithBranch(unsigned Index);
  MachineBasicBlock *landingPadFor(unsigned To);
  void jump(unsigned To);
  void finish();

  const Plan &Outline;
  Builder B;
  std::vector<MachineBasicBlock *> Blocks;
  std::vector<ByteMask> DefinedOnEntry;
  DenseMap<unsigned, MachineBasicBlock *> LandingPads;
};

void FunctionBuilder::run() {
  createBlocks();
  B.startBlock(Blocks.front());
  initialize();
  for (unsigned Index = 0; Index < Blocks.size(); ++Index)
    fill(Index);
  finish();
}

void FunctionBuilder::createBlocks() {
  for (size_t Count = Outline.Blocks.size(); Count; --Count) {
    Blocks.push_back(B.MF.CreateMachineBasicBlock());
    B.MF.push_back(Blocks.back());
  }
  if (!B.Mix.LayoutSeed)
    return;
  Dice Roll(B.Mix.LayoutSeed);
  for (MachineBasicBlock *MBB : drop_begin(Blocks))
    if (MachineBasicBlock *After = Roll.pick(Blocks);
        After != MBB && Roll.percent(40))
      MBB->moveAfter(After);
}

/// Early returns ahead of the variables, which is where shrink-wrapping pays.
void FunctionBuilder::addShortcuts() {
  // No variable is defined yet, so every input is loaded.
  B.Roll = Dice(~Outline.Blocks.front().Seed + Outline.Variables.size());
  for (unsigned Count = B.Roll.between(1, 2); Count; --Count) {
    MachineBasicBlock *Exit = addBlockAfter(B.Block),
                      *Rest = addBlockAfter(Exit);
    B.Target.branch(B, Rest);
    for (MachineBasicBlock *Each : {Rest, Exit})
      B.Block->addSuccessor(Each, BranchProbability(1, 2));
    B.startBlock(Exit);
    B.Target.leave(B);
    B.startBlock(Rest);
  }
}

void FunctionBuilder::initialize() {
  B.Target.enter(B, B.Pointer);
  if (B.Mix.Frame.HasShortcuts && !B.Mix.IsOfFirstEdition)
    addShortcuts();
  if (any_of(Outline.Blocks, [](const BlockPlan &Block) {
        return Block.Kind == BlockPlan::FuelBranch;
      }))
    B.load(B.Fuel, {convention::FuelOffset, B.Fuel.Ty->Bytes});
  for (Variable &Var : B.Variables) {
    B.Roll = Dice(Var.Seed);
    switch (Var.Initial) {
    case VariablePlan::Loaded:
      B.load(B.write({&Var}), B.pickAddress(convention::Inputs, Var.Ty->Bytes));
      break;
    case VariablePlan::Constant:
      B.perform(B.pickOneOf(Var.Ty->Constants), Place{&Var});
      break;
    case VariablePlan::Undefined:
      B.undefine({Var.Reg});
      break;
    }
  }
}

void FunctionBuilder::fill(unsigned Index) {
  const BlockPlan &Block = Outline.Blocks[Index];
  if (Index) {
    B.startBlock(Blocks[Index]);
    for (auto [Var, Defined] : zip(B.Variables, definedOnEntry(Index))) {
      // Asking less of later predecessors lets them bring undefined values.
      if (B.Mix.StoresUndefined && !Var.IsReadOnly &&
          Dice(Block.Seed ^ Var.Seed).percent(4))
        Defined = 0;
      Var.Defined = Defined;
    }
  }
  for (const Step &Each : Block.Steps) {
    B.Roll = Dice(Each.Seed);
    Each.What->Add(B);
  }
  B.Roll = Dice(Block.Seed);
  switch (Block.Kind) {
  case BlockPlan::Return:
    endWithReturn(Index + 1 == Blocks.size());
    break;
  case BlockPlan::Jump:
    prepareEdge(Index, Block.Target);
    B.Block->addSuccessor(Blocks[Block.Target], BranchProbability::getOne());
    jump(Block.Target);
    break;
  default:
    endWithBranch(Index);
    break;
  }
}

void FunctionBuilder::prepareEdge(unsigned From, unsigned To) {
  for (auto [Var, Defined] : zip(B.Variables, definedOnEntry(To))) {
    if (To > From)
      Defined &= Var.Defined;
    else if (Defined & ~Var.Defined)
      B.load(B.write({&Var}), B.pickAddress(convention::Inputs, Var.Ty->Bytes));
  }
}

void FunctionBuilder::endWithReturn(bool IsLast) {
  for (Variable &Var : B.Variables) {
    // Leaving out a few lets their live ranges end earlier.
    B.Roll = Dice(Var.Seed + B.Block->getNumber() * !IsLast + 1);
    if (!Var.IsBallast && B.Roll.percent(!IsLast        ? 15
                                         : Var.IsUnread ? 100
                                                        : 80))
      observeVariable(B, Var);
  }
  B.Roll = Dice();
  // The callee keeps only the registers of C's convention.
  if (B.Mix.Frame.HasTailCalls && !B.Mix.Frame.Convention &&
      Dice(B.Block->getNumber()).percent(60))
    return B.Target.calls()->addTailCall(B);
  B.Target.leave(B);
  for (Variable &Var : B.Variables)
    if (Var.IsBallast)
      MachineInstrBuilder(B.MF, B.Block->back())
          .addReg(Var.Reg, RegState::Implicit);
}

void FunctionBuilder::endWithBranch(unsigned Index) {
  const BlockPlan &Block = Outline.Blocks[Index];
  prepareEdge(Index, Block.Target);
  prepareEdge(Index, Block.Otherwise);
  MachineBasicBlock *Destination = Blocks[Block.Target];
  if (Block.Kind == BlockPlan::FuelBranch) {
    B.Target.branchOnFuel(B, B.Fuel, Destination);
  } else if (Block.Kind == BlockPlan::AsmGoto) {
    Destination = B.Target.assembly()->addGoto(B, Destination);
  } else if (Block.Kind == BlockPlan::Invoke) {
    Destination = landingPadFor(Block.Target);
    B.Target.calls()->addInvoke(B);
  } else {
    B.Target.branch(B, Destination);
  }
  jump(Block.Otherwise);

  static constexpr unsigned Chances[] = {1, 64, 512, 2048, 3584, 4032, 4095};
  BranchProbability Taken(B.Mix.HasSkewedBranches ? B.Roll.pick(Chances) : 2048,
                          4096);
  B.Block->addSuccessor(Destination, Taken);
  B.Block->addSuccessor(Blocks[Block.Otherwise], Taken.getCompl());
}

/// Calls that unwind to the same place share a pad, which gives it PHIs.
MachineBasicBlock *FunctionBuilder::landingPadFor(unsigned To) {
  MachineBasicBlock *&Pad = LandingPads[To];
  if (Pad)
    return Pad;
  MachineBasicBlock *Caller = B.Block;
  Pad = B.MF.CreateMachineBasicBlock();
  B.MF.push_back(Pad);
  B.startBlock(Pad);
  B.Target.calls()->addLanding(B);
  B.Target.jump(B, Blocks[To]);
  Pad->addSuccessor(Blocks[To], BranchProbability::getOne());
  B.startBlock(Caller);
  return Pad;
}

void FunctionBuilder::jump(unsigned To) {
  if (!B.Block->isLayoutSuccessor(Blocks[To]) || B.Roll.percent(30))
    B.Target.jump(B, Blocks[To]);
}

void FunctionBuilder::finish() {
  if (B.Mix.IsSSA) {
    convertToSSA(B.MF, B.Variables.size() + 1);
    for_each(B.PlainLoops, removeIdlePhis);
    propagateCopies(B.MF, B.Renamings);
  } else {
    B.MRI.leaveSSA();
    separateLiveRanges(B.MF, B.Variables.size() + 1);
    B.MF.getProperties().set(MachineFunctionProperties::Property::NoPHIs);
  }
  // As after parsing the printed function, so that both compile alike.
  B.MF.RenumberBlocks();
  B.MF.getSubtarget().getTargetLowering()->finalizeLowering(B.MF);
}

} // namespace

void buildFunction(const Plan &Outline, const Catalog &Known,
                   const Description &Target, ArrayRef<std::string> Avoided,
                   MachineFunction &MF) {
  FunctionBuilder(Outline, Known, Target, Avoided, MF).run();
}

} // namespace rafuzz::gen
