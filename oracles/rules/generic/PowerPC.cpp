// PowerPC: condition registers, predicates, the formats of spills, and two
// kinds of commute.

#include "oracles/rules/Registry.h"
#include "oracles/rules/generic/GenericRules.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// In the predicate of a branch.
constexpr uint64_t IfSet = 8, Hints = 3;

class PowerPCRules final : public GenericRules {
public:
  using GenericRules::GenericRules;
  bool knowEveryCommute() const override { return true; }

  // A condition has four bits, and LLVM gives it and each of them four bytes.
  unsigned registerBytes(StringRef Name, unsigned Declared) const override {
    return Name.starts_with("CR") && Name.size() == strlen("CR0LT") ? 1
                                                                    : Declared;
  }

  void lift(const MachineInstr &MI, StepBuilder &Builder) const override {
    if (swapsHalves(MI) && liftSpill(MI, Builder, /*SwapsHalves=*/true))
      return;
    if (nameOf(MI) != "FMR")
      return GenericRules::lift(MI, Builder);
    // Its class is that of floats, and it moves a double as well.
    Operation Op = Builder.describe();
    Op.Defs = {Builder.places().of(MI.getOperand(0))};
    Op.Uses = {Builder.places().of(MI.getOperand(1))};
    Op.setIdentity(Op.Uses.front());
    Builder.emit(Op);
  }

private:
  /// The doublewords of these vectors are in big-endian order. A float is
  /// converted, and the swap keeps it from passing for a part of a double.
  static bool swapsHalves(const MachineInstr &MI) {
    StringRef Name = nameOf(MI);
    if (Name == "STXVD2X" || Name == "LXVD2X")
      return MI.getMF()->getDataLayout().isLittleEndian();
    return is_contained({"STFS", "LFS", "STXSSP", "LXSSP", "STXSSPX", "LXSSPX",
                         "DFSTOREf32", "DFLOADf32"},
                        Name);
  }

  bool describe(const MachineInstr &MI, StringRef Name,
                Operation &Op) const override {
    if (Name == "BCC") {
      Op.Negated = !(Op.Constants.front() & IfSet);
      Op.Constants.front() &= ~(IfSet | Hints);
    } else if (Name == "BCn") {
      Op.Family = *Names.opcode("BC");
      Op.Negated = true;
    } else if (Name == "MCRF" ||
               (Name == "XSCPSGNDP" && Op.Uses[0].sameBytes(Op.Uses[1]))) {
      Op.setIdentity(Op.Uses.front());
    } else if (Name.starts_with("RLWIMI")) {
      // Without a rotation, each source gives the bits that the other does not.
      uint64_t First = Op.Constants[1], Last = Op.Constants[2];
      if (Op.Constants[0] || Name.contains('8'))
        return true;
      if ((Last + 1) % 32 == First)
        Op.setIdentity(Op.Uses[1]);
      else
        Op.allowSwap(0, 1,
                     Operation::formOf(
                         Op.Family, {0, (Last + 1) % 32, (First + 31) % 32}));
    } else if (Name.starts_with("X") &&
               (Name.contains("MADD") || Name.contains("MSUB")) &&
               MI.getOperand(0).isTied()) {
      // A fused product's tied operand is the addend. In the other form it is a
      // factor.
      if (size_t Form = Name.size() - strlen("ADP"); Name[Form] == 'M') {
        std::string Twin = Name.str();
        Twin[Form] = 'A';
        Op.Family = Names.opcode(Twin).value_or(Op.Family);
        std::swap(Op.Uses[0], Op.Uses[2]);
      }
      Op.allowSwap(1, 2);
    } else {
      return false;
    }
    return true;
  }
};

} // namespace

std::unique_ptr<TargetRules> createPowerPCRules(const MachineFunction &MF) {
  return std::make_unique<PowerPCRules>(MF);
}

} // namespace rafuzz
