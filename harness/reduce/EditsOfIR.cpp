#include "harness/reduce/EditsOfIR.h"

#include "support/LLVMVersion.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace rafuzz::ir {
namespace {

std::vector<Instruction *> instructionsOf(Function &F) {
  std::vector<Instruction *> All;
  for (BasicBlock &Block : F)
    for (Instruction &I : Block)
      if (!I.isTerminator())
        All.push_back(&I);
  return All;
}

void removeOtherFunctions(Function &F, Keeper Keep) {
  if (Keep())
    return;
  for (Function &Other : *F.getParent())
    if (&Other != &F) {
      Other.deleteBody();
      Other.setComdat(nullptr);
    }
}

void removeInitializers(Function &F, Keeper Keep) {
  for (GlobalVariable &Each : F.getParent()->globals())
    if (Each.hasInitializer() && !Keep()) {
      Each.setInitializer(nullptr);
      Each.setLinkage(GlobalValue::ExternalLinkage);
      Each.setComdat(nullptr);
    }
}

void removeMetadata(Function &F, Keeper Keep) {
  Module &M = *F.getParent();
  if (!Keep())
    StripDebugInfo(M);
  for (NamedMDNode &Each : make_early_inc_range(M.named_metadata()))
    if (!Keep())
      Each.eraseFromParent();
  for (Instruction &I : instructions(F))
    if (I.hasMetadataOtherThanDebugLoc() && !Keep())
      I.dropUnknownNonDebugMetadata();
}

void removeAttributes(Function &F, Keeper Keep) {
  for (Function &Other : *F.getParent())
    for (Attribute Each : Other.getAttributes().getFnAttrs())
      if ((Each.isStringAttribute() || !Other.isIntrinsic()) && !Keep())
        Each.isStringAttribute() ? Other.removeFnAttr(Each.getKindAsString())
                                 : Other.removeFnAttr(Each.getKindAsEnum());
  if (F.hasPersonalityFn() && !Keep())
    F.setPersonalityFn(nullptr);
}

void returnEarly(Function &F, Keeper Keep) {
  for (BasicBlock &Block : F) {
    if (succ_empty(&Block) || !Block.getTerminator()->use_empty() || Keep())
      continue;
    for (BasicBlock *Next : successors(&Block))
      Next->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
    Block.getTerminator()->eraseFromParent();
    Type *Result = F.getReturnType();
    IRBuilder<>(&Block).CreateRet(
        Result->isVoidTy() ? nullptr : Constant::getNullValue(Result));
  }
}

bool isCalledBy(const Instruction &I, unsigned Operand) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->isCallee(&I.getOperandUse(Operand));
}

/// Null if there is none. A number is small enough for a shift, and no zero
/// that could be divided by.
Value *standInFor(Instruction &I) {
  Type *Kind = I.getType();
  if (Kind->isIntegerTy() && Kind->getIntegerBitWidth() >= 8)
    return ConstantInt::get(Kind,
                            1 + I.getFunction()->getInstructionCount() % 7);
  if (any_of(I.uses(), [](const Use &Each) {
        return isCalledBy(cast<Instruction>(*Each.getUser()),
                          Each.getOperandNo());
      }))
    return nullptr;
  for (Argument &Each : I.getFunction()->args())
    if (Each.getType() == Kind)
      return &Each;
  return Kind->isTokenTy() || Kind->isTargetExtTy() || Kind->isPointerTy()
             ? nullptr
             : Constant::getNullValue(Kind);
}

/// Whether \p I has no uses left.
bool release(Instruction &I) {
  if (Value *StandIn = I.use_empty() ? nullptr : standInFor(I))
    I.replaceAllUsesWith(StandIn);
  return I.use_empty();
}

/// The last of several ways is kept in place of any that is past the end.
template <unsigned Kept> void keepOneWay(Function &F, Keeper Keep) {
  for (BasicBlock &Block : F) {
    Instruction &End = *Block.getTerminator();
    if (End.getNumSuccessors() < 2 || Keep())
      continue;
    unsigned Way = std::min(Kept, End.getNumSuccessors() - 1);
    if (End.getSuccessor(Way)->isEHPad())
      continue;
    if (auto *Invoke = dyn_cast<InvokeInst>(&End)) {
      changeToCall(Invoke);
      continue;
    }
    if (!release(End))
      continue;
    for (auto [Index, Next] : enumerate(successors(&Block)))
      if (Index != Way)
        Next->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
    IRBuilder<>(&Block).CreateBr(End.getSuccessor(Way));
    End.eraseFromParent();
  }
}

void removeCases(Function &F, Keeper Keep) {
  for (BasicBlock &Block : F)
    if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator()))
      for (unsigned Index : reverse(seq(Switch->getNumCases())))
        if (auto Case = Switch->case_begin() + Index; !Keep()) {
          Case->getCaseSuccessor()->removePredecessor(
              &Block, /*KeepOneInputPHIs=*/true);
          SwitchInstProfUpdateWrapper(*Switch).removeCase(Case);
        }
}

/// What only they needed goes with them.
void removeEffects(Function &F, Keeper Keep) {
  for (Instruction *I : instructionsOf(F))
    if (I->use_empty() && !I->isEHPad() && !Keep())
      I->eraseFromParent();
}

void removeInstructions(Function &F, Keeper Keep) {
  for (Instruction *I : instructionsOf(F))
    if (!I->use_empty() && !I->isEHPad() && !Keep() && release(*I))
      I->eraseFromParent();
}

template <unsigned Index> void forwardInputs(Function &F, Keeper Keep) {
  for (Instruction *I : instructionsOf(F)) {
    Value *Input = Index < I->getNumOperands() ? I->getOperand(Index) : I;
    if (Input != I && Input->getType() == I->getType() &&
        !isa<UndefValue>(Input) && !isCalledBy(*I, Index) && !Keep()) {
      I->replaceAllUsesWith(Input);
      I->eraseFromParent();
    }
  }
}

void removeBlocks(Function &F, Keeper Keep) {
  for (BasicBlock &Block : make_early_inc_range(drop_begin(F))) {
    if (Keep() || MergeBlockIntoPredecessor(&Block))
      continue;
    const Instruction &First = *Block.getFirstNonPHIIt();
    if (compat::isBranch(First) && !compat::branchCondition(First))
      TryToSimplifyUncondBranchFromEmptyBlock(&Block);
  }
}

} // namespace

ArrayRef<Edit *> allEdits() {
  static constexpr Edit *All[] = {
      removeOtherFunctions, removeInitializers, returnEarly,
      keepOneWay<0>,        keepOneWay<1>,      removeEffects,
      removeResult,         removeBlocks,       forwardInputs<0>,
      forwardInputs<1>,     forwardInputs<2>,   removeInstructions,
      removeCallOperands,   removeCases,        takeAsParameters,
      removeParameters,     useUsualConvention, removeAttributes,
      removeMetadata};
  return All;
}

} // namespace rafuzz::ir
