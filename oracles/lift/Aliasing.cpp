#include "oracles/lift/Aliasing.h"

#include "oracles/lift/TargetRules.h"
#include "support/LLVMVersion.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace rafuzz {

/// The analyses that llc gives its scheduler.
struct Aliasing::Analyses {
  explicit Analyses(llvm::Function &F)
      : LibraryNames(Triple(F.getParent()->getTargetTriple())),
        Library(LibraryNames), Assumptions(F), Dominators(F),
        Basic(F.getDataLayout(), F, Library, Assumptions, &Dominators),
        Types(compat::typeBasedAliasAnalysis<TypeBasedAAResult>()),
        All(Library) {
    All.addAAResult(Basic);
    All.addAAResult(Scopes);
    All.addAAResult(Types);
  }

  TargetLibraryInfoImpl LibraryNames;
  TargetLibraryInfo Library;
  AssumptionCache Assumptions;
  DominatorTree Dominators;
  BasicAAResult Basic;
  ScopedNoAliasAAResult Scopes;
  TypeBasedAAResult Types;
  AAResults All;
};

Aliasing::Aliasing(const MachineFunction &MF) : MF(MF) {}
Aliasing::~Aliasing() = default;

static bool overlap(int64_t A, uint64_t SizeA, int64_t B, uint64_t SizeB) {
  return A < B ? uint64_t(B - A) < SizeA : uint64_t(A - B) < SizeB;
}

static bool hasFixedSize(const MachineMemOperand &Access) {
  return Access.getSize().hasValue() && !Access.getSize().isScalable();
}

static bool overlapInOneObject(const MachineMemOperand &A,
                               const MachineMemOperand &B) {
  return !hasFixedSize(A) || !hasFixedSize(B) ||
         overlap(A.getOffset(), A.getSize().getValue().getFixedValue(),
                 B.getOffset(), B.getSize().getValue().getFixedValue());
}

/// The variables and allocations that \p Access may point into, if all known.
static SmallVector<Value *> identifiedObjects(const MachineMemOperand &Access) {
  SmallVector<Value *> Objects;
  if (!Access.getValue() ||
      !getUnderlyingObjectsForCodeGen(Access.getValue(), Objects))
    Objects.clear();
  return Objects;
}

bool Aliasing::mayAliasInIR(const MachineMemOperand &A,
                            const MachineMemOperand &B) {
  SmallVector<Value *> OfA = identifiedObjects(A), OfB = identifiedObjects(B);
  if (!OfA.empty() && !OfB.empty() &&
      none_of(OfA, [&](Value *Object) { return is_contained(OfB, Object); }))
    return false;

  // An IR location starts at its pointer. Moving both accesses down by the
  // lesser offset keeps their distance.
  int64_t Least = std::min(A.getOffset(), B.getOffset());
  auto LocationOf = [&](const MachineMemOperand &Access) {
    LocationSize Size = Access.getSize();
    if (hasFixedSize(Access))
      Size = LocationSize::precise(Size.getValue().getFixedValue() +
                                   Access.getOffset() - Least);
    return MemoryLocation(Access.getValue(), Size, Access.getAAInfo());
  };
  if (!IR)
    IR = std::make_unique<Analyses>(
        const_cast<llvm::Function &>(MF.getFunction()));
  AliasResult Answer = IR->All.alias(LocationOf(A), LocationOf(B));
  WasInDoubt = Answer == AliasResult::MayAlias;
  return Answer != AliasResult::NoAlias;
}

bool Aliasing::mayAlias(const MachineMemOperand &A,
                        const MachineMemOperand &B) {
  if (!TargetRules::of(MF).mayOverlap(A, B))
    return false;
  const PseudoSourceValue *PseudoA = A.getPseudoValue();
  const PseudoSourceValue *PseudoB = B.getPseudoValue();
  const auto *SlotA = dyn_cast_or_null<FixedStackPseudoSourceValue>(PseudoA);
  const auto *SlotB = dyn_cast_or_null<FixedStackPseudoSourceValue>(PseudoB);
  // The arguments of a tail call take the place of the incoming ones.
  if (SlotA && SlotB && SlotA != SlotB && SlotA->getFrameIndex() < 0 &&
      SlotB->getFrameIndex() < 0 && hasFixedSize(A) && hasFixedSize(B)) {
    const MachineFrameInfo &Frame = MF.getFrameInfo();
    return overlap(
        Frame.getObjectOffset(SlotA->getFrameIndex()) + A.getOffset(),
        A.getSize().getValue().getFixedValue(),
        Frame.getObjectOffset(SlotB->getFrameIndex()) + B.getOffset(),
        B.getSize().getValue().getFixedValue());
  }
  if (PseudoA && PseudoB)
    return PseudoA == PseudoB && overlapInOneObject(A, B);
  if (const PseudoSourceValue *Pseudo = PseudoA ? PseudoA : PseudoB) {
    const MachineFrameInfo &Frame = MF.getFrameInfo();
    SmallVector<Value *> Objects = identifiedObjects(PseudoA ? B : A);
    const auto *Slot = dyn_cast<FixedStackPseudoSourceValue>(Pseudo);
    if (Slot &&
        is_contained(Objects, Frame.getObjectAllocation(Slot->getFrameIndex())))
      return true;
    return Objects.empty() && Pseudo->mayAlias(&Frame);
  }
  if (!A.getValue() || !B.getValue())
    return true;
  if (A.getValue() == B.getValue() && hasFixedSize(A) && hasFixedSize(B))
    return overlapInOneObject(A, B);
  return mayAliasInIR(A, B);
}

bool Aliasing::mayAlias(const MemoryAccess &A, const MemoryAccess &B,
                        std::optional<int64_t> Apart) {
  WasInDoubt = false;
  if (A.Order != MemoryAccess::Plain && B.Order != MemoryAccess::Plain)
    return true;
  if (!(A.Loads || A.Stores) || !(B.Loads || B.Stores))
    return false;
  if (std::max(A.Order, B.Order) == MemoryAccess::Synchronizing)
    return true;
  if (!A.Stores && !B.Stores)
    return false;
  if (A.Base == flat::None && B.Base == flat::None &&
      A.FrameIndex == B.FrameIndex)
    Apart = 0;
  if (A.Width && B.Width && Apart && A.IsScalable == B.IsScalable &&
      (!A.IsScalable || !*Apart) &&
      !overlap(A.Offset, A.Width, *Apart + B.Offset, B.Width))
    return false;
  if (A.Operands.empty() || B.Operands.empty())
    return true;
  for (const MachineMemOperand *OfA : A.Operands)
    for (const MachineMemOperand *OfB : B.Operands)
      if (mayAlias(*OfA, *OfB))
        return true;
  return false;
}

} // namespace rafuzz
