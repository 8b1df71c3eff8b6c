// How AArch64 moves its stack pointer, and makes addresses and constants.

#ifndef RAFUZZ_ORACLES_RULES_AARCH64_FRAME_H
#define RAFUZZ_ORACLES_RULES_AARCH64_FRAME_H

#include "oracles/frame/FrameRules.h"
#include "oracles/rules/aarch64/Opcodes.h"

namespace rafuzz::aarch64 {

class Frame final : public FrameRules {
public:
  explicit Frame(OpcodeTable &Table);

  bool follow(const llvm::MachineInstr &MI, const KnownValues &Before,
              KnownValues &After) const override;
  llvm::StringRef
  unusualFeature(const llvm::MachineFunction &MF) const override;
  unsigned redZone(const llvm::MachineFunction &MF) const override;
  bool needsAlignedStack(const llvm::MachineInstr &) const override {
    return true;
  }
  bool comparesAddresses(const llvm::MachineInstr &MI) const override;
  unsigned takenOn(const llvm::MachineInstr &Branch) const override;
  flat::FramePoint placeAmongScalable(const llvm::MachineFunction &MF,
                                      int Index,
                                      flat::FramePoint Body) const override;

private:
  Known valueOf(const llvm::MachineOperand &MO,
                const KnownValues &Before) const;
  std::optional<Known> resultOf(const llvm::MachineInstr &MI,
                                const Opcode &Info,
                                const KnownValues &Before) const;
  void followAccess(const llvm::MachineInstr &MI, const Opcode &Info,
                    const KnownValues &Before, KnownValues &After) const;

  OpcodeTable &Table;
  llvm::MCRegister WZR, XZR;
};

} // namespace rafuzz::aarch64

#endif
