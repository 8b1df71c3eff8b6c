#include "rafuzz/Problem.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace rafuzz::problem {

bool Machine::overlap(RegisterId A, RegisterId B) const {
  for (const Piece &X : Registers[A].Pieces)
    for (const Piece &Y : Registers[B].Pieces)
      if (X.Cell == Y.Cell && X.Offset < Y.Offset + Y.Bytes &&
          Y.Offset < X.Offset + X.Bytes)
        return true;
  return false;
}

bool Machine::isIn(RegisterId Reg, ClassId Class) const {
  return is_contained(Classes[Class].Registers, Reg);
}

bool Machine::isUsable(RegisterId Reg) const {
  return none_of(seq<RegisterId>(Registers.size()), [&](RegisterId Other) {
    return Registers[Other].IsReserved && overlap(Reg, Other);
  });
}

std::vector<std::vector<BlockId>> Function::predecessors() const {
  std::vector<std::vector<BlockId>> All(Blocks.size());
  for (auto [Id, Each] : enumerate(Blocks))
    for (BlockId Successor : Each.Successors)
      All[Successor].push_back(Id);
  return All;
}

/// Drops the registers that no class has, unless they are to stay reserved.
static Machine withClasses(const Machine &Whole,
                           std::vector<Machine::Class> Classes,
                           bool KeepsReserved) {
  Machine Made{Whole.Name, {}, {}, std::move(Classes)};
  std::map<RegisterId, RegisterId> NewRegisters;
  std::map<unsigned, unsigned> NewCells;
  auto Keep = [&](RegisterId Old) {
    auto [Entry, IsNew] = NewRegisters.try_emplace(Old, Made.Registers.size());
    if (!IsNew)
      return Entry->second;
    for (Machine::Piece &Each :
         Made.Registers.emplace_back(Whole.Registers[Old]).Pieces) {
      auto [Cell, IsNewCell] =
          NewCells.try_emplace(Each.Cell, Made.Cells.size());
      if (IsNewCell)
        Made.Cells.push_back(Whole.Cells[Each.Cell]);
      Each.Cell = Cell->second;
    }
    return Entry->second;
  };
  for (Machine::Class &Each : Made.Classes)
    for (RegisterId &Reg : Each.Registers)
      Reg = Keep(Reg);
  for (auto [Id, Each] : enumerate(Whole.Registers))
    if (Each.IsReserved && KeepsReserved)
      Keep(Id);
  return Made;
}

// Of two classes that cannot both be kept, the earlier one is.
Machine restricted(const Machine &Whole, const Support &To) {
  std::vector<Machine::Class> Kept;
  unsigned NumWide = 0;
  for (Machine::Class Next : Whole.Classes) {
    if (!(To.Features & Reserved))
      erase_if(Next.Registers,
               [&](RegisterId Reg) { return !Whole.isUsable(Reg); });
    Next.Registers.resize(
        std::min<size_t>(Next.Registers.size(), To.MostRegisters));
    auto Has = [&](const Machine::Class &Wider) {
      return Wider.Bytes == Next.Bytes &&
             all_of(Next.Registers, [&](RegisterId Reg) {
               return is_contained(Wider.Registers, Reg);
             });
    };
    auto Overlaps = [&](const Machine::Class &Other) {
      return any_of(Next.Registers, [&](RegisterId A) {
        return any_of(Other.Registers, [&](RegisterId B) {
          return (A != B || &Other != &Next) && Whole.overlap(A, B);
        });
      });
    };
    if (none_of(Next.Registers,
                [&](RegisterId Reg) { return Whole.isUsable(Reg); }))
      continue;
    bool IsNarrow = any_of(Kept, Has);
    auto IsSame = [&](const Machine::Class &Other) {
      return Other.Registers.size() == Next.Registers.size() && Has(Other);
    };
    if (IsNarrow ? !(To.Features & Narrow) || any_of(Kept, IsSame)
                 : NumWide == To.MostClasses ||
                       (!(To.Features & problem::Overlaps) &&
                        (Overlaps(Next) || any_of(Kept, Overlaps))))
      continue;
    NumWide += !IsNarrow;
    Kept.push_back(std::move(Next));
  }
  return withClasses(Whole, std::move(Kept), To.Features & Reserved);
}

} // namespace rafuzz::problem
