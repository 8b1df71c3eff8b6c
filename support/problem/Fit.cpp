#include "support/problem/Fit.h"

#include "support/problem/Words.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

#include <bit>

using namespace llvm;

namespace rafuzz::problem {

unsigned featuresOf(const Function &F) {
  unsigned Found = 0;
  auto Note = [&](Feature Which, bool IsThere) {
    Found |= IsThere ? Which : 0U;
  };
  std::vector<std::vector<BlockId>> Predecessors = F.predecessors();
  for (auto [Id, B] : enumerate(F.Blocks)) {
    Note(Phis, !B.Phis.empty());
    for (BlockId To : B.Successors) {
      Note(Branches, true);
      Note(Loops, To <= Id);
      Note(CriticalEdges,
           B.Successors.size() > 1 && Predecessors[To].size() > 1);
    }
  }
  for (const Instruction &I : F.Instructions) {
    Note(Copies, I.Kind == Instruction::Copy);
    Note(Constants, I.Kind == Instruction::Const);
    Note(Clobbers, !I.Clobbers.empty());
    for (const Operand &Each : I.Operands) {
      Note(Fixed, Each.Fixed.has_value());
      Note(Tied, Each.TiedTo.has_value());
      Note(Early, Each.IsEarly);
      Note(Stack, Each.AllowsStack);
      Note(Parts, Each.Part.has_value());
      Note(Narrow, Each.Class.has_value());
    }
  }
  return Found;
}

std::string excessOver(const Support &For, const Machine &M,
                       const Function &F) {
  if (unsigned Beyond = featuresOf(F) & ~For.Features)
    return "'" + FeatureWords[std::countr_zero(Beyond)].str() + "'";
  auto IsWhole = [](const Machine::Class &Kept, const Machine::Class &Own) {
    return Kept.Registers.size() == Own.Registers.size();
  };
  return std::ranges::equal(restricted(M, For).Classes, M.Classes, IsWhole)
             ? ""
             : "all the classes and registers of this machine";
}

Support commonSupport(const Support &A, const Support &B) {
  return {A.Name, A.Features & B.Features,
          std::min(A.MostClasses, B.MostClasses),
          std::min(A.MostRegisters, B.MostRegisters)};
}

namespace {

class Seating {
public:
  Seating(const Machine &M, const Function &F, const Instruction &I)
      : M(M), F(F), I(I), HasTie(any_of(I.Operands, [](const Operand &Each) {
          return Each.TiedTo.has_value();
        })) {}

  bool run() {
    for (const Operand &Each : I.Operands) {
      if (!Each.TiedTo)
        Order.push_back(&Each);
      else if (Each.Fixed || I.Operands[*Each.TiedTo].Fixed ||
               Each.Class != I.Operands[*Each.TiedTo].Class)
        return false;
    }
    std::ranges::stable_sort(Order, {}, [&](const Operand *Each) {
      return choicesOf(*Each).size();
    });
    return seatRest();
  }

private:
  ArrayRef<RegisterId> choicesOf(const Operand &Of) const {
    if (Of.Fixed)
      return *Of.Fixed;
    return M.Classes[F.classOf(Of)].Registers;
  }

  /// Its register is free again by the time that results are written.
  bool isPassing(const Operand &Of) const {
    return Of.Fixed && Of.Kind == Operand::Use && !HasTie;
  }
  bool follows(const Operand &Def, const Operand &Use) const {
    return isPassing(Use) && Def.Kind == Operand::Def && !Def.IsEarly &&
           Def.Fixed == Use.Fixed;
  }

  bool fits(const Operand &Own, RegisterId Reg) const {
    for (auto [Seat, Other] : zip(Seats, Order))
      if (M.overlap(Reg, Seat) && !follows(Own, *Other) &&
          !follows(*Other, Own))
        return false;
    return M.isUsable(Reg) &&
           (isPassing(Own) || none_of(I.Clobbers, [&](RegisterId Lost) {
              return M.overlap(Reg, Lost);
            }));
  }

  bool seatRest() {
    if (Seats.size() == Order.size())
      return true;
    const Operand &Own = *Order[Seats.size()];
    for (RegisterId Reg : choicesOf(Own)) {
      if (!Patience || !fits(Own, Reg))
        continue;
      --Patience;
      Seats.push_back(Reg);
      if (seatRest())
        return true;
      Seats.pop_back();
    }
    return false;
  }

  const Machine &M;
  const Function &F;
  const Instruction &I;
  bool HasTie;
  std::vector<const Operand *> Order;
  std::vector<RegisterId> Seats;
  /// To refute a seating may take exponential time.
  unsigned Patience = 5000;
};

} // namespace

bool isSeatable(const Machine &M, const Function &F) {
  return all_of(F.Instructions, [&](const Instruction &I) {
    // A copy can stay in one register.
    return I.Kind == Instruction::Copy || Seating(M, F, I).run();
  });
}

} // namespace rafuzz::problem
