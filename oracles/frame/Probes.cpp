#include "oracles/frame/Probes.h"

#include "oracles/frame/FrameRules.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"

#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz {

static const FrameRules &rulesOf(const MachineBasicBlock &MBB) {
  return *TargetRules::of(*MBB.getParent()).frame();
}

static bool isStackPointer(const MachineOperand &MO) {
  const MachineBasicBlock &MBB = *MO.getParent()->getParent();
  return MO.isReg() && MO.getReg().isPhysical() &&
         MBB.getParent()->getSubtarget().getRegisterInfo()->regsOverlap(
             MO.getReg(), rulesOf(MBB).StackPointer);
}

/// The prologue's comparison of the stack pointer on which \p MBB branches.
static const MachineInstr *comparisonOf(const MachineBasicBlock &MBB) {
  if (MBB.succ_size() != 2 || !TargetRules::of(*MBB.getParent()).frame() ||
      count_if(MBB.terminators(), [](const MachineInstr &MI) {
        return MI.isConditionalBranch();
      }) != 1)
    return nullptr;
  // A branch loses its mark when it is inverted or moved.
  if (const MachineInstr &Branch = *MBB.getFirstTerminator();
      rulesOf(MBB).comparesAddresses(Branch))
    return MBB.front().getFlag(MachineInstr::FrameSetup) &&
                   any_of(Branch.explicit_uses(), isStackPointer)
               ? &Branch
               : nullptr;
  // The scheduler may put the probe after it, and a plain store sets no flag.
  auto Test = find_if(reverse(MBB), [](const MachineInstr &MI) {
    return !isMarker(MI) && !MI.isBranch() &&
           !(MI.mayStore() && !MI.isCall() && MI.all_defs().empty());
  });
  return Test != MBB.rend() && Test->getFlag(MachineInstr::FrameSetup) &&
                 rulesOf(MBB).comparesAddresses(*Test) &&
                 any_of(Test->explicit_uses(), isStackPointer)
             ? &*Test
             : nullptr;
}

/// The operand that \p Test compares the stack pointer with.
static const MachineOperand &boundOf(const MachineInstr &Test) {
  const MachineOperand *First = Test.explicit_uses().begin();
  return isStackPointer(*First) ? First[1] : *First;
}

/// How the stack pointer stands to its bound when \p MBB goes to \p Next.
static unsigned relationOn(const MachineBasicBlock &MBB,
                           const MachineBasicBlock *Next) {
  const MachineInstr *Test = comparisonOf(MBB);
  if (!Test)
    return 0;
  const MachineInstr &Branch = *MBB.getFirstTerminator();
  unsigned Taken = rulesOf(MBB).takenOn(Branch);
  if (Taken && branchTarget(Branch) != Next)
    Taken = AnyRelation & ~Taken;
  if (isStackPointer(*Test->explicit_uses().begin()))
    return Taken;
  return (Taken & WhenEqual) | (Taken & WhenLess ? WhenGreater : 0) |
         (Taken & WhenGreater ? WhenLess : 0);
}

static bool subtractsFromStackPointer(const MachineInstr &MI) {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  return TII.getName(MI.getOpcode()).starts_with("SUB") &&
         isStackPointer(MI.getOperand(0)) && isStackPointer(MI.getOperand(1));
}

static bool lowersStackPointer(const MachineInstr &MI) {
  return subtractsFromStackPointer(MI) && MI.getOperand(2).isImm() &&
         MI.getOperand(2).getImm() > 0;
}

/// Whether \p MI lowers the stack pointer, compares it, or touches its word.
static bool isOfProbing(const MachineInstr &MI) {
  if (isMarker(MI) || MI.isBranch())
    return true;
  if (!MI.getFlag(MachineInstr::FrameSetup))
    return false;
  // The frame's model finds out how far a register takes it.
  if (subtractsFromStackPointer(MI) && MI.getOperand(2).isReg())
    return rulesOf(*MI.getParent()).HasOffsetsInRegisters &&
           MI.getParent()->isSuccessor(MI.getParent());
  const TargetSubtargetInfo &Subtarget = MI.getMF()->getSubtarget();
  bool NamesOnlyIt =
      all_of(MI.explicit_operands(), [&](const MachineOperand &MO) {
        return !MO.isReg() || !MO.getReg() || isStackPointer(MO) ||
               (MO.isUse() && MI.isCompare()) ||
               (MO.getReg().isPhysical() &&
                Subtarget.getRegisterInfo()->isConstantPhysReg(MO.getReg()));
      });
  if (!MI.mayLoadOrStore())
    return NamesOnlyIt && (MI.isCompare() || lowersStackPointer(MI));
  SmallVector<const MachineOperand *, 2> Bases;
  int64_t Offset = 0;
  bool IsScalable = false;
  LocationSize Width = LocationSize::precise(0);
  // RISC-V decodes no access that lacks a memory operand.
  return NamesOnlyIt &&
         (compat::decodeAddress(MI, Bases, Offset, IsScalable, Width)
              ? !Offset
              : none_of(MI.operands(), [](const MachineOperand &MO) {
                  return !MO.isReg() && !(MO.isImm() && !MO.getImm());
                }));
}

static bool onlyProbes(const MachineBasicBlock &MBB) {
  return all_of(MBB.instrs(), isOfProbing);
}

const MachineOperand *boundOfProbeLoop(const MachineBasicBlock &MBB) {
  if (!MBB.isSuccessor(&MBB) || !comparisonOf(MBB) || !onlyProbes(MBB) ||
      wayThroughProbes(MBB))
    return nullptr;
  unsigned Repeats = relationOn(MBB, &MBB);
  return (Repeats & (WhenEqual | WhenGreater)) == WhenGreater
             ? &boundOf(*comparisonOf(MBB))
             : nullptr;
}

static bool endsProbing(const MachineBasicBlock *MBB) {
  const TargetRegisterInfo *TRI =
      MBB->getParent()->getSubtarget().getRegisterInfo();
  MCRegister Pointer = rulesOf(*MBB).StackPointer;
  auto First = find_if_not(*MBB, isMarker);
  return First != MBB->end() && !First->isCall() &&
         First->modifiesRegister(Pointer, TRI) &&
         !First->readsRegister(Pointer, TRI);
}

/// Whether \p MBB goes to \p End once it has passed its bound, and not before.
static bool leavesInTime(const MachineBasicBlock &MBB,
                         const MachineBasicBlock *End) {
  return (relationOn(MBB, End) & (WhenLess | WhenGreater)) == WhenLess;
}

/// Whether probing goes on from \p Test in \p Body, lower with each round,
/// until it leaves for \p End.
static bool probesDownTo(const MachineBasicBlock &Test,
                         const MachineBasicBlock &Body,
                         const MachineBasicBlock *End) {
  if (!onlyProbes(Body))
    return false;
  bool Lowers = any_of(Body, lowersStackPointer);
  if (Body.succ_size() == 1)
    return Body.isSuccessor(&Test) && onlyProbes(Test) &&
           (Lowers || any_of(Test, lowersStackPointer));
  return Lowers && Body.isSuccessor(&Body) && Body.isSuccessor(End) &&
         leavesInTime(Body, End);
}

/// Whether \p MI is `From -= Amount`.
static bool takesOff(const MachineInstr &MI, Register From, Register Amount) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode()) ==
             "SUB" &&
         MI.getOperand(0).getReg() == From &&
         MI.getOperand(1).getReg() == From &&
         MI.getOperand(2).getReg() == Amount;
}

static bool isPositiveOnEntering(const MachineBasicBlock &Loop, Register Reg) {
  return all_of(Loop.predecessors(), [&](const MachineBasicBlock *From) {
    auto Last = find_if(reverse(*From), [&](const MachineInstr &MI) {
      return MI.modifiesRegister(Reg, nullptr);
    });
    return From == &Loop ||
           (Last != From->rend() && Last->getNumOperands() == 2 &&
            Last->getOperand(1).isImm() && Last->getOperand(1).getImm() > 0 &&
            isInt<20>(Last->getOperand(1).getImm()));
  });
}

/// RISC-V takes each page off the room for its vectors too, and then lowers
/// the stack pointer by what is left. Any number of rounds ends the same.
static const MachineBasicBlock *
wayThroughCountdown(const MachineBasicBlock &MBB) {
  if (MBB.succ_size() != 2 || !MBB.isSuccessor(&MBB) ||
      MBB.terminators().empty() ||
      !MBB.front().getFlag(MachineInstr::FrameSetup))
    return nullptr;
  const MachineInstr &Branch = *MBB.getFirstTerminator();
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  if (TII.getName(Branch.getOpcode()) !=
          (branchTarget(Branch) == &MBB ? "BGE" : "BLT") ||
      !TargetRules::of(*MBB.getParent()).frame())
    return nullptr;
  Register Left = Branch.getOperand(0).getReg(),
           Page = Branch.getOperand(1).getReg(),
           Pointer = rulesOf(MBB).StackPointer;
  int Lowerings = 0, Counts = 0;
  for (const MachineInstr &MI : MBB)
    if (takesOff(MI, Pointer, Page))
      ++Lowerings;
    else if (takesOff(MI, Left, Page))
      ++Counts;
    else if (!isOfProbing(MI) || MI.getNumExplicitDefs() ||
             (MI.isConditionalBranch() && &MI != &Branch))
      return nullptr;
  const MachineBasicBlock *Way =
      *MBB.succ_begin() == &MBB ? *MBB.succ_rbegin() : *MBB.succ_begin();
  auto Next = find_if_not(*Way, isMarker);
  return Lowerings == 1 && Counts == 1 && Left != Page && Next != Way->end() &&
                 takesOff(*Next, Pointer, Left) &&
                 isPositiveOnEntering(MBB, Page)
             ? Way
             : nullptr;
}

const MachineBasicBlock *wayThroughProbes(const MachineBasicBlock &MBB) {
  if (!comparisonOf(MBB))
    return wayThroughCountdown(MBB);
  const MachineBasicBlock *Way = *MBB.succ_begin(), *Other = *MBB.succ_rbegin();
  if (endsProbing(Other))
    std::swap(Way, Other);
  if (endsProbing(Way))
    return leavesInTime(MBB, Way) && probesDownTo(MBB, *Other, Way) ? Way
                                                                    : nullptr;
  // A stack that is aligned already skips the loop.
  if (relationOn(MBB, Way) == WhenEqual)
    std::swap(Way, Other);
  auto End = find_if(Way->successors(), endsProbing);
  return relationOn(MBB, Other) == WhenEqual && onlyProbes(*Way) &&
                 End != Way->succ_end() && (*End)->isSuccessor(Other)
             ? Way
             : nullptr;
}

bool followsProbes(const MachineBasicBlock &MBB) {
  return any_of(MBB.predecessors(), [&](const MachineBasicBlock *Loop) {
    return wayThroughProbes(*Loop) == &MBB;
  });
}

bool followsSkippedProbes(const MachineBasicBlock &MBB) {
  return any_of(MBB.predecessors(), [&](const MachineBasicBlock *Loop) {
    return wayThroughProbes(*Loop) == &MBB && followsProbes(*Loop);
  });
}

SmallVector<const MachineBasicBlock *, 2>
followedSuccessors(const MachineBasicBlock &MBB) {
  if (const MachineBasicBlock *Way = wayThroughProbes(MBB))
    return {Way};
  return {MBB.succ_begin(), MBB.succ_end()};
}

} // namespace rafuzz
