#include "harness/lift/Runnable.h"
#include "generators/Dice.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::lift {

static constexpr unsigned PlaceBytes = AssemblyText::PlaceBytes;
/// With room after the last place for a group of scalable vectors.
static constexpr unsigned NumPlaces = 32, PatternBytes = 4096;
/// The most that a scalable vector grows to under qemu.
static constexpr unsigned LargestScale = 8;
/// More than any convention keeps, so each kept register holds one.
static constexpr unsigned NumKept = 32;

static GlobalVariable *addBytes(Module &M, StringRef Name, unsigned Count) {
  auto *Ty = ArrayType::get(Type::getInt8Ty(M.getContext()), Count);
  auto *Made = new GlobalVariable(M, Ty, false, GlobalValue::ExternalLinkage,
                                  Constant::getNullValue(Ty), Name);
  Made->setAlignment(Align(PlaceBytes));
  Made->setDSOLocal(true);
  return Made;
}

static Value *plus(IRBuilderBase &Build, Value *Base, uint64_t Offset) {
  return Build.CreateConstGEP1_64(Build.getInt8Ty(), Base, Offset);
}

/// Calls \p Body with each multiple of 8 below \p Bytes.
static void forEachWord(IRBuilderBase &Build, unsigned Bytes,
                        function_ref<void(Value *)> Body) {
  BasicBlock *Before = Build.GetInsertBlock();
  auto *Loop = BasicBlock::Create(Build.getContext(), "", Before->getParent());
  auto *After = BasicBlock::Create(Build.getContext(), "", Before->getParent());
  Build.CreateBr(Loop);
  Build.SetInsertPoint(Loop);
  PHINode *Offset = Build.CreatePHI(Build.getInt64Ty(), 2);
  Body(Offset);
  Value *Next = Build.CreateAdd(Offset, Build.getInt64(8));
  Offset->addIncoming(Build.getInt64(0), Before);
  Offset->addIncoming(Next, Loop);
  Build.CreateCondBr(Build.CreateICmpULT(Next, Build.getInt64(Bytes)), Loop,
                     After);
  Build.SetInsertPoint(After);
}

Runnable::Runnable(Module &M, Function &Tested, const AssemblyText &Text,
                   unsigned Turn)
    : M(M), Tested(Tested), Text(Text),
      Memory(addBytes(M, "rafuzz_memory", MemoryBytes)),
      Pattern(addBytes(M, "rafuzz_pattern", PatternBytes)),
      Ignored(MemoryBytes) {
  gen::Dice Roll(Turn);
  for (Instruction &I : instructions(Tested))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
      giveText(*Call, Turn ? Roll.next() : 0);
  for (Function &Each : M)
    if (Each.isDeclaration() && !Each.isIntrinsic())
      giveBody(Each);
  addCaller();
}

unsigned Runnable::reserve(unsigned Bytes, const Twine &For) {
  unsigned Size = alignTo(Bytes, PlaceBytes);
  // What does not fit goes to a part of the buffer that is never read.
  if (Used + Size > MemoryBytes)
    return convention::ir::Outputs.End - convention::ir::WidestAccess;
  Meanings[Used] = For.str();
  return std::exchange(Used, Used + Size);
}

std::string Runnable::describe(unsigned Offset) const {
  auto After = Meanings.upper_bound(Offset);
  if (After == Meanings.begin())
    return formatv("the word at offset {0} of the buffer", Offset);
  auto [Start, Meaning] = *std::prev(After);
  return Offset == Start
             ? Meaning
             : formatv("{0}, from byte {1}", Meaning, Offset - Start).str();
}

std::string Runnable::placeInPattern() {
  return formatv("{0}+{1}", Pattern->getName(),
                 NumMadeUp++ % NumPlaces * PlaceBytes);
}

Value *Runnable::makeUp(IRBuilderBase &Build, Type *Ty) {
  if (Ty->isPointerTy())
    return Memory;
  if (Ty->isAggregateType()) {
    Value *Whole = PoisonValue::get(Ty);
    for (unsigned Index :
         seq<unsigned>(Ty->isArrayTy() ? Ty->getArrayNumElements()
                                       : Ty->getStructNumElements()))
      Whole = Build.CreateInsertValue(
          Whole, makeUp(Build, ExtractValueInst::getIndexedType(Ty, Index)),
          Index);
    return Whole;
  }
  // A load of single bits is defined only after a store of them.
  if (Ty->isIntOrIntVectorTy(1))
    return Build.CreateTrunc(makeUp(Build, Ty->getWithNewBitWidth(8)), Ty);
  return Build.CreateAlignedLoad(
      Ty, plus(Build, Pattern, NumMadeUp++ % NumPlaces * PlaceBytes), Align(16),
      /*isVolatile=*/true);
}

void Runnable::record(IRBuilderBase &Build, Value *Given, const Twine &As) {
  Type *Ty = Given->getType();
  if (auto *Several = dyn_cast<StructType>(Ty)) {
    for (unsigned Index : seq(Several->getNumElements()))
      record(Build, Build.CreateExtractValue(Given, Index), As);
    return;
  }
  // An address differs from one compilation to the next.
  if (!Ty->isSized() || Ty->isPtrOrPtrVectorTy())
    return;
  if (Ty->isIntOrIntVectorTy(1))
    Given = Build.CreateZExt(Given, Ty = Ty->getWithNewBitWidth(8));
  TypeSize Size = M.getDataLayout().getTypeStoreSize(Ty);
  unsigned Offset = reserve(
      Size.getKnownMinValue() * (Size.isScalable() ? LargestScale : 1), As);
  Build.CreateAlignedStore(Given, plus(Build, Memory, Offset), Align(16),
                           /*isVolatile=*/true);
}

/// What it may destroy early goes first, then it records its inputs, and then
/// it writes the other results. A tied result keeps its input.
void Runnable::giveText(CallBase &Call, unsigned Turn) {
  auto *Old = cast<InlineAsm>(Call.getCalledOperand());

  std::string Destruction, Early, Reads, Late;
  SmallVector<unsigned> Labels;
  unsigned Number = 0, NumResults = 0, NumArguments = 0;
  for (const InlineAsm::ConstraintInfo &Each : Old->ParseConstraints()) {
    if (Each.Type == InlineAsm::isClobber) {
      Destruction += Text.destroy(StringRef(Each.Codes.front()).trim("{}"),
                                  placeInPattern());
      continue;
    }
    if (Each.Type == InlineAsm::isLabel) {
      Labels.push_back(Number);
    } else if (Each.isIndirect) {
      ++NumArguments;
    } else if (Each.Type == InlineAsm::isOutput) {
      Type *Ty = Call.getType()->isStructTy()
                     ? Call.getType()->getStructElementType(NumResults++)
                     : Call.getType();
      if (!Each.hasMatchingInput())
        (Each.isEarlyClobber ? Early : Late) +=
            Text.fill(Number, Ty, placeInPattern());
    } else if (Type *Ty = Call.getArgOperand(NumArguments++)->getType();
               !Ty->isPointerTy() && !is_contained(Each.Codes, "i")) {
      unsigned Offset =
          reserve(PlaceBytes, formatv("operand {0} of some assembly", Number));
      unsigned Bytes = Ty->getPrimitiveSizeInBits().getKnownMinValue() / 8;
      Ignored.set(Offset + std::min(Bytes, PlaceBytes), Offset + PlaceBytes);
      Reads += Text.store(Number, Ty,
                          formatv("{0}+{1}", Memory->getName(), Offset).str());
    }
    ++Number;
  }
  if (unsigned Way = Turn % (Labels.size() + 1))
    Late += Text.jump(Labels[Way - 1]);
  // Assembly that has a text does all that itself, but may spare its clobbers.
  StringRef Own = Old->getAsmString();
  Call.setCalledOperand(InlineAsm::get(
      Old->getFunctionType(),
      Destruction + (Own.empty() ? Early + Reads + Late : Own.str()),
      Old->getConstraintString(), Old->hasSideEffects(), Old->isAlignStack()));
}

static void copyTarget(const Function &From, Function &To) {
  for (StringRef Name : {"target-cpu", "target-features"})
    if (From.hasFnAttribute(Name))
      To.addFnAttr(From.getFnAttribute(Name));
}

void Runnable::giveBody(Function &Callee) {
  copyTarget(Tested, Callee);
  IRBuilder<> Build(BasicBlock::Create(M.getContext(), "", &Callee));
  for (Argument &Each : Callee.args())
    record(Build, &Each,
           formatv("argument {0} of {1}", Each.getArgNo(), Callee.getName()));
  std::vector<std::string> Clobbers;
  for (const std::string &Each : Text.registers())
    Clobbers.push_back("~{" + Each + "}");
  giveText(*Build.CreateCall(
               InlineAsm::get(FunctionType::get(Build.getVoidTy(), false), "",
                              join(Clobbers, ","), /*hasSideEffects=*/true)),
           0);
  if (Callee.getReturnType()->isVoidTy())
    Build.CreateRetVoid();
  else
    Build.CreateRet(makeUp(Build, Callee.getReturnType()));
}

Function &Runnable::define(StringRef Name, Type *Result,
                           ArrayRef<Type *> Parameters) {
  Function *Made =
      Function::Create(FunctionType::get(Result, Parameters, false),
                       GlobalValue::ExternalLinkage, Name, M);
  Made->setDoesNotThrow();
  copyTarget(Tested, *Made);
  BasicBlock::Create(M.getContext(), "", Made);
  return *Made;
}

/// It takes a seed. The low bits of that thin out the bits of the inputs, since
/// random numbers are never equal or zero.
void Runnable::addCaller() {
  IRBuilder<> Build(M.getContext());
  Type *Word = Build.getInt64Ty();
  Caller = &define("rafuzz_call", Build.getVoidTy(), Word);
  Build.SetInsertPoint(&Caller->front());
  Value *Seed = Caller->getArg(0);
  // Without a multiplication, which some subtargets leave to a library.
  auto Draw = [&](Value *Offset) {
    Value *Mixed = Build.CreateXor(
        Build.CreateAdd(Build.CreateShl(Seed, 20), Offset), 0x9e3779b97f4a7c15);
    for (unsigned Shift : {13, 31, 17}) {
      Mixed = Build.CreateAdd(Mixed, Build.CreateShl(Mixed, Shift));
      Mixed = Build.CreateXor(Mixed, Build.CreateLShr(Mixed, Shift));
    }
    return Mixed;
  };
  for (GlobalVariable *Each : {Memory, Pattern})
    forEachWord(
        Build, Each->getValueType()->getArrayNumElements(), [&](Value *Offset) {
          Value *Sieve = Build.CreateSelect(
              Build.CreateTrunc(Seed, Build.getInt1Ty()),
              Build.CreateSelect(Build.CreateTrunc(Build.CreateLShr(Seed, 1),
                                                   Build.getInt1Ty()),
                                 Build.getInt64(0x100000001),
                                 Build.getInt64(3)),
              Build.getInt64(-1));
          Build.CreateStore(Build.CreateAnd(Draw(Offset), Sieve),
                            Build.CreateGEP(Build.getInt8Ty(), Each, Offset),
                            /*isVolatile=*/true);
        });

  std::vector<Value *> Kept, Arguments;
  for (Type *Ty : {Word, static_cast<Type *>(FixedVectorType::get(Word, 4))})
    std::generate_n(std::back_inserter(Kept), NumKept,
                    [&] { return makeUp(Build, Ty); });
  for (Argument &Each : Tested.args())
    Arguments.push_back(makeUp(Build, Each.getType()));
  CallInst *Call = Build.CreateCall(&Tested, Arguments);
  Call->setCallingConv(Tested.getCallingConv());
  Call->setAttributes(
      Tested.getAttributes().removeFnAttributes(M.getContext()));
  record(Build, Call, "the result of " + Tested.getName());
  for (Value *Each : Kept)
    record(Build, Each, "a value that the caller keeps");
  Build.CreateRetVoid();
}

void Runnable::addProbe() {
  IRBuilder<> Build(M.getContext());
  Type *Word = Build.getInt64Ty(), *Byte = Build.getInt8Ty();
  Function &Made = define(Probe, Word, Build.getPtrTy());
  Build.SetInsertPoint(&Made.front());
  Value *Buffer = Made.getArg(0);
  Build.CreateCall(Caller, Build.CreateLoad(Word, Buffer));
  Value *Window = Build.CreateGEP(
      Byte, Memory, Build.CreateLoad(Word, plus(Build, Buffer, 8)));
  forEachWord(Build, convention::BufferBytes, [&](Value *Offset) {
    Build.CreateStore(
        Build.CreateLoad(Word, Build.CreateGEP(Byte, Window, Offset)),
        Build.CreateGEP(Byte, Buffer, Offset), /*isVolatile=*/true);
  });
  Build.CreateRet(Build.getInt64(0));
}

void Runnable::addMain(uint64_t Seed, unsigned Offset, uint64_t Mask,
                       uint64_t Wanted) {
  IRBuilder<> Build(M.getContext());
  Build.SetInsertPoint(&define("main", Build.getInt32Ty(), {}).front());
  Build.CreateCall(Caller, Build.getInt64(Seed));
  Value *Got = Build.CreateAnd(
      Build.CreateLoad(Build.getInt64Ty(), plus(Build, Memory, Offset)), Mask);
  Build.CreateCall(M.getOrInsertFunction(
                       "printf", FunctionType::get(Build.getInt32Ty(),
                                                   Build.getPtrTy(), true)),
                   {Build.CreateGlobalString("%s: %#lx, and should be %#lx\n"),
                    Build.CreateGlobalString(describe(Offset)), Got,
                    Build.getInt64(Wanted)});
  Build.CreateRet(Build.CreateZExt(
      Build.CreateICmpNE(Got, Build.getInt64(Wanted)), Build.getInt32Ty()));
}

void makePlain(Module &M) {
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;
    F.setCallingConv(CallingConv::C);
    for (StringRef Name : {"stackrealign", "probe-stack", "frame-pointer"})
      F.removeFnAttr(Name);
    for (Instruction &I : instructions(F)) {
      if (auto *Call = dyn_cast<CallBase>(&I))
        Call->setCallingConv(CallingConv::C);
      if (auto *Call = dyn_cast<CallInst>(&I))
        Call->setTailCall(false);
    }
  }
}

} // namespace rafuzz::lift
