#include "harness/problem/Optimum.h"

#include "harness/problem/Cost.h"
#include "oracles/Solver.h"

#include <set>

using namespace llvm;

namespace rafuzz::problem {
namespace {

/// By value, the first that always equals it. PHIs are presumed equal until
/// their inputs show otherwise, which also finds those that only pass a value
/// around a loop.
std::vector<ValueId> leadersOf(const Function &F) {
  constexpr ValueId Unseen = ~0U;
  auto Leaders = to_vector<0>(seq<ValueId>(F.Values.size()));
  for (const Block &B : F.Blocks)
    for (const Phi &Each : B.Phis)
      Leaders[Each.Value] = Unseen;
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const Block &B : F.Blocks) {
      std::vector<ValueId> Before(Leaders.begin(), Leaders.end());
      std::map<std::vector<ValueId>, ValueId> ByInputs;
      for (const Phi &Each : B.Phis) {
        std::vector<ValueId> Inputs;
        for (ValueId Input : make_second_range(Each.Inputs))
          Inputs.push_back(Before[Input]);
        std::set Distinct(Inputs.begin(), Inputs.end());
        Distinct.erase(Unseen);
        Leaders[Each.Value] =
            Distinct.size() == 1
                ? *Distinct.begin()
                : ByInputs.try_emplace(Inputs, Each.Value).first->second;
      }
      Changed |= !equal(Before, Leaders);
    }
  return {Leaders.begin(), Leaders.end()};
}

Function withoutEqualValues(Function F) {
  std::vector<ValueId> Leaders = leadersOf(F);
  for (Block &B : F.Blocks) {
    std::erase_if(B.Phis, [&](const Phi &Each) {
      return Leaders[Each.Value] != Each.Value;
    });
    for (Phi &Each : B.Phis)
      for (ValueId &Input : make_second_range(Each.Inputs))
        Input = Leaders[Input];
  }
  for (Instruction &I : F.Instructions)
    for (Operand &Each : I.Operands)
      Each.Value = Leaders[Each.Value];
  return F;
}

/// Of one class, which shares no register with another.
class SpillModel {
public:
  SpillModel(const Machine &M, const Function &F, ClassId Class)
      : M(M), F(F), Class(Class), Frequencies(frequenciesOf(F)),
        Blocks(F.Blocks.size()) {}

  std::optional<double> solve() {
    findLiveness();
    for (BlockId Id : seq<BlockId>(F.Blocks.size()))
      addBlock(Id);
    for (auto [Id, B] : enumerate(F.Blocks))
      for (BlockId To : B.Successors)
        addEdge(Id, To);
    return Made.AtMost.empty() ? 0 : solver::leastCost(Made);
  }

private:
  using Values = std::set<ValueId>;
  /// By value, a variable.
  using Variables = std::map<ValueId, int>;
  struct PerBlock {
    /// After the PHIs, and at the end.
    Values LiveIn, LiveOut;
    Variables InRegisterIn, InRegisterOut, OnStack;
  };

  ValueId sourceOf(ValueId Value, BlockId From, BlockId To) const {
    for (const Phi &Each : F.Blocks[To].Phis)
      if (Each.Value == Value)
        return Each.Inputs.at(From);
    return Value;
  }

  Values valuesOf(const Instruction &I, Operand::KindType Kind) const {
    Values Found;
    for (const Operand &Each : I.Operands)
      if (Each.Kind == Kind && F.Values[Each.Value] == Class)
        Found.insert(Each.Value);
    return Found;
  }

  void findLiveness() {
    for (bool Changed = true; std::exchange(Changed, false);)
      for (BlockId Id : reverse(seq<BlockId>(F.Blocks.size()))) {
        const Block &B = F.Blocks[Id];
        for (BlockId To : B.Successors)
          for (ValueId Value : Blocks[To].LiveIn)
            Blocks[Id].LiveOut.insert(sourceOf(Value, Id, To));
        Values Live = Blocks[Id].LiveOut;
        for (InstructionId At : reverse(seq(B.Begin, B.End))) {
          for (ValueId Value : valuesOf(F.Instructions[At], Operand::Def))
            Live.erase(Value);
          Live.merge(valuesOf(F.Instructions[At], Operand::Use));
        }
        Changed |= std::exchange(Blocks[Id].LiveIn, Live) != Live;
      }
  }

  /// A stretch of \p Value in a register, or else on the stack.
  int addStretch(PerBlock &In, ValueId Value) {
    auto [Stored, IsNew] = In.OnStack.try_emplace(Value);
    if (IsNew)
      Stored->second = Made.addVariable();
    int InRegister = Made.addVariable();
    Made.AnyOf.push_back({InRegister, Stored->second});
    return InRegister;
  }

  void limit(solver::Choices::Literals InRegisters, size_t NumTaken) {
    size_t NumAll = M.Classes[Class].Registers.size();
    if (InRegisters.size() + NumTaken > NumAll && !InRegisters.empty())
      Made.AtMost.emplace_back(std::move(InRegisters),
                               NumAll - std::min(NumAll, NumTaken));
  }

  /// \p Across are the stretches of the values that outlive \p I.
  void addLimits(const Instruction &I, const Variables &Across) {
    Values Read = valuesOf(I, Operand::Use), Overwritten;
    std::set<RegisterId> Lost, Named;
    size_t NumEarly = 0, NumEarlyAndFree = 0;
    for (RegisterId Reg : I.Clobbers)
      if (M.isIn(Reg, Class))
        Lost.insert(Reg);
    for (const Operand &Each : I.Operands) {
      if (F.Values[Each.Value] != Class)
        continue;
      if (Each.Fixed)
        (Each.Kind == Operand::Def ? Lost : Named).insert(*Each.Fixed);
      if (Each.TiedTo)
        Overwritten.insert(I.Operands[*Each.TiedTo].Value);
      NumEarly += Each.IsEarly;
      NumEarlyAndFree += Each.IsEarly && !Each.Fixed;
    }
    Named.insert(Lost.begin(), Lost.end());
    solver::Choices::Literals All, Unread, Apart;
    for (auto [Value, InRegister] : Across) {
      All.push_back(InRegister);
      if (!Read.contains(Value))
        Unread.push_back(InRegister);
      if (!Read.contains(Value) || Overwritten.contains(Value))
        Apart.push_back(InRegister);
    }
    // As the uses are read, once the results are written, and throughout.
    limit(Apart, Read.size() + NumEarly);
    limit(All, std::max(valuesOf(I, Operand::Def).size(),
                        Lost.size() + NumEarlyAndFree));
    limit(Unread, Named.size() + NumEarlyAndFree);
  }

  void addBlock(BlockId Id) {
    PerBlock &Own = Blocks[Id];
    Variables Open;
    for (ValueId Value : Own.LiveOut)
      Open[Value] = addStretch(Own, Value);
    Own.InRegisterOut = Open;
    for (InstructionId At :
         reverse(seq(F.Blocks[Id].Begin, F.Blocks[Id].End))) {
      const Instruction &I = F.Instructions[At];
      for (ValueId Value : valuesOf(I, Operand::Def))
        if (Open.erase(Value))
          Made.Costs.emplace_back(Own.OnStack[Value], Frequencies[Id]);
      addLimits(I, Open);
      for (ValueId Value : valuesOf(I, Operand::Use)) {
        Open[Value] = addStretch(Own, Value);
        Made.Costs.emplace_back(-Open[Value],
                                Quality::ReloadWeight * Frequencies[Id]);
      }
    }
    Own.InRegisterIn = std::move(Open);
  }

  void addEdge(BlockId From, BlockId To) {
    double Frequency = Frequencies[From] * chanceOf(F, From, To);
    PerBlock &Before = Blocks[From], &After = Blocks[To];
    // One access serves all the PHIs that take the same input.
    Variables Loads, Stores;
    auto Access = [&](Variables &Known, ValueId Source, double Weight) {
      auto [Entry, IsNew] = Known.try_emplace(Source);
      if (IsNew)
        Made.Costs.emplace_back(Entry->second = Made.addVariable(),
                                Weight * Frequency);
      return Entry->second;
    };
    for (ValueId Value : After.LiveIn) {
      ValueId Source = sourceOf(Value, From, To);
      Made.AnyOf.push_back({-After.InRegisterIn[Value],
                            Before.InRegisterOut[Source],
                            Access(Loads, Source, Quality::ReloadWeight)});
      Made.AnyOf.push_back({-After.OnStack[Value], Before.OnStack[Source],
                            Access(Stores, Source, 1)});
    }
  }

  const Machine &M;
  const Function &F;
  ClassId Class;
  std::vector<double> Frequencies;
  std::vector<PerBlock> Blocks;
  solver::Choices Made;
};

} // namespace

std::optional<double> leastSpillCost(const Machine &M, const Function &F) {
  Function Plain = withoutEqualValues(F);
  double Sum = 0;
  for (ClassId Class : seq<ClassId>(M.Classes.size())) {
    std::optional<double> Least = SpillModel(M, Plain, Class).solve();
    if (!Least)
      return std::nullopt;
    Sum += *Least;
  }
  return Sum;
}

} // namespace rafuzz::problem
