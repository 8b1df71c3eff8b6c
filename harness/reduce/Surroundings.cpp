// Everything but the instructions themselves: annotations, the IR, the flags.

#include "harness/reduce/Reductions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// One kind of annotation, which all instructions lose at once.
using Annotation = void (*)(Draft &, MachineInstr &);

void removeDebugInfo(Draft &D, MachineInstr &MI) {
  MI.setDebugLoc({});
  MI.dropDebugNumber();
  D.MF.getVariableDbgInfo().clear();
  D.Shape.Omitted = {"callSites", "debugValueSubstitutions", "debugInstrRef"};
  if (MI.isDebugInstr())
    discard(MI);
}

void removeReferencesToIR(Draft &D, MachineInstr &MI) {
  SmallVector<MachineMemOperand *> Plain;
  for (const MachineMemOperand *Old : MI.memoperands())
    Plain.push_back(compat::plainAccess(
        D.MF, *Old,
        Old->getValue() ? MachinePointerInfo(Old->getAddrSpace())
                        : Old->getPointerInfo()));
  MI.setMemRefs(D.MF, Plain);
  for (MachineOperand &MO : MI.operands())
    if (MO.isGlobal() && MO.getGlobal()->hasName())
      MO.ChangeToES(D.MF.createExternalSymbolName(MO.getGlobal()->getName()),
                    MO.getTargetFlags());
  for (unsigned Index = MI.getNumOperands(); MI.isInlineAsm() && Index--;)
    if (MI.getOperand(Index).isMetadata())
      discardOperand(MI, Index);
}

void removeMemoryOperands(Draft &D, MachineInstr &MI) { MI.dropMemRefs(D.MF); }

void removeLivenessFlags(Draft &, MachineInstr &MI) {
  for (MachineOperand &MO : MI.operands())
    if (isVirtual(MO))
      MO.isDef() ? MO.setIsDead(false) : MO.setIsKill(false);
}

void emptyBody(Function &F) {
  F.deleteBody();
  F.setComdat(nullptr);
  new UnreachableInst(F.getContext(),
                      BasicBlock::Create(F.getContext(), "", &F));
}

} // namespace

void removeAnnotations(Draft &D, Keeper Keep) {
  for (Annotation Remove : {removeMemoryOperands, removeLivenessFlags,
                            removeReferencesToIR, removeDebugInfo})
    if (!Keep())
      for (MachineInstr *MI : D.instructions())
        Remove(D, *MI);
}

void stripModule(Draft &D, Keeper Keep) {
  if (!D.Shape.HasIR || Keep())
    return;
  for (MachineBasicBlock &Block : D.MF)
    Block.clearBasicBlock();
  MachineFrameInfo &Frame = D.MF.getFrameInfo();
  for (int Index : seq(Frame.getObjectIndexEnd()))
    Frame.clearObjectAllocation(Index);
  DenseSet<const GlobalValue *> Needed = {&D.MF.getFunction()};
  for (const MachineInstr *MI : D.instructions())
    for (const MachineOperand &MO : MI->operands())
      if (MO.isGlobal())
        Needed.insert(MO.getGlobal());

  Function &F = D.MF.getFunction();
  Module &M = *F.getParent();
  Constant *Personality = F.hasPersonalityFn() ? F.getPersonalityFn() : nullptr;
  StripDebugInfo(M);
  for (Function &Each : M)
    Each.deleteBody();
  for (GlobalVariable &Each : M.globals())
    Each.setInitializer(nullptr);
  emptyBody(F);
  F.setPersonalityFn(Personality);
  for (GlobalObject &Each : M.global_objects()) {
    Each.setLinkage(GlobalValue::ExternalLinkage);
    Each.setComdat(nullptr);
    Each.clearMetadata();
  }
  for (GlobalValue *Each : to_vector(make_pointer_range(M.global_values()))) {
    Each->removeDeadConstantUsers();
    if (Each->use_empty() && !Needed.contains(Each))
      Each->eraseFromParent();
  }
  for (NamedMDNode &Each : make_early_inc_range(M.named_metadata()))
    Each.eraseFromParent();
}

void omitFields(Draft &D, std::vector<std::string> Fields) {
  // A frame that denies its calls is laid out wrongly, which would show once
  // the fault is mended.
  if (any_of(D.instructions(), [](const MachineInstr *MI) {
        return MI->isCall() && !MI->isReturn();
      }))
    erase(Fields, "frameInfo");
  D.Shape.Omitted = std::move(Fields);
}

void removeModule(Draft &D, Keeper Keep) {
  if (!D.Shape.HasIR || Keep())
    return;
  D.Shape.HasIR = false;
  // The instructions are valid only for the processor that the IR names.
  for (auto [Attribute, Flag] :
       {std::pair("target-cpu", "mcpu"), {"target-features", "mattr"}})
    if (StringRef Value =
            D.MF.getFunction().getFnAttribute(Attribute).getValueAsString();
        !Value.empty())
      D.Flags.set(Flag, withoutRepeats(Value));
}

void removeOptions(Draft &D, Keeper Keep) {
  static constexpr StringLiteral Needed[] = {"mtriple",
                                             "march",
                                             "mcpu",
                                             "mattr",
                                             "x",
                                             "load",
                                             "run-pass",
                                             "start-before",
                                             "start-after",
                                             "stop-before",
                                             "stop-after",
                                             "regalloc",
                                             "optimize-regalloc"};
  LlcFlags All = D.Flags;
  for (const LlcFlags::Flag &Each : All.all())
    if (!is_contained(Needed, Each.Name) && !Keep())
      D.Flags.remove(Each.Name);
}

void removeLiveIns(Draft &D, Keeper Keep) {
  if (!D.MRI.tracksLiveness())
    return;
  for (MachineBasicBlock &Block : D.MF)
    for (auto LiveIn : to_vector(Block.liveins())) {
      bool IsRead = any_of(D.instructions(), [&](const MachineInstr *MI) {
        return MI->readsRegister(LiveIn.PhysReg, &D.TRI);
      });
      if (!IsRead && !Keep())
        Block.removeLiveIn(LiveIn.PhysReg);
    }
}

} // namespace rafuzz
