// An x86 memory operand: a spill slot, private bytes of the frame, a constant
// in the pool, or memory of the program.

#ifndef RAFUZZ_ORACLES_RULES_X86_MEMORY_H
#define RAFUZZ_ORACLES_RULES_X86_MEMORY_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

enum Temporary : uint8_t { Loaded, Spread, ToStore };

/// The address whose operands begin at \p First, if it is one in the frame.
Known knownAddress(const llvm::MachineInstr &MI, unsigned First,
                   const KnownValues &Values);

/// Makes that address one operand, if its base only ever points at the frame.
void foldFrameAddress(const llvm::MachineInstr &MI, unsigned First,
                      StepBuilder &Builder, int64_t Further = 0);

class MemoryOperand {
public:
  /// \p Further is added to the address of \p MI.
  MemoryOperand(const llvm::MachineInstr &MI, const Opcode &Described,
                StepBuilder &Builder, int64_t Further = 0);

  /// As the opcode or else the memory operand says. Zero if neither does.
  unsigned bytes() const;
  /// Whether only this function can reach it, and by no pointer.
  bool isPrivate() const { return IsPrivate; }
  Place slot(unsigned Bytes);

  Place load(unsigned Bytes);
  /// For memory that is not private.
  void store(const Place &Value);
  /// By the byte, negative where undefined. Empty unless it is in the pool.
  llvm::SmallVector<int, 64> pooled(unsigned Bytes) const;

private:
  const llvm::MachineOperand &part(unsigned Index) const {
    return MI.getOperand(*Described.Address + Index);
  }
  Operation access(Operation::Memory Kind, unsigned Bytes);
  unsigned alignment(unsigned Bytes) const;

  const llvm::MachineInstr &MI;
  const llvm::MachineFunction &MF;
  const Opcode &Described;
  StepBuilder &Builder;
  Known Address;
  bool IsPrivate;
};

/// The address of the symbol \p MO, as an immediate.
Operation symbolIn(const Place &To, const llvm::MachineOperand &MO,
                   bool ExtendsSign, StepBuilder &Builder);

/// A step that sets \p To to bytes as pooled() gives them.
void setBytes(const Place &To, llvm::ArrayRef<int> Bytes, StepBuilder &Builder);

} // namespace rafuzz::x86

#endif
