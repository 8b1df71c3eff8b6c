// What x86 cannot encode, though its operands are in their classes.

#ifndef RAFUZZ_ORACLES_RULES_X86_ENCODING_H
#define RAFUZZ_ORACLES_RULES_X86_ENCODING_H

#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

class Encodings {
public:
  explicit Encodings(const llvm::MachineFunction &MF);

  /// See TargetRules.
  llvm::StringRef obstacleTo(const llvm::MachineInstr &MI,
                             const Opcode &Info) const;

private:
  llvm::StringRef missingFeature(llvm::StringRef Spelled,
                                 const Opcode &Info) const;
  unsigned integerBits(const llvm::MachineOperand &MO) const;

  std::vector<uint8_t> IntegerBits;
  llvm::BitVector HighBytes, NeedPrefix, Absent;
  /// Parts of the names of opcodes that the subtarget lacks, with the reason.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Lacking;
  /// By opcode, for those met so far.
  mutable llvm::DenseMap<unsigned, llvm::StringRef> MissingFeatures;
  bool HasAVX, HasAVX2, HasFloatLogic, HasAVX512, HasShortAVX512;
};

} // namespace rafuzz::x86

#endif
