#include "generators/riscv/RISCVVectors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

constexpr int64_t AllElements = -1, IgnoresTail = 1, IgnoresMasked = 2;

class Configuration {
public:
  Configuration(Builder &B, MachineInstr &MI)
      : B(B), MI(MI),
        Name(B.TII.getName(MI.getOpcode()).drop_front(strlen("Pseudo"))) {}

  void run();

private:
  bool hasAny(std::initializer_list<StringRef> Parts) const {
    return any_of(Parts, [&](StringRef Part) { return Name.contains(Part); });
  }
  bool beginsWith(std::initializer_list<StringRef> Starts) const {
    return any_of(Starts,
                  [&](StringRef Start) { return Name.starts_with(Start); });
  }
  /// The number that follows \p Mark in the name, or zero.
  unsigned numberAfter(StringRef Mark) const {
    unsigned Number = 0;
    StringRef Rest = Name.split(Mark).second;
    return Rest.consumeInteger(10, Number) ? 0 : Number;
  }
  bool makesMask() const {
    return beginsWith({"VMSE", "VMSN", "VMSL", "VMADC"}) || hasAny({"_MM_"});
  }
  unsigned pickLogWidth();
  void shorten(MachineOperand &Length);
  void passMask();
  void dropPassThrough();

  Builder &B;
  MachineInstr &MI;
  StringRef Name;
};

} // namespace

unsigned Configuration::pickLogWidth() {
  if (hasAny({"_B", "_MM_"}))
    return 0;
  for (StringRef Mark : {"_E", "FPR"})
    if (unsigned Bits = numberAfter(Mark))
      return Log2_32(Bits);
  if (MI.mayLoadOrStore()) {
    StringRef Start = Name.split("_V_").first;
    unsigned Bits = 0;
    to_integer(Start.rsplit('E').second, Bits);
    return Log2_32(Bits);
  }
  if (makesMask())
    return 3;
  // A part of a register holds only narrow elements, and no element has more
  // than 64 bits, or fewer than 8.
  unsigned Most = 6 - std::max<unsigned>(Log2_32(numberAfter("_MF") | 1),
                                         beginsWith({"VW", "VNSR"}));
  return B.Roll.between(3 + Log2_32(numberAfter("_VF") | 1), Most);
}

/// Nearly every word is more than a register holds.
void Configuration::shorten(MachineOperand &Length) {
  if (B.Roll.percent(40))
    return Length.ChangeToImmediate(B.Roll.percent(30) ? 1 : B.Roll.below(32));
  if (B.Roll.percent(60))
    return;
  const TargetNames &Names = TargetNames::of(B.MF.getSubtarget());
  Register Short = B.MRI.createVirtualRegister(Names.regClass("GPRNoX0"));
  BuildMI(*B.Block, MI, {}, B.TII.get(*Names.opcode("ANDI")), Short)
      .add(Length)
      .addImm(15);
  Length.setReg(Short);
  Length.setSubReg(0);
}

/// The class of a mask has one register, so the builder has copied it there.
void Configuration::passMask() {
  for (MachineOperand &MO : MI.explicit_uses())
    if (MO.isReg() && MO.getReg().isVirtual())
      if (RegClass Class = B.MRI.getRegClass(MO.getReg());
          Class->getNumRegs() == 1)
        B.MRI.replaceRegWith(MO.getReg(), Class->getRegister(0));
}

void Configuration::dropPassThrough() {
  MachineOperand &Result = MI.getOperand(0), &Old = MI.getOperand(1);
  // Outside SSA the builder has copied the old value into the result.
  if (!B.Mix.IsSSA && Old.getReg())
    return;
  Ref Nothing{B.Mix.IsSSA ? B.MRI.cloneVirtualRegister(Result.getReg())
                          : Result.getReg()};
  Nothing.Sub = Result.getSubReg();
  Nothing.IsUndef = Result.isUndef();
  BuildMI(*B.Block, MI, {}, B.TII.get(TargetOpcode::IMPLICIT_DEF))
      .add(Nothing.def());
  Result.setIsUndef(false);
  Old.setReg(Nothing.Reg);
  Old.setSubReg(Nothing.Sub);
}

void Configuration::run() {
  for (MachineOperand &Implicit : MI.implicit_operands())
    if (Implicit.isDef())
      Implicit.setIsDead();
  if (Name == "VSETVLI")
    return;
  passMask();
  // The length is the last operand that may be a register.
  unsigned Count = MI.getDesc().getNumOperands(), Width = Count;
  while (!compat::operandClass(B.MF, MI.getDesc(), Width - 1))
    --Width;
  MI.getOperand(Width).setImm(pickLogWidth());
  if (Name.ends_with("_S"))
    return;

  MachineOperand &Length = MI.getOperand(Width - 1);
  bool IsTied = MI.getNumExplicitDefs() && MI.getOperand(0).isTied();
  bool HasTail = hasAny({"_MF", "VRED", "VCOMPRESS", "VMV_S_"});
  bool IsWhole = Length.isImm() || makesMask() || B.Roll.percent(55);
  if (IsWhole)
    Length.ChangeToImmediate(AllElements);
  else
    shorten(Length);
  bool IsMasked = hasAny({"_MASK"});
  if (Width + 1 < Count)
    MI.getOperand(Width + 1).setImm(
        (IsWhole && !HasTail && B.Roll.percent(80) ? IgnoresTail : 0) |
        (!IsMasked && B.Roll.percent(80) ? IgnoresMasked : 0));
  bool ReadsOld = hasAny({"MACC", "MADD", "MSAC", "MSUB", "_TIED", "VSLIDEUP"});
  if (IsTied && IsWhole && !HasTail && !IsMasked && !ReadsOld &&
      (!MI.getOperand(1).getReg() || B.Roll.percent(70)))
    dropPassThrough();
}

void configureVectorOperation(Builder &B, MachineInstr &MI) {
  Configuration(B, MI).run();
}

} // namespace rafuzz::gen
