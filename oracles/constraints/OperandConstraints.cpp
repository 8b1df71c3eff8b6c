#include "oracles/constraints/OperandConstraints.h"

#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"
#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {
namespace {

enum class Rule { Class, Tie, EarlyClobber, Reserved };

struct Violation {
  Rule Broken;
  const MachineOperand *First, *Second;

  uint64_t hash() const {
    return hash_combine(Broken, First->getParent()->getOpcode(),
                        First->getOperandNo(), First->getReg().id(),
                        Second->getReg().id()) >>
           1;
  }
};

bool isPhysical(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isPhysical();
}

/// Calls \p Report with each violation among the physical registers of \p MI.
/// Every write to a reserved register counts as one.
void scan(const MachineInstr &MI, const TargetRegisterInfo &TRI,
          OpcodeCache &Opcodes, function_ref<void(const Violation &)> Report) {
  const MachineFunction &MF = *MI.getMF();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  for (auto [Index, MO] : enumerate(Operands)) {
    if (!isPhysical(MO))
      continue;
    // Inline assembly names its class by a number that differs between LLVM
    // versions. The interference oracle checks it.
    const TargetRegisterClass *Class =
        Opcodes.operandClass(MF, MI.getDesc(), Index);
    if (Class && !MO.getSubReg() && !Class->contains(MO.getReg()) &&
        TRI.isInAllocatableClass(MO.getReg()))
      Report({Rule::Class, &MO, &MO});
    if (!MO.isDef())
      continue;
    if (MRI.reservedRegsFrozen() && MRI.isReserved(MO.getReg()) &&
        !TRI.isConstantPhysReg(MO.getReg()))
      Report({Rule::Reserved, &MO, &MO});

    const MachineOperand *Tied =
        MO.isTied() ? &MI.getOperand(MI.findTiedOperandIdx(Index)) : nullptr;
    if (Tied && isPhysical(*Tied) && Tied->getReg() != MO.getReg())
      Report({Rule::Tie, &MO, Tied});
    if (!MO.isEarlyClobber())
      continue;
    for (const MachineOperand &Other : Operands)
      if (isPhysical(Other) && &Other != &MO && &Other != Tied &&
          TRI.regsOverlap(MO.getReg(), Other.getReg()))
        Report({Rule::EarlyClobber, &MO, &Other});
  }
}

void scan(const MachineFunction &MF,
          function_ref<void(const Violation &)> Report) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  OpcodeCache &Opcodes = TargetRules::of(MF).opcodes();
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (!isMarker(MI) && !MI.isKill() && !MI.isImplicitDef())
        scan(MI, TRI, Opcodes, Report);
}

Judgement explain(const Violation &Found) {
  const MachineInstr &MI = *Found.First->getParent();
  const MachineFunction &MF = *MI.getMF();
  std::string First = registerText(MF, Found.First->getReg());
  std::string Second = registerText(MF, Found.Second->getReg());
  // Allocators treat these apart, so that their faults are other faults.
  bool IsUndefined = Found.Second->isUse() && Found.Second->isUndef();
  switch (Found.Broken) {
  case Rule::Class:
    return wrongAt(
        MI, "a register is outside its class",
        formatv("{0} is not in {1}", First,
                MF.getSubtarget().getRegisterInfo()->getRegClassName(
                    compat::operandClass(MF, MI.getDesc(),
                                         Found.First->getOperandNo()))));
  case Rule::Tie:
    return wrongAt(MI,
                   IsUndefined
                       ? "a result differs from its tied, undefined input"
                       : "tied operands differ",
                   formatv("{0} should hold the result, and the instruction "
                           "writes it to its tied input {1}",
                           First, Second));
  case Rule::EarlyClobber:
    return wrongAt(MI,
                   IsUndefined ? ClobberedUndefined
                               : "an early clobber overlaps another operand",
                   formatv("{0} is written early, and operand {1} is in {2}",
                           First, Found.Second->getOperandNo(), Second));
  case Rule::Reserved:
    break;
  }
  return wrongAt(MI, "a reserved register is allocated",
                 First + " is reserved, and the input never writes it");
}

} // namespace

OperandConstraints::OperandConstraints(const MachineFunction &Input) {
  const TargetRegisterInfo &TRI = *Input.getSubtarget().getRegisterInfo();
  // Expanded pseudos may write reserved registers of their own.
  Writable.resize(TRI.getNumRegs(), isFrameLowered(Input));
  scan(Input, [&](const Violation &Found) {
    if (Found.Broken != Rule::Reserved) {
      Inherited.insert(Found.hash());
      return;
    }
    for (MCRegAliasIterator Alias(Found.First->getReg(), &TRI, true);
         Alias.isValid(); ++Alias)
      Writable.set(MCRegister(*Alias).id());
  });
}

Judgement OperandConstraints::judge(const MachineFunction &Output) const {
  std::optional<Violation> First;
  scan(Output, [&](const Violation &Found) {
    bool IsInherited = Found.Broken == Rule::Reserved
                           ? Writable[Found.First->getReg().id()]
                           : Inherited.contains(Found.hash());
    if (!First && !IsInherited)
      First = Found;
  });
  return First ? explain(*First) : Judgement::correct();
}

} // namespace rafuzz
