// What is known of `vtype`, as the bits of KnownValues::Modes. Each is a
// property that an operation may need, so paths that meet keep what they share.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_MODES_H
#define RAFUZZ_ORACLES_RULES_RISCV_MODES_H

#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

struct VectorType {
  /// Of the bits of an element, from 3 to 6.
  unsigned LogWidth;
  /// Of the registers in a group, from -3 to 3.
  int LogGroup;
  bool KeepsTail = false, KeepsMasked = false;
  bool IsAlternative = false;

  /// The immediate of a `vsetvli`. Nothing if it is reserved, or a vendor's.
  static std::optional<VectorType> decode(uint64_t Bits);
  /// The type that a vector operation names. Its policy is not in it.
  static VectorType of(const llvm::MachineInstr &MI, const Opcode &Info);

  /// The most elements are the bits of a register, shifted right by this.
  unsigned logRatio() const { return LogWidth - LogGroup; }
  /// Whether a machine has it. A fraction of a register must hold the same
  /// fraction of the widest element.
  bool fits(unsigned LogWidest) const {
    return std::max(LogWidth, logRatio()) <= LogWidest;
  }
  uint64_t modes() const;
  /// As the assembly has it: "e32, mf2".
  std::string text() const;
};

namespace mode {

constexpr uint64_t width(unsigned Log) { return 1ULL << (Log - 3); }
constexpr uint64_t widthAtLeast(unsigned Log) { return 1ULL << (Log + 1); }
constexpr uint64_t group(int Log) { return 1ULL << (Log + 11); }
constexpr uint64_t ratio(unsigned Log) { return 1ULL << (Log + 15); }
inline constexpr uint64_t Valid = widthAtLeast(3);
inline constexpr uint64_t AnyRatio = ratio(10) - ratio(0);
inline constexpr uint64_t OneRegister = 1ULL << 25, KeepsTail = 1ULL << 26,
                          IgnoresTail = 1ULL << 27, KeepsMasked = 1ULL << 28,
                          Usual = 1ULL << 29, Alternative = 1ULL << 30;

} // namespace mode

/// The operand for the width of a vector operation's elements.
unsigned widthOperand(const llvm::MachineInstr &MI, const Opcode &Info);
/// Whether \p MI, a `vsetvli`, leaves the length as it is.
bool keepsLength(const llvm::MachineInstr &MI, const OpcodeTable &Table);
/// How many times its least size of 8 bytes a vector register is at least, and
/// whether it is just that.
std::pair<unsigned, bool> leastVectorScale(const llvm::MachineFunction &MF);

} // namespace rafuzz::riscv

#endif
