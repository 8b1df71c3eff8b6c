#include "generators/problem/Sketch.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace rafuzz::problem {

static std::vector<BitVector> liveOnEntry(const Sketch &From) {
  std::vector<BitVector> Live(From.Blocks.size(),
                              BitVector(From.Variables.size()));
  for (bool Changed = true; std::exchange(Changed, false);)
    for (BlockId Id : reverse(seq<BlockId>(From.Blocks.size()))) {
      BitVector Now(From.Variables.size());
      for (BlockId To : From.Blocks[Id].Successors)
        Now |= Live[To];
      for (const Instruction &I : reverse(From.Blocks[Id].Steps))
        for (Operand::KindType Kind : {Operand::Def, Operand::Use})
          for (const Operand &Each : I.Operands)
            if (Each.Kind == Kind)
              Now[Each.Value] = Kind == Operand::Use;
      Changed |= std::exchange(Live[Id], Now) != Now;
    }
  return Live;
}

/// Also numbers the values that are left anew.
static void removeTrivialPhis(Function &F) {
  auto Equal = to_vector(seq<ValueId>(F.Values.size()));
  auto Resolve = [&](ValueId Value) {
    while (Equal[Value] != Value)
      Value = Equal[Value];
    return Value;
  };
  auto GoesIfTrivial = [&](const Phi &Each) {
    std::optional<ValueId> Only;
    for (ValueId Input : make_second_range(Each.Inputs))
      if (Input = Resolve(Input);
          Input != Each.Value &&
          std::exchange(Only, Input).value_or(Input) != Input)
        return false;
    Equal[Each.Value] = *Only;
    return true;
  };
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Block &B : F.Blocks)
      Changed |= std::erase_if(B.Phis, GoesIfTrivial) != 0;

  std::vector<ValueId> Numbers(F.Values.size());
  for (auto [Id, Class] : enumerate(std::exchange(F.Values, {})))
    if (Equal[Id] == Id) {
      Numbers[Id] = F.Values.size();
      F.Values.push_back(Class);
    }
  auto Rename = [&](ValueId &Value) { Value = Numbers[Resolve(Value)]; };
  for (Instruction &I : F.Instructions)
    for (Operand &Each : I.Operands)
      Rename(Each.Value);
  for (Block &B : F.Blocks)
    for (Phi &Each : B.Phis) {
      Rename(Each.Value);
      for_each(make_second_range(Each.Inputs), Rename);
    }
}

Function toSSA(const Sketch &From, PhiStyle Style) {
  Function F;
  for (const Sketch::Block &B : From.Blocks)
    F.Blocks.push_back({0, 0, B.Successors});
  std::vector<std::vector<BlockId>> Predecessors = F.predecessors();
  std::vector<BitVector> Live = liveOnEntry(From);
  // By block, the value of each variable at its end.
  std::vector<std::vector<ValueId>> Current(
      F.Blocks.size(), std::vector<ValueId>(From.Variables.size()));
  for (auto [Id, B] : enumerate(F.Blocks)) {
    std::vector<ValueId> &Now = Current[Id];
    auto Define = [&](unsigned Variable) {
      F.Values.push_back(From.Variables[Variable]);
      return Now[Variable] = F.Values.size() - 1;
    };
    if (Id)
      Now = Current[Style == PhiStyle::None ? 0 : Predecessors[Id].front()];
    if (Style != PhiStyle::None && Predecessors[Id].size() > 1)
      for (unsigned Variable : Live[Id].set_bits())
        B.Phis.push_back({Define(Variable), {}});
    B.Begin = F.Instructions.size();
    for (const Sketch::Step &Step : From.Blocks[Id].Steps) {
      if (Step.IsRenaming) {
        Now[Step.Operands[0].Value] = Now[Step.Operands[1].Value];
        continue;
      }
      Instruction &I = F.Instructions.emplace_back(Step);
      for (Operand::KindType Kind : {Operand::Use, Operand::Def})
        for (Operand &Each : I.Operands)
          if (Each.Kind == Kind)
            Each.Value =
                Kind == Operand::Use ? Now[Each.Value] : Define(Each.Value);
    }
    B.End = F.Instructions.size();
  }
  for (auto [Id, B] : enumerate(F.Blocks))
    for (auto [Each, Variable] : zip_first(B.Phis, Live[Id].set_bits()))
      for (BlockId Earlier : Predecessors[Id])
        Each.Inputs[Earlier] = Current[Earlier][Variable];
  if (Style == PhiStyle::Needed)
    removeTrivialPhis(F);
  return F;
}

} // namespace rafuzz::problem
