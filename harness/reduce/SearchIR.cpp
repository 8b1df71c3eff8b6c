// As in the search on MIR, each edit walks over its places and asks "keep this
// one?". Every candidate is confirmed from its text.

#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "harness/reduce/SinglePass.h"
#include "support/MIRModule.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace rafuzz {
namespace {

using Keeper = function_ref<bool()>;
using Edit = void(Function &, Keeper Keep);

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
  for (Function &Other : make_early_inc_range(*F.getParent()))
    if (&Other != &F && Other.use_empty())
      Other.eraseFromParent();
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

template <unsigned Dropped> void removeEdges(Function &F, Keeper Keep) {
  for (BasicBlock &Block : F) {
    Instruction *Branch = Block.getTerminator();
    if (!compat::branchCondition(*Branch) || Keep())
      continue;
    Branch->getSuccessor(Dropped)->removePredecessor(&Block,
                                                     /*KeepOneInputPHIs=*/true);
    IRBuilder<>(&Block).CreateBr(Branch->getSuccessor(1 - Dropped));
    Branch->eraseFromParent();
  }
}

/// A defined value, since an undefined one would excuse the fault.
Value *standInFor(Instruction &I) {
  Type *Kind = I.getType();
  if (Kind->isIntegerTy() && Kind->getIntegerBitWidth() >= 8)
    return ConstantInt::get(Kind,
                            1 + I.getFunction()->getInstructionCount() % 99);
  for (Argument &Each : I.getFunction()->args())
    if (Each.getType() == Kind)
      return &Each;
  return Kind->isTokenTy() || Kind->isTargetExtTy()
             ? nullptr
             : Constant::getNullValue(Kind);
}

void removeInstructions(Function &F, Keeper Keep) {
  for (Instruction *I : instructionsOf(F)) {
    Value *StandIn = I->use_empty() ? nullptr : standInFor(*I);
    if (Keep() || (!StandIn && !I->use_empty()))
      continue;
    if (StandIn)
      I->replaceAllUsesWith(StandIn);
    I->eraseFromParent();
  }
}

template <unsigned Index> void forwardInputs(Function &F, Keeper Keep) {
  for (Instruction *I : instructionsOf(F)) {
    if (Keep() || Index >= I->getNumOperands())
      continue;
    if (Value *Input = I->getOperand(Index);
        Input != I && Input->getType() == I->getType()) {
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

constexpr Edit *Edits[] = {
    removeOtherFunctions, returnEarly,  removeEdges<0>,   removeEdges<1>,
    removeInstructions,   removeBlocks, forwardInputs<0>, forwardInputs<1>};

class IRSearch {
public:
  IRSearch(const Candidate &Start, std::unique_ptr<Module> Loaded,
           const Goal &Aim, Progress Report)
      : Start(Start), Best(std::move(Loaded)), Aim(Aim), Report(Report) {}

  void run() {
    Report(Start, Aim.Wanted, subject(*Best).getInstructionCount());
    while (count_if(Edits, [&](Edit *Reduce) { return sweep(Reduce); }))
      ;
  }

private:
  Function &subject(Module &M) const {
    return *M.getFunction(Aim.Wanted.Function);
  }

  size_t countPlaces(Edit *Reduce) const {
    size_t Count = 0;
    Reduce(subject(*Best), [&] { return ++Count, true; });
    return Count;
  }

  bool attempt(Edit *Reduce, size_t Begin, size_t End) {
    std::unique_ptr<Module> Draft = CloneModule(*Best);
    Function &F = subject(*Draft);
    size_t Place = 0;
    Reduce(F, [&] {
      size_t Here = Place++;
      return Here < Begin || Here >= End;
    });
    EliminateUnreachableBlocks(F, nullptr, /*KeepOneInputPHIs=*/true);
    if (verifyModule(*Draft))
      return false;
    Candidate Next{{Start.Input.Name, "", Start.Input.IsMIR}, Start.Flags};
    if (Next.Input.IsMIR)
      Next.Input.Text = printIRDocument(*Draft);
    else
      raw_string_ostream(Next.Input.Text) << *Draft;
    if (!Tried.insert(Next.Input.Text).second)
      return false;
    std::optional<Outcome> Seen = Aim.confirm(Next);
    restartClock();
    if (!Seen)
      return false;
    Report(Next, *Seen, F.getInstructionCount());
    Best = std::move(Draft);
    return true;
  }

  /// Tries ever smaller runs of places, backwards.
  bool sweep(Edit *Reduce) {
    bool HasShrunk = false;
    size_t Count = countPlaces(Reduce);
    for (size_t Run = Count; Run; Run = Run > 1 ? divideCeil(Run, 3) : 0)
      for (size_t End = Count; End;) {
        size_t Begin = End - std::min(Run, End);
        if (attempt(Reduce, Begin, End)) {
          HasShrunk = true;
          Count = countPlaces(Reduce);
        }
        End = std::min(Begin, Count);
      }
    return HasShrunk;
  }

  const Candidate &Start;
  std::unique_ptr<Module> Best;
  const Goal &Aim;
  Progress Report;
  StringSet<> Tried;
};

Expected<Program> load(const Candidate &C) {
  Expected<ScopedOptions> Scope = ScopedOptions::apply(targetFlags(C.Flags));
  if (!Scope)
    return Scope.takeError();
  return Program::load(C.Input, C.Flags);
}

} // namespace

Error searchIR(const Candidate &Start, const Goal &Aim, Progress Report) {
  Expected<Program> Loaded = load(Start);
  if (!Loaded)
    return Loaded.takeError();
  if (!Loaded->Module->getFunction(Aim.Wanted.Function))
    return createStringError("the function has no name in the IR");
  IRSearch(Start, CloneModule(*Loaded->Module), Aim, Report).run();
  return Error::success();
}

} // namespace rafuzz
