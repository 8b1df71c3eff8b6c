// LoongArch: the zero register, and the instructions that a copy expands to.

#include "oracles/rules/Registry.h"
#include "oracles/rules/generic/GenericRules.h"

using namespace llvm;

namespace rafuzz {
namespace {

class LoongArchRules final : public GenericRules {
public:
  explicit LoongArchRules(const MachineFunction &MF)
      : GenericRules(MF), Zero(Names.reg("R0")) {}
  bool knowEveryCommute() const override { return true; }
  bool isZeroRegister(MCRegister Reg) const override { return Reg == Zero; }

private:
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
