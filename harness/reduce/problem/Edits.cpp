#include "harness/reduce/problem/Edits.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

/// An allocator may need one register to work with, and one to swap through.
constexpr size_t LeastRegisters = 2;

void forEachInstruction(Draft &D, function_ref<void(Instruction &)> Visit) {
  for (Draft::Block &B : D.Blocks)
    for_each(B.Code, Visit);
}

void returnEarly(Draft &D, Keeper Keep) {
  for (Draft::Block &B : D.Blocks)
    if (!B.Successors.empty() && !Keep())
      B.Successors.clear();
}

void removeEdges(Draft &D, Keeper Keep) {
  for (Draft::Block &B : D.Blocks)
    if (B.Successors.size() > 1)
      erase_if(B.Successors, [&](BlockId) { return !Keep(); });
}

/// The PHIs of \p In now take from \p New what they took from \p Old.
void inheritInputs(Draft::Block &In, BlockId Old, BlockId New) {
  for (Phi &Each : In.Phis)
    Each.Inputs[New] = Each.Inputs[Old];
}

void mergeBlocks(Draft &D, Keeper Keep) {
  for (BlockId Id : reverse(seq<BlockId>(1, D.Blocks.size()))) {
    std::vector<BlockId> Before = D.predecessorsOf(Id);
    if (Before.size() != 1 || Before[0] == Id ||
        D.Blocks[Before[0]].Successors.size() != 1 ||
        !D.Blocks[Id].Phis.empty() || Keep())
      continue;
    Draft::Block &Into = D.Blocks[Before[0]], &Own = D.Blocks[Id];
    Into.Code.pop_back();
    append_range(Into.Code, Own.Code);
    Into.Successors = std::exchange(Own.Successors, {});
    for (BlockId To : Into.Successors)
      inheritInputs(D.Blocks[To], Id, Before[0]);
  }
}

void bypassBlocks(Draft &D, Keeper Keep) {
  for (BlockId Id : seq<BlockId>(1, D.Blocks.size())) {
    if (D.Blocks[Id].Successors.size() != 1 ||
        D.Blocks[Id].Successors[0] == Id || Keep())
      continue;
    BlockId Next = std::exchange(D.Blocks[Id].Successors, {})[0];
    for (BlockId From : D.predecessorsOf(Id)) {
      std::vector<BlockId> &Ways = D.Blocks[From].Successors;
      if (is_contained(Ways, Next))
        erase(Ways, Id);
      else
        *find(Ways, Id) = Next;
      inheritInputs(D.Blocks[Next], Id, From);
    }
  }
}

void removeInstructions(Draft &D, Keeper Keep) {
  for (Draft::Block &B : D.Blocks)
    erase_if(B.Code, [&](const Instruction &I) {
      return I.Kind != Instruction::Exit && !Keep();
    });
}

void removePhis(Draft &D, Keeper Keep) {
  for (Draft::Block &B : D.Blocks)
    erase_if(B.Phis, [&](const Phi &) { return !Keep(); });
}

/// The users of a value get the first input of its definition instead.
void forwardInputs(Draft &D, Keeper Keep) {
  for (Draft::Block &B : D.Blocks)
    for (const Phi &Each : B.Phis)
      if (!Keep())
        D.replaceUses(Each.Value, Each.Inputs.begin()->second);
  forEachInstruction(D, [&](const Instruction &I) {
    for (const Operand &Def : I.Operands) {
      auto Input = find_if(I.Operands, [&](const Operand &Each) {
        return Each.Kind == Operand::Use &&
               D.Values[Each.Value] == D.Values[Def.Value];
      });
      if (Def.Kind == Operand::Def && Input != I.Operands.end() && !Keep())
        D.replaceUses(Def.Value, Input->Value);
    }
  });
}

/// The users of a value get the one before it of its class instead.
void reuseValues(Draft &D, Keeper Keep) {
  std::map<ClassId, ValueId> Latest;
  for (auto [Value, Class] : enumerate(D.Values)) {
    if (Latest.contains(Class) && !Keep())
      D.replaceUses(Value, Latest[Class]);
    else
      Latest[Class] = Value;
  }
}

void removeOperands(Draft &D, Keeper Keep) {
  forEachInstruction(D, [&](Instruction &I) {
    eraseOperands(I, [&](const Operand &) { return !Keep(); });
  });
}

void removeClobbers(Draft &D, Keeper Keep) {
  forEachInstruction(D, [&](Instruction &I) {
    erase_if(I.Clobbers, [&](RegisterId) { return !Keep(); });
  });
}

void removeConstraints(Draft &D, Keeper Keep) {
  auto Lift = [&](auto &Constraint) {
    if (Constraint && !Keep())
      Constraint = {};
  };
  forEachInstruction(D, [&](Instruction &I) {
    for (Operand &Each : I.Operands) {
      Lift(Each.Class);
      Lift(Each.Fixed);
      Lift(Each.Part);
      Lift(Each.TiedTo);
      Lift(Each.IsEarly);
      Lift(Each.AllowsStack);
    }
  });
}

/// An operation hands its operands and clobbers to the one before it.
void fuseOperations(Draft &D, Keeper Keep) {
  for (Draft::Block &B : D.Blocks)
    for (size_t At = B.Code.size() - 1; At-- > 1;) {
      if (Keep())
        continue;
      Instruction &Into = B.Code[At - 1];
      unsigned Shift = Into.Operands.size();
      Into.Kind = Instruction::Op;
      for (Operand Each : B.Code[At].Operands) {
        if (Each.TiedTo)
          *Each.TiedTo += Shift;
        Into.Operands.push_back(Each);
      }
      append_range(Into.Clobbers, B.Code[At].Clobbers);
      B.Code.erase(B.Code.begin() + At);
    }
}

/// The first instruction takes over a definition, whose own may then go.
void hoistDefinitions(Draft &D, Keeper Keep) {
  Instruction &First = D.Blocks[0].Code[0];
  if (First.Kind == Instruction::Exit)
    return;
  forEachInstruction(D, [&](Instruction &I) {
    eraseOperands(I, [&](const Operand &Each) {
      if (&I == &First || Each.Kind == Operand::Use || Keep())
        return false;
      First.Kind = Instruction::Op;
      First.Operands.push_back({Operand::Def, Each.Value});
      return true;
    });
  });
}

/// Drops the registers that no class has any more.
void compactMachine(Draft &D) {
  Machine Old = std::exchange(D.M, restricted(D.M, {"", AllFeatures}));
  auto Renumber = [&](RegisterId &Reg) {
    Reg = std::ranges::find(D.M.Registers, Old.Registers[Reg].Name,
                            &Machine::Register::Name) -
          D.M.Registers.begin();
    return Reg < D.M.Registers.size();
  };
  forEachInstruction(D, [&](Instruction &I) {
    erase_if(I.Clobbers, [&](RegisterId &Reg) { return !Renumber(Reg); });
    for (Operand &Each : I.Operands)
      if (Each.Fixed && !Renumber(*Each.Fixed))
        Each.Fixed.reset();
  });
}

void removeRegisters(Draft &D, Keeper Keep) {
  bool HasActed = false;
  for (RegisterId Reg : seq<RegisterId>(D.M.Registers.size())) {
    if (Keep() || any_of(D.M.Classes, [&](const Machine::Class &Each) {
          return is_contained(Each.Registers, Reg) && D.M.isUsable(Reg) &&
                 size_t(count_if(Each.Registers, [&](RegisterId Other) {
                   return D.M.isUsable(Other);
                 })) <= LeastRegisters;
        }))
      continue;
    HasActed = true;
    D.M.Registers[Reg].IsReserved = false;
    for (Machine::Class &Each : D.M.Classes)
      erase(Each.Registers, Reg);
  }
  if (HasActed)
    compactMachine(D);
}

void removeClasses(Draft &D, Keeper Keep) {
  auto Mentions = to_vector(make_pointer_range(D.Values));
  forEachInstruction(D, [&](Instruction &I) {
    for (Operand &Each : I.Operands)
      if (Each.Class)
        Mentions.push_back(&*Each.Class);
  });
  size_t NumBefore = D.M.Classes.size();
  for (ClassId Class : reverse(seq<ClassId>(NumBefore))) {
    if (is_contained(make_pointee_range(Mentions), Class) || Keep())
      continue;
    D.M.Classes.erase(D.M.Classes.begin() + Class);
    for (ClassId *Each : Mentions)
      *Each -= *Each > Class;
  }
  if (D.M.Classes.size() < NumBefore)
    compactMachine(D);
}

} // namespace

ArrayRef<Reduction *> reductionsOfFunctions() {
  static constexpr Reduction *All[] = {
      returnEarly,   removeEdges,      removeInstructions, removePhis,
      bypassBlocks,  mergeBlocks,      removeClobbers,     removeOperands,
      forwardInputs, removeConstraints};
  return All;
}

ArrayRef<Reduction *> reductionsOfMachines() {
  static constexpr Reduction *All[] = {removeClasses, removeRegisters};
  return All;
}

ArrayRef<Reduction *> lastReductions() {
  static constexpr Reduction *All[] = {reuseValues, fuseOperations,
                                       hoistDefinitions};
  return All;
}

} // namespace rafuzz::problem
