// One instruction of AMDGCN as it is being lifted, and the parts of the rules.

#ifndef RAFUZZ_ORACLES_RULES_AMDGCN_LIFTING_H
#define RAFUZZ_ORACLES_RULES_AMDGCN_LIFTING_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/amdgcn/Opcodes.h"

namespace rafuzz::amdgcn {

struct Lifting {
  Lifting(const llvm::MachineInstr &MI, OpcodeTable &Table,
          StepBuilder &Builder)
      : MI(MI), Info(Table.get(MI)), Table(Table), Builder(Builder),
        Where(Builder.places()), MaskBytes(Table.WaveSize / 8) {}

  /// A register, or \p Bytes of an immediate, an address or a symbol.
  Place value(const llvm::MachineOperand &MO, unsigned Bytes = 4);
  Place operand(unsigned Index, unsigned Bytes = 4) {
    return value(MI.getOperand(Index), Bytes);
  }
  /// With the flags of the operand that names it.
  Place implicitUse(llvm::MCRegister Reg);
  Place exec() { return Where.of(Table.Exec); }
  Place temporary(unsigned Bytes) { return Where.scratch(NextFree++, Bytes); }
  Place copyOf(const Place &From);
  /// Adds the implicit operands of \p Desc that carry values. A vector
  /// instruction's mask is not one: it says which threads run it.
  void addImplicits(const Opcode &Of, Operation &Op);

  void bitwise(unsigned TruthTable, const Place &To, Place A, Place B);
  /// Sets SCC to whether \p Tested has any bit set.
  void test(const Place &Tested);
  /// \p To is \p Base + \p Addend, and \p Term if it has members. \p Sum is
  /// what the frame's analysis makes of that.
  void add(const Place &To, const Place &Base, const Place &Term,
           int64_t Addend, Known Sum = {});

  const llvm::MachineInstr &MI;
  const Opcode &Info;
  OpcodeTable &Table;
  StepBuilder &Builder;
  Places &Where;
  const unsigned MaskBytes;
  unsigned NextFree = Places::FirstFree;
};

void liftArithmetic(Lifting &L);
/// These leave to the shared rules what they give false for.
bool liftDual(Lifting &L);
bool liftFlow(Lifting &L);
bool liftIndexed(Lifting &L);
bool liftRelativeAddress(Lifting &L);
bool liftSpill(Lifting &L);
bool liftLane(Lifting &L);
void liftMemory(Lifting &L);

/// The `else` or the end of an `if` that enables threads as they enter \p MBB.
llvm::SmallVector<const llvm::MachineInstr *, 1>
restoresOnEntering(const llvm::MachineBasicBlock &MBB, OpcodeTable &Table);
void liftRestore(Lifting &L);
/// Whether it was lifted with the divergent branch before it.
bool followsDivergentBranch(const llvm::MachineInstr &MI, OpcodeTable &Table);

} // namespace rafuzz::amdgcn

#endif
