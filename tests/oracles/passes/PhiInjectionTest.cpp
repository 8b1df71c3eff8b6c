// Checks the PHI oracle against running the functions, which shares no
// reasoning with it: on what structurizecfg makes of generated IR, and on
// corruptions of that. RAFUZZ_PHI_CASES sets the number of functions.

#include "generators/passes/Profiles.h"
#include "oracles/passes/PassOracle.h"
#include "support/LLVMVersion.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <gmock/gmock.h>

using namespace llvm;

namespace rafuzz {
namespace {

/// Nothing stands for an undefined value.
using Word = std::optional<uint32_t>;

/// Runs what the profile generates. The trace has each original block and each
/// stored value.
class Interpreter {
public:
  Interpreter(const Function &F, uint64_t Seed) : Memory(Seed) {
    Values[F.getArg(1)] = Memory.below(2);
    const BasicBlock *Previous = nullptr;
    const BasicBlock *Here = &F.front();
    for (unsigned Fuel = 3000; Here && Fuel-- && Trace.size() < MaxEvents;) {
      enter(*Here, Previous);
      Previous = std::exchange(Here, leave(*Here));
    }
  }

  /// Whether \p New does something that this does not allow.
  bool forbids(const Interpreter &New) const {
    for (auto [Wanted, Found] : zip(Trace, New.Trace))
      if (Wanted && Wanted != Found)
        return true;
    size_t Length = std::min(Trace.size(), MaxEvents);
    return New.Trace.size() < Length ||
           (!IsUndefined && std::min(New.Trace.size(), MaxEvents) > Length);
  }

private:
  static constexpr size_t MaxEvents = 120;

  Word read(const llvm::Value *V) const {
    if (const auto *Number = dyn_cast<ConstantInt>(V))
      return Number->getZExtValue();
    return Values.lookup(V);
  }

  Word compute(const Instruction &I) {
    if (isa<LoadInst>(I))
      return Memory.below(Memory.percent(50) ? 10 : 1000);
    if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
      return 5000 + Extract->getIndices().front();
    Word Left = read(I.getOperand(0));
    if (isa<FreezeInst>(I) || !Left)
      return Left;
    Word Right = read(I.getOperand(1));
    if (!Right)
      return Right;
    if (const auto *Test = dyn_cast<ICmpInst>(&I))
      return ICmpInst::compare(APInt(32, *Left), APInt(32, *Right),
                               Test->getPredicate());
    return I.getOpcode() == Instruction::Add ? *Left + *Right : *Left ^ *Right;
  }

  void enter(const BasicBlock &Here, const BasicBlock *Previous) {
    if (unsigned Number = 0; to_integer(Here.getName().drop_front(), Number))
      Trace.emplace_back(1'000'000 + Number);
    SmallVector<Word> Inputs;
    for (const PHINode &Phi : Here.phis())
      Inputs.push_back(read(Phi.getIncomingValueForBlock(Previous)));
    for (auto [Index, I] : enumerate(Here))
      if (isa<PHINode>(I))
        Values[&I] = Inputs[Index];
      else if (isa<StoreInst>(I))
        Trace.push_back(read(I.getOperand(0)));
      else if (!I.isTerminator())
        Values.insert_or_assign(&I, compute(I));
  }

  const BasicBlock *leave(const BasicBlock &Here) {
    const Instruction *Branch = Here.getTerminator();
    if (!compat::isBranch(*Branch))
      return nullptr;
    const llvm::Value *Tested = compat::branchCondition(*Branch);
    Word Condition = Tested ? read(Tested) : 1;
    IsUndefined = !Condition;
    return Condition ? Branch->getSuccessor(!*Condition) : nullptr;
  }

  gen::Dice Memory;
  DenseMap<const llvm::Value *, Word> Values;
  std::vector<Word> Trace;
  bool IsUndefined = false;
};

bool differsWhenRun(const Function &Before, const Function &After,
                    unsigned Runs) {
  return any_of(seq(Runs), [&](unsigned Seed) {
    return Interpreter(Before, Seed).forbids(Interpreter(After, Seed));
  });
}

/// Inverts a branch, or changes a PHI's input to a filler, a constant or its
/// neighbour. False if the result is no valid IR.
bool corrupt(Function &F, gen::Dice &Roll) {
  std::vector<Instruction *> Sites;
  for (BasicBlock &Block : F)
    for (Instruction &I : Block)
      if (isa<PHINode>(I) || (I.isTerminator() && I.getNumSuccessors() == 2))
        Sites.push_back(&I);
  if (Sites.empty())
    return false;
  Instruction *Site = Roll.pick(Sites);
  if (Site->isTerminator()) {
    BasicBlock *First = Site->getSuccessor(0);
    Site->setSuccessor(0, Site->getSuccessor(1));
    Site->setSuccessor(1, First);
    return true;
  }
  unsigned At = Roll.below(Site->getNumOperands());
  llvm::Value *Choices[] = {
      PoisonValue::get(Site->getType()),
      ConstantInt::get(Site->getType(), Roll.below(2)),
      Site->getOperand((At + 1) % Site->getNumOperands())};
  Site->setOperand(At, Roll.pick(Choices));
  return !verifyFunction(F);
}

TEST(PhiInjection, TheOracleAgreesWithRunningTheFunctions) {
  std::unique_ptr<Generator> Profile = createIRFlowProfile(false);
  auto Machine = cantFail(createTargetMachine(Profile->spec()));
  MachineModuleInfo Info(Machine.get());
  unsigned NumCases = 40;
  if (const char *Wanted = getenv("RAFUZZ_PHI_CASES"))
    to_integer(Wanted, NumCases);

  std::map<std::string, unsigned> Counts;
  for (unsigned Index : seq(NumCases)) {
    LLVMContext Context;
    Module M("m", Context);
    M.setDataLayout(Machine->createDataLayout());
    Function &Before = Profile->declare(M, "f");
    Profile->build(caseBytes(1, Index, {60}), {60},
                   *compat::createMachineFunction(Before, Info));
    auto Oracle =
        createPhiOracle({Before}, Detail::Brief, SolverUse::OnFailure);
    auto Judge = [&](const Function &After, const std::string &Origin) {
      Verdict Said = Oracle->judge({After}).Result;
      bool Differs =
          differsWhenRun(Before, After, Said == Verdict::Wrong ? 3000 : 20);
      EXPECT_FALSE(Said == Verdict::Correct && Differs) << Origin << Index;
      ++Counts[Origin + verdictName(Said).str() + (Differs ? ", differs" : "")];
      return Said;
    };

    ValueToValueMapTy Copies;
    Function &After = *CloneFunction(&Before, Copies);
    legacy::FunctionPassManager Passes(&M);
    Passes.add(createStructurizeCFGPass());
    Passes.run(After);
    if (verifyFunction(After) || Judge(After, "real: ") != Verdict::Correct)
      continue;
    gen::Dice Roll(Index);
    for ([[maybe_unused]] unsigned Try : seq(3U)) {
      ValueToValueMapTy More;
      if (Function &Broken = *CloneFunction(&After, More);
          corrupt(Broken, Roll))
        Judge(Broken, "injected: ");
    }
  }
  for (const auto &[What, Count] : Counts)
    outs() << formatv("{0,7} {1}\n", Count, What);
  EXPECT_GT(Counts["real: correct"], NumCases * 3 / 4);
  EXPECT_EQ(Counts["real: unknown"], 0U);
  unsigned Confirmed = Counts["injected: wrong, differs"];
  EXPECT_GT(Confirmed, NumCases / 2);
  EXPECT_LT(Counts["injected: unknown, differs"] + Counts["injected: wrong"],
            Confirmed / 10);
}

} // namespace
} // namespace rafuzz
