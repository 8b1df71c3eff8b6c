// AMDGCN's stack grows up. Where buffer instructions reach it, the stack
// pointer counts the bytes of the whole wave, and a shift makes an address of
// it.

#ifndef RAFUZZ_ORACLES_RULES_AMDGCN_FRAME_H
#define RAFUZZ_ORACLES_RULES_AMDGCN_FRAME_H

#include "oracles/frame/FrameRules.h"
#include "oracles/rules/amdgcn/Opcodes.h"

namespace rafuzz::amdgcn {

/// Whether \p MF is a kernel or a shader, or otherwise has no caller's frame.
bool isAtBottomOfStack(const llvm::MachineFunction &MF);
/// A shader with many arguments gets one of them in that register, and nothing
/// sets it in a kernel that needs none.
bool hasUsualStackPointer(const llvm::MachineFunction &MF);

/// In bytes of one thread.
Known sumOf(Known A, Known B);
/// From the bytes of the wave.
Known perThread(Known Scaled, unsigned WaveSize);

class Frame final : public FrameRules {
public:
  Frame(const llvm::MachineFunction &MF, OpcodeTable &Table);

  bool follow(const llvm::MachineInstr &MI, const KnownValues &Before,
              KnownValues &After) const override;
  llvm::StringRef
  unusualFeature(const llvm::MachineFunction &MF) const override;

  unsigned redZone(const llvm::MachineFunction &) const override { return 0; }
  bool needsAlignedStack(const llvm::MachineInstr &) const override {
    return false;
  }
  bool comparesAddresses(const llvm::MachineInstr &) const override {
    return false;
  }
  unsigned takenOn(const llvm::MachineInstr &) const override { return 0; }

  /// Where a caller passes the descriptor of the stack, if one does.
  llvm::MCRegister Descriptor;

private:
  Known resultOf(const llvm::MachineInstr &MI, const KnownValues &Before) const;
  Known add(Known A, Known B) const;

  OpcodeTable &Table;
  /// How many of the stack pointer's units make a byte of an address.
  int64_t Scale;
};

} // namespace rafuzz::amdgcn

#endif
