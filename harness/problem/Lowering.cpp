#include "harness/problem/Lowering.h"

#include "harness/problem/Cost.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz::problem {

/// Inline assembly lists its results first.
static SmallVector<unsigned> orderInAssembly(const Instruction &I) {
  auto Order = to_vector(seq<unsigned>(I.Operands.size()));
  std::ranges::stable_partition(Order, [&](unsigned Index) {
    return I.Operands[Index].Kind == Operand::Def;
  });
  return Order;
}

/// Each register follows the flags of its group.
static unsigned positionInAssembly(unsigned Group) {
  return InlineAsm::MIOp_FirstOperand + 2 * Group + 1;
}

Lowering::Lowering(const Machine &M, const TargetRegisterInfo &TRI) : M(M) {
  StringMap<MCRegister> ByName;
  for (unsigned Reg : seq(TRI.getNumRegs()))
    ByName[StringRef(TRI.getName(Reg)).lower()] = Reg;
  for (const Machine::Register &Each : M.Registers)
    Registers.push_back(ByName.at(Each.Name));
  for (const Machine::Class &Each : M.Classes)
    for (unsigned Id : seq(TRI.getNumRegClasses()))
      if (StringRef(TRI.getRegClassName(TRI.getRegClass(Id)))
              .equals_insensitive(Each.Name))
        Classes.push_back(TRI.getRegClass(Id));
}

class Lowering::Writing {
public:
  Writing(const Lowering &Names, const Function &F, MachineFunction &MF)
      : Names(Names), F(F), MF(MF), TII(*MF.getSubtarget().getInstrInfo()) {}

  void run() {
    for (ClassId Class : F.Values)
      Values.push_back(
          MF.getRegInfo().createVirtualRegister(Names.Classes[Class]));
    while (MF.getNumBlockIDs() < F.Blocks.size())
      MF.push_back(MF.CreateMachineBasicBlock());
    for (auto [Id, B] : enumerate(F.Blocks)) {
      Into = MF.getBlockNumbered(Id);
      for (const Phi &Each : B.Phis) {
        MachineInstrBuilder Made = add(TargetOpcode::PHI);
        Made.addDef(Values[Each.Value]);
        for (auto [From, Input] : Each.Inputs)
          Made.addReg(Values[Input]).addMBB(MF.getBlockNumbered(From));
      }
      for (InstructionId At : seq(B.Begin, B.End))
        addAssembly(F.Instructions[At]);
      addBranches(Id);
    }
    MF.setHasInlineAsm(true);
    MF.getSubtarget().getTargetLowering()->finalizeLowering(MF);
  }

private:
  MachineInstrBuilder add(unsigned Opcode) {
    return BuildMI(Into, DebugLoc(), TII.get(Opcode));
  }

  void copyFixed(const Instruction &I, Operand::KindType Kind) {
    for (const Operand &Each : I.Operands) {
      if (!Each.Fixed || Each.Kind != Kind)
        continue;
      Register To = Names.Registers[*Each.Fixed], From = Values[Each.Value];
      if (Kind == Operand::Def)
        std::swap(To, From);
      add(TargetOpcode::COPY).addDef(To).addReg(From);
    }
  }

  void addAssembly(const Instruction &I) {
    copyFixed(I, Operand::Use);
    MachineInstrBuilder Made = add(TargetOpcode::INLINEASM);
    Made.addExternalSymbol("").addImm(InlineAsm::Extra_HasSideEffects);
    SmallVector<unsigned> Order = orderInAssembly(I);
    for (auto [Group, Index] : enumerate(Order)) {
      const Operand &Own = I.Operands[Index];
      bool IsDef = Own.Kind == Operand::Def;
      InlineAsm::Flag Flags(!IsDef        ? InlineAsm::Kind::RegUse
                            : Own.IsEarly ? InlineAsm::Kind::RegDefEarlyClobber
                                          : InlineAsm::Kind::RegDef,
                            1);
      unsigned Tie = find_if(Order,
                             [&](unsigned Other) {
                               return I.Operands[Other].TiedTo == Index;
                             }) -
                     Order.begin();
      if (Tie < Order.size())
        Flags.setMatchingOp(Tie);
      else if (!Own.Fixed)
        Flags.setRegClass(Names.Classes[F.Values[Own.Value]]->getID());
      MachineOperand Place = MachineOperand::CreateReg(
          Own.Fixed ? Register(Names.Registers[*Own.Fixed]) : Values[Own.Value],
          IsDef);
      if (Own.IsEarly)
        Place.setIsEarlyClobber();
      Made.addImm(Flags).add(Place);
      if (Tie < Order.size())
        Made->tieOperands(positionInAssembly(Tie), positionInAssembly(Group));
    }
    // Those of inline assembly would be early, and ours are as a call's.
    for (RegisterId Reg : I.Clobbers)
      Made.addReg(Names.Registers[Reg], RegState::ImplicitDefine);
    copyFixed(I, Operand::Def);
  }

  /// On x86 and on AArch64, a condition is one number.
  void addBranches(BlockId Id) {
    ArrayRef<BlockId> Ways = F.Blocks[Id].Successors;
    for (auto [Index, To] : enumerate(Ways)) {
      MachineBasicBlock *Target = MF.getBlockNumbered(To);
      SmallVector<MachineOperand, 1> Condition;
      if (Index + 1 < Ways.size())
        Condition.push_back(MachineOperand::CreateImm(Index));
      TII.insertBranch(*Into, Target, nullptr, Condition, DebugLoc());
      for (MachineOperand &Flags : Into->back().all_uses())
        Flags.setIsUndef();
      Into->addSuccessor(Target, BranchProbability::getRaw(
                                     chanceOf(F, Id, To) *
                                     BranchProbability::getDenominator()));
    }
    Into->normalizeSuccProbs();
  }

  const Lowering &Names;
  const Function &F;
  MachineFunction &MF;
  const TargetInstrInfo &TII;
  std::vector<Register> Values;
  MachineBasicBlock *Into = nullptr;
};

class Lowering::Reading {
public:
  Reading(const Lowering &Names, const Function &F, const MachineFunction &MF)
      : Names(Names), F(F), MF(MF), TII(*MF.getSubtarget().getInstrInfo()) {}

  Expected<Answer> run() {
    if (MF.size() != F.Blocks.size())
      return createStringError("LLVM has changed the blocks");
    Made.Operands.resize(F.Instructions.size());
    for (auto [Id, B, Code] : enumerate(F.Blocks, MF)) {
      InstructionId Next = B.Begin;
      for (const MachineInstr &MI : Code) {
        if (MI.isInlineAsm() && Next < B.End)
          readAssembly(MI, Next++);
        else if (!MI.isBranch() && !MI.isKill())
          readEdit(MI);
      }
      for (BlockId To : B.Successors)
        Made.OnEdges[{Id, To}] = Pending;
      Pending.clear();
    }
    if (!Obstacle.empty())
      return createStringError(Obstacle);
    return std::move(Made);
  }

private:
  Location locationOf(Register Reg) {
    unsigned Id =
        find(Names.Registers, Reg.asMCReg()) - Names.Registers.begin();
    if (Id == Names.Registers.size())
      Obstacle = "LLVM uses a register that the machine does not have";
    return {Location::Register, Id};
  }

  void readAssembly(const MachineInstr &MI, InstructionId Id) {
    if (!Pending.empty())
      Made.Before[Id] = std::exchange(Pending, {});
    std::vector<Location> &Where = Made.Operands[Id];
    Where.resize(F.Instructions[Id].Operands.size());
    for (auto [Group, Index] : enumerate(orderInAssembly(F.Instructions[Id])))
      Where[Index] =
          locationOf(MI.getOperand(positionInAssembly(Group)).getReg());
  }

  void addMove(Location To, Location From) {
    RegisterId Reg = (To.Kind == Location::Register ? To : From).Number;
    for (ClassId Class : seq<ClassId>(Names.Classes.size()))
      if (Names.M.isIn(Reg, Class))
        Pending.push_back({Class, To, From});
  }

  void readEdit(const MachineInstr &MI) {
    int Slot = 0;
    auto Stack = [&] {
      return Location{Location::Stack, unsigned(Slot) * MostCellBytes};
    };
    if (MI.isFullCopy())
      addMove(locationOf(MI.getOperand(0).getReg()),
              locationOf(MI.getOperand(1).getReg()));
    else if (Register Loaded = TII.isLoadFromStackSlot(MI, Slot))
      addMove(locationOf(Loaded), Stack());
    else if (Register Stored = TII.isStoreToStackSlot(MI, Slot))
      addMove(Stack(), locationOf(Stored));
    else
      Obstacle = "LLVM inserts " + TII.getName(MI.getOpcode()).str();
  }

  const Lowering &Names;
  const Function &F;
  const MachineFunction &MF;
  const TargetInstrInfo &TII;
  Answer Made;
  std::vector<Edit> Pending;
  std::string Obstacle;
};

void Lowering::build(const Function &F, MachineFunction &MF) const {
  Writing(*this, F, MF).run();
}

Expected<Answer> Lowering::read(const Function &F,
                                const MachineFunction &MF) const {
  return Reading(*this, F, MF).run();
}

} // namespace rafuzz::problem
