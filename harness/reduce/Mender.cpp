#include "harness/reduce/Mender.h"

#include "oracles/Oracles.h"
#include "oracles/lift/TargetRules.h"
#include "support/LLVMVersion.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// What is live just after an instruction.
struct LiveAfter {
  BitVector Virtual;
  LiveRegUnits Physical;

  bool contains(const MachineOperand &MO) const {
    return isVirtual(MO) ? Virtual.test(MO.getReg().virtRegIndex())
                         : !Physical.available(MO.getReg());
  }
};

/// \p Visit returns false if it has removed the instruction.
void walkBack(MachineFunction &MF,
              function_ref<bool(MachineInstr &, const LiveAfter &)> Visit) {
  Liveness Live(MF);
  for (MachineBasicBlock &Block : reverse(MF)) {
    LiveAfter Now{Live.atEnd(Block),
                  LiveRegUnits(*MF.getSubtarget().getRegisterInfo())};
    if (MF.getRegInfo().tracksLiveness())
      Now.Physical.addLiveOuts(Block);
    // The list's own reverse iterator survives a removal; std's does not.
    for (MachineInstr &MI : make_early_inc_range(
             make_range(Block.instr_rbegin(), Block.instr_rend())))
      if (MI.isBundled() || Visit(MI, Now)) {
        Liveness::stepBack(MI, Now.Virtual);
        Now.Physical.stepBackward(MI);
      }
  }
}

bool isUnused(const MachineInstr &MI, const LiveAfter &Live) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto Results = make_filter_range(MI.all_defs(), [&](const auto &MO) {
    return isVirtual(MO) || (MO.getReg() && !MRI.isReserved(MO.getReg()));
  });
  if (isStandIn(MI) ? any_of(MI.all_uses(), isVirtual)
                    : Results.empty() || MI.isCall() || MI.isTerminator() ||
                          MI.mayStore() || MI.isInlineAsm())
    return false;
  return none_of(Results, [&](const auto &MO) { return Live.contains(MO); });
}

void removeUnreachableBlocks(Draft &D) {
  df_iterator_default_set<MachineBasicBlock *> Reached;
  for ([[maybe_unused]] auto *Block : depth_first_ext(&D.MF, Reached))
    ;
  for (MachineBasicBlock *Block : D.blocks())
    if (!Reached.contains(Block))
      D.removeBlock(*Block);
}

void removeEmptyCallFrames(Draft &D) {
  MachineInstr *Setup = nullptr;
  for (MachineInstr *MI : D.instructions()) {
    if (MI->isCall()) {
      Setup = nullptr;
    } else if (D.TII.isFrameSetup(*MI)) {
      Setup = MI;
    } else if (Setup && D.TII.isFrameInstr(*MI)) {
      discard(*std::exchange(Setup, nullptr));
      discard(*MI);
    }
  }
}

/// Where threads no longer part, nothing saves the mask by which they rejoin.
void removeLoneRejoins(Draft &D) {
  auto IsMadeUp = [&](const MachineOperand &MO) {
    return isVirtual(MO) &&
           all_of(D.MRI.def_instructions(MO.getReg()), isStandIn);
  };
  MCRegister Mask = TargetRules::of(D.MF).threadMask();
  for (MachineInstr *MI : D.instructions())
    if (Mask && MI->modifiesRegister(Mask, &D.TRI) && !MI->isTerminator() &&
        any_of(MI->all_uses(), IsMadeUp) && none_of(MI->all_defs(), isVirtual))
      discard(*MI);
}

void removeUnusedStackObjects(Draft &D) {
  MachineFrameInfo &Frame = D.MF.getFrameInfo();
  DenseSet<int> Used = {Frame.getStackProtectorIndex()};
  for (const CalleeSavedInfo &Saved : Frame.getCalleeSavedInfo())
    Used.insert(Saved.getFrameIdx());
  for (const MachineInstr *MI : D.instructions())
    for (const MachineOperand &MO : MI->operands())
      if (MO.isFI())
        Used.insert(MO.getIndex());
  // Once the frame is lowered, operands no longer name its objects.
  if (!Frame.isCalleeSavedInfoValid())
    for (int Index : seq(Frame.getObjectIndexEnd()))
      if (!Used.contains(Index))
        Frame.RemoveStackObject(Index);
}

/// Returns the lanes that are then undefined.
Definedness markUndefinedReads(Draft &D) {
  for (;;) {
    Definedness Now(D.MF);
    if (Now.Unwritten.empty())
      return Now;
    for (const MachineOperand *MO : Now.Unwritten)
      const_cast<MachineOperand *>(MO)->setIsUndef();
  }
}

void clearStaleFlags(MachineInstr &MI, const LiveAfter &Live) {
  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || !MO.getReg() || !Live.contains(MO) ||
        (isPhysical(MO) && MI.getMF()->getRegInfo().isReserved(MO.getReg())))
      continue;
    if (MO.isDef())
      MO.setIsDead(false);
    else if (!MI.definesRegister(MO.getReg(), nullptr))
      MO.setIsKill(false);
  }
}

bool needsSSA(const Span &Plan) {
  const Span::Part *Allocation = Plan.find(Span::Part::Allocation);
  return !Allocation || Allocation->Begin > 0 ||
         phaseOf(Plan.Passes.front()) == Phase::InSSA;
}

bool rewritesTies(const Span &Plan) {
  return any_of(Plan.Passes, [](StringRef Pass) {
    return roleOf(Pass) == Role::TwoAddress;
  });
}

} // namespace

/// LLVM takes an edge to a landing pad to leave from a call.
static size_t countCallLessUnwinds(const MachineFunction &MF) {
  return count_if(MF, [](const MachineBasicBlock &Block) {
    return Block.hasEHPadSuccessor() &&
           none_of(Block, [](const MachineInstr &MI) { return MI.isCall(); });
  });
}

Mender::Mender(MachineFunction &MF, const Span &Plan)
    : NeedsSSA(needsSSA(Plan)), RewritesTies(rewritesTies(Plan)), Before(MF),
      CallLessUnwindsBefore(countCallLessUnwinds(MF)),
      RestoredThreadMask(restoresThreadMask(MF)) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  if (!NeedsSSA)
    MRI.leaveSSA();
  walkBack(MF, [&](MachineInstr &MI, const LiveAfter &Live) {
    if (isUnused(MI, Live))
      WasUnused.insert(&MI);
    if (MI.isSubregToReg() &&
        isVirtual(MI.getOperand(compat::SubregToRegSource)))
      for (MachineInstr &Def : MRI.def_instructions(
               MI.getOperand(compat::SubregToRegSource).getReg()))
        Zeroing.insert(&Def);
    return true;
  });
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block)
      if (isEntitledToBreak(MI))
        WasSuspect.insert(&MI);
}

bool Mender::isEntitledToBreak(const MachineInstr &MI) const {
  if (MI.isSubregToReg()) {
    const MachineOperand &Source = MI.getOperand(compat::SubregToRegSource);
    if (!isVirtual(Source) || Source.isUndef() || Source.getSubReg() ||
        any_of(MI.getMF()->getRegInfo().def_instructions(Source.getReg()),
               [&](const MachineInstr &Def) { return !Zeroing.count(&Def); }))
      return true;
  }
  // The rewriter moves such an implicit result behind the others, and only
  // their order tells them apart.
  if (auto Results = to_vector(make_filter_range(MI.all_defs(), isVirtual));
      isStandIn(MI) && !Results.empty() &&
      any_of(drop_end(Results),
             [](const MachineOperand &MO) { return MO.isUndef(); }))
    return true;
  bool BuildsRegister = MI.isSubregToReg() || MI.isInsertSubreg() ||
                        MI.isRegSequence() || MI.isPHI();
  if (BuildsRegister &&
      (MI.getOperand(0).getSubReg() || any_of(MI.all_uses(), isPhysical)))
    return true;
  return any_of(MI.all_defs(), [&](const MachineOperand &Def) {
    if (Def.isEarlyClobber() && !Def.isTied() &&
        any_of(MI.all_uses(), [&](const MachineOperand &Use) {
          return Use.getReg() == Def.getReg();
        }))
      return true;
    if (!Def.isTied())
      return false;
    const MachineOperand &Use =
        MI.getOperand(MI.findTiedOperandIdx(Def.getOperandNo()));
    if (Use.getReg() == Def.getReg())
      return Use.getSubReg() != Def.getSubReg();
    // The two-address pass copies the input to the whole of the result.
    return !RewritesTies || Def.getSubReg() || !isVirtual(Use) ||
           MI.readsVirtualRegister(Def.getReg());
  });
}

bool Mender::removeUnused(Draft &D) const {
  bool Changed = false;
  walkBack(D.MF, [&](MachineInstr &MI, const LiveAfter &Live) {
    if (isUnused(MI, Live) && !WasUnused.contains(&MI) &&
        (D.RemovesUnused || isStandIn(MI)) &&
        none_of(MI.all_defs(), [&](const MachineOperand &MO) {
          return isStandIn(MI) && MO.isDead();
        })) {
      discard(MI);
      Changed = true;
      return false;
    }
    clearStaleFlags(MI, Live);
    // A result that says `dead` is there on purpose, as a clobber.
    for (unsigned Index = MI.getNumOperands(); isStandIn(MI) && Index--;)
      if (const MachineOperand &MO = MI.getOperand(Index);
          isPhysical(MO) && MO.isDef() && !MO.isDead() && !Live.contains(MO))
        MI.removeOperand(Index);
    return true;
  });
  return Changed;
}

bool Mender::mend(Draft &D) const {
  removeUnreachableBlocks(D);
  removeEmptyCallFrames(D);
  if (RestoredThreadMask)
    removeLoneRejoins(D);
  markUndefinedReads(D);
  while (removeUnused(D))
    ;
  Definedness After = markUndefinedReads(D);
  removeUnusedStackObjects(D);
  D.MF.RenumberBlocks();

  if (D.NeedsValues)
    for (const auto &[MI, Count] : After.UndefinedLanes)
      if (Count > Before.UndefinedLanes.lookup(MI))
        return false;
  for (const MachineInstr *MI : D.instructions())
    if (isEntitledToBreak(*MI) && !WasSuspect.contains(MI))
      return false;
  return countCallLessUnwinds(D.MF) <= CallLessUnwindsBefore;
}

bool Mender::keepsThreads(const MachineFunction &MF) const {
  return !RestoredThreadMask || restoresThreadMask(MF);
}

} // namespace rafuzz
