// What the engine must be told about a target: tables of names, and a few hooks
// for addresses and control flow. docs/generators.md explains the notation.

#ifndef RAFUZZ_GENERATORS_DESCRIPTION_H
#define RAFUZZ_GENERATORS_DESCRIPTION_H

#include "support/Targets.h"

#include "llvm/CodeGen/MachineOperand.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#include <functional>
#include <vector>

namespace rafuzz::gen {

class Builder;
class Catalog;
struct Address;
struct AsmDialect;
struct CallingConvention;
struct FrameKit;
struct Ref;

/// A sub-register that holds a value of another type.
struct PartSpec {
  llvm::StringRef Index;
  llvm::StringRef Type;
  unsigned Offset = 0;
  /// Whether the rest of the register survives a write to this part.
  bool IsWritable = false;
};

/// A kind of value. It is named after the first of its classes.
struct TypeSpec {
  /// Usual register classes, then after a `|` the narrow ones.
  llvm::StringRef Classes;
  unsigned Bytes;
  /// How common its variables are.
  unsigned Weight;
  /// Each is an opcode and its operands. One for another type of the same size
  /// is reached through a copy. Without them, the description's hooks serve.
  llvm::StringRef Load;
  llvm::StringRef Store;
  std::vector<PartSpec> Parts = {};
  unsigned MaxVariables = ~0U;
  /// The share of functions that may have such variables.
  unsigned Percent = 60;
  bool IsScalable = false;
  /// Such variables need a function that may use this many registers.
  unsigned LeastRegisters = 0;
};

enum Trait : unsigned {
  /// Leaves every condition flag defined.
  SetsFlags = 1 << 0,
  /// Zeroes the rest of the physical register that it writes.
  ZeroesRest = 1 << 1,
  /// The result is zero when both inputs are the same register.
  CancelsItself = 1 << 2,
};

/// Opcodes that take the same kinds of operands.
struct FamilySpec {
  /// Separated by spaces, with braces that expand as in a shell.
  llvm::StringRef Opcodes;
  llvm::StringRef Operands = "";
  unsigned Traits = 0;
  unsigned Weight = 2;
};

/// One kind of step in a block.
struct Ingredient {
  llvm::StringRef Name;
  /// The share of functions that may have it.
  unsigned Percent;
  unsigned Weight;
  std::function<void(Builder &)> Add;
};

struct Tables {
  /// The first type holds a pointer.
  std::vector<TypeSpec> Types;
  std::vector<FamilySpec> Families;
  /// Opcodes of those families that the subtarget lacks.
  std::vector<std::string> Lacked;
  llvm::StringRef FlagsRegister;
  /// Implicit operands that carry no value of ours, such as a rounding mode.
  llvm::StringRef AmbientRegisters;
  /// The type of the counter that ends loops.
  llvm::StringRef FuelType;
  /// The type for an operand whose class has a bit for each thread.
  llvm::StringRef MaskType;
  unsigned AddressSpace = 0;
  /// The share of records that are used, which tunes the mean size.
  unsigned DensityPercent = 100;
  /// For a target that cannot spill: how many variables surely fit, and the
  /// type that fills its register file up to that edge.
  unsigned Capacity = ~0U;
  llvm::StringRef BallastType;
};

class Description {
public:
  virtual ~Description() = default;

  virtual TargetSpec spec() const = 0;
  /// Called first, with the subtarget that the cases are for.
  virtual void adaptTo(const llvm::MCSubtargetInfo &) {}
  virtual Tables tables(const llvm::TargetSubtargetInfo &For) const = 0;
  /// Sets attributes on the IR function.
  virtual void annotate(llvm::Function &) const {}
  /// For a target whose functions give up registers to run more threads: how
  /// many one keeps with this \p Occupancy, and the attributes that say so.
  virtual unsigned registersAt(uint8_t /*Occupancy*/) const { return ~0U; }
  virtual void limit(llvm::Function &, uint8_t /*Occupancy*/) const {}
  /// Looks up the names that the hooks need, and returns the target's own
  /// ingredients. Called once, before any of the hooks below.
  virtual std::vector<Ingredient> resolve(Catalog &Known) = 0;
  /// What only the passes after allocation act on, for the functions that go
  /// that far. Called after resolve().
  virtual std::vector<Ingredient> peepholeIngredients() const { return {}; }

  /// Null for a target that has no calls, no inline assembly, or only plain
  /// frames.
  virtual const CallingConvention *calls() const { return nullptr; }
  virtual const AsmDialect *assembly() const { return nullptr; }
  virtual const FrameKit *frames() const { return nullptr; }

  /// Defines \p Pointer as the address of the buffer.
  virtual void enter(Builder &B, Ref Pointer) const = 0;
  virtual void leave(Builder &B) const = 0;
  /// Appends the operands that reach \p Where. \p Mode is the letter of the
  /// memory operand in the tables.
  virtual void
  address(Builder &B, char Mode, const Address &Where,
          llvm::SmallVectorImpl<llvm::MachineOperand> &Operands) const = 0;

  /// For a type that names no load or store.
  virtual void load(Builder &, Ref /*To*/, const Address &) const;
  virtual void store(Builder &, Ref /*From*/, const Address &) const;

  /// Has the last word on an instruction from the tables, just after it is
  /// appended.
  virtual void complete(Builder &, llvm::MachineInstr &) const {}

  virtual void jump(Builder &B, llvm::MachineBasicBlock *Target) const = 0;
  /// Branches on some condition of defined values.
  virtual void branch(Builder &B, llvm::MachineBasicBlock *Target) const = 0;
  /// Shifts \p Fuel left by one bit, and branches on a bit of it: never once it
  /// is zero.
  virtual void branchOnFuel(Builder &B, Ref Fuel,
                            llvm::MachineBasicBlock *Target) const = 0;
};

} // namespace rafuzz::gen

#endif
