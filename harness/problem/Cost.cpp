#include "harness/problem/Cost.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace rafuzz::problem {

double chanceOf(const Function &F, BlockId From, BlockId To) {
  auto WeightOf = [From](BlockId Way) { return Way <= From ? 3.0 : 1.0; };
  double Sum = 0;
  for (BlockId Way : F.Blocks[From].Successors)
    Sum += WeightOf(Way);
  return WeightOf(To) / Sum;
}

std::vector<double> frequenciesOf(const Function &F) {
  // Each round goes once more around every loop, and some loops never end.
  constexpr unsigned MostRounds = 10'000;
  constexpr double Precision = 1e-9;
  std::vector<double> Sums(F.Blocks.size()), Arriving = Sums;
  Arriving[0] = 1;
  for (unsigned Round = 0;
       Round < MostRounds && *max_element(Arriving) > Precision; ++Round)
    for (auto [Id, B] : enumerate(F.Blocks)) {
      double Flow = std::exchange(Arriving[Id], 0);
      Sums[Id] += Flow;
      for (BlockId To : B.Successors)
        Arriving[To] += Flow * chanceOf(F, Id, To);
    }
  return Sums;
}

double executedIn(const Function &F) {
  double Sum = 0;
  for (auto [B, Frequency] : zip(F.Blocks, frequenciesOf(F)))
    Sum += Frequency * (B.End - B.Begin);
  return Sum;
}

namespace {

class Meter {
public:
  explicit Meter(const Code &C) : C(C) {}

  void add(ArrayRef<Edit> Edits, double Frequency) {
    for (const Edit &Each : Edits) {
      if (Each.Repeats)
        count(Sum.Copies, Sum.CopyCount, Frequency);
      else
        addMove(Each.Class, Each.To, Each.From, Frequency);
    }
  }

  void add(InstructionId Id, double Frequency) {
    const Instruction &I = C.F.Instructions[Id];
    ArrayRef<Location> Where = C.A.Operands[Id];
    if (I.Kind == Instruction::Copy && !Where.empty())
      return addMove(C.F.classOf(I.Operands[0]), Where[0], Where[1], Frequency);
    for (auto [At, Own] : zip(Where, I.Operands))
      addAccess(C.F.classOf(Own), At, Own.Kind, Frequency);
  }

  Quality Sum;

private:
  static void count(double &Weighted, double &Plain, double Frequency) {
    Weighted += Frequency;
    ++Plain;
  }

  void addAccess(ClassId Class, Location At, Operand::KindType Kind,
                 double Frequency) {
    if (At.Kind != Location::Stack)
      return;
    Sum.FrameBytes =
        std::max<double>(Sum.FrameBytes, At.Number + C.M.Classes[Class].Bytes);
    if (Kind == Operand::Def)
      count(Sum.Spills, Sum.SpillCount, Frequency);
    else
      count(Sum.Reloads, Sum.ReloadCount, Frequency);
  }

  void addMove(ClassId Class, Location To, Location From, double Frequency) {
    addAccess(Class, To, Operand::Def, Frequency);
    addAccess(Class, From, Operand::Use, Frequency);
    if (To.Kind == Location::Register && From.Kind == To.Kind && To != From)
      count(Sum.Copies, Sum.CopyCount, Frequency);
  }

  const Code &C;
};

} // namespace

Quality measure(const Code &C) {
  Meter All(C);
  for (auto [Id, B, Frequency] : enumerate(C.F.Blocks, frequenciesOf(C.F))) {
    for (InstructionId At : seq(B.Begin, B.End)) {
      All.add(C.editsBefore(At), Frequency);
      All.add(At, Frequency);
    }
    for (BlockId To : B.Successors)
      All.add(C.editsOn(Id, To), Frequency * chanceOf(C.F, Id, To));
  }
  return All.Sum;
}

bool usesStack(const Answer &A) {
  auto IsSlot = [](Location At) { return At.Kind == Location::Stack; };
  auto Spills = [&](const auto &Entry) {
    return any_of(Entry.second,
                  [&](const Edit &Each) { return IsSlot(Each.To); });
  };
  return any_of(A.Before, Spills) || any_of(A.OnEdges, Spills) ||
         any_of(A.Operands,
                [&](ArrayRef<Location> All) { return any_of(All, IsSlot); });
}

} // namespace rafuzz::problem
