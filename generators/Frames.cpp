#include "generators/Frames.h"
#include "generators/Calls.h"
#include "generators/StackObjects.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;

namespace rafuzz::gen {

/// Every addressing mode reaches this far into an object.
static constexpr unsigned FarthestOffset = 4032;
static constexpr unsigned StackAlignment = 16, AllocaAlignment = 64;

void FrameKit::dress(const FrameStyle &Style, Function &F) const {
  if (Style.HasFramePointer)
    F.addFnAttr("frame-pointer", "all");
  if (Style.ProbesStack)
    F.addFnAttr("probe-stack", "inline-asm");
  if (Style.LacksRedZone)
    F.addFnAttr(Attribute::NoRedZone);
  if (Style.IsRealigned)
    F.addFnAttr("stackrealign");
  if (Style.IsSmall)
    F.addFnAttr(Attribute::OptimizeForSize);
  if (Style.IsSmall && !SmallFeatures.empty())
    F.addFnAttr("target-features",
                SmallFeatures[Style.Economy % SmallFeatures.size()]);
  if (Style.Convention)
    F.setCallingConv(
        OtherConventions[Style.Convention % OtherConventions.size()]);
}

/// The sizes are on either side of the red zone, of a page, and of what an
/// offset can encode.
void FrameKit::addLargeObject(Builder &B) const {
  static constexpr unsigned Sizes[] = {64,   100,  200,   500,  1000,
                                       4000, 5000, 33000, 70000};
  const Type &Ty = pickStorableType(B);
  unsigned Stride = PowerOf2Ceil(Ty.Bytes);
  unsigned Size = B.Roll.pick(Sizes) + B.Roll.below(64);
  unsigned Alignment = B.Roll.percent(30) ? 32 << B.Roll.below(4) : 1;
  int Index = B.MF.getFrameInfo().CreateStackObject(
      Size, Align(std::max(Alignment, Stride)), /*isSpillSlot=*/false);
  Address Where{Stride * B.Roll.below(std::min(Size, FarthestOffset) / Stride),
                Ty.Bytes, Index};
  if (B.Roll.percent(40)) {
    Ref Start = B.temporary(B.Known.word());
    TakeAddress(B, Start, Index);
    Where = {Where.Offset, Ty.Bytes, std::nullopt, Start.Reg};
  }
  fillStackObject(B, Ty, Where);
  if (B.Roll.percent(30))
    readStackObject(B, Ty, Where);
}

void FrameKit::addAlloca(Builder &B) const {
  if (!B.Mix.Frame.HasAllocas)
    return;
  const CallingConvention &Calls = *B.Target.calls();
  const Type &Word = B.Known.word(), &Ty = pickStorableType(B);
  auto Compute = [&](const Operation *Op, ArrayRef<Ref> Uses) {
    Ref Result = B.temporary(Word);
    B.emit(*Op, Result, Uses);
    return Result;
  };
  Ref Size = Compute(KeepSmall, B.input(Word));
  bool IsOverAligned = Ty.Bytes > StackAlignment || B.Roll.percent(15);
  B.MF.getFrameInfo().CreateVariableSizedObject(
      Align(IsOverAligned ? AllocaAlignment : 1), nullptr);

  adjustStack(B, /*IsSetup=*/true, 0);
  Ref Old = Calls.readStackPointer(B);
  Ref Start = Compute(MakeRoom, Compute(Subtract, {Old, Size}));
  if (IsOverAligned)
    Start = Compute(AlignDown, Start);
  B.copy({Calls.StackPointer}, Start);
  adjustStack(B, /*IsSetup=*/false, 0);

  Address Where{0, Ty.Bytes, std::nullopt, Start.Reg};
  if (B.Roll.percent(60))
    return fillStackObject(B, Ty, Where);
  // An array whose scope ends.
  B.store(B.input(Ty), Where);
  if (B.Roll.percent(70))
    Calls.addCall(B, /*UsesStack=*/B.Roll.percent(50));
  readStackObject(B, Ty, Where);
  B.copy({Calls.StackPointer}, Old);
}

/// Such a load can be repeated or folded, in the place of a spill.
static void addIncomingArgument(Builder &B) {
  const Type &Word = B.Known.word();
  MachineFrameInfo &Frame = B.MF.getFrameInfo();
  if (!Frame.getNumFixedObjects())
    for (unsigned Index : seq(convention::StackWords))
      Frame.CreateFixedObject(Word.Bytes, int64_t(Index) * Word.Bytes,
                              /*IsImmutable=*/true);
  Ref Loaded = B.temporary(Word);
  B.load(Loaded,
         {0, Word.Bytes, -1 - int(B.Roll.below(convention::StackWords))});
  B.assign(Loaded);
}

std::vector<Ingredient> FrameKit::ingredients() const {
  return {
      {"large object", 60, 3, [this](Builder &B) { addLargeObject(B); }},
      {"alloca", 100, 3, [this](Builder &B) { addAlloca(B); }},
      {"use of an object", 70, 6, addStackAccess},
      {"incoming argument", 40, 3, addIncomingArgument},
      {"call with arguments on the stack", 40, 3,
       [](Builder &B) { B.Target.calls()->addCall(B, /*UsesStack=*/true); }},
  };
}

} // namespace rafuzz::gen
