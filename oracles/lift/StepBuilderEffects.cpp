// Which of the builder's computations are effects, and what memory they touch.

#include "oracles/lift/StepBuilder.h"

#include "oracles/lift/Exits.h"
#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static bool isInvariant(const MachineMemOperand &Access,
                        const MachineFrameInfo &Frame) {
  const PseudoSourceValue *Pseudo = Access.getPseudoValue();
  return !Access.isStore() &&
         ((Access.isInvariant() && Access.isDereferenceable()) ||
          (Pseudo && Pseudo->isConstant(&Frame)));
}

static MemoryAccess::Ordering
orderingOf(ArrayRef<const MachineMemOperand *> Operands) {
  MemoryAccess::Ordering Strictest = MemoryAccess::Plain;
  for (const MachineMemOperand *Each : Operands)
    if (isStrongerThanMonotonic(Each->getMergedOrdering()))
      return MemoryAccess::Synchronizing;
    else if (!Each->isUnordered())
      Strictest = MemoryAccess::Volatile;
  return Strictest;
}

/// Strict arithmetic depends on modes that assembly may set.
static bool sparesMemory(const MachineInstr &MI) {
  return (MI.getOpcode() == TargetOpcode::INLINEASM || MI.isEHLabel()) &&
         !MI.mayStore(MachineInstr::IgnoreBundle) &&
         &MI != unwindingCall(*MI.getParent()) &&
         !MI.getMF()->getFunction().hasFnAttribute(Attribute::StrictFP);
}

void StepBuilder::findBase(const Operation &Op, MemoryAccess &Access) {
  if (Op.MemoryBytes) {
    Access.Base = 0;
    Access.Width = Op.MemoryBytes;
    return;
  }
  SmallVector<const MachineOperand *, 2> Bases;
  LocationSize Width = LocationSize::precise(0);
  if (!compat::decodeAddress(*MI, Bases, Access.Offset, Access.IsScalable,
                             Width) ||
      Bases.empty() || !Width.hasValue())
    return;
  for (const MachineOperand *Other : drop_begin(Bases)) {
    const Place *Use = find_if(Op.Uses, [&](const Place &Each) {
      return Other->isReg() && Each.sameBytes(Where.of(*Other));
    });
    if (Use == Op.Uses.end())
      return;
    Access.OtherBases.push_back(Use - Op.Uses.begin());
  }
  std::optional<Place> Base;
  if (!Replaced.empty()) {
    Base = Replaced.front().Address;
    Access.Offset = 0;
  } else if (Bases[0]->isReg() && Bases[0]->getReg()) {
    Base = Where.of(*Bases[0]);
  }
  const Place *Use = find_if(Op.Uses, [&](const Place &Each) {
    return Base && Each.sameBytes(*Base);
  });
  if (Use != Op.Uses.end())
    Access.Base = Use - Op.Uses.begin();
  else if (Bases[0]->isFI())
    Access.FrameIndex = Bases[0]->getIndex();
  else
    return;
  Access.Width = Width.getValue().getKnownMinValue();
  // Where the frame is followed, offsets are at the modelled vector length.
  if (!Replaced.empty() && std::exchange(Access.IsScalable, false))
    Access.Width *= ModelledVectorScale;
}

bool StepBuilder::isBarrier(const Operation &Op) const {
  const MCInstrDesc *Desc = Op.Desc;
  if (!Desc)
    return Op.Access == Operation::Memory::Fence;
  if (Op.Access == Operation::Memory::Fence || Desc->isCall() ||
      Desc->isTerminator() || MI->isPosition())
    return true;
  return Desc == &MI->getDesc() ? MI->hasUnmodeledSideEffects()
                                : Desc->hasUnmodeledSideEffects();
}

void StepBuilder::classify(const Operation &Op) {
  using Memory = Operation::Memory;
  const MCInstrDesc *Desc = Op.Desc;
  if (Op.Access == Memory::Guard || Op.Access == Memory::Branch) {
    if (Op.Access == Memory::Guard)
      Guard = Out.Steps.size();
    Next.Kind = Effect::Branch;
    return;
  }
  if (isBarrier(Op)) {
    Next.Kind = Desc && Desc->isConditionalBranch() && branchTarget(*MI)
                    ? Effect::Branch
                    : Effect::Barrier;
    Next.ReturnsTwice =
        Desc && Desc->isCall() && !Desc->isReturn() &&
        (Facts.HidesSecondReturn ? !calleeOf(*MI) : returnsTwice(*MI));
    Next.SparesMemory = Desc && sparesMemory(*MI);
    if (Next.SparesMemory && isInput()) {
      Next.Access = Accesses.size();
      MemoryAccess &Own = Accesses.emplace_back();
      Own.Order = MemoryAccess::Volatile;
      Own.Loads = MI->mayLoad(MachineInstr::IgnoreBundle);
    }
    return;
  }
  constexpr auto Alone = MachineInstr::IgnoreBundle;
  bool IsOwn = MI && Desc == &MI->getDesc();
  bool AsDeclared = Desc && Op.Access == Memory::AsDeclared;
  bool Loads = Op.Access == Memory::Load ||
               (AsDeclared && (IsOwn ? MI->mayLoad(Alone) : Desc->mayLoad()));
  bool Stores =
      Op.Access == Memory::Store ||
      (AsDeclared && (IsOwn ? MI->mayStore(Alone) : Desc->mayStore()));
  // x87's zero and one say that they may raise, and are made again anywhere.
  bool HasNoOperand = Desc && Desc->isRematerializable() &&
                      Desc->getNumOperands() == Desc->getNumDefs();
  bool Raises = Desc && Desc->mayRaiseFPException() && !HasNoOperand &&
                !MI->getFlag(MachineInstr::NoFPExcept);
  Raises |= Op.MustHappen;
  if (!Loads && !Stores && !Raises && !Op.IsOrdered)
    return;

  const MachineFrameInfo &Objects = MF.getFrameInfo();
  MemoryAccess Access;
  for (const MachineMemOperand *Each : MI->memoperands())
    if (AsDeclared || (Loads && Each->isLoad()) || (Stores && Each->isStore()))
      Access.Operands.push_back(Each);
  ArrayRef<const MachineMemOperand *> Operands = Access.Operands;
  Access.Order = orderingOf(Operands);
  bool IsVolatile = Access.Order != MemoryAccess::Plain;
  if (Op.IsOrdered && !IsVolatile)
    Access.Order = MemoryAccess::Volatile;
  bool ReadsArgument = any_of(MI->operands(), [&](const MachineOperand &MO) {
    return MO.isFI() && Objects.isImmutableObjectIndex(MO.getIndex());
  });
  // Even an object of the frame may be reached through a register.
  auto IsComputed = [&](const MachineMemOperand *Each) {
    return !Each->getPseudoValue() ||
           (isa<FixedStackPseudoSourceValue>(Each->getPseudoValue()) &&
            !isFrameLowered(MF) &&
            none_of(MI->operands(), std::mem_fn(&MachineOperand::isFI)));
  };
  Next.Dereferences = Loads && !ReadsArgument &&
                      (isInput() || !Op.CannotFault) &&
                      (Operands.empty() || any_of(Operands, IsComputed));
  bool IsConstant =
      !Stores && !IsVolatile &&
      (ReadsArgument || (!Operands.empty() && all_of(Operands, [&](auto *Each) {
         return isInvariant(*Each, Objects);
       })));
  Next.Loads = Access.Loads = Loads && !IsConstant;
  Access.Stores = Stores;
  // Passes drop memory operands, so an input's load without them is an ordinary
  // one, and an output's may be of either kind.
  bool MayBeVolatile = !isInput() && Loads && Operands.empty();
  if (Stores || IsVolatile || MayBeVolatile || Raises || Op.IsOrdered)
    Next.Kind = Effect::Store;
  Next.IsVolatile = IsVolatile;
  // Merged tails keep the memory operands of both, so their number says
  // nothing.
  Next.IsIndivisible = IsVolatile && !AsDeclared && !MI->isPseudo() &&
                       any_of(Operands, [&](const MachineMemOperand *Each) {
                         return Each->getSize() != uint64_t(Op.MemoryBytes);
                       });
  Next.IsOptional = !isInput() && !Stores && !Op.IsOrdered && !Op.MustHappen;
  Next.MayBePlain = Next.IsOptional && MayBeVolatile;
  if (!isInput() || (!Next.Loads && Next.Kind == Effect::Pure))
    return;
  if (Loads || Stores)
    findBase(Op, Access);
  Next.Access = Accesses.size();
  Accesses.push_back(std::move(Access));
}

} // namespace rafuzz
