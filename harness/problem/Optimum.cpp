#include "harness/problem/Optimum.h"

#include "harness/problem/Cost.h"
#include "oracles/Solver.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"

#include <set>

using namespace llvm;

namespace rafuzz::problem {
namespace {

/// Which values are always equal. Each pair is presumed to be, until the inputs
/// of a PHI show otherwise, so those are found too that only go around a loop.
class Equalities {
public:
  explicit Equalities(const Function &F)
      : Homes(F.Values.size()), Phis(F.Values.size()),
        AreEqual(F.Values.size(), BitVector(F.Values.size(), true)) {
    for (auto [Id, B] : enumerate(F.Blocks)) {
      for (const Phi &Each : B.Phis) {
        Homes[Each.Value] = Id;
        Phis[Each.Value] = &Each;
      }
      for (InstructionId At : seq(B.Begin, B.End))
        for (const Operand &Each : F.Instructions[At].Operands)
          if (Each.Kind == Operand::Def)
            Homes[Each.Value] = Id;
    }
    for (bool Changed = true; std::exchange(Changed, false);)
      for (ValueId A : seq<ValueId>(F.Values.size()))
        for (ValueId B : seq(A))
          if (AreEqual[A][B] && !mayBeEqual(A, B)) {
            AreEqual[A].reset(B);
            AreEqual[B].reset(A);
            Changed = true;
          }
  }

  /// The first to be defined of those that equal \p Value.
  ValueId leaderOf(ValueId Value) const {
    ValueId First = Value;
    for (ValueId Other : AreEqual[Value].set_bits())
      if (std::pair(Homes[Other], Other) < std::pair(Homes[First], First))
        First = Other;
    return First == Value ? Value : leaderOf(First);
  }

private:
  /// A block has a higher number than those that dominate it.
  bool mayBeEqual(ValueId Later, ValueId Earlier) const {
    if (Homes[Later] < Homes[Earlier])
      std::swap(Later, Earlier);
    bool AreSiblings = Homes[Later] == Homes[Earlier];
    if (!Phis[Later] || (AreSiblings && !Phis[Earlier]))
      return false;
    return all_of(Phis[Later]->Inputs, [&](const auto &Input) {
      return AreEqual[Input.second][AreSiblings
                                        ? Phis[Earlier]->Inputs.at(Input.first)
                                        : Earlier];
    });
  }

  std::vector<BlockId> Homes;
  std::vector<const Phi *> Phis;
  std::vector<BitVector> AreEqual;
};

Function withoutEqualValues(Function F) {
  std::vector<ValueId> Leaders;
  for (Equalities Known(F); Leaders.size() < F.Values.size();)
    Leaders.push_back(Known.leaderOf(Leaders.size()));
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
