// What an AArch64 opcode does, read from its name.

#ifndef RAFUZZ_ORACLES_RULES_AARCH64_OPCODES_H
#define RAFUZZ_ORACLES_RULES_AARCH64_OPCODES_H

#include "support/Targets.h"

#include "llvm/CodeGen/MachineInstr.h"

namespace rafuzz::aarch64 {

enum class Semantics : uint8_t {
  Opaque,
  /// Copies as many bytes as both registers have.
  Move,
  Immediate,
  ShiftedImmediate,
  InvertedImmediate,
  /// Replaces two bytes.
  InsertedImmediate,
  Zero,
  /// A copy if the first source is zero or the same as the last.
  Or,
  AddImmediate,
  SubtractImmediate,
  /// Adds a multiple of the length of a vector, or of a predicate.
  AddVectors,
  AndImmediate,
  OrImmediate,
  ExclusiveOrImmediate,
  UnsignedField,
  SignedField,
  VectorImmediate,
  /// Takes each bit from one of two sources, as a third says.
  BitSelect,
  /// Copies its sources into the members of a tuple, all at once.
  Gather,
  AddressOf,
  AddressFromTable,
  ReadFlags,
  WriteFlags,
  Branch,
  CompareAndBranch,
  BranchIfZero,
  BranchIfNonZero,
  Return,
  /// Signs or checks the return address, or marks a place.
  Mark,
  Hint,
  SetTags,
  Load,
  Store,
};

/// Of a plain load or store. Its operands are a base that is written back, if
/// there is one, the data, the base and an offset.
struct Addressing {
  enum ModeType : uint8_t {
    /// The offset counts registers.
    Scaled,
    Unscaled,
    PreIndexed,
    PostIndexed,
    /// The offset is a register.
    Indexed,
    /// There is no offset.
    Bare,
  } Mode = Scaled;
  unsigned NumRegisters = 1;
  /// Of each register in memory. Zero for a tuple or a scalable register, which
  /// are understood only as spills.
  unsigned Bytes = 0;
  bool ExtendsSign = false;
  bool IsScalable = false;

  bool writesBack() const { return Mode == PreIndexed || Mode == PostIndexed; }
  unsigned base() const { return writesBack() + NumRegisters; }
};

struct Opcode {
  llvm::StringRef Name;
  Semantics Does = Semantics::Opaque;
  /// Its own number, or that of the opcode that a late pass puts in its place.
  unsigned Family = 0;
  /// That opcode has a shift, which is zero.
  bool LacksShift = false;
  Addressing Memory = {};
};

class OpcodeTable {
public:
  explicit OpcodeTable(const llvm::MachineFunction &MF);
  const Opcode &get(const llvm::MachineInstr &MI);
  const TargetNames &names() const { return Names; }

private:
  const TargetNames &Names;
  std::vector<std::optional<Opcode>> Known;
};

} // namespace rafuzz::aarch64

#endif
