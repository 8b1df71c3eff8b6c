#include "generators/problem/Constraints.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace rafuzz::problem {

Palette::Palette(const Machine &M, unsigned Features, gen::Dice &Roll)
    : M(M), Usable(M.Classes.size()), Narrower(M.Classes.size()) {
  // Each function leaves some features out, and leans on others.
  for (auto [Bit, Chance] : enumerate(Chances)) {
    uint8_t Drawn = Roll.pick(std::array<uint8_t, 5>{0, 8, 15, 25, 50});
    Chance = Features >> Bit & 1 ? Drawn : 0;
  }
  auto Reserved = to_vector(make_filter_range(
      seq<RegisterId>(M.Registers.size()),
      [&](RegisterId Reg) { return M.Registers[Reg].IsReserved; }));
  std::vector<BitVector> Members(M.Classes.size(),
                                 BitVector(M.Registers.size()));
  for (auto [Id, Class] : enumerate(M.Classes))
    for (RegisterId Reg : Class.Registers) {
      Members[Id].set(Reg);
      if (none_of(Reserved,
                  [&](RegisterId Other) { return M.overlap(Reg, Other); }))
        Usable[Id].push_back(Reg);
    }
  for (ClassId Wide : seq<ClassId>(M.Classes.size()))
    for (ClassId Other : seq<ClassId>(M.Classes.size()))
      if (M.Classes[Other].Bytes == M.Classes[Wide].Bytes &&
          Members[Other] != Members[Wide] &&
          all_of(M.Classes[Other].Registers,
                 [&](RegisterId Reg) { return Members[Wide][Reg]; }))
        Narrower[Wide].push_back(Other);
}

/// A member of a tuple, or an aligned run of bytes.
Operand::Bytes InstructionDraft::partOf(ClassId Class) {
  unsigned Bytes = From.M.Classes[Class].Bytes;
  unsigned Members = From.M.Registers[From.Usable[Class].front()].Pieces.size();
  unsigned Size =
      std::max(1U, Bytes / (Members > 1 ? Members : 2U << Roll.below(2)));
  return {Roll.below(Bytes / Size) * Size, Size};
}

bool InstructionDraft::seat(Operand Next) {
  ClassId Own = Variables[Next.Value];
  if (!From.Narrower[Own].empty() && draws(Narrow))
    Next.Class = Roll.pick(From.Narrower[Own]);
  ArrayRef<RegisterId> Choices = From.Usable[Next.Class.value_or(Own)];
  // Conventions use the first few registers, so that operands contend for them.
  unsigned Start = Roll.below(
      Roll.percent(60) ? std::min<size_t>(3, Choices.size()) : Choices.size());
  for (unsigned Step : seq<unsigned>(Choices.size())) {
    RegisterId Reg = Choices[(Start + Step) % Choices.size()];
    if (any_of(Seats,
               [&](RegisterId Taken) { return From.M.overlap(Reg, Taken); }))
      continue;
    if (draws(Fixed) || (IsCall && From.chanceOf(Fixed) && Roll.percent(80))) {
      Next.Fixed = Reg;
      Next.Class.reset();
    }
    Next.AllowsStack = !Next.Fixed && draws(Stack);
    Made.Operands.push_back(Next);
    Seats.push_back(Reg);
    return true;
  }
  return false;
}

bool InstructionDraft::addUse(unsigned Variable) {
  Operand Next{Operand::Use, Variable};
  if (draws(Parts))
    Next.Part = partOf(Variables[Variable]);
  return seat(Next);
}

/// An allocator may let every use last as long as a tied one. So an instruction
/// with a tie writes no register that another use is fixed in.
bool InstructionDraft::tie(unsigned Variable) {
  for (auto [Index, Use] : enumerate(Made.Operands)) {
    if (Use.Kind == Operand::Def || Use.Fixed ||
        Variables[Use.Value] != Variables[Variable] ||
        count(Seats, Seats[Index]) > 1)
      continue;
    if (!HasTie &&
        any_of(Seats, [&](RegisterId Reg) { return count(Seats, Reg) > 1; }))
      return false;
    Use.Part.reset();
    Use.AllowsStack = false;
    Operand Def{Operand::Def, Variable, Use.Class, {}, unsigned(Index)};
    if (draws(Parts))
      Def.Part = partOf(Variables[Variable]);
    Seats.push_back(RegisterId(Seats[Index]));
    Made.Operands.push_back(Def);
    return HasTie = true;
  }
  return false;
}

bool InstructionDraft::reuseFixed(unsigned Variable) {
  auto Use = find_if(Made.Operands, [&](const Operand &Each) {
    return Each.Kind == Operand::Use && Each.Fixed &&
           count(Seats, *Each.Fixed) == 1 &&
           From.M.isIn(*Each.Fixed, Variables[Variable]);
  });
  if (HasTie || Use == Made.Operands.end())
    return false;
  Seats.push_back(*Use->Fixed);
  Made.Operands.push_back({Operand::Def, Variable, {}, Seats.back()});
  return true;
}

bool InstructionDraft::addDefinition(unsigned Variable) {
  return (!IsCall && draws(Tied) && tie(Variable)) ||
         (Roll.percent(40) && reuseFixed(Variable)) ||
         seat({.Kind = Operand::Def,
               .Value = Variable,
               .IsEarly = !IsCall && draws(Early)});
}

void InstructionDraft::addClobbers(ArrayRef<ClassId> Classes) {
  if (IsCall ? !From.chanceOf(Clobbers) : !draws(Clobbers))
    return;
  unsigned Share = IsCall ? Roll.pick(std::array{50, 80, 100}) : 8;
  auto MustSpare = [&](RegisterId Reg) {
    return any_of(zip(Made.Operands, Seats),
                  [&](const auto &Each) {
                    const auto &[Own, Seat] = Each;
                    return (HasTie || Own.Kind == Operand::Def || !Own.Fixed) &&
                           From.M.overlap(Reg, Seat);
                  }) ||
           any_of(Made.Clobbers,
                  [&](RegisterId Lost) { return From.M.overlap(Reg, Lost); });
  };
  for (ClassId Class : Classes)
    for (RegisterId Reg : From.Usable[Class])
      if (Roll.percent(Share) && !MustSpare(Reg))
        Made.Clobbers.push_back(Reg);
}

} // namespace rafuzz::problem
