// A flat function in SSA form over bytes, with its moves resolved away. Every
// operand becomes a list of pieces of values, and a value is a constant, what a
// register held at entry, an address in the frame, the result of a step, or a
// merge at a join. Copies, spills, reloads, PHIs and the choice of registers
// leave no trace in it, which is why an input and its correct allocation have
// the same graph.

#ifndef RAFUZZ_ORACLES_VALUES_VALUEGRAPH_H
#define RAFUZZ_ORACLES_VALUES_VALUEGRAPH_H

#include "oracles/FlatFunction.h"
#include "oracles/values/ControlFlow.h"

namespace rafuzz {

using ValueId = uint32_t;

struct Value {
  enum KindType : uint8_t {
    Undefined,
    Constant,
    Entry,
    Address,
    Result,
    Merge
  } Kind;
  /// The last block that the value depends on, by a merge or by an effect. The
  /// value means the same everywhere below that block, wherever it is computed.
  flat::BlockId Anchor = 0;
  /// The step of a result, and the location of an entry value or a merge.
  uint32_t Origin = flat::None;
  /// A constant's pattern, an address's number, a result's role, or a merge's
  /// first input.
  uint64_t Detail = 0;
};

inline constexpr ValueId UndefinedValue = 0, ZeroValue = 1;

/// Bytes `Offset` and up of a value.
struct Piece {
  ValueId Id = UndefinedValue;
  uint16_t Offset = 0;
  uint16_t Size = 0;
  /// The step that last wrote them where they are. For diagnostics only.
  flat::StepId Writer = flat::None;

  Piece slice(unsigned From, unsigned Count) const {
    return {Id, uint16_t(Offset + From), uint16_t(Count), Writer};
  }
};

/// Calls \p Visit with the part of each piece that lies in the given bytes, and
/// its distance from \p Offset.
template <typename Visitor>
void forEachPiece(llvm::ArrayRef<Piece> Pieces, unsigned Offset, unsigned Size,
                  Visitor Visit) {
  unsigned At = 0;
  for (Piece Each : Pieces) {
    unsigned Begin = std::max(At, Offset);
    unsigned End = std::min(At + Each.Size, Offset + Size);
    if (Begin < End)
      Visit(Each.slice(Begin - At, End - Begin), Begin - Offset);
    At += Each.Size;
  }
}

struct Operand {
  flat::PoolRange Pieces;
  /// Its first member among the function's sources.
  uint32_t FirstSource;
  uint16_t Size;
};

class ValueGraph {
public:
  explicit ValueGraph(const flat::Function &F);

  const flat::Function &function() const { return F; }
  const ControlFlow &controlFlow() const { return Flow; }
  const Value &value(ValueId Id) const { return Values[Id]; }
  size_t numValues() const { return Values.size(); }
  flat::BlockId blockOf(flat::StepId Id) const { return StepInfo[Id].Block; }

  llvm::ArrayRef<Operand> operands(flat::StepId Id) const {
    return StepInfo[Id].Operands.in(Operands);
  }
  llvm::ArrayRef<Piece> pieces(const Operand &Op) const {
    return Op.Pieces.in(Pool);
  }
  /// What the step's identity source held, or nothing if it has none.
  llvm::ArrayRef<Piece> identity(flat::StepId Id) const {
    return StepInfo[Id].Identity.in(Pool);
  }
  /// What the source of one of the function's transfers held.
  llvm::ArrayRef<Piece> transferred(uint32_t Transfer) const {
    return Transferred[Transfer].in(Pool);
  }
  /// The whole location of a merge, at the end of one predecessor.
  llvm::ArrayRef<Piece> mergeInput(const Value &Merge,
                                   unsigned Predecessor) const {
    return MergeInputs[Merge.Detail + Predecessor].in(Pool);
  }
  /// Where byte \p Offset of an operand, and those after it, were read from.
  flat::ByteSource sourceOf(const Operand &Op, unsigned Offset,
                            unsigned Size) const;
  flat::Range bytesOf(const Operand &Op, unsigned Offset, unsigned Size) const {
    return sourceOf(Op, Offset, Size).From;
  }

  /// Whether some operand is undefined in part, or on some paths only.
  bool readsUndefinedBytes() const;

private:
  class Builder;
  struct PerStep {
    flat::PoolRange Operands, Identity;
    flat::BlockId Block = flat::None;
  };

  const flat::Function &F;
  ControlFlow Flow;
  std::vector<Value> Values;
  std::vector<Piece> Pool;
  std::vector<Operand> Operands;
  std::vector<PerStep> StepInfo;
  std::vector<flat::PoolRange> Transferred;
  std::vector<flat::PoolRange> MergeInputs;
};

} // namespace rafuzz

#endif
