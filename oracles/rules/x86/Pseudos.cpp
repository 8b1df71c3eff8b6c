#include "oracles/rules/x86/Pseudos.h"

#include "oracles/lift/Operands.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz::x86 {
namespace {

constexpr uint64_t AlwaysTruePredicate = 15;
constexpr uint64_t AlwaysTrueTable = 255;

StringRef nameOf(const MachineInstr *MI, const StepBuilder &Builder) {
  return MI ? Builder.instrInfo().getName(MI->getOpcode()) : "";
}

const MachineInstr *previous(const MachineInstr &MI) {
  const MachineInstr *Before = MI.getPrevNode();
  while (Before && isMarker(*Before))
    Before = Before->getPrevNode();
  return Before;
}

/// The constant that an instruction gives whatever its registers hold.
std::optional<uint64_t> constantResult(const MachineInstr &MI,
                                       const Opcode &Info, const Operation &Op,
                                       const StepBuilder &Builder) {
  if (Op.Uses.empty() || Op.Defs.empty() || Info.IsMasked)
    return std::nullopt;
  if (Info.IsIdiom && Op.Uses[0].sameBytes(Op.Uses[1]))
    return Info.Pattern;
  if ((Info.Swaps == Commute::TernaryLogic &&
       Op.Constants.back() == AlwaysTrueTable) ||
      (StringRef(Info.Name) == "VCMPPSYrri" &&
       Op.Constants.back() == AlwaysTruePredicate))
    return ~0ULL;
  if (Info.Does != Semantics::Increment && Info.Does != Semantics::Decrement)
    return std::nullopt;
  const MachineInstr *Before = previous(MI);
  Register Reg = Op.Uses.front().Reg;
  if (nameOf(Before, Builder) == "XOR32rr" &&
      all_of(Before->explicit_operands(),
             [&](const MachineOperand &MO) { return MO.getReg() == Reg; }))
    return Info.Does == Semantics::Increment ? 1 : ~0ULL;
  return std::nullopt;
}

/// Pseudos that stand for an instruction which reads one register repeatedly.
void expandRepeatedReads(const Opcode &Info, Operation &Op) {
  StringRef Name = Info.Name;
  if (Name.starts_with("SETB_C")) {
    Op.Family = hashName(Name == "SETB_C32r" ? "SBB32rr" : "SBB64rr");
    Place Any = Op.Defs.front();
    Any.IsUndef = true;
    Op.Uses = {Any, Any};
  } else if (Name.starts_with("AVX512_512_SEXT_MASK")) {
    Op.Family = hashName(Name.ends_with("32") ? "VPTERNLOGDZrrikz"
                                              : "VPTERNLOGQZrrikz");
    Place Any = Op.Defs.front(), Mask = Op.Uses.front();
    Any.IsUndef = true;
    Op.Uses = {Any, Mask, Any, Any};
    Op.Constants = {AlwaysTrueTable};
  } else if (Name.size() > 8 && Name.substr(3, 4) == "DROT") {
    Op.Family =
        hashName((Name.take_front(4) + Name.substr(7, 2) + "rri8").str());
    Op.Uses.push_back(Place(Op.Uses.front()));
  }
}

/// Without a scale, rounding has a shorter encoding.
void addUnscaledRounding(const Opcode &Info, Operation &Op) {
  static const Regex Round("^VRNDSCALE([PS][SD])(Z|Z128|Z256)rri(_Int)?$");
  if (Op.Constants.empty())
    return;
  SmallVector<StringRef, 4> Parts;
  if (Op.Constants.back() < 16 && StringRef(Info.Name).starts_with("VRND") &&
      Round.match(Info.Name, &Parts))
    Op.OtherForms.push_back(Operation::formOf(
        familyOf(("VROUND" + Parts[1] + (Parts[2] == "Z256" ? "Y" : "") + "ri" +
                  Parts[3])
                     .str()),
        Op.Constants));
}

/// A vector is shifted left by one by adding it to itself.
void addShiftByOne(const Opcode &Info, Operation &Op) {
  static const Regex Sum("^(V?)PADD([WDQ](Y|Z|Z128|Z256)?)rr$");
  SmallVector<StringRef, 4> Parts;
  if (Op.Uses.size() == 2 && Op.Uses[0].sameBytes(Op.Uses[1]) &&
      Sum.match(Info.Name, &Parts))
    Op.OtherForms
        .emplace_back(Operation::formOf(
            familyOf((Parts[1] + "PSLL" + Parts[2] + "ri").str()), 1))
        .Order = {0, 0, 1, 2};
}

} // namespace

void relateToExpansion(const MachineInstr &MI, const Opcode &Info,
                       Operation &Op, Operation &Value, StepBuilder &Builder) {
  if (MI.getDesc().isPseudo()) {
    expandRepeatedReads(Info, Op);
    // Its operands have no set bit in common, so it is an OR as well.
    if (nameOf(&MI, Builder).ends_with("_DB")) {
      flat::Form Or =
          Operation::formOf(hashName("OR" + Info.Name.substr(3)), Op.Constants);
      Value.OtherForms.push_back(Or);
      Value.allowSwap(0, 1, Or);
    }
  }
  if (Builder.isInput())
    return addUnscaledRounding(Info, Op);
  if (std::optional<uint64_t> Pattern = constantResult(MI, Info, Op, Builder))
    Value.setIdentity(*Pattern);

  addShiftByOne(Info, Op);

  // A spilled register is tested against itself by comparing it with zero.
  StringRef Name = Info.Name;
  if (Name.consume_front("CMP") && Name.contains("ri") &&
      Op.Constants.back() == 0) {
    flat::Form Test = Operation::formOf(
        hashName(("TEST" + Name.take_while(isDigit) + "rr").str()), {});
    Test.Order = {0, 0, 1, 2};
    Op.OtherForms.push_back(Test);
  }
}

} // namespace rafuzz::x86
