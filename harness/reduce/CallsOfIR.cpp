// The edits of IR that change a signature: the function's own, a callee's, or
// that of inline assembly.

#include "harness/reduce/EditsOfIR.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace rafuzz::ir {
namespace {

/// \p Old with only the parameters \p Kept, and then new ones that stand for
/// the instructions \p Taken.
void resign(Function &Old, ArrayRef<Argument *> Kept,
            ArrayRef<Instruction *> Taken, Type *Result) {
  SmallVector<Value *> Replaced(Kept);
  append_range(Replaced, Taken);
  auto Types = to_vector(map_range(Replaced, std::mem_fn(&Value::getType)));
  Function *New =
      Function::Create(FunctionType::get(Result, Types, Old.isVarArg()),
                       Old.getLinkage(), "", Old.getParent());
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  AttributeList Before = Old.getAttributes();
  New->setAttributes(AttributeList::get(
      Old.getContext(), Before.getFnAttrs(),
      Result->isVoidTy() ? AttributeSet() : Before.getRetAttrs(),
      to_vector(map_range(Kept, [&](const Argument *Each) {
        return Before.getParamAttrs(Each->getArgNo());
      }))));
  New->splice(New->end(), &Old);
  for (auto [Was, Is] : zip(Replaced, New->args())) {
    Is.takeName(Was);
    Was->replaceAllUsesWith(&Is);
  }
  for (Instruction *Each : Taken)
    Each->eraseFromParent();
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

SmallVector<Argument *> parametersOf(Function &F) {
  return to_vector(make_pointer_range(F.args()));
}

bool callsItself(const Function &F) {
  return any_of(F.users(),
                [](const User *Each) { return isa<CallBase>(Each); });
}

/// Its declaration is its own, or can be copied.
bool mayChangeSignature(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Call.isInlineAsm() ||
         (Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
          !Callee->isVarArg() && !Call.isMustTailCall());
}

/// What is left of a call's results, arguments and constraints.
class Remainder {
public:
  Remainder(CallBase &Call, Keeper Keep) : Call(Call), Keep(Keep) {
    auto *Several = dyn_cast<StructType>(Call.getType());
    bool IsTakenApart =
        Several && all_of(Call.users(), IsaPred<ExtractValueInst>);
    if (IsTakenApart)
      append_range(Fields, Several->elements());
    else if (!Call.getType()->isVoidTy())
      Fields = {Call.getType()};
    HasFields = IsTakenApart;
    if (!Call.isInlineAsm())
      chooseForCallee();
    else if (!Several || IsTakenApart)
      chooseForAssembly();
  }

  void apply() {
    if (!HasShrunk)
      return;
    CallBase &New = rebuild();
    if (HasFields)
      for (User *Each : make_early_inc_range(Call.users()))
        redirect(cast<ExtractValueInst>(*Each), New);
    else if (!KeptFields.empty())
      Call.replaceAllUsesWith(&New);
    Call.eraseFromParent();
  }

private:
  bool keeps(bool IsNeeded) {
    bool Stays = IsNeeded || Keep();
    HasShrunk |= !Stays;
    return Stays;
  }

  bool isRead(unsigned Field) const {
    return any_of(Call.users(), [&](const User *Each) {
      return !HasFields ||
             cast<ExtractValueInst>(Each)->getIndices()[0] == Field;
    });
  }

  void chooseForCallee() {
    for (unsigned Field : seq(Fields.size()))
      if (keeps(isRead(Field)))
        KeptFields.push_back(Field);
    for (unsigned Index : seq(Call.arg_size()))
      if (keeps(false))
        KeptArguments.push_back(Index);
  }

  /// The text names operands by number, so those stay unless it is empty.
  void chooseForAssembly() {
    const auto &Assembly = cast<InlineAsm>(*Call.getCalledOperand());
    bool IsNamed = !StringRef(Assembly.getAsmString()).empty();
    unsigned Field = 0, Index = 0;
    SmallVector<unsigned> KeptOutputs;
    std::string Whole(Assembly.getConstraintString());
    InlineAsm::ConstraintInfoVector Parsed = Assembly.ParseConstraints();
    if (Parsed.empty())
      return;
    for (auto [Number, Text, Info] :
         enumerate(to_vector(split(Whole, ',')), Parsed)) {
      std::string Own = Text.str();
      bool Stays = true;
      if (Info.hasArg()) {
        unsigned Tie = 0;
        bool IsTied = to_integer(Text, Tie);
        Stays = (!IsTied || is_contained(KeptOutputs, Tie)) && keeps(IsNamed);
        if (IsTied)
          Own = utostr(find(KeptOutputs, Tie) - KeptOutputs.begin());
        if (Stays)
          KeptArguments.push_back(Index);
        ++Index;
      } else if (Info.Type == InlineAsm::isOutput) {
        Stays = keeps(IsNamed || isRead(Field));
        if (Stays)
          KeptFields.push_back(Field);
        ++Field;
      } else if (Info.Type == InlineAsm::isClobber) {
        Stays = keeps(false);
      }
      if (Stays && Info.Type == InlineAsm::isOutput)
        KeptOutputs.push_back(Number);
      if (Stays)
        Constraints.push_back(std::move(Own));
    }
  }

  FunctionCallee newCallee(ArrayRef<Value *> Arguments) const {
    auto Results = to_vector(
        map_range(KeptFields, [&](unsigned At) { return Fields[At]; }));
    LLVMContext &Context = Call.getContext();
    auto *Signature = FunctionType::get(
        Results.empty()       ? Type::getVoidTy(Context)
        : Results.size() == 1 ? Results.front()
                              : StructType::get(Context, Results),
        to_vector(map_range(Arguments, std::mem_fn(&Value::getType))), false);
    if (const auto *Old = dyn_cast<InlineAsm>(Call.getCalledOperand()))
      return InlineAsm::get(Signature, Old->getAsmString(),
                            join(Constraints, ","), Old->hasSideEffects(),
                            Old->isAlignStack(), Old->getDialect(),
                            Old->canThrow());
    Function &Old = *Call.getCalledFunction();
    Function *New = Function::Create(Signature, GlobalValue::ExternalLinkage,
                                     Old.getName(), Old.getParent());
    if (Old.hasOneUse())
      New->takeName(&Old);
    New->setCallingConv(Old.getCallingConv());
    New->setAttributes(keptOf(Old.getAttributes()));
    return New;
  }

  AttributeList keptOf(AttributeList All) const {
    return AttributeList::get(
        Call.getContext(), All.getFnAttrs(),
        KeptFields.size() == Fields.size() ? All.getRetAttrs() : AttributeSet(),
        to_vector(map_range(KeptArguments, [&](unsigned At) {
          return All.getParamAttrs(At);
        })));
  }

  CallBase &rebuild() const {
    auto Arguments = to_vector(map_range(
        KeptArguments, [&](unsigned At) { return Call.getArgOperand(At); }));
    SmallVector<OperandBundleDef> Bundles;
    Call.getOperandBundlesAsDefs(Bundles);
    FunctionCallee Callee = newCallee(Arguments);
    IRBuilder<> Before(&Call);
    CallBase *New = nullptr;
    if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
      New = Before.CreateInvoke(Callee, Invoke->getNormalDest(),
                                Invoke->getUnwindDest(), Arguments, Bundles);
    } else if (auto *Jump = dyn_cast<CallBrInst>(&Call)) {
      New = Before.CreateCallBr(Callee, Jump->getDefaultDest(),
                                Jump->getIndirectDests(), Arguments, Bundles);
    } else {
      New = Before.CreateCall(Callee, Arguments, Bundles);
      cast<CallInst>(New)->setTailCallKind(
          cast<CallInst>(Call).getTailCallKind());
    }
    New->setCallingConv(Call.getCallingConv());
    New->setAttributes(keptOf(Call.getAttributes()));
    return *New;
  }

  void redirect(ExtractValueInst &Part, CallBase &New) const {
    SmallVector<unsigned> Path(Part.getIndices());
    Path[0] = find(KeptFields, Path[0]) - KeptFields.begin();
    ArrayRef Rest = ArrayRef(Path).drop_front(KeptFields.size() == 1);
    Part.replaceAllUsesWith(
        Rest.empty() ? &New
                     : IRBuilder<>(&Part).CreateExtractValue(&New, Rest));
    Part.eraseFromParent();
  }

  CallBase &Call;
  Keeper Keep;
  SmallVector<Type *> Fields;
  bool HasFields = false, HasShrunk = false;
  SmallVector<unsigned> KeptFields, KeptArguments;
  SmallVector<std::string> Constraints;
};

SmallVector<CallBase *> callsIn(Function &F) {
  SmallVector<CallBase *> All;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && mayChangeSignature(*Call))
      All.push_back(Call);
  return All;
}

} // namespace

void removeParameters(Function &F, Keeper Keep) {
  SmallVector<Argument *> Kept = parametersOf(F);
  erase_if(Kept,
           [&](const Argument *Each) { return Each->use_empty() && !Keep(); });
  if (Kept.size() < F.arg_size() && !callsItself(F))
    resign(F, Kept, {}, F.getReturnType());
}

void removeResult(Function &F, Keeper Keep) {
  if (F.getReturnType()->isVoidTy() || callsItself(F) || Keep())
    return;
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.getTerminator())) {
      Block.getTerminator()->eraseFromParent();
      IRBuilder<>(&Block).CreateRetVoid();
    }
  resign(F, parametersOf(F), {}, Type::getVoidTy(F.getContext()));
}

/// Unlike a constant, a parameter still needs a register.
void takeAsParameters(Function &F, Keeper Keep) {
  SmallVector<Instruction *> Taken;
  for (Instruction &I : instructions(F))
    if (Type *Kind = I.getType();
        (Kind->isIntOrIntVectorTy() || Kind->isFPOrFPVectorTy()) &&
        !I.use_empty() && !I.isTerminator() && !Keep())
      Taken.push_back(&I);
  if (!Taken.empty() && !callsItself(F))
    resign(F, parametersOf(F), Taken, F.getReturnType());
}

void removeCallOperands(Function &F, Keeper Keep) {
  for (CallBase *Each : callsIn(F))
    Remainder(*Each, Keep).apply();
}

void useUsualConvention(Function &F, Keeper Keep) {
  for (Function &Each : *F.getParent()) {
    if (Each.getCallingConv() == CallingConv::C || Keep())
      continue;
    Each.setCallingConv(CallingConv::C);
    for (User *Caller : Each.users())
      if (auto *Call = dyn_cast<CallBase>(Caller);
          Call && Call->getCalledOperand() == &Each)
        Call->setCallingConv(CallingConv::C);
  }
}

} // namespace rafuzz::ir
