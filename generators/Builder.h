// Appends instructions over mutable variables, and knows which of their bytes
// are defined. Ingredients and targets are written against this class.
//
// A variable is one virtual register with many definitions. In SSA style it is
// renamed afterwards, so instructions must not define part of a register.

#ifndef RAFUZZ_GENERATORS_BUILDER_H
#define RAFUZZ_GENERATORS_BUILDER_H

#include "generators/Dice.h"
#include "generators/Plan.h"
#include "support/Convention.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace rafuzz::gen {

/// A register operand.
struct Ref {
  llvm::Register Reg;
  const Type *Ty = nullptr;
  unsigned Sub = 0;
  /// On a definition of a part: the other parts become undefined.
  bool IsUndef = false;

  llvm::MachineOperand use() const;
  llvm::MachineOperand def() const;
};

struct Variable : VariablePlan {
  llvm::Register Reg;
  /// Bytes that are defined on every path to the current point.
  ByteMask Defined = 0;
  bool WasWritten = false;
  /// Overwriting it now would make its last definition dead.
  bool IsUnread = false;
  /// Bit N is set if its class has part N of its type.
  uint32_t PartMask = 0;

  bool isDefined() const { return Defined == Ty->allBytes(); }
};

/// A variable, or a part of one.
struct Place {
  Variable *Var;
  const Part *Piece = nullptr;

  const Type &type() const { return Piece ? *Piece->Ty : *Var->Ty; }
  ByteMask bytes() const { return Piece ? Piece->Bytes : Var->Ty->allBytes(); }
};

/// Bytes of the buffer, of a stack object, or from a register that points into
/// the frame.
struct Address {
  unsigned Offset = 0;
  unsigned Bytes = 0;
  std::optional<int> FrameIndex = std::nullopt;
  llvm::Register Base = {};
};

llvm::MachineBasicBlock *addBlockAfter(llvm::MachineBasicBlock *Before);

class Builder {
public:
  Builder(llvm::MachineFunction &MF, const Catalog &Known,
          const Description &Target, const Plan &Outline,
          llvm::ArrayRef<std::string> Avoided);

  llvm::MachineFunction &MF;
  llvm::MachineRegisterInfo &MRI;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const Catalog &Known;
  const Description &Target;
  const Style Mix;
  llvm::ArrayRef<std::string> Avoided;
  /// Sorted by seed. Their registers, and then the fuel's, come first.
  std::vector<Variable> Variables;
  Ref Fuel;
  Ref Pointer;
  Dice Roll;
  llvm::MachineBasicBlock *Block = nullptr;
  /// Copies to propagate away once the function is in SSA form.
  std::vector<llvm::MachineInstr *> Renamings;

  /// The heads of loops that write no variable, and that a pass takes to have
  /// no PHI.
  std::vector<llvm::MachineBasicBlock *> PlainLoops;

  struct StackObject {
    Address Where;
    const Type *Ty;
    /// The block that first writes it.
    llvm::MachineBasicBlock *Origin;
  };
  std::vector<StackObject> StackObjects;

  void startBlock(llvm::MachineBasicBlock *Next);
  /// The flags, which must be defined, stay so.
  void startBlockWithFlags(llvm::MachineBasicBlock *Next);
  /// For an ingredient that has a body. The steps are of the function's mix.
  void addNestedSteps(unsigned Count);
  /// How many such bodies the current point is in.
  unsigned Depth = 0;

  // Choosing places (Places.cpp).

  /// Some variable that \p Accept takes, or null.
  Variable *pickVariable(llvm::function_ref<bool(Variable &)> Accept);
  /// All of \p Var, or sometimes one of its writable parts.
  Place pickWritablePart(Variable &Var);
  std::optional<Place> pickReadable(const Type &Ty);
  std::optional<Place> pickWritable(const Type &Ty);
  Ref read(Place From);
  /// Call this after choosing the inputs of the instruction that writes it.
  Ref write(Place To);
  /// A defined value. It is loaded if no variable has one.
  Ref input(const Type &Ty);
  /// A variable to overwrite, or else a temporary. Pass it to keep() once it is
  /// defined.
  Ref output(const Type &Ty);
  /// Stores \p Result unless it is in a variable.
  void keep(Ref Result);
  /// Copies \p Value to a variable, or else stores it.
  void assign(Ref Value);
  Ref temporary(const Type &Ty, RegClass Within = nullptr);
  Address pickAddress(convention::Region Within, unsigned Bytes);

  // Instructions, with the copies that classes and ties call for (Builder.cpp).

  llvm::MachineInstrBuilder append(unsigned Opcode);
  llvm::MachineInstr *copy(Ref To, Ref From);
  void undefine(Ref To);
  /// \p Value, or a copy of it, in the class of \p Operand.
  Ref constrain(Ref Value, const Slot &Operand);
  /// Immediates that \p Immediates does not give are chosen at random.
  llvm::MachineInstr *emit(const Operation &Op, llvm::ArrayRef<Ref> Defs,
                           llvm::ArrayRef<Ref> Uses, const Address &Where = {},
                           llvm::ArrayRef<int64_t> Immediates = {});
  void load(Ref To, const Address &From);
  void store(Ref From, const Address &To);
  /// Stores \p Value to a fresh part of the outputs.
  void observe(Ref Value);
  llvm::MachineOperand baseOf(const Address &Where) const;
  llvm::MachineMemOperand *memoryOperand(const Address &Where, bool IsLoad,
                                         bool IsStore);

  // Operations with operands of our choosing (Operations.cpp).

  /// Null if the type has none.
  const Operation *pickOperation(const Type &Ty);
  /// One that is avoided only if all are.
  const Operation &pickOneOf(llvm::ArrayRef<const Operation *> Choices);
  bool avoids(const Operation &Op) const;
  /// \p Result, if given, receives the first result. It is a place, which may
  /// be read first, or a temporary.
  void perform(const Operation &Op, std::optional<Place> Result = std::nullopt,
               std::optional<Ref> Temporary = std::nullopt);
  /// Makes sure that the flags are defined, for an instruction that reads them.
  void needFlags();
  void forgetFlags() { FlagsSetter = nullptr; }

private:
  bool fits(Ref Value, RegClass Class) const;
  bool isVariable(llvm::Register Reg) const;
  bool isFamilyOn(const Family &Each) const;
  Ref directResult(const Operation &Op, unsigned Index, Ref Wanted,
                   llvm::ArrayRef<Ref> Uses);
  int64_t pickImmediate(const Slot &Operand);
  Address pickAddress(const Operation &Op);

  const Plan &Outline;
  llvm::MachineInstr *FlagsSetter = nullptr;
  unsigned NextOutput = 0;
};

} // namespace rafuzz::gen

#endif
