// What a target is known not to support shows in countless ways. Each such
// limit gets one signature.

#ifndef RAFUZZ_HARNESS_PIPELINE_KNOWNLIMITS_H
#define RAFUZZ_HARNESS_PIPELINE_KNOWNLIMITS_H

#include "reports/Outcome.h"
#include "support/Targets.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace rafuzz {

bool hasSpillSlot(const llvm::MachineFunction &MF);

/// Whether an error of LLVM's is that.
bool saysOutOfRegisters(llvm::StringRef Message);

/// On a target without spill code, spilling is undefined behaviour, and can
/// take all the time and memory there is. While this lives, LLVM stops at the
/// first attempt instead, as it does when built with assertions.
class SpillTrap : llvm::MachineRegisterInfo::Delegate {
public:
  explicit SpillTrap(llvm::MachineFunction &MF);
  SpillTrap(const SpillTrap &) = delete;
  SpillTrap &operator=(const SpillTrap &) = delete;
  ~SpillTrap() override;

  static bool isNeeded(llvm::StringRef Pass, const llvm::MachineFunction &MF);

private:
  void MRI_NoteNewVirtualRegister(llvm::Register) override;

  llvm::MachineFunction &MF;
};

/// Gives \p O the one signature of a known limit, or of a bug in the spiller.
void normalizeSignature(Outcome &O, bool HasSpilled = false);

/// A target that cannot spill counts spill slots as reserved registers when it
/// reads MIR, and crashes on too many. This removes them from the function in
/// \p Document, and tells whether it did.
bool removeDroppedSpillSlots(llvm::StringRef Target, std::string &Document);

} // namespace rafuzz

#endif
