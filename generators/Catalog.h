// A target's tables with every name resolved, and with the operand classes,
// ties and implicit operands taken from LLVM's instruction descriptions.

#ifndef RAFUZZ_GENERATORS_CATALOG_H
#define RAFUZZ_GENERATORS_CATALOG_H

#include "generators/Description.h"

#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/MC/MCInstrDesc.h"

#include <deque>

namespace rafuzz::gen {

struct Operation;
struct Type;
using RegClass = const llvm::TargetRegisterClass *;

/// One bit for each byte of a value, or for each two of one with over 64.
using ByteMask = uint64_t;

struct Part {
  unsigned Index;
  const Type *Ty;
  ByteMask Bytes;
  bool IsWritable;
};

struct Family {
  unsigned Id;
  unsigned Weight;
  std::vector<const Operation *> Members;
};

struct Type {
  unsigned Id = 0;
  unsigned Bytes = 0;
  unsigned Weight = 0;
  unsigned MaxVariables = 0;
  unsigned Percent = 0;
  unsigned LeastRegisters = 0;
  bool IsScalable = false;
  std::vector<RegClass> Classes;
  std::vector<RegClass> NarrowClasses;
  std::vector<Part> Parts;
  /// The writable parts of the first part's type, if they make up the whole.
  std::vector<Part> Members;
  const Operation *Load = nullptr;
  const Operation *Store = nullptr;

  /// The operations whose first register has this type, and some subsets.
  std::vector<Family> Families;
  std::vector<const Operation *> Constants;
  std::vector<const Operation *> Zeroing;
  std::vector<const Operation *> Cancelling;
  /// From two values of this type, and nothing else, to a third.
  std::vector<const Operation *> Binary;
  std::vector<const Operation *> FlagSetters;

  ByteMask maskOf(unsigned Offset, unsigned Size) const {
    unsigned Grain = llvm::divideCeil(Bytes, 64);
    return llvm::maskTrailingOnes<ByteMask>(Size / Grain) << Offset / Grain;
  }
  ByteMask allBytes() const { return maskOf(0, Bytes); }
};

/// One operand of an operation. A memory operand stands for all its parts.
struct Slot {
  enum { Value, FixedRegister, Immediate, Memory } Kind = Value;
  const Type *Ty = nullptr;
  RegClass Class = nullptr;
  /// For a use, the index of the definition that it is tied to.
  int TiedTo = -1;
  bool IsEarlyClobber = false;
  llvm::MCRegister Reg;
  /// An immediate is Low + Step * N for some N below Count. A count of zero
  /// stands for any signed value of Low bits.
  int64_t Low = 0;
  int64_t Step = 1;
  unsigned Count = 1;
  char Mode = 0;
};

struct Operation {
  const llvm::MCInstrDesc *Desc = nullptr;
  unsigned Traits = 0;
  llvm::SmallVector<Slot, 1> Defs;
  llvm::SmallVector<Slot, 4> Uses;
  /// Implicit operands that carry values.
  llvm::SmallVector<Slot, 0> FixedDefs;
  llvm::SmallVector<Slot, 0> FixedUses;
  unsigned MemoryBytes = 0;
  bool ReadsFlags = false;
};

/// A mistake in the tables is a bug of ours, and is fatal.
class Catalog {
public:
  Catalog(const Tables &Spec, const llvm::MachineFunction &MF);

  const std::deque<Type> &types() const { return Types; }
  const Type &word() const { return Types.front(); }

  // These look up names, and only while the first function is being built.
  const Type &type(llvm::StringRef Name) const;
  /// \p Text is an opcode and its operands.
  const Operation &operation(llvm::StringRef Text, unsigned Traits = 0);
  unsigned opcode(llvm::StringRef Name) const;
  RegClass regClass(llvm::StringRef Name) const;
  unsigned subRegIndex(llvm::StringRef Name) const;
  llvm::MCRegister reg(llvm::StringRef Name) const;
  std::vector<llvm::MCRegister> regs(llvm::StringRef Pattern) const;
  const Type *typeOf(llvm::MCRegister Reg) const;

  llvm::MCRegister Flags;
  const Type *Fuel = nullptr;
  const Type *Ballast = nullptr;
  const Type *Mask = nullptr;
  unsigned AddressSpace;
  unsigned DensityPercent;
  unsigned Capacity;

private:
  void addClasses(const TypeSpec &Spec);
  void addParts(Type &Ty, const TypeSpec &Spec);
  void addFamily(const FamilySpec &Spec, unsigned Id,
                 llvm::ArrayRef<std::string> Lacked);
  const Operation *describe(unsigned Opcode, llvm::StringRef Operands,
                            unsigned Traits);
  bool addImplicitOperands(Operation &Op) const;
  Slot valueSlot(const llvm::MCInstrDesc &Desc, unsigned Index) const;
  Slot parseSlot(llvm::StringRef Token, Operation &Op) const;

  const llvm::MachineFunction &MF;
  const llvm::TargetRegisterInfo &TRI;
  const TargetNames &Names;
  std::vector<llvm::MCRegister> Ambient;
  std::deque<Type> Types;
  std::deque<Operation> Operations;
};

/// "A{B,C} D" is AB, AC and D.
std::vector<std::string> expandNames(llvm::StringRef Pattern);

} // namespace rafuzz::gen

#endif
