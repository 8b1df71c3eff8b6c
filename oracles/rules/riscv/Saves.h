// The instructions and routines that save or restore several registers at once.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_SAVES_H
#define RAFUZZ_ORACLES_RULES_RISCV_SAVES_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

struct Saves {
  /// From the highest address down, starting just below the stack pointer
  /// before they are saved.
  llvm::SmallVector<llvm::MCRegister, 13> Registers;
  /// How far the stack pointer moves.
  int64_t Bytes;
  bool Restores;
  /// What the routine overwrites beside its link register, if anything.
  llvm::MCRegister Scratch = llvm::MCRegister();

  /// Nothing unless \p MI is a push, a pop, or the call of such a routine.
  static std::optional<Saves> of(const llvm::MachineInstr &MI,
                                 OpcodeTable &Table);

  /// Also lifts the return that may follow.
  void lift(const llvm::MachineInstr &MI, OpcodeTable &Table,
            StepBuilder &Builder) const;
};

} // namespace rafuzz::riscv

#endif
