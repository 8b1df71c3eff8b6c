// A flow plan as IR for R600. The machine function stays empty.

#include "generators/passes/phi/FlowPlan.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

enum Formal : unsigned { Memory, Flag, Pair };
constexpr unsigned GlobalAddressSpace = 1;
constexpr CmpInst::Predicate Tests[] = {CmpInst::ICMP_EQ, CmpInst::ICMP_NE,
                                        CmpInst::ICMP_ULT, CmpInst::ICMP_SGT};

class IRWriter {
public:
  IRWriter(const FlowPlan &Plan, Function &F)
      : Plan(Plan), F(F), Build(compat::builderFor<NoFolder>(*F.getParent())),
        Made(Plan.Values.size()) {}

  void write() {
    for (size_t Number : seq(Plan.Blocks.size()))
      Blocks.push_back(
          BasicBlock::Create(F.getContext(), "b" + Twine(Number), &F));
    for (auto [From, Into] : zip_equal(Plan.Blocks, Blocks)) {
      Build.SetInsertPoint(Into);
      for (unsigned Index : From.Steps)
        Made[Index] = writeStep(Plan.Values[Index], "v" + Twine(Index));
      writeBranch(From);
    }
    for (const FlowPlan::Block &Each : Plan.Blocks)
      for (unsigned Index : Each.Steps)
        if (auto *Phi = dyn_cast<PHINode>(Made[Index]))
          for (auto [Input, From] :
               zip_equal(Plan.Values[Index].Inputs, Each.Predecessors))
            Phi->addIncoming(
                value(Input, Phi->getType(), Plan.Values[Index].Variant),
                Blocks[From]);
  }

private:
  Value *value(FlowPlan::Input Input, Type *Kind, unsigned Variant = 0) const {
    if (Input.Kind == FlowPlan::Input::Result)
      return Made[Input.Number];
    if (Input.Kind == FlowPlan::Input::Constant)
      return ConstantInt::get(Kind, Input.Number);
    return Variant % 2 ? UndefValue::get(Kind) : PoisonValue::get(Kind);
  }

  Value *writeStep(const FlowPlan::Value &Step, const Twine &Name) {
    Type *Word = Build.getInt32Ty();
    auto In = [&](unsigned Index) { return value(Step.Inputs[Index], Word); };
    switch (Step.Kind) {
    case FlowPlan::Value::Phi:
      return Build.CreatePHI(Step.IsFlag ? Build.getInt1Ty() : Word, 2, Name);
    case FlowPlan::Value::Load:
      return Build.CreateLoad(Word, F.getArg(Memory), /*isVolatile=*/true,
                              Name);
    case FlowPlan::Value::Add:
      return Build.CreateAdd(In(0), In(1), Name);
    case FlowPlan::Value::Free:
      return Step.Variant % 2 ? Build.CreateFreeze(In(0), Name)
                              : Build.CreateExtractValue(
                                    F.getArg(Pair), Step.Variant / 2 % 2, Name);
    case FlowPlan::Value::Compare:
      return Build.CreateICmp(Tests[Step.Variant % std::size(Tests)], In(0),
                              In(1), Name);
    case FlowPlan::Value::Not:
      return Build.CreateNot(In(0), Name);
    case FlowPlan::Value::Argument:
      return F.getArg(Flag);
    case FlowPlan::Value::Store:
      break;
    }
    return Build.CreateStore(In(0), F.getArg(Memory), /*isVolatile=*/true);
  }

  void writeBranch(const FlowPlan::Block &From) {
    ArrayRef Next = From.Successors;
    if (Next.empty())
      Build.CreateRetVoid();
    else if (Next.size() == 1)
      Build.CreateBr(Blocks[Next[0]]);
    else
      Build.CreateCondBr(Made[From.Condition.Number], Blocks[Next[0]],
                         Blocks[Next[1]]);
  }

  const FlowPlan &Plan;
  Function &F;
  IRBuilder<NoFolder> Build;
  std::vector<BasicBlock *> Blocks;
  std::vector<Value *> Made;
};

/// Where blocks have numbers, those of earlier cases would otherwise count
/// towards the size of every dominator tree.
void clear(auto &F) {
  F.deleteBody();
  if constexpr (requires { F.renumberBlocks(); })
    F.renumberBlocks();
}

class IRFlowProfile final : public PassProfile {
public:
  IRFlowProfile() : PassProfile({"r600", "redwood", ""}) {}

  Function &declare(Module &M, StringRef Name) override {
    IRBuilder<> Types = compat::builderFor(M);
    Type *Formals[] = {Types.getPtrTy(GlobalAddressSpace), Types.getInt1Ty(),
                       ArrayType::get(Types.getInt32Ty(), 2)};
    Function *F =
        Function::Create(FunctionType::get(Types.getVoidTy(), Formals, false),
                         GlobalValue::ExternalLinkage, Name, M);
    for (auto [Each, Called] :
         zip_equal(F->args(), ArrayRef({"memory", "flag", "pair"})))
      Each.setName(Called);
    return *F;
  }

  void build(ArrayRef<uint8_t> Bytes, const GeneratorOptions &Options,
             MachineFunction &MF) override {
    clear(MF.getFunction());
    FlowPlan Plan =
        FlowPlan::decode({Bytes, Options}, /*AllowsTwinEdges=*/true);
    IRWriter(Plan, MF.getFunction()).write();
  }
};

} // namespace
} // namespace rafuzz::gen

std::unique_ptr<rafuzz::Generator> rafuzz::createIRFlowProfile(bool) {
  return std::make_unique<gen::IRFlowProfile>();
}
