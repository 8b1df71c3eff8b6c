// A function with its answer, as the code that would run.

#ifndef RAFUZZ_ORACLES_PROBLEM_CODE_H
#define RAFUZZ_ORACLES_PROBLEM_CODE_H

#include "oracles/Verdict.h"
#include "rafuzz/Problem.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace rafuzz::problem {

/// The machine's cells are followed by the stack, cut into as many as it takes.
using Pieces = llvm::SmallVector<Machine::Piece, 2>;

/// Bytes \p Part of a sequence of pieces.
Pieces sliceOf(llvm::ArrayRef<Machine::Piece> Whole, Operand::Bytes Part);

/// The machine and the function must have no flaw, and the answer their shape.
struct Code {
  const Machine &M;
  const Function &F;
  const Answer &A;

  /// Where a value of \p Class lies.
  Pieces piecesOf(Location Where, ClassId Class) const;
  /// All that a write of such a value destroys.
  Pieces extentOf(Location Where, ClassId Class) const;
  Operand::Bytes bytesOf(const Operand &Of) const {
    return Of.Part.value_or(
        Operand::Bytes{0, M.Classes[F.Values[Of.Value]].Bytes});
  }

  llvm::ArrayRef<Edit> editsBefore(InstructionId Id) const;
  llvm::ArrayRef<Edit> editsOn(BlockId From, BlockId To) const;
  bool isLeftOut(InstructionId Id) const {
    return A.Operands[Id].size() != F.Instructions[Id].Operands.size();
  }

  /// These give no text yet. \p E is one of the answer's own, and on an edge it
  /// is at the edge's start.
  Remark remarkAt(BlockId In, InstructionId Id) const;
  Remark remarkAt(BlockId In, const Edit &E) const;
};

} // namespace rafuzz::problem

#endif
