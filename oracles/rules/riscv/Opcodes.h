// What a RISC-V opcode does, read from its name.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_OPCODES_H
#define RAFUZZ_ORACLES_RULES_RISCV_OPCODES_H

#include "oracles/FlatFunction.h"
#include "support/Targets.h"

#include "llvm/CodeGen/MachineInstr.h"

namespace rafuzz::riscv {

enum class Semantics : uint8_t {
  Opaque,
  /// Copies as many bytes as both registers have.
  Move,
  /// The same if its two sources are one.
  CopySign,
  Immediate,
  UpperImmediate,
  AddressOf,
  AddImmediate,
  AddUpperImmediate,
  /// Adds its first source, extended and shifted, to its second.
  Add,
  /// On the low words, with the sign of the result extended.
  WordSum,
  /// Of so many bytes, perhaps only with certain operands.
  SignExtension,
  ZeroExtension,
  Load,
  Store,
  Branch,
  /// Keeps its tied operand or takes another, as a condition says.
  Selection,
  SetLength,
  ReadLength,
  ReadVectorBytes,
  /// Copies whole vector registers.
  VectorMove,
  /// Has an operand for the width of its elements.
  Vector,
  Push,
  Pop,
  /// Two copies at once, to or from the first two arguments.
  MovePair,
};

/// Of a plain load or store. Its operands are the data, the base and an offset.
struct Addressing {
  /// Of each register in memory. Zero for whole vectors, which have no offset.
  unsigned Bytes = 0;
  unsigned NumOperands = 1;
  bool ExtendsSign = false;
  bool ExtendsZero = false;
};

/// Of a vector operation. Its last operands are the length that it asks for,
/// the width of its elements, and its policy.
struct VectorShape {
  bool HasLength = false;
  bool HasPolicy = false;
  /// Its tied operand gives the elements that the mask leaves out.
  bool KeepsMasked = false;
  /// As `vtype` encodes it.
  unsigned Grouping = 0;
};

struct Opcode {
  llvm::StringRef Name;
  Semantics Does = Semantics::Opaque;
  /// For an extension, and for the first source of an addition.
  unsigned Bytes = 0, Shift = 0;
  flat::Laws Obeys = {};
  Addressing Memory = {};
  VectorShape Shape = {};
  /// For a vector operation, as the assembly names it: "VADD_VV".
  llvm::StringRef Mnemonic = "";
};

inline int64_t upperImmediate(int64_t Field) {
  return llvm::SignExtend64<32>(uint64_t(Field) << 12);
}

class OpcodeTable {
public:
  explicit OpcodeTable(const llvm::MachineFunction &MF);
  const Opcode &get(const llvm::MachineInstr &MI);
  const TargetNames &names() const { return Names; }
  /// The bytes of a general register.
  unsigned wordBytes() const { return WordBytes; }
  /// Of the bits of the widest element that a vector may have.
  unsigned logWidestElement() const { return LogWidestElement; }
  bool isVector(const llvm::MCInstrDesc &Desc) const {
    return Desc.TSFlags >> WidthBit & 1;
  }
  bool isZero(const llvm::MachineOperand &MO) const {
    return MO.isReg() && MO.getReg() == Zero;
  }

private:
  void describeVector(uint64_t Flags, Opcode &Info) const;

  const TargetNames &Names;
  unsigned WordBytes, LogWidestElement;
  llvm::MCRegister Zero;
  /// Where a descriptor's flags have these.
  unsigned GroupingBit, WidthBit;
  std::vector<std::optional<Opcode>> Known;
};

} // namespace rafuzz::riscv

#endif
