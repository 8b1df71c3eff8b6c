// What an x86 opcode does, read from its name. LLVM's own folding and commuting
// tables are under test, so they are not consulted.

#ifndef RAFUZZ_ORACLES_RULES_X86_OPCODES_H
#define RAFUZZ_ORACLES_RULES_X86_OPCODES_H

#include "support/Targets.h"

#include "llvm/CodeGen/MachineFunction.h"

#include <optional>

namespace rafuzz::x86 {

/// Base, scale, index, displacement and segment.
inline constexpr unsigned AddressOperands = 5;

/// Of Semantics::ExchangeSavingBase.
inline constexpr unsigned SavedBaseOperand = AddressOperands + 2;

enum class Semantics : uint8_t {
  Opaque,
  /// Copies `Width` bytes, or all that both operands have, and zeroes the rest.
  Move,
  /// Sets every byte to `Pattern`.
  Constant,
  Immediate,
  // A sum of scaled registers and a displacement.
  Add,
  Subtract,
  SubtractRegister,
  Increment,
  Decrement,
  ShiftLeft,
  AddressOf,
  // Permutations of bytes, in elements of `Width`.
  Blend,
  MoveScalar,
  HighToLow,
  UnpackLow,
  UnpackHigh,
  ShuffleDoubles,
  ShuffleSingles,
  PermuteSingles,
  PermuteDoubles,
  InsertSingle,
  InsertLane,
  PermuteLanes,
  ShuffleLanes,
  /// Shifts the two sources down as one, whole or in each 16 bytes.
  Align,
  AlignInLanes,
  Broadcast,
  ExtractLane,
  /// Chooses elements of `Width` by a mask.
  MaskedMove,
  MaskedBroadcast,
  MaskedBlend,
  /// Widens elements of `Width` to `Pattern` bytes.
  ExtendElements,
  ZeroUpperLanes,
  /// Marks a place for the processor or the unwinder, and changes nothing.
  Mark,
  // See Transfers.h.
  Return,
  TailCall,
  SaveVectorArguments,
  /// `CMPXCHG16B` needs RBX. Where that is the base pointer, a pseudo takes the
  /// value for it after its address, and then what to restore it from.
  Exchange,
  ExchangeSavingBase,
};

enum class Commute : uint8_t {
  Never,
  Plain,
  /// Swaps the multiplicands after an accumulator.
  AfterAccumulator,
  InvertCondition,
  DoubleShift,
  FloatCompare,
  IntegerCompare,
  XOPCompare,
  CarrylessMultiply,
  TernaryLogic,
  FusedMultiply,
  TwoTablePermute,
  ReverseSubtract,
};

struct Opcode {
  /// Without the suffixes that only choose an encoding.
  std::string Name;
  uint64_t Family = 0;
  Semantics Does = Semantics::Opaque;
  Commute Swaps = Commute::Never;
  unsigned Width = 0;
  uint64_t Pattern = 0;
  /// With the same register in every operand, the result is `Pattern`.
  bool IsIdiom = false;
  /// Takes a mask register, and keeps the elements that it leaves out.
  bool IsMasked = false;
  bool MergesMasked = false;
  bool ConfiguresTiles = false;
  /// What a push or a pop adds to the stack pointer.
  int StackBytes = 0;
  /// Works on the x87 stack, whose top no operand shows.
  bool UsesFloatStack = false;
  bool JumpsOnCondition = false;
  /// x87 values, pairs of masks and tiles are spilled by instructions that are
  /// no plain moves in general.
  bool LoadsWholeSlot = false, StoresWholeSlot = false;

  /// The first operand of its address, if it has one.
  std::optional<unsigned> Address;
  unsigned MemoryBytes = 0;
  bool BroadcastsMemory = false;
  bool NeedsAlignment = false;
  /// The same operation with a register in place of the memory.
  std::optional<unsigned> RegisterForm;
};

/// The same for opcodes that differ only in encoding or in execution domain.
uint64_t familyOf(llvm::StringRef Name);

class OpcodeTable {
public:
  explicit OpcodeTable(const llvm::MachineFunction &MF);
  const Opcode &get(const llvm::MachineFunction &MF, unsigned Number);

private:
  void describeMemory(const llvm::MachineFunction &MF, unsigned Number,
                      Opcode &Info);
  std::optional<unsigned> findRegisterForm(const llvm::MachineFunction &MF,
                                           unsigned Number,
                                           const Opcode &Info) const;

  const TargetNames &Names;
  std::vector<std::unique_ptr<Opcode>> Known;
};

} // namespace rafuzz::x86

#endif
