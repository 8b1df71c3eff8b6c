#include "generators/ir/Mutation.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz::gen::ir {
namespace {

class Mutator {
public:
  Mutator(Function &F, const Offers &Offered, Dice Roll)
      : F(F), Banks(Offered.among(Offered.Target.Banks)), Roll(Roll),
        Dominators(F), Build(F.getContext()) {
    for (BasicBlock &Block : F) {
      if (!Dominators.isReachableFromEntry(&Block))
        continue;
      // Nothing may come between a forced tail call and its return.
      bool IsOpen = !Block.getTerminatingMustTailCall() &&
                    !Block.getTerminatingDeoptimizeCall();
      for (Instruction &I : Block) {
        if (IsOpen && !isa<PHINode>(I) && !I.isEHPad())
          Points.push_back(&I);
        if (bankOf(I.getType()) && !I.isSwiftError())
          Values.push_back(&I);
      }
    }
  }

  void run() {
    if (Points.empty())
      return;
    for (unsigned Count = Roll.between(1, 4); Count; --Count)
      addClobbers();
    for (unsigned Count = Roll.below(12); Count; --Count)
      addLongLivedValue();
    for (unsigned Count = Values.empty() ? 0 : Roll.below(24); Count; --Count)
      Roll.percent(75) ? prolong(*Roll.pick(Values)) : tie(*Roll.pick(Values));
  }

private:
  const Bank *bankOf(llvm::Type *Ty) const {
    std::string Name;
    raw_string_ostream(Name) << *Ty;
    auto Found = find_if(
        Banks, [&](const Bank &Each) { return admits(Each.Types, Name); });
    return Found == Banks.end() ? nullptr : &*Found;
  }

  std::string constraintFor(llvm::Type *Ty) {
    return Roll.pick(to_vector(split(bankOf(Ty)->Constraints, ' '))).str();
  }

  Instruction *addAssembly(Instruction *Before, llvm::Type *Result,
                           ArrayRef<Value *> Inputs, StringRef Constraints) {
    auto *Signature = FunctionType::get(
        Result, map_to_vector(Inputs, std::mem_fn(&Value::getType)), false);
    Build.SetInsertPoint(Before);
    return Build.CreateCall(
        InlineAsm::get(Signature, "", Constraints, /*hasSideEffects=*/true),
        Inputs);
  }

  /// Null if none is found soon.
  Instruction *pointBelow(Instruction &Defined) {
    for (unsigned Tries = 8; Tries; --Tries)
      if (Instruction *At = Roll.pick(Points);
          Dominators.dominates(&Defined, At))
        return At;
    return nullptr;
  }

  void addClobbers() {
    static constexpr unsigned Shares[] = {20, 50, 80, 100};
    std::vector<std::string> Clobbers;
    for (unsigned Share = Roll.pick(Shares);
         StringRef Each : split(Roll.pick(Banks).Registers, ' '))
      if (Roll.percent(Share))
        Clobbers.push_back("~{" + Each.str() + "}");
    addAssembly(Roll.pick(Points), Build.getVoidTy(), {}, join(Clobbers, ","));
  }

  void prolong(Instruction &Defined) {
    if (Instruction *At = pointBelow(Defined))
      addAssembly(At, Build.getVoidTy(), &Defined,
                  constraintFor(Defined.getType()));
  }

  /// Empty assembly leaves a tied value as it was.
  void tie(Instruction &Defined) {
    Instruction *At = pointBelow(Defined);
    // Some intrinsics must be given the alloca itself.
    if (!At || isa<AllocaInst>(Defined))
      return;
    Instruction *Same =
        addAssembly(At, Defined.getType(), &Defined,
                    "=" + constraintFor(Defined.getType()) + ",0");
    Defined.replaceUsesWithIf(
        Same, [&](Use &Later) { return Dominators.dominates(Same, Later); });
  }

  void addLongLivedValue() {
    llvm::Type *Ty =
        Roll.percent(60) ? Build.getInt32Ty() : Build.getDoubleTy();
    if (!bankOf(Ty))
      return;
    Instruction *Made = addAssembly(&*F.getEntryBlock().getFirstInsertionPt(),
                                    Ty, {}, "=" + constraintFor(Ty));
    for (unsigned Count = Roll.between(1, 3); Count; --Count)
      prolong(*Made);
  }

  Function &F;
  std::vector<Bank> Banks;
  Dice Roll;
  DominatorTree Dominators;
  IRBuilder<> Build;
  /// Instructions before which another may go, and those with a result that
  /// assembly can take.
  std::vector<Instruction *> Points, Values;
};

} // namespace

void mutate(Function &F, const Offers &Offered, Dice Roll) {
  // A call in a funclet would have to name it.
  if (!F.hasFnAttribute(Attribute::Naked) &&
      !(F.hasPersonalityFn() &&
        isFuncletEHPersonality(classifyEHPersonality(F.getPersonalityFn()))))
    Mutator(F, Offered, Roll).run();
}

} // namespace rafuzz::gen::ir
