#include "oracles/constraints/OperandConstraints.h"

#include "oracles/frame/FrameRules.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"
#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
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

/// For an operand that is outside its class whatever register it gets.
uint64_t hashOfMisfit(const MachineOperand &MO) {
  return hash_combine(MO.getParent()->getOpcode(), MO.getOperandNo()) >> 1;
}

bool isPhysical(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isPhysical();
}

std::optional<InlineAsm::Flag> groupOf(const MachineInstr &MI, unsigned Index) {
  int At = MI.isInlineAsm() ? MI.findInlineAsmFlagIdx(Index) : -1;
  return At < 0 ? std::nullopt
                : std::optional(InlineAsm::Flag(MI.getOperand(At).getImm()));
}

const TargetRegisterClass *classOf(const MachineInstr &MI, unsigned Index,
                                   OpcodeCache &Opcodes) {
  const MachineFunction &MF = *MI.getMF();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  std::optional<InlineAsm::Flag> Group = groupOf(MI, Index);
  if (!Group)
    return Opcodes.operandClass(MF, MI.getDesc(), Index);
  unsigned Number = 0;
  return !Group->isMemKind() && Group->hasRegClassConstraint(Number) &&
                 Number < TRI.getNumRegClasses() &&
                 !MI.getOperand(Index).isImplicit()
             ? TRI.getRegClass(Number)
             : nullptr;
}

/// AMDGCN's selection may give a vector to assembly that asks for a scalar.
bool isMisfit(const MachineOperand &MO) {
  if (!MO.isReg() || !MO.getReg().isVirtual() || MO.getSubReg())
    return false;
  const MachineFunction &MF = *MO.getParent()->getMF();
  const TargetRegisterClass *Own =
                                MF.getRegInfo().getRegClassOrNull(MO.getReg()),
                            *Wanted =
                                classOf(*MO.getParent(), MO.getOperandNo(),
                                        TargetRules::of(MF).opcodes());
  return Own && Wanted &&
         none_of(*Own, [&](MCPhysReg Reg) { return Wanted->contains(Reg); });
}

/// The pass under test may have lost the operand's own flag.
bool isEarlyClobber(const MachineInstr &MI, unsigned Index) {
  std::optional<InlineAsm::Flag> Group = groupOf(MI, Index);
  return MI.getOperand(Index).isEarlyClobber() ||
         (Group && Group->isRegDefEarlyClobberKind()) ||
         MI.getDesc().getOperandConstraint(Index, MCOI::EARLY_CLOBBER) != -1;
}

bool isStackPointer(const MachineOperand &MO) {
  const MachineFunction &MF = *MO.getParent()->getMF();
  const FrameRules *Frame = TargetRules::of(MF).frame();
  return Frame && MF.getSubtarget().getRegisterInfo()->regsOverlap(
                      MO.getReg(), Frame->StackPointer);
}

/// Calls \p Report with each violation among the physical registers of \p MI.
/// Every write to a reserved register counts as one.
void scan(const MachineInstr &MI, const TargetRegisterInfo &TRI,
          OpcodeCache &Opcodes, function_ref<void(const Violation &)> Report) {
  const MachineFunction &MF = *MI.getMF();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  ArrayRef<MachineOperand> Operands = ownOperands(MI);
  // The code that is patched in may use these before it reads the operands.
  if (MI.getOpcode() == TargetOpcode::PATCHPOINT)
    for (const MachineOperand &Scratch : implicitOperands(MI))
      for (const MachineOperand &Other : Operands)
        if (isPhysical(Scratch) && Scratch.isEarlyClobber() &&
            isPhysical(Other) && Other.isUse() &&
            TRI.regsOverlap(Scratch.getReg(), Other.getReg()))
          Report({Rule::EarlyClobber, &Scratch, &Other});
  for (auto [Index, MO] : enumerate(Operands)) {
    if (!isPhysical(MO))
      continue;
    const TargetRegisterClass *Class = classOf(MI, Index, Opcodes);
    if (Class && !MO.getSubReg() && !Class->contains(MO.getReg()) &&
        TRI.isInAllocatableClass(MO.getReg()) &&
        !TargetRules::of(MF).fitsBeyondClass(MO, TRI.getRegClassName(Class)))
      Report({Rule::Class, &MO, &MO});
    if (!MO.isDef())
      continue;
    if (MRI.reservedRegsFrozen() && MRI.isReserved(MO.getReg()) &&
        !TRI.isConstantPhysReg(MO.getReg()) &&
        !TargetRules::of(MF).isZeroRegister(MO.getReg()) &&
        !TargetRules::of(MF).mayWriteReserved(MO))
      Report({Rule::Reserved, &MO, &MO});

    const MachineOperand *Tied =
        MO.isTied() ? &MI.getOperand(MI.findTiedOperandIdx(Index)) : nullptr;
    if (Tied && isPhysical(*Tied) && Tied->getReg() != MO.getReg())
      Report({Rule::Tie, &MO, Tied});
    // No allocator can keep an operand out of the stack pointer.
    // Where only defined bytes count, the value oracle sees the overlap.
    if (!isEarlyClobber(MI, Index) ||
        (MI.isInlineAsm() && isStackPointer(MO)) ||
        !TargetRules::of(MF).mindsUndefinedOverlap())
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
    return wrongAt(MI, OutsideClass,
                   formatv("{0} is not in {1}", First,
                           MF.getSubtarget().getRegisterInfo()->getRegClassName(
                               classOf(MI, Found.First->getOperandNo(),
                                       TargetRules::of(MF).opcodes()))));
  case Rule::Tie:
    return wrongAt(MI,
                   IsUndefined
                       ? "a result differs from its tied, undefined input"
                       : BrokenTie,
                   formatv("{0} should hold the result, and the instruction "
                           "writes it to its tied input {1}",
                           First, Second));
  case Rule::EarlyClobber:
    return wrongAt(MI, IsUndefined ? ClobberedUndefined : EarlyOverlap,
                   formatv("{0} is written early, and operand {1} is in {2}",
                           First, Found.Second->getOperandNo(), Second));
  case Rule::Reserved:
    break;
  }
  return wrongAt(MI, ReservedRegister,
                 First + " is reserved, and the input never writes it");
}

/// The first instruction for which \p IsWanted holds, or null.
const MachineInstr *
findInstruction(const MachineFunction &MF,
                function_ref<bool(const MachineInstr &)> IsWanted) {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (!isMarker(MI) && IsWanted(MI))
        return &MI;
  return nullptr;
}

bool hasStaleOperand(const MachineInstr &MI) {
  if (!MI.hasOneMemOperand())
    return false;
  const auto *Named = dyn_cast_or_null<FixedStackPseudoSourceValue>(
      MI.memoperands().front()->getPseudoValue());
  auto IsIndex = [](const MachineOperand &MO) { return MO.isFI(); };
  if (!Named || count_if(MI.operands(), IsIndex) != 1)
    return false;
  int Index = find_if(MI.operands(), IsIndex)->getIndex();
  return Index != Named->getFrameIndex() && Index >= 0 &&
         MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(Index);
}

} // namespace

OperandConstraints::OperandConstraints(const MachineFunction &Input)
    : IsInputStale(findInstruction(Input, hasStaleOperand)) {
  findInstruction(Input,
                  [&, &Rules = TargetRules::of(Input)](const MachineInstr &MI) {
                    Obstacles.insert(Rules.obstacleTo(MI));
                    for (const MachineOperand &MO : MI.operands())
                      if (MI.isInlineAsm() && isMisfit(MO))
                        Inherited.insert(hashOfMisfit(MO));
                    return false;
                  });
  const TargetRegisterInfo &TRI = *Input.getSubtarget().getRegisterInfo();
  // AMDGCN reserves some of the registers that it has allocated.
  if (Input.getRegInfo().reservedRegsFrozen())
    (Writable = Input.getRegInfo().getReservedRegs()).flip();
  Writable.resize(TRI.getNumRegs());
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
  // A prologue and an expanded pseudo write reserved registers of their own.
  bool IsLowered = isFrameLowered(Output);
  scan(Output, [&](const Violation &Found) {
    bool IsInherited =
        Found.Broken == Rule::Reserved
            ? IsLowered || Writable[Found.First->getReg().id()]
            : Inherited.contains(Found.hash()) ||
                  (Found.Broken == Rule::Class &&
                   Inherited.contains(hashOfMisfit(*Found.First)));
    if (!First && !IsInherited)
      First = Found;
  });
  if (First)
    return explain(*First);
  const TargetRules &Rules = TargetRules::of(Output);
  if (const MachineInstr *MI =
          findInstruction(Output, [&](const MachineInstr &Each) {
            StringRef Obstacle = Rules.obstacleTo(Each);
            return !Obstacle.empty() && !Obstacles.contains(Obstacle);
          }))
    return wrongAt(*MI, "the subtarget has no such instruction",
                   Rules.obstacleTo(*MI).str());
  return Judgement::correct();
}

Judgement
OperandConstraints::judgeMemoryOperands(const MachineFunction &Output) const {
  const MachineInstr *MI =
      IsInputStale ? nullptr : findInstruction(Output, hasStaleOperand);
  if (!MI)
    return Judgement::correct();
  Judgement Found =
      wrongAt(*MI, StaleOperand,
              "later passes will move it past accesses to its real slot");
  Found.Result = Verdict::Malformed;
  return Found;
}

} // namespace rafuzz
