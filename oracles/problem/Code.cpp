#include "oracles/problem/Code.h"

#include "rafuzz/Text.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::problem {

Pieces sliceOf(ArrayRef<Machine::Piece> Whole, Operand::Bytes Part) {
  Pieces Found;
  for (const Machine::Piece &Each : Whole) {
    unsigned Skipped = std::min(Part.Offset, Each.Bytes),
             Taken = std::min(Part.Size, Each.Bytes - Skipped);
    if (Taken)
      Found.push_back({Each.Cell, Each.Offset + Skipped, Taken});
    Part = {Part.Offset - Skipped, Part.Size - Taken};
  }
  return Found;
}

Pieces Code::piecesOf(Location Where, ClassId Class) const {
  unsigned Bytes = M.Classes[Class].Bytes;
  if (Where.Kind == Location::Register)
    return sliceOf(M.Registers[Where.Number].Pieces, {0, Bytes});
  Pieces Found;
  for (unsigned At = Where.Number, End = At + Bytes; At < End;
       At += Found.back().Bytes)
    Found.push_back({unsigned(M.Cells.size()) + At / MostCellBytes,
                     At % MostCellBytes,
                     std::min(End - At, MostCellBytes - At % MostCellBytes)});
  return Found;
}

Pieces Code::extentOf(Location Where, ClassId Class) const {
  return Where.Kind == Location::Register
             ? Pieces(ArrayRef(M.Registers[Where.Number].Pieces))
             : piecesOf(Where, Class);
}

ArrayRef<Edit> Code::editsBefore(InstructionId Id) const {
  auto Found = A.Before.find(Id);
  return Found == A.Before.end() ? ArrayRef<Edit>() : ArrayRef(Found->second);
}

ArrayRef<Edit> Code::editsOn(BlockId From, BlockId To) const {
  auto Found = A.OnEdges.find({From, To});
  return Found == A.OnEdges.end() ? ArrayRef<Edit>() : ArrayRef(Found->second);
}

Remark Code::remarkAt(BlockId In, InstructionId Id) const {
  return {
      "bb." + std::to_string(In),
      print(M, F, Id,
            Id < A.Operands.size() ? A.Operands[Id] : std::vector<Location>()),
      "", ""};
}

Remark Code::remarkAt(BlockId In, const Edit &E) const {
  auto Has = [&](ArrayRef<Edit> Edits) {
    return std::greater_equal()(&E, Edits.begin()) &&
           std::less()(&E, Edits.end());
  };
  std::string Place;
  for (InstructionId At : seq(F.Blocks[In].Begin, F.Blocks[In].End))
    if (Has(editsBefore(At)))
      Place = formatv("before {0} ", At);
  for (BlockId To : F.Blocks[In].Successors)
    if (Has(editsOn(In, To)))
      Place = formatv("edge {0} {1} ", In, To);
  return {"bb." + std::to_string(In), Place + print(M, E), "", ""};
}

} // namespace rafuzz::problem
