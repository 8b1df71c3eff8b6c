// LoongArch: the zero register, spills, and the instructions that a copy
// expands to.

#include "oracles/rules/Registry.h"
#include "oracles/rules/generic/GenericRules.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace rafuzz {
namespace {

class LoongArchRules final : public GenericRules {
public:
  explicit LoongArchRules(const MachineFunction &MF)
      : GenericRules(MF), Zero(Names.reg("R0")) {}
  bool knowEveryCommute() const override { return true; }
  bool isZeroRegister(MCRegister Reg) const override { return Reg == Zero; }

  // A spill's memory operand has the size of the slot, whatever the opcode.
  void lift(const MachineInstr &MI, StepBuilder &Builder) const override {
    const MachineOperand *Slot = Builder.spillSlotOperand();
    if (!Slot || nameOf(MI).ends_with("_CFR"))
      return GenericRules::lift(MI, Builder);
    unsigned Bytes = bytesMovedBy(nameOf(MI));
    if (!Bytes || !MI.getOperand(2).isImm())
      return Builder.emit(Builder.describe());
    Place Reg = Builder.operand(0),
          InSlot = Builder.places().slot(Slot->getIndex(),
                                         MI.getOperand(2).getImm(), Bytes);
    MI.mayLoad() ? Builder.move(Reg, InSlot) : Builder.move(InSlot, Reg);
  }

private:
  static unsigned bytesMovedBy(StringRef Name) {
    Name.consume_front("F");
    return StringSwitch<unsigned>(Name)
        .Case("LD_W", 4)
        .Case("ST_W", 4)
        .Case("LD_S", 4)
        .Case("ST_S", 4)
        .Case("LD_D", 8)
        .Case("ST_D", 8)
        .Case("VLD", 16)
        .Case("VST", 16)
        .Case("XVLD", 32)
        .Case("XVST", 32)
        .Default(0);
  }

  bool describe(const MachineInstr &, StringRef Name,
                Operation &Op) const override {
    if (is_contained({"FMOV_S", "FMOV_D", "PseudoCopyCFR"}, Name) ||
        (Name.ends_with("VORI_B") && !Op.Constants.front()))
      Op.setIdentity(Op.Uses.front());
    return false;
  }

  MCRegister Zero;
};

} // namespace

std::unique_ptr<TargetRules> createLoongArchRules(const MachineFunction &MF) {
  return std::make_unique<LoongArchRules>(MF);
}

} // namespace rafuzz
