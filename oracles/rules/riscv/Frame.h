// How RISC-V moves its stack pointer, and lays out a frame with vectors.

#ifndef RAFUZZ_ORACLES_RULES_RISCV_FRAME_H
#define RAFUZZ_ORACLES_RULES_RISCV_FRAME_H

#include "oracles/frame/FrameRules.h"
#include "oracles/rules/riscv/Opcodes.h"

namespace rafuzz::riscv {

class Frame final : public FrameRules {
public:
  explicit Frame(OpcodeTable &Table);

  bool follow(const llvm::MachineInstr &MI, const KnownValues &Before,
              KnownValues &After) const override;
  unsigned redZone(const llvm::MachineFunction &) const override { return 0; }
  bool needsAlignedStack(const llvm::MachineInstr &) const override {
    return false;
  }
  bool comparesAddresses(const llvm::MachineInstr &MI) const override {
    return takenOn(MI);
  }
  unsigned takenOn(const llvm::MachineInstr &Branch) const override;
  llvm::StringRef
  unusualFeature(const llvm::MachineFunction &MF) const override;
  int64_t stackBytesAtReturn(const llvm::MachineInstr &Return) const override;
  llvm::MCRegister
  resultMadeBy(const llvm::MachineInstr &Return) const override;
  unsigned vectorScale(const llvm::MachineFunction &MF) const override;
  flat::FramePoint placeAmongScalable(const llvm::MachineFunction &MF,
                                      int Index,
                                      flat::FramePoint Body) const override;

private:
  int64_t vectorBytes(const llvm::MachineInstr &MI) const {
    return 8 * int64_t(vectorScale(*MI.getMF()));
  }
  void followAccess(const llvm::MachineInstr &MI, const Opcode &Info,
                    const KnownValues &Before, KnownValues &After) const;
  Known followSetLength(const llvm::MachineInstr &MI, KnownValues &After) const;

  OpcodeTable &Table;
};

} // namespace rafuzz::riscv

#endif
