// The rules that LLVM's tables and the usual names of opcodes give for any
// target: copies, plain spills and reloads, inverted branches, and the first
// two operands of a commutable instruction. The other files here each add the
// few that one target needs for most of its code.

#ifndef RAFUZZ_ORACLES_RULES_GENERIC_GENERICRULES_H
#define RAFUZZ_ORACLES_RULES_GENERIC_GENERICRULES_H

#include "oracles/lift/StepBuilder.h"
#include "support/Targets.h"

namespace rafuzz {

/// Whether an opcode of this name tests the negation of a usual condition.
bool isNegation(llvm::StringRef Name);
/// The name of the opcode that has the opposite condition, or nothing.
std::string oppositeOf(llvm::StringRef Name);

class GenericRules : public TargetRules {
public:
  explicit GenericRules(const llvm::MachineFunction &MF)
      : Names(TargetNames::of(MF.getSubtarget())) {}

  bool isTuple(const llvm::TargetRegisterInfo &TRI,
               llvm::MCRegister Reg) const override;
  void lift(const llvm::MachineInstr &MI, StepBuilder &Builder) const override;

protected:
  /// Puts \p Op in the form that its equals have too, or adds their forms.
  /// False leaves it to the generic rules.
  virtual bool describe(const llvm::MachineInstr & /*MI*/,
                        llvm::StringRef /*Name*/, Operation & /*Op*/) const {
    return false;
  }
  /// False unless \p MI only moves a whole register to or from a spill slot.
  static bool liftSpill(const llvm::MachineInstr &MI, StepBuilder &Builder,
                        bool SwapsHalves = false);
  static llvm::StringRef nameOf(const llvm::MachineInstr &MI) {
    return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  }

  const TargetNames &Names;
};

} // namespace rafuzz

#endif
