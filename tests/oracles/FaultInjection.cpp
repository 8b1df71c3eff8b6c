#include "tests/oracles/FaultInjection.h"

#include "support/Targets.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace rafuzz {
namespace {

using Random = std::mt19937;
using OperandTest = function_ref<bool(const MachineOperand &)>;

const TargetRegisterInfo &registersOf(const MachineInstr &MI) {
  return *MI.getMF()->getSubtarget().getRegisterInfo();
}

template <typename Range> auto pick(const Range &Options, Random &R) {
  return Options[R() % Options.size()];
}

MachineInstr *following(MachineInstr &MI) {
  auto Next =
      next_nodbg(MachineBasicBlock::iterator(MI), MI.getParent()->end());
  return Next == MI.getParent()->end() ? nullptr : &*Next;
}

bool isAllocated(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg() && !MO.isImplicit() && !MO.isUndef() &&
         MO.getParent()->getMF()->getRegInfo().isAllocatable(MO.getReg());
}

/// Whether \p Writer changes a register that \p Reader reads.
bool feeds(const MachineInstr &Writer, const MachineInstr &Reader) {
  return any_of(Reader.all_uses(), [&](const MachineOperand &MO) {
    return MO.getReg() && !MO.isUndef() &&
           Writer.modifiesRegister(MO.getReg(), &registersOf(Writer));
  });
}

MachineOperand *spillSlotOf(MachineInstr &MI) {
  for (MachineOperand &MO : MI.operands())
    if (MO.isFI() &&
        MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(MO.getIndex()))
      return &MO;
  return nullptr;
}

bool isSpill(MachineInstr &MI) {
  return spillSlotOf(MI) && MI.mayStore() && !MI.mayLoad();
}
bool isReload(MachineInstr &MI) {
  return spillSlotOf(MI) && !MI.mayStore() && MI.getNumExplicitDefs() == 1 &&
         !MI.getOperand(0).isTied();
}

UndoFault setRegister(MachineOperand &MO, Register New) {
  Register Old = MO.getReg();
  bool WasRenamable = MO.isRenamable();
  MO.setReg(New);
  return [&MO, Old, WasRenamable] {
    MO.setReg(Old);
    MO.setIsRenamable(WasRenamable);
  };
}

UndoFault both(UndoFault First, UndoFault Second) {
  return [First = std::move(First), Second = std::move(Second)] {
    Second();
    First();
  };
}

UndoFault drop(MachineInstr &MI) {
  MachineBasicBlock *MBB = MI.getParent();
  auto Next = std::next(MI.getIterator());
  MBB->remove(&MI);
  return [MBB, Next, &MI] { MBB->insert(Next, &MI); };
}

UndoFault insertCopyOf(const MachineInstr &Original, MachineInstr &Before) {
  MachineInstr *Clone = Before.getMF()->CloneMachineInstr(&Original);
  Before.getParent()->insert(Before.getIterator(), Clone);
  return [Clone] { Clone->eraseFromParent(); };
}

UndoFault moveBefore(MachineInstr &MI, MachineInstr &Before) {
  UndoFault Inserted = insertCopyOf(MI, Before);
  return both(Inserted, drop(MI));
}

/// Gives an operand that \p Accepts another register of its class.
UndoFault reassign(MachineInstr &MI, Random &R, OperandTest Accepts,
                   bool Overlapping = false) {
  const TargetRegisterInfo &TRI = registersOf(MI);
  SmallVector<std::pair<MachineOperand *, MCPhysReg>> Options;
  for (MachineOperand &MO : MI.explicit_operands()) {
    if (!isAllocated(MO) || !Accepts(MO))
      continue;
    const TargetRegisterClass *Class =
        compat::operandClass(*MI.getMF(), MI.getDesc(), MO.getOperandNo());
    for (MCPhysReg Reg : Class ? Class->getRegisters() : ArrayRef<MCPhysReg>())
      if (Reg != MO.getReg() && MI.getMF()->getRegInfo().isAllocatable(Reg) &&
          TRI.regsOverlap(Reg, MO.getReg()) == Overlapping)
        Options.emplace_back(&MO, Reg);
  }
  if (Options.empty())
    return nullptr;
  auto [Operand, Reg] = pick(Options, R);
  return setRegister(*Operand, Reg);
}

UndoFault wrongRegister(MachineInstr &MI, Random &R) {
  return reassign(MI, R, [](const MachineOperand &MO) {
    return MO.isUse() && !MO.isTied();
  });
}

UndoFault wrongDestination(MachineInstr &MI, Random &R) {
  return reassign(MI, R, [](const MachineOperand &MO) {
    return MO.isDef() && !MO.isTied() && !MO.isDead();
  });
}

UndoFault overlappingTuple(MachineInstr &MI, Random &R) {
  return reassign(
      MI, R,
      [](const MachineOperand &MO) { return !MO.isTied() && !MO.isDead(); },
      true);
}

UndoFault brokenTie(MachineInstr &MI, Random &R) {
  return reassign(MI, R, [](const MachineOperand &MO) {
    return MO.isDef() && MO.isTied();
  });
}

UndoFault brokenEarlyClobber(MachineInstr &MI, Random &) {
  const TargetRegisterInfo &TRI = registersOf(MI);
  for (MachineOperand &Def : MI.all_defs())
    for (MachineOperand &Use : MI.all_uses())
      if (isAllocated(Def) && Def.isEarlyClobber() && isAllocated(Use) &&
          !Use.isTied() &&
          any_of(compat::registerClasses(TRI), [&](auto *Class) {
            return Class->contains(Def.getReg(), Use.getReg());
          }))
        return setRegister(Use, Def.getReg());
  return nullptr;
}

UndoFault swappedOperands(MachineInstr &MI, Random &) {
  if (MI.isCommutable() || MI.isCall() || MI.mayLoad())
    return nullptr;
  auto ClassOf = [&](const MachineOperand &MO) {
    return compat::operandClass(*MI.getMF(), MI.getDesc(), MO.getOperandNo());
  };
  for (MachineOperand &A : MI.explicit_uses())
    for (MachineOperand &B : MI.explicit_uses())
      if (isAllocated(A) && isAllocated(B) && A.getReg() != B.getReg() &&
          !A.isTied() && !B.isTied() && ClassOf(A) &&
          ClassOf(A) == ClassOf(B)) {
        Register OfA = A.getReg();
        UndoFault First = setRegister(A, B.getReg());
        return both(First, setRegister(B, OfA));
      }
  return nullptr;
}

UndoFault droppedSpill(MachineInstr &MI, Random &) {
  return isSpill(MI) ? drop(MI) : nullptr;
}
UndoFault droppedReload(MachineInstr &MI, Random &) {
  return isReload(MI) ? drop(MI) : nullptr;
}
UndoFault droppedCopy(MachineInstr &MI, Random &) {
  return MI.isCopy() && !MI.isIdentityCopy() && !MI.getOperand(0).isDead()
             ? drop(MI)
             : nullptr;
}
UndoFault droppedStore(MachineInstr &MI, Random &) {
  return MI.mayStore() && !spillSlotOf(MI) && !MI.isCall() && !MI.isTerminator()
             ? drop(MI)
             : nullptr;
}

std::optional<int> otherSlot(const MachineFrameInfo &Frame, int Own,
                             Random &R) {
  SmallVector<int> Slots;
  for (int Index = 0; Index < Frame.getObjectIndexEnd(); ++Index)
    if (Index != Own && !Frame.isDeadObjectIndex(Index) &&
        Frame.isSpillSlotObjectIndex(Index) &&
        Frame.getObjectSize(Index) >= Frame.getObjectSize(Own))
      Slots.push_back(Index);
  return Slots.empty() ? std::nullopt : std::optional(pick(Slots, R));
}

/// Redirects one access to another slot, or all accesses to its slot.
UndoFault redirect(MachineInstr &MI, Random &R, bool All) {
  MachineOperand *Slot = spillSlotOf(MI);
  std::optional<int> New =
      Slot ? otherSlot(MI.getMF()->getFrameInfo(), Slot->getIndex(), R)
           : std::nullopt;
  if (!New)
    return nullptr;
  int Old = Slot->getIndex();
  SmallVector<MachineOperand *> Changed;
  for (MachineBasicBlock &MBB : *MI.getMF())
    for (MachineInstr &Each : MBB)
      if (MachineOperand *Found = spillSlotOf(Each);
          Found && Found->getIndex() == Old && (All || Found == Slot))
        Changed.push_back(Found);
  auto SetAll = [Changed](int Index) {
    for (MachineOperand *Each : Changed)
      Each->setIndex(Index);
  };
  SetAll(*New);
  return [SetAll, Old] { SetAll(Old); };
}

UndoFault wrongSlot(MachineInstr &MI, Random &R) {
  return redirect(MI, R, false);
}
UndoFault sharedSlot(MachineInstr &MI, Random &R) {
  return redirect(MI, R, true);
}

UndoFault shortSlot(MachineInstr &MI, Random &) {
  if (!isSpill(MI) || !MI.hasOneMemOperand())
    return nullptr;
  MachineFrameInfo &Frame = MI.getMF()->getFrameInfo();
  int Index = spillSlotOf(MI)->getIndex();
  int64_t Size = Frame.getObjectSize(Index);
  Frame.setObjectSize(
      Index,
      (*MI.memoperands_begin())->getSize().getValue().getKnownMinValue() / 2);
  return [&Frame, Index, Size] { Frame.setObjectSize(Index, Size); };
}

UndoFault narrowCopy(MachineInstr &MI, Random &) {
  if (!MI.isCopy() || MI.isIdentityCopy() || MI.getOperand(0).isDead())
    return nullptr;
  const TargetRegisterInfo &TRI = registersOf(MI);
  for (MCSubRegIndexIterator Part(MI.getOperand(0).getReg(), &TRI);
       Part.isValid(); ++Part)
    if (MCRegister From =
            TRI.getSubReg(MI.getOperand(1).getReg(), Part.getSubRegIndex());
        From && !compat::isArtificial(TRI, From)) {
      UndoFault First = setRegister(MI.getOperand(0), Part.getSubReg());
      return both(First, setRegister(MI.getOperand(1), From));
    }
  return nullptr;
}

/// Hoists the first reload after a call, into a register that the call
/// clobbers.
UndoFault liveAcrossCall(MachineInstr &MI, Random &) {
  if (!MI.isCall())
    return nullptr;
  for (MachineInstr *Next = following(MI); Next; Next = following(*Next))
    if (isReload(*Next))
      return MI.modifiesRegister(Next->getOperand(0).getReg(), &registersOf(MI))
                 ? moveBefore(*Next, MI)
                 : nullptr;
  return nullptr;
}

bool isRepeatable(const MachineInstr &MI) {
  return !MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects() &&
         !MI.isCall() && !MI.isTerminator() && !MI.isTransient();
}

/// Computes a value again at its use, after one of its inputs has changed.
UndoFault staleRematerialization(MachineInstr &MI, Random &) {
  if (!isRepeatable(MI) || MI.getNumExplicitDefs() != 1 ||
      !isAllocated(MI.getOperand(0)))
    return nullptr;
  Register Result = MI.getOperand(0).getReg();
  bool IsStale = feeds(MI, MI);
  for (MachineInstr *Next = following(MI); Next && !Next->isTerminator();
       Next = following(*Next)) {
    if (IsStale && Next->readsRegister(Result, &registersOf(MI)))
      return insertCopyOf(MI, *Next);
    if (Next->modifiesRegister(Result, &registersOf(MI)))
      break;
    IsStale |= feeds(*Next, MI);
  }
  return nullptr;
}

/// Puts another instruction that sets the flags just before one that reads
/// them.
UndoFault clobberedFlags(MachineInstr &MI, Random &R) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  SmallVector<MachineInstr *> Setters;
  for (MCPhysReg Flags : MI.getDesc().implicit_uses())
    if (!MRI.isAllocatable(Flags) && !MRI.isReserved(Flags))
      for (MachineInstr &Each : MRI.def_instructions(Flags))
        if (isRepeatable(Each) && Each.getParent() != MI.getParent())
          Setters.push_back(&Each);
  return Setters.empty() ? nullptr : insertCopyOf(*pick(Setters, R), MI);
}

/// Two copies of a parallel copy, in the order that loses a value.
UndoFault swappedCopies(MachineInstr &MI, Random &) {
  MachineInstr *Next = following(MI);
  return MI.isCopy() && Next && Next->isCopy() && feeds(*Next, MI)
             ? moveBefore(*Next, MI)
             : nullptr;
}

/// Puts a spill, a reload or a copy of a GPU's vector on the other side of the
/// next or the last change to the mask of threads in its block.
UndoFault underOtherMask(MachineInstr &MI, Random &R) {
  if (!MI.getMF()->getTarget().getTargetTriple().isAMDGCN() ||
      (!isSpill(MI) && !isReload(MI) && !MI.isCopy()))
    return nullptr;
  MCRegister Exec = TargetNames::of(MI.getMF()->getSubtarget()).reg("EXEC");
  bool GoesUp = R() % 2;
  for (MachineInstr *Other = &MI;
       (Other = GoesUp ? Other->getPrevNode() : Other->getNextNode());) {
    if (Other->modifiesRegister(Exec, &registersOf(MI)) && !Other->isCall() &&
        !Other->isCopy()) {
      MachineInstr *Before = GoesUp ? Other : Other->getNextNode();
      return Before ? moveBefore(MI, *Before) : nullptr;
    }
    if (feeds(MI, *Other) || feeds(*Other, MI))
      break;
  }
  return nullptr;
}

/// Two accesses of one type, at one address or through two unrelated pointers.
bool cannotBeToldApart(const MachineInstr &First, const MachineInstr &Second) {
  if (First.memoperands_empty() || Second.memoperands_empty())
    return false;
  const MachineMemOperand &A = *First.memoperands().front(),
                          &B = *Second.memoperands().front();
  if (!A.getValue() || !B.getValue())
    return !A.getPseudoValue() && !B.getPseudoValue() &&
           First.mayAlias(static_cast<AAResults *>(nullptr), Second, false);
  if (A.getValue() == B.getValue())
    return A.getOffset() == B.getOffset();
  const Value *OfA = getUnderlyingObject(A.getValue()),
              *OfB = getUnderlyingObject(B.getValue());
  auto IsOpaque = [](const Value *Object) {
    return isa<Argument, LoadInst>(Object) && !isIdentifiedObject(Object);
  };
  return OfA != OfB && IsOpaque(OfA) && IsOpaque(OfB) &&
         A.getAAInfo() == B.getAAInfo() && !A.getAAInfo().Scope;
}

UndoFault loadPastStore(MachineInstr &MI, Random &) {
  MachineInstr *Next = following(MI);
  if (!Next || spillSlotOf(MI) || spillSlotOf(*Next) || MI.isCall() ||
      Next->isCall() || Next->isTerminator())
    return nullptr;
  bool Crosses =
      (MI.mayLoad() && Next->mayStore()) || (MI.mayStore() && Next->mayLoad());
  return Crosses && !feeds(MI, *Next) && !feeds(*Next, MI) &&
                 cannotBeToldApart(MI, *Next)
             ? moveBefore(*Next, MI)
             : nullptr;
}

} // namespace

ArrayRef<FaultKind> faultKinds() {
  static const FaultKind Kinds[] = {
      {"wrong register", wrongRegister},
      {"wrong destination", wrongDestination},
      {"overlapping tuple", overlappingTuple},
      {"swapped operands", swappedOperands},
      {"dropped spill", droppedSpill},
      {"dropped reload", droppedReload},
      {"dropped copy", droppedCopy},
      {"dropped store", droppedStore},
      {"wrong slot", wrongSlot},
      {"shared slot", sharedSlot},
      {"short slot", shortSlot},
      {"narrow copy", narrowCopy},
      {"live across a call", liveAcrossCall},
      {"broken tie", brokenTie},
      {"broken early clobber", brokenEarlyClobber},
      {"stale rematerialization", staleRematerialization},
      {"clobbered flags", clobberedFlags},
      {"swapped copies", swappedCopies},
      {"load moved past a store", loadPastStore},
      {"moved under another mask", underOtherMask},
  };
  return Kinds;
}

UndoFault injectFault(const FaultKind &Kind, MachineFunction &MF, Random &R,
                      const MachineInstr **Where) {
  std::vector<MachineInstr *> Sites;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (!MI.isMetaInstruction() && !MI.isBundled())
        Sites.push_back(&MI);
  std::shuffle(Sites.begin(), Sites.end(), R);
  for (MachineInstr *Site : Sites)
    if (UndoFault Undo = Kind.InjectAt(*Site, R)) {
      if (Where)
        *Where = Site;
      return Undo;
    }
  return nullptr;
}

} // namespace rafuzz
