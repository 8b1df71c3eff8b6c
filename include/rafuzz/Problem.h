// An allocation problem that names no instruction set, and its answer.
// docs/problems.md says what each part means, and how it is written as text.

#ifndef RAFUZZ_PROBLEM_H
#define RAFUZZ_PROBLEM_H

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rafuzz::problem {

// Each is an index into the list of such things.
using RegisterId = unsigned;
using ClassId = unsigned;
using ValueId = unsigned;
using BlockId = unsigned;
using InstructionId = unsigned;

struct Machine {
  /// Some bytes of a cell. Two registers overlap if they share a byte.
  struct Piece {
    unsigned Cell, Offset, Bytes;
  };
  struct Register {
    std::string Name;
    std::vector<Piece> Pieces;
    bool IsReserved = false;
  };
  struct Class {
    std::string Name;
    /// Of a value, which takes the first so many of its register.
    unsigned Bytes;
    std::vector<RegisterId> Registers;
  };

  std::string Name;
  std::vector<std::string> Cells;
  std::vector<Register> Registers;
  std::vector<Class> Classes;

  bool overlap(RegisterId A, RegisterId B) const;
  bool isIn(RegisterId Reg, ClassId Class) const;
  /// Whether it overlaps no reserved register.
  bool isUsable(RegisterId Reg) const;
};

struct Operand {
  enum KindType { Use, Def } Kind;
  ValueId Value;
  /// Narrower than the value's own.
  std::optional<ClassId> Class = {};
  std::optional<RegisterId> Fixed = {};
  /// For a definition: the earlier operand, a use, whose location it must have.
  std::optional<unsigned> TiedTo = {};
  /// A definition that is written before the uses are read.
  bool IsEarly = false;
  bool AllowsStack = false;
  /// The bytes that are read or written, if not all. A definition takes the
  /// others from the use that it is tied to.
  struct Bytes {
    unsigned Offset, Size;
  };
  std::optional<Bytes> Part = {};
};

struct Instruction {
  enum KindType {
    /// Must happen once, in its place.
    Op,
    /// One definition, which may be made again anywhere, or left out.
    Const,
    /// A definition and a use, which are then equal. It may be left out.
    Copy,
    /// Ends each block, and has only uses.
    Exit,
  } Kind;
  std::vector<Operand> Operands = {};
  /// Destroyed after the uses are read, and before the definitions that are not
  /// early are written.
  std::vector<RegisterId> Clobbers = {};
};

struct Phi {
  ValueId Value;
  /// By predecessor.
  std::map<BlockId, ValueId> Inputs;
};

struct Block {
  /// Its instructions. Those of the next block begin at its end.
  InstructionId Begin, End;
  std::vector<BlockId> Successors = {};
  std::vector<Phi> Phis = {};
};

/// In SSA form. Block 0 is the entry, and each other block has a predecessor
/// with a lower number.
struct Function {
  std::string Name;
  /// The class of each.
  std::vector<ClassId> Values;
  std::vector<Block> Blocks;
  std::vector<Instruction> Instructions;

  ClassId classOf(const Operand &Of) const {
    return Of.Class.value_or(Values[Of.Value]);
  }
  /// By block, in rising order.
  std::vector<std::vector<BlockId>> predecessors() const;
};

struct Location {
  enum KindType { Register, Stack } Kind;
  /// The register, or the offset of the first byte.
  unsigned Number;

  auto operator<=>(const Location &) const = default;
};

/// What an allocator inserts.
struct Edit {
  /// Gives the size, and has each register that the edit names.
  ClassId Class;
  Location To, From;
  /// In place of `From`: the constant to make again.
  std::optional<InstructionId> Repeats = {};
};

struct Answer {
  /// By instruction, the location of each operand. None for a constant or a
  /// copy that is left out.
  std::vector<std::vector<Location>> Operands = {};
  /// By instruction, in the order in which they run.
  std::map<InstructionId, std::vector<Edit>> Before = {};
  /// By the two blocks. These run after the exit of the first.
  std::map<std::pair<BlockId, BlockId>, std::vector<Edit>> OnEdges = {};
  /// If not empty, why there is no answer.
  std::string Refusal = {};
};

/// What a problem may have beyond one block of operations on disjoint classes.
enum Feature : unsigned {
  Branches = 1U << 0,
  Loops = 1U << 1,
  CriticalEdges = 1U << 2,
  Phis = 1U << 3,
  Copies = 1U << 4,
  Constants = 1U << 5,
  Fixed = 1U << 6,
  Tied = 1U << 7,
  Early = 1U << 8,
  Stack = 1U << 9,
  Parts = 1U << 10,
  Clobbers = 1U << 11,
  Narrow = 1U << 12,
  Overlaps = 1U << 13,
  Reserved = 1U << 14,
  AllFeatures = (1U << 15) - 1,
};

/// What an allocator declares.
struct Support {
  std::string Name;
  unsigned Features = 0;
  /// Narrow classes do not count.
  unsigned MostClasses = ~0U;
  /// In a class.
  unsigned MostRegisters = ~0U;
};

/// What of \p Whole an allocator with this support is given.
Machine restricted(const Machine &Whole, const Support &To);

/// Why it breaks the rules, or nothing.
std::string flawOf(const Machine &M);
std::string flawOf(const Machine &M, const Function &F);

inline constexpr unsigned MostCellBytes = 64, MostValueBytes = 256,
                          MostRegisters = 4096, MostClasses = 256,
                          MostBlocks = 2000, MostInstructions = 20'000,
                          MostValues = 100'000, MostOperands = 64,
                          MostEdits = 500'000, MostStackBytes = 1U << 24;

} // namespace rafuzz::problem

#endif
