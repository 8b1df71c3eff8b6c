// Instructions and registers as diagnostics spell them.

#ifndef RAFUZZ_ORACLES_LIFT_TEXT_H
#define RAFUZZ_ORACLES_LIFT_TEXT_H

#include "oracles/Verdict.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace rafuzz {

std::string registerText(const llvm::MachineFunction &MF, llvm::Register Reg,
                         unsigned SubReg = 0);

/// Numbering a module is slow, so one printer serves a whole function.
class InstructionPrinter {
public:
  explicit InstructionPrinter(const llvm::MachineFunction &MF);
  Remark remarkAt(const llvm::MachineInstr &MI, std::string Text = "");

private:
  llvm::ModuleSlotTracker Slots;
};

/// A `wrong` verdict with one remark.
Judgement wrongAt(const llvm::MachineInstr &MI, std::string Cause,
                  std::string Text);

} // namespace rafuzz

#endif
