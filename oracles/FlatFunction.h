// A machine function as flat, target-neutral data: steps that read and write
// byte ranges of locations. The value oracle sees nothing else.

#ifndef RAFUZZ_ORACLES_FLATFUNCTION_H
#define RAFUZZ_ORACLES_FLATFUNCTION_H

#include "oracles/FrameAddress.h"
#include "oracles/Verdict.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace rafuzz::flat {

using LocationId = uint32_t;
using StepId = uint32_t;
using BlockId = uint32_t;
inline constexpr uint32_t None = ~0U;

enum class Side : uint8_t { Input, Output };

/// A run of elements in one of a function's pools.
struct PoolRange {
  uint32_t Begin = 0;
  uint32_t Size = 0;

  template <typename T> llvm::ArrayRef<T> in(const std::vector<T> &Pool) const {
    return {Pool.data() + Begin, Size};
  }
};

/// A whole hardware register (RAX, ZMM0), one member of a virtual register, a
/// spill slot, private bytes of the frame, a temporary between two steps of one
/// instruction, or the lanes of a GPU's vector register that hold scalars.
struct Location {
  enum KindType : uint8_t {
    Physical,
    Virtual,
    Slot,
    Frame,
    Scratch,
    Lanes
  } Kind;
  /// For a physical location, the same on both sides. In the frame, its offset.
  /// For lanes, the location that they are of.
  uint32_t Number;
  uint16_t Size;
  /// The bytes from the first that hold a value when the function is entered.
  uint16_t SizeAtEntry = 0;
  /// Each thread has its own, and writes it only while it is enabled.
  bool IsPerThread = false;
};

inline constexpr uint16_t LaneBytes = 4, MostLanes = 64;

struct Range {
  LocationId Location = None;
  uint16_t Offset = 0;
  uint16_t Size = 0;

  unsigned end() const { return Offset + Size; }
  Range slice(unsigned From, unsigned Count) const {
    return {Location, uint16_t(Offset + From), uint16_t(Count)};
  }
};

struct ByteSource {
  enum KindType : uint8_t {
    Contents,
    Constant,
    Undefined,
    /// Any value, but the same for each such read of `From` in one step.
    UndefFlagged,
    /// What `From` held when the function was entered.
    AtEntry,
    /// The function's frame address number `Pattern`.
    Address,
  } Kind = Undefined;
  /// A further member of the operand that the source before it began.
  bool Continues = false;
  /// A memory form reads fewer bytes than its register form names.
  bool Narrowed = false;
  /// For an implicit use outside the descriptor: its position among those.
  uint8_t Ordinal = 0;
  Range From;
  /// A constant repeats these eight bytes, least significant first.
  uint64_t Pattern = 0;

  static ByteSource contents(Range From) {
    return {Contents, false, false, 0, From};
  }
  static ByteSource constant(uint64_t Pattern, unsigned Size) {
    return {Constant, false, false, 0, {None, 0, uint16_t(Size)}, Pattern};
  }
  static ByteSource undefined(unsigned Size) {
    return {Undefined, false, false, 0, {None, 0, uint16_t(Size)}};
  }
  ByteSource slice(unsigned Offset, unsigned Size) const {
    ByteSource Part = *this;
    Part.From = From.slice(Offset, Size);
    return Part;
  }
};

struct Transfer {
  Range To;
  ByteSource From;
};

/// Bytes `Offset` and up of the step's result number `Role` land in `To`.
struct Result {
  Range To;
  uint32_t Role;
  uint16_t Offset;
};

/// One way to write a computation. Two steps compute the same if a form of one
/// equals a form of the other and the operands agree in that order.
struct Form {
  /// The operation, whatever its immediates.
  uint64_t Family = 0;
  /// The operation with its immediates and symbols.
  uint64_t Shape = 0;
  /// The step's operands that stand first in this form.
  std::array<uint8_t, 4> Order = {0, 1, 2, 3};

  unsigned operand(unsigned Position) const {
    return Position < Order.size() ? Order[Position] : Position;
  }
};

enum class Effect : uint8_t {
  /// May be moved, repeated or dropped.
  Pure,
  /// Must happen once, and not pass an access that it may alias. So must a
  /// volatile load, and arithmetic whose exceptions count.
  Store,
  /// A call, a return or the like: no access may pass it.
  Barrier,
  /// A conditional branch.
  Branch,
};

/// Arithmetic that the prover itself understands.
enum class Meaning : uint8_t {
  Opaque,
  /// `Addend` and the operands, each times its scale, at the result's width.
  Sum,
  /// Of `MemoryBytes` bytes at its first operand. A store's second is the data.
  Load,
  Store,
  /// No instruction: a branch has shown that its operand equals `Addend`.
  Equality,
  /// A branch whose form's condition is always true.
  Certainty,
  /// No instruction: its operands are the registers that a return must keep.
  Leaving,
  /// How many elements a vector operation gets when it asks for its operand.
  /// `Addend` names the most that it can get, so to ask for what it got changes
  /// nothing.
  Length,
  /// Whether its first operand, the length granted for its second, is zero.
  Emptiness,
  /// `Addend` is its truth table.
  Bitwise,
  /// A branch on whether its operand has any bit set.
  AnyBit,
  /// Whether it has. Every way to ask that is lifted as this.
  NonZero,
  /// For each thread, its second operand if its bit of the third is set, and
  /// else its first.
  Selection,
  /// Such a selection between zero and one.
  OwnBit,
  /// The mask of the threads for which its only operand is not one.
  NotOne,
};

/// Bit 2A + B of a table is the result for the bits A and B.
enum TruthTable : uint8_t {
  NorTable = 0b0001,
  AndNotTable = 0b0100,
  XorTable = 0b0110,
  NandTable = 0b0111,
  AndTable = 0b1000,
  XnorTable = 0b1001,
  OrNotTable = 0b1101,
  OrTable = 0b1110,
};

/// Which threads of a GPU take part in a step.
enum class Threads : uint8_t {
  /// It runs once for them all, and writes the registers of the enabled ones.
  Wave,
  /// Each that is enabled runs it. In a scalar result the others' bits are
  /// zero.
  Enabled,
  /// It writes the registers of the disabled ones too.
  All,
};

/// What the result of a step with one or two operands is in a special case.
enum class Law : uint8_t { Unknown, OtherOperand, Addend };

/// An operation may be simplified once a copy has been propagated into it.
struct Laws {
  /// By the operand that is zero.
  std::array<Law, 2> WhenZero = {};
  Law WhenEqual = Law::Unknown;

  bool operator==(const Laws &) const = default;
};

/// Reads its operands and the sources of its transfers, and then applies the
/// clobbers, the transfers in order, and the results. A step with no form only
/// moves bytes.
struct Step {
  PoolRange Forms, Reads, Transfers, Results, Clobbers;
  /// Result 0 also equals these sources: `orr x0, xzr, x1`, `xor eax, eax`.
  PoolRange Identity;
  /// The machine instruction, counted from the start of the function.
  uint32_t Instruction = None;
  /// Its entry among the function's memory accesses.
  uint32_t Access = None;
  /// Operands past these are implicit uses, matched by register or ordinal.
  uint16_t PositionalOperands = 0;
  Effect Kind = Effect::Pure;
  /// Depends on memory that may change.
  bool Loads = false;
  /// Reads through an address that the function computes, so it may fault even
  /// if nothing uses its result.
  bool Dereferences = false;
  /// A branch taken when its form's condition is false.
  bool Negated = false;
  /// For a load whose form leaves them open: its width, and the alignment that
  /// the input promises or the output needs. Neither may grow.
  uint8_t LoadedBytes = 0, Alignment = 0;
  /// An effect of the output that may stand for a pure step of the input, since
  /// passes drop and merge the marks that tell the two apart.
  bool IsOptional = false;
  /// Of such a load: only its lost memory operands could say that it is
  /// volatile.
  bool MayBePlain = false;
  /// Volatile or atomic, so it happens at its own width.
  bool IsVolatile = false;
  /// A part of one such access, which the machine makes in one instruction.
  bool IsIndivisible = false;
  /// A load under a mask, which does not fault on what the mask leaves out.
  bool SuppressesFaults = false;
  /// A barrier that says it writes no memory, as inline assembly may.
  bool SparesMemory = false;
  /// A call such as `setjmp`.
  bool ReturnsTwice = false;
  /// Other threads get its operands, so they matter even if this one does not
  /// use the result.
  bool FeedsOthers = false;
  Threads RunBy = Threads::Wave;
  Meaning Means = Meaning::Opaque;
  Laws Obeys = {};
  uint8_t MemoryBytes = 0;
  std::array<int8_t, 2> Scales = {};
  int64_t Addend = 0;
};

struct ConditionalExit {
  StepId Condition;
  BlockId Target;
};

/// A call that unwinds and an `asm goto` end a block here. The PHIs of an edge
/// are a block of their own.
struct Block {
  PoolRange Steps;
  llvm::SmallVector<BlockId, 2> Successors;
  /// Tried in order, before `Default`. Other successors are reached by
  /// unwinding, by `asm goto` or by an indirect jump.
  llvm::SmallVector<ConditionalExit, 1> Exits;
  BlockId Default = None;
  /// The blocks that an `asm goto` or a jump table names, in order.
  std::vector<BlockId> Labels;
  /// LLVM's number for the block.
  int Number = -1;
  bool BeginsMachineBlock = false;
};

/// The name of some bytes of a location: `$ah`, `%v.dsub1`.
struct PartName {
  uint16_t Offset, Size;
  std::string Name;
};

struct Instruction {
  llvm::StringRef Opcode;
  bool IsPseudo;
};

struct Function {
  std::vector<Instruction> Instructions;
  std::vector<Location> Locations;
  /// Block 0 is the entry, and has no predecessor.
  std::vector<Block> Blocks;
  std::vector<Step> Steps;
  std::vector<Form> Forms;
  std::vector<ByteSource> Sources;
  std::vector<Transfer> Transfers;
  std::vector<Result> Results;
  std::vector<Range> Clobbers;
  FrameAddresses Frame;
  /// A store then puts the last byte of its value at the lowest address.
  bool IsBigEndian = false;
  /// On a GPU, the words of the mask that enables its threads.
  llvm::SmallVector<Range, 2> Mask;
  /// It has a prologue, and must return with the registers of disabled threads
  /// as they were.
  bool SparesDisabledThreads = false;

  /// Only when lifted with Detail::Explained.
  std::vector<Remark> InstructionText;
  std::vector<std::vector<PartName>> LocationNames;

  /// A remark at the instruction of \p Id.
  Remark remarkAt(StepId Id, std::string Text) const;
  std::string nameOf(Range Bytes) const;
};

/// The first rule of this header that \p F breaks, or nothing.
std::string flawOf(const Function &F);
/// For those who work on a lifter or on the prover.
std::string print(const Function &F);

/// Folds \p Value into the hash of a shape. \p Hash may be a small number, such
/// as an opcode, so it is stirred first: else a small value could cancel it.
inline uint64_t mix(uint64_t Hash, uint64_t Value) {
  auto Stir = [](uint64_t Bits) {
    Bits = Bits * 0x9e3779b97f4a7c15ULL + 0x632be59bd9b4e019ULL;
    return Bits ^ (Bits >> 29);
  };
  return Stir(Stir(Hash) ^ Value);
}

inline Form bitwiseForm(unsigned Table, unsigned Bytes) {
  uint64_t Family = mix(uint64_t(Meaning::Bitwise), ~0ULL);
  return {Family, mix(mix(Family, Table), Bytes)};
}

} // namespace rafuzz::flat

#endif
