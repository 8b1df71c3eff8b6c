// ARM and Thumb: conditions, lists of registers, and the addresses that are
// loaded relative to a label.

#include "oracles/lift/Operands.h"
#include "oracles/rules/Registry.h"
#include "oracles/rules/generic/GenericRules.h"

#include "llvm/CodeGen/MachineConstantPool.h"

using namespace llvm;

namespace rafuzz {
namespace {

class ARMRules final : public GenericRules {
public:
  using GenericRules::GenericRules;
  bool knowEveryCommute() const override { return true; }

  // A list is encoded as a set, and the lowest register has the lowest address.
  StringRef obstacleTo(const MachineInstr &MI) const override {
    StringRef Name = nameOf(MI);
    if (!MI.getDesc().isVariadic() ||
        !(Name.contains("LDM") || Name.contains("STM") ||
          Name.starts_with("tPUSH") || Name.starts_with("tPOP")))
      return "";
    const TargetRegisterInfo &TRI =
        *MI.getMF()->getSubtarget().getRegisterInfo();
    int Last = -1;
    for (auto [Index, MO] : enumerate(ownOperands(MI)))
      if (Index + 1 >= MI.getDesc().getNumOperands() && MO.isReg() &&
          MO.getReg().isPhysical())
        if (int Number = TRI.getEncodingValue(MO.getReg());
            std::exchange(Last, Number) >= Number)
          return "its list of registers does not ascend";
    return "";
  }

private:
  /// Each repetition of such a load gets a label of its own, and an entry in
  /// the pool that subtracts that label.
  static uint64_t hashWithoutLabel(const MachineInstr &MI) {
    const MachineConstantPoolEntry &Entry =
        MI.getMF()
            ->getConstantPool()
            ->getConstants()[MI.getOperand(1).getIndex()];
    std::string Text;
    raw_string_ostream(Text) << *Entry.Val.MachineCPVal;
    std::string Label = "LPC" + std::to_string(MI.getOperand(2).getImm()) + "+";
    auto [Symbol, Rest] = StringRef(Text).rsplit(Label);
    return flat::mix(hashName(Symbol), hashName(Rest));
  }

  // Condition codes come in pairs of a test and its negation.
  bool describe(const MachineInstr &MI, StringRef Name,
                Operation &Op) const override {
    if (is_contained({"Bcc", "tBcc", "t2Bcc"}, Name)) {
      Op.Negated = Op.Constants[1] & 1;
      Op.Constants[1] &= ~1ULL;
    } else if (is_contained({"MOVCCr", "t2MOVCCr"}, Name)) {
      Op.allowSwap(0, 1,
                   Operation::formOf(Op.Family, Op.Constants.front() ^ 1));
    } else if (MI.isReturn() && MI.mayLoad()) {
      // Nothing later reads what it pops, so the list itself must stay.
      for (const Place &Popped : Op.Defs)
        Op.Constants.push_back(Popped.Reg.isPhysical() ? Popped.Reg.id() : 0);
    } else if (Name.ends_with("LDRpci_pic") && MI.getOperand(1).isCPI() &&
               MI.getMF()
                   ->getConstantPool()
                   ->getConstants()[MI.getOperand(1).getIndex()]
                   .isMachineConstantPoolEntry()) {
      Op.Constants = {hashWithoutLabel(MI)};
    } else {
      return false;
    }
    return true;
  }
};

} // namespace

std::unique_ptr<TargetRules> createARMRules(const MachineFunction &MF) {
  return std::make_unique<ARMRules>(MF);
}

} // namespace rafuzz
