#include "harness/reduce/Reductions.h"

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz {

/// Whether the instruction means the same without \p MO.
static bool isOptional(const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  if (!MO.isReg() || MO.isTied())
    return false;
  if (isStandIn(MI))
    return true;
  // A flag before each operand of inline assembly says what it is.
  if (MI.isInlineAsm() && MI.findInlineAsmFlagIdx(MO.getOperandNo()) >= 0)
    return false;
  if (!MO.isImplicit())
    return MI.isReturn() && MO.getOperandNo() >= MI.getDesc().getNumOperands();
  if (is_contained(MO.isDef() ? MI.getDesc().implicit_defs()
                              : MI.getDesc().implicit_uses(),
                   MO.getReg()))
    return false;
  return MO.isUse() || MO.isDead();
}

void removeOperands(Draft &D, Keeper Keep) {
  for (MachineInstr *MI : D.instructions())
    for (unsigned Index = MI->getNumOperands(); Index--;)
      if (isOptional(MI->getOperand(Index)) && !Keep())
        discardOperand(*MI, Index);
}

// Ties and the assembly's text name operands by position, so only those after
// the last tie go, and only clobbers if the text names any.
void removeAsmOperands(Draft &D, Keeper Keep) {
  for (MachineInstr *MI : D.instructions()) {
    if (!MI->isInlineAsm())
      continue;
    for (unsigned Index = MI->getNumOperands();
         Index-- > InlineAsm::MIOp_FirstOperand + 1;) {
      const MachineOperand &MO = MI->getOperand(Index);
      if (!MO.isReg() || MI->findInlineAsmFlagIdx(Index) != int(Index) - 1)
        continue;
      if (MO.isTied())
        break;
      InlineAsm::Flag Kind(MI->getOperand(Index - 1).getImm());
      bool IsNamed =
          StringRef(MI->getOperand(0).getSymbolName()).contains('$') &&
          !Kind.isClobberKind();
      if (Kind.getNumOperandRegisters() == 1 && !IsNamed &&
          (MO.isUse() || isPhysical(MO) || D.MRI.use_empty(MO.getReg())) &&
          !Keep()) {
        discardOperand(*MI, Index);
        discardOperand(*MI, --Index);
      }
    }
  }
}

/// The class that \p Whole needs for sub-register \p Index to serve as \p Part.
static const TargetRegisterClass *classToHold(const Draft &D, Register Whole,
                                              unsigned Index, Register Part) {
  const TargetRegisterClass *Outer = D.MRI.getRegClassOrNull(Whole);
  const TargetRegisterClass *Inner = D.MRI.getRegClassOrNull(Part);
  if (!Outer || !Inner || Whole == Part)
    return nullptr;
  return Index ? D.TRI.getMatchingSuperRegClass(Outer, Inner, Index)
               : D.TRI.getCommonSubClass(Outer, Inner);
}

static void substitute(Draft &D, Register Part, Register Whole,
                       unsigned Index) {
  D.MRI.setRegClass(Whole, classToHold(D, Whole, Index, Part));
  for (MachineOperand &MO : make_early_inc_range(D.MRI.reg_operands(Part)))
    MO.substVirtReg(Whole, Index, D.TRI);
}

/// Offers to remove \p MI by giving \p Def and \p Use one register.
static bool forward(Draft &D, MachineInstr &MI, const MachineOperand &Def,
                    const MachineOperand &Use, Keeper Keep) {
  if (!isVirtual(Use) || Use.isUndef() || (Def.getSubReg() && Use.getSubReg()))
    return false;
  const MachineOperand &Whole = Def.getSubReg() ? Def : Use;
  Register Part = (Def.getSubReg() ? Use : Def).getReg();
  if (!classToHold(D, Whole.getReg(), Whole.getSubReg(), Part) || Keep())
    return false;
  discard(MI);
  substitute(D, Part, Whole.getReg(), Whole.getSubReg());
  return true;
}

void forwardInputs(Draft &D, Keeper Keep) {
  for (MachineInstr *MI : D.instructions()) {
    if (MI->isTerminator() || !MI->getNumOperands() ||
        !isVirtual(MI->getOperand(0)) || !MI->getOperand(0).isDef())
      continue;
    for (const MachineOperand &Use : MI->all_uses())
      if (forward(D, *MI, MI->getOperand(0), Use, Keep))
        break;
  }
}

void reuseRegisters(Draft &D, Keeper Keep) {
  // The first of a kind is the likeliest to be defined wherever it is needed.
  std::vector<Register> Earlier;
  for (MachineInstr *MI : D.instructions())
    for (const MachineOperand &Def : MI->all_defs()) {
      Register Reg = Def.getReg();
      if (!Reg.isVirtual() || is_contained(Earlier, Reg))
        continue;
      auto Found = find_if(Earlier, [&](Register Other) {
        return classToHold(D, Other, 0, Reg);
      });
      if (Found == Earlier.end()) {
        if (!MI->isImplicitDef())
          Earlier.push_back(Reg);
      } else if (!D.MRI.use_empty(Reg) && &*D.MRI.def_instr_begin(Reg) == MI &&
                 !Keep()) {
        D.MRI.setRegClass(*Found, classToHold(D, *Found, 0, Reg));
        for (auto &Use : make_early_inc_range(D.MRI.use_operands(Reg)))
          Use.setReg(*Found);
      }
    }
}

/// A register that always holds a value and that \p MO could name.
static MCRegister fixedRegisterFor(const Draft &D, const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  if (MO.isTied() || MO.getOperandNo() >= MI.getDesc().getNumOperands())
    return {};
  const TargetRegisterClass *Class =
      compat::operandClass(D.MF, MI.getDesc(), MO.getOperandNo());
  if (!Class)
    return {};
  Register StackPointer = D.MF.getSubtarget()
                              .getTargetLowering()
                              ->getStackPointerRegisterToSaveRestore();
  // AMDGCN's constant registers are each on only some of its subtargets.
  bool HasConstants = !D.MF.getTarget().getTargetTriple().isAMDGCN();
  for (MCRegister Reg : *Class)
    if (Reg == StackPointer.id() ||
        (HasConstants && D.TRI.isConstantPhysReg(Reg)))
      return Reg;
  return {};
}

void readFixedRegisters(Draft &D, Keeper Keep) {
  for (Register Reg : D.registers()) {
    auto Uses = to_vector(make_pointer_range(D.MRI.use_operands(Reg)));
    erase_if(Uses, [&](auto *MO) { return !fixedRegisterFor(D, *MO); });
    if (Uses.empty() || Keep())
      continue;
    for (MachineOperand *MO : Uses)
      MO->ChangeToRegister(fixedRegisterFor(D, *MO), /*isDef=*/false);
  }
}

void undefineInputs(Draft &D, Keeper Keep) {
  for (MachineInstr *MI : D.instructions())
    for (MachineOperand &MO : MI->all_uses())
      if (!D.NeedsValues && !MO.isUndef() && MO.getReg() &&
          (isVirtual(MO) || !D.MRI.isReserved(MO.getReg())) && !Keep())
        MO.setIsUndef();
}

void removeLanes(Draft &D, Keeper Keep) {
  for (MachineInstr *MI : D.instructions()) {
    if (!MI->isRegSequence())
      continue;
    for (unsigned Index = MI->getNumExplicitOperands() - 1; Index > 1;
         Index -= 2)
      if (!Keep() && MI->getNumExplicitOperands() > 3) {
        MI->removeOperand(Index);
        MI->removeOperand(Index - 1);
      }
  }
}

// A register of which one part is used becomes that part.
void shrinkTuples(Draft &D, Keeper Keep) {
  for (Register Reg : D.registers()) {
    SmallDenseSet<unsigned> Parts;
    for (const MachineOperand &MO : D.MRI.reg_operands(Reg))
      if (MO.getSubReg() ||
          !(isStandIn(*MO.getParent()) || MO.getParent()->isImplicitDef()))
        Parts.insert(MO.getSubReg());
    if (Parts.size() != 1 || Parts.contains(0))
      continue;
    const TargetRegisterClass *Class = D.TRI.getAllocatableClass(
        D.TRI.getSubRegisterClass(D.MRI.getRegClass(Reg), *Parts.begin()));
    if (!Class || Keep())
      continue;
    D.MRI.setRegClass(Reg, Class);
    for (MachineOperand &MO : D.MRI.reg_operands(Reg)) {
      MO.setSubReg(0);
      MO.setIsUndef(MO.isUse() && MO.isUndef());
    }
  }
}

} // namespace rafuzz
