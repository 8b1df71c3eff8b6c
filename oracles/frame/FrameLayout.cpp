#include "oracles/frame/FrameLayout.h"

#include "oracles/frame/FrameFacts.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/Places.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

FrameLayout::FrameLayout(const MachineFunction &MF, const FrameRules &Rules,
                         const InputFacts &Facts, FramePoint Body)
    : MF(MF), Frame(MF.getFrameInfo()), Rules(Rules), Body(Body),
      Indices(programObjects(MF)) {
  // Frame lowering adds objects of its own after the program's.
  if (isFrameLowered(MF) && Indices.size() > Facts.Objects.size())
    Indices.resize(Facts.Objects.size());
  for (auto [Index, Wanted] : zip(Indices, Facts.Objects)) {
    if (!Wanted.first)
      OfAllocas = std::min(OfAllocas.value_or(Wanted.second), Wanted.second);
    if (Frame.getObjectSize(Index) < Wanted.first ||
        Frame.getObjectAlign(Index) < Wanted.second)
      reject("a stack object has shrunk",
             formatv("%stack.{0} needs {1} bytes, aligned to {2}", Index,
                     Wanted.first, Wanted.second.value()));
  }
  if (isFrameLowered(MF))
    placeObjects();
}

void FrameLayout::reject(const char *Cause, const Twine &Text) {
  if (Found.isCorrect())
    Found = {Verdict::Wrong, Cause, {{"", "", "", Text.str()}}};
}

FramePoint FrameLayout::bottom() const {
  if (Rules.IsAtBottom ||
      !MF.getSubtarget().getRegisterInfo()->hasStackRealignment(MF))
    return {FrameBase::Entry, Rules.ScalesStackPointer};
  auto Alignment = uint32_t(Frame.getMaxAlign().value());
  return {FrameBase::Realigned, Rules.ScalesStackPointer, Alignment - 1,
          Alignment, Alignment - 1};
}

int64_t FrameLayout::upperEnd() const {
  return bottom().Offset + int64_t(Frame.getStackSize());
}

bool FrameLayout::isInside(FramePoint At, int64_t Bytes) const {
  if (Rules.GrowsUp)
    return At.Base == bottom().Base && At.Offset >= bottom().Offset &&
           At.Offset + Bytes <= upperEnd();
  unsigned Below = Frame.hasCalls() ? 0 : Rules.redZone(MF);
  return At.Offset + Bytes <= 0 && At.Offset >= Body.Offset - Below;
}

FramePoint FrameLayout::place(int Index) const {
  if (Rules.GrowsUp)
    return bottom().plus(Frame.getObjectOffset(Index));
  if (HasScalable)
    return Rules.placeAmongScalable(MF, Index, Body);
  int64_t Offset = Frame.getObjectOffset(Index) + Rules.ReturnAddressBytes;
  // The padding among the saved registers may hold an object, which then never
  // moves.
  int64_t Top = 0;
  for (const CalleeSavedInfo &Saved : Frame.getCalleeSavedInfo())
    Top = std::min(Top, Frame.getObjectOffset(Saved.getFrameIdx()));
  // Below a gap whose size LLVM's offsets leave out, they count from the
  // bottom.
  if (Body.Base == FrameBase::Realigned && Frame.getObjectOffset(Index) < Top)
    return Body.plus(Offset + int64_t(Frame.getStackSize()));
  return {FrameBase::Entry, 0, Offset};
}

void FrameLayout::placeObjects() {
  for (int Index = 0; Index < Frame.getObjectIndexEnd(); ++Index)
    HasScalable |= !Frame.isDeadObjectIndex(Index) && isScalable(Frame, Index);
  // A prologue and an epilogue with nothing between them cancel out.
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  // So do those behind a branch that has been folded.
  df_iterator_default_set<const MachineBasicBlock *> Live;
  if (!Indices.empty())
    for_each(depth_first_ext(&MF, Live), [](const MachineBasicBlock *) {});
  bool IsReachable =
      any_of(TRI.subregs_inclusive(Rules.StackPointer), [&](MCRegister Part) {
        return any_of(MF.getRegInfo().use_nodbg_operands(Part),
                      [&](const MachineOperand &MO) {
                        return !MO.isImplicit() &&
                               Live.contains(MO.getParent()->getParent());
                      });
      });
  for (int Index : Indices) {
    FramePoint At = Placed.emplace_back(place(Index));
    int64_t Size = Frame.getObjectSize(Index) *
                   (isScalable(Frame, Index) ? Rules.vectorScale(MF) : 1);
    if (Size <= 0 || Frame.getStackID(Index) == TargetStackID::NoAlloc)
      continue;
    Locals.push_back({At.Offset, At.Offset + Size, Index});
    if (At.Base == FrameBase::Realigned)
      EndOfRealigned = std::max(EndOfRealigned, At.Offset + Size);
    if (IsReachable && !isInside(At, Size))
      reject("a stack object is outside the frame",
             formatv("%stack.{0} has {1} bytes at offset {2}, and the stack "
                     "pointer is at {3}",
                     Index, Size, At.Offset,
                     Rules.GrowsUp ? upperEnd() : Body.Offset));
    if (alignmentOf(At) < Frame.getObjectAlign(Index))
      reject("a stack object is misaligned",
             formatv("%stack.{0} needs {1}-byte alignment, and gets {2}", Index,
                     Frame.getObjectAlign(Index).value(),
                     alignmentOf(At).value()));
  }
  sort(Locals,
       [](const Extent &A, const Extent &B) { return A.Begin < B.Begin; });
  for (auto [A, B] : zip(Locals, drop_begin(Locals, !Locals.empty())))
    if (A.End > B.Begin)
      reject("two stack objects overlap",
             formatv("%stack.{0} has {1} bytes at offset {2}, and %stack.{3} "
                     "begins at {4}",
                     A.Index, A.End - A.Begin, A.Begin, B.Index, B.Begin));
}

FramePoint FrameLayout::addressOf(int Index) const {
  if (Index < 0)
    return {FrameBase::Entry, Rules.ScalesStackPointer,
            Frame.getObjectOffset(Index) + Rules.ReturnAddressBytes};
  return {FrameBase::Object,
          uint32_t(lower_bound(Indices, Index) - Indices.begin())};
}

bool FrameLayout::isProgramMemory(FramePoint At, unsigned Bytes) const {
  int64_t End = At.Offset + Bytes;
  if (Rules.GrowsUp ? !isInside(At, Bytes) : End > 0)
    return true;
  // Realigning upwards may add nothing.
  int64_t Lowest = At.Offset - (Rules.GrowsUp ? bottom().Offset : 0);
  if (At.Base == FrameBase::Dynamic)
    return false;
  for (int Index = Frame.getObjectIndexBegin(); Index < 0; ++Index)
    if (int64_t Begin = addressOf(Index).Offset;
        !Frame.isDeadObjectIndex(Index) &&
        !Frame.isSpillSlotObjectIndex(Index) && Begin < End &&
        Lowest < Begin + Frame.getObjectSize(Index))
      return true;
  auto Next = partition_point(
      Locals, [&](const Extent &Each) { return Each.End <= At.Offset; });
  return Next != Locals.end() && Next->Begin < End;
}

Align FrameLayout::alignmentOf(FramePoint At) const {
  Align OfStack = MF.getSubtarget().getFrameLowering()->getStackAlign();
  if (Rules.GrowsUp)
    OfStack = std::max(OfStack,
                       Rules.IsAtBottom
                           ? Frame.getMaxAlign()
                           : MF.getFunction().getFnStackAlign().valueOrOne());
  // The caller aligned the stack before the call.
  int64_t Pushed =
      Rules.interruptFrameBytes(MF).value_or(Rules.ReturnAddressBytes);
  if (At.Base == FrameBase::Realigned) {
    // Rounding down to less than an address has already leaves it as it is.
    // But where calls push, realigning is there for callers that do not align.
    Align Had = Rules.GrowsUp || Pushed
                    ? Align(1)
                    : commonAlignment(OfStack, At.AlignedOffset);
    return commonAlignment(std::max(Had, Align(At.Alignment)),
                           At.Offset - At.AlignedOffset);
  }
  // The program aligns each alloca as it makes it.
  if (At.Base == FrameBase::Dynamic && Body.Base == FrameBase::Realigned)
    OfStack =
        std::max(OfStack, std::min(alignmentOf(Body),
                                   OfAllocas.value_or(alignmentOf(Body))));
  return commonAlignment(
      OfStack, At.Offset - (At.Base == FrameBase::Entry ? Pushed : 0));
}

} // namespace rafuzz
