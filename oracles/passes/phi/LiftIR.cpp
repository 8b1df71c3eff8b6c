#include "oracles/FlatFunction.h"
#include "oracles/lift/OperandHasher.h"
#include "oracles/passes/phi/Graph.h"
#include "support/LLVMVersion.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using rafuzz::flat::mix;
using rafuzz::solver::Term;

namespace rafuzz::phi {
namespace {

bool isSmallInteger(const Type *Kind) {
  return Kind->isIntegerTy() && Kind->getIntegerBitWidth() <= 64;
}

unsigned widthOf(const Value &V) {
  return isSmallInteger(V.getType()) ? V.getType()->getIntegerBitWidth() : 64;
}

uint64_t hashOf(const Type *Kind) {
  return mix(mix(Kind->getTypeID(), Kind->getScalarSizeInBits()),
             Kind->getPrimitiveSizeInBits().getKnownMinValue());
}

Term::KindType meaningOf(const Instruction &I, CmpInst::Predicate Test) {
  if (!isSmallInteger(I.getType()) || !all_of(I.operands(), [](Value *V) {
        return isSmallInteger(V->getType());
      }))
    return Term::Unknown;
  static const DenseMap<unsigned, Term::KindType> Operators = {
      {Instruction::And, Term::And},      {Instruction::Or, Term::Or},
      {Instruction::Xor, Term::Xor},      {Instruction::Add, Term::Add},
      {Instruction::Sub, Term::Subtract}, {Instruction::Select, Term::Select},
      {Instruction::ZExt, Term::Resize},  {Instruction::Trunc, Term::Resize},
      {Instruction::Freeze, Term::Resize}};
  static const DenseMap<unsigned, Term::KindType> Tests = {
      {CmpInst::ICMP_EQ, Term::Equal},
      {CmpInst::ICMP_UGT, Term::Above},
      {CmpInst::ICMP_UGE, Term::AboveOrEqual},
      {CmpInst::ICMP_SGT, Term::Greater},
      {CmpInst::ICMP_SGE, Term::GreaterOrEqual}};
  return isa<ICmpInst>(I) ? Tests.lookup(Test)
                          : Operators.lookup(I.getOpcode());
}

Step::KindType kindOf(const Instruction &I) {
  if (I.mayHaveSideEffects() || I.isTerminator())
    return Step::Observable;
  const auto *Call = dyn_cast<CallBase>(&I);
  return I.mayReadFromMemory() || isa<AllocaInst>(I) || I.isEHPad() ||
                 (Call && Call->isConvergent())
             ? Step::Ordered
             : Step::Pure;
}

class IRLifter {
public:
  IRLifter(const Function &F, Detail Level)
      : F(F), Slots(compat::lazySlots(F.getParent())),
        Explains(Level == Detail::Explained) {
    if (Explains)
      Slots.incorporateFunction(F);
  }

  Graph run() {
    Result.HasStableNames = true;
    Result.Constants[0] = {1, 1, "true"};
    // Flow blocks have names, so the others keep their order among the unnamed.
    unsigned NumUnnamed = 0;
    for (const BasicBlock &Each : F) {
      Numbers[&Each] = Result.Blocks.size();
      Result.Blocks.push_back(
          {Each.hasName() ? "%" + Each.getName().str()
                          : "unnamed block " + std::to_string(NumUnnamed++)});
      for (const Instruction &I : Each)
        if (!I.getType()->isVoidTy()) {
          Numbers[&I] = Result.Variables.size();
          Result.Variables.push_back({widthOf(I), {}, Explains ? name(I) : ""});
        }
    }
    for (auto [From, Into] : zip_equal(F, Result.Blocks))
      liftBlock(From, Into);
    return std::move(Result);
  }

private:
  std::string name(const Value &V, bool WithType = false) {
    std::string Text;
    raw_string_ostream OS(Text);
    V.printAsOperand(OS, WithType, Slots);
    return Text;
  }

  std::string text(const Instruction &I) {
    std::string Text;
    raw_string_ostream OS(Text);
    if (Explains)
      I.print(OS, Slots);
    return StringRef(Text).split(", !").first.trim().str();
  }

  uint64_t identity(const Value &V) {
    if (const auto *Formal = dyn_cast<Argument>(&V))
      return mix(1, Formal->getArgNo());
    if (const auto *Integer = dyn_cast<ConstantInt>(&V))
      return mix(hashOf(V.getType()), hash_value(Integer->getValue()));
    if (isa<MetadataAsValue>(V))
      return 2;
    if (const auto *Address = dyn_cast<BlockAddress>(&V))
      return mix(3, hashName(Address->getBasicBlock()->getName()));
    return hashName(V.hasName() ? V.getName() : name(V, /*WithType=*/true));
  }

  Operand operand(const Value &V) {
    if (isa<Instruction>(V))
      return {Operand::Variable, Numbers.at(&V)};
    if (isa<UndefValue>(V))
      return {};
    const auto *Integer = dyn_cast<ConstantInt>(&V);
    if (Integer && V.getType()->isIntegerTy(1))
      return Operand::truth().negatedIf(Integer->isZero());
    Operand Leaf(Operand::Constant, identity(V));
    if (auto [Entry, IsNew] = Result.Constants.try_emplace(Leaf.number());
        IsNew) {
      Entry->second = {widthOf(V), {}, Explains ? name(V) : ""};
      if (Integer && isSmallInteger(V.getType()))
        Entry->second.Value = Integer->getZExtValue();
    }
    return Leaf;
  }

  Step liftStep(const Instruction &I) {
    Step Made{kindOf(I), mix(I.getOpcode(), hashOf(I.getType()))};
    Made.Text = text(I);
    for (const Value *Input : I.operands())
      if (!isa<BasicBlock>(Input))
        Made.Inputs.push_back(operand(*Input));
    if (!I.getType()->isVoidTy())
      Made.Results.push_back(Numbers.at(&I));
    if (I.getOpcode() == Instruction::Xor && Made.Inputs[1] == Operand::truth())
      return {Step::Copy, 0, {!Made.Inputs[0]}, Made.Results};

    CmpInst::Predicate Test = CmpInst::BAD_ICMP_PREDICATE;
    if (const auto *Compare = dyn_cast<CmpInst>(&I)) {
      Test = Compare->getPredicate();
      if (I.getType()->isIntegerTy(1))
        Test = std::min(Test, Compare->getInversePredicate());
      Made.Negates = Test != Compare->getPredicate();
    }
    Made.Shape = mix(mix(Made.Shape, Test), Made.Inputs.size());
    Made.Meaning = meaningOf(I, Test);
    auto Include = [&](auto Indices) {
      for (auto Index : Indices)
        Made.Shape = mix(Made.Shape, Index);
    };
    if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
      Include(Extract->getIndices());
    else if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
      Include(Insert->getIndices());
    else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
      Include(Shuffle->getShuffleMask());
    else if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
      Made.Shape = mix(Made.Shape, hashOf(Address->getSourceElementType()));
    return Made;
  }

  void liftBlock(const BasicBlock &From, Block &Into) {
    for (const Instruction &I : From)
      if (!isa<PHINode, DbgInfoIntrinsic>(I) && !compat::isBranch(I))
        Into.Steps.push_back(liftStep(I));
    const Instruction &Last = *From.getTerminator();
    Into.BranchText = text(Last);
    if (const auto *Condition = compat::branchCondition(Last))
      Into.Condition = operand(*Condition);
    for (unsigned Index : seq(Last.getNumSuccessors())) {
      const BasicBlock *To = Last.getSuccessor(Index);
      Edge Out{Numbers.at(To), unsigned(Into.Steps.size())};
      for (const PHINode &Phi : To->phis()) {
        int At = Phi.getBasicBlockIndex(&From);
        Out.Moves.emplace_back(Numbers.at(&Phi),
                               At < 0 ? Operand()
                                      : operand(*Phi.getIncomingValue(At)));
      }
      Into.Edges.push_back(std::move(Out));
    }
  }

  const Function &F;
  ModuleSlotTracker Slots;
  bool Explains;
  /// Of blocks, and of instructions as variables.
  DenseMap<const Value *, unsigned> Numbers;
  Graph Result;
};

} // namespace

Graph lift(const Function &F, Detail Level) { return IRLifter(F, Level).run(); }

} // namespace rafuzz::phi
