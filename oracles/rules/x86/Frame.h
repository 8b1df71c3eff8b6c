// How x86 moves its stack pointer, and makes addresses from it.

#ifndef RAFUZZ_ORACLES_RULES_X86_FRAME_H
#define RAFUZZ_ORACLES_RULES_X86_FRAME_H

#include "oracles/frame/FrameRules.h"
#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

class Frame final : public FrameRules {
public:
  Frame(const llvm::MachineFunction &MF, OpcodeTable &Table);

  bool follow(const llvm::MachineInstr &MI, const KnownValues &Before,
              KnownValues &After) const override;
  unsigned redZone(const llvm::MachineFunction &MF) const override;
  int64_t stackBytesAtReturn(const llvm::MachineInstr &Return) const override;
  bool callMakesAlloca(const llvm::MachineInstr &MI) const override;
  bool needsAlignedStack(const llvm::MachineInstr &MI) const override;
  bool comparesAddresses(const llvm::MachineInstr &MI) const override;
  unsigned takenOn(const llvm::MachineInstr &Branch) const override;
  std::optional<unsigned>
  interruptFrameBytes(const llvm::MachineFunction &MF) const override;

private:
  OpcodeTable &Table;
  /// Holds the size for a routine that probes the stack.
  llvm::MCRegister Probed;
  llvm::MCRegister BasePointer;
};

} // namespace rafuzz::x86

#endif
