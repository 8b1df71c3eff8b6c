// Where a lowered frame has the program's objects. LLVM's offsets are taken as
// a claim. It is checked here that they would make a sound frame, and by the
// value oracle that the code uses those addresses.

#ifndef RAFUZZ_ORACLES_FRAME_FRAMELAYOUT_H
#define RAFUZZ_ORACLES_FRAME_FRAMELAYOUT_H

#include "oracles/Verdict.h"
#include "oracles/frame/StackFlow.h"

namespace rafuzz {

class FrameLayout {
public:
  /// \p Body is the stack pointer once the prologue is over.
  FrameLayout(const llvm::MachineFunction &MF, const FrameRules &Rules,
              const InputFacts &Facts, flat::FramePoint Body);

  /// Sizes, and in a lowered frame also overlaps and alignment.
  const Judgement &judgement() const { return Found; }

  /// Of a frame index that is no spill slot.
  flat::FramePoint addressOf(int Index) const;
  /// By their numbers. Empty unless the frame is lowered.
  const std::vector<flat::FramePoint> &objects() const { return Placed; }
  /// Whether these bytes of a lowered frame touch an object of the program, or
  /// the caller's frame.
  bool isProgramMemory(flat::FramePoint At, unsigned Bytes) const;
  /// Where a frame that grows up ends, however it is realigned.
  int64_t upperEnd() const;
  /// Whether an object lies below \p At.
  bool hasObjectBelow(int64_t At) const {
    return !Locals.empty() && Locals.front().Begin < At;
  }
  /// Where the objects end that move with a realigned stack pointer.
  int64_t endOfRealigned() const { return EndOfRealigned; }
  llvm::Align alignmentOf(flat::FramePoint At) const;

private:
  struct Extent {
    int64_t Begin, End;
    int Index;
  };

  flat::FramePoint place(int Index) const;
  /// The base of the objects in a frame that grows up.
  flat::FramePoint bottom() const;
  bool isInside(flat::FramePoint At, int64_t Bytes) const;
  void placeObjects();
  void reject(const char *Cause, const llvm::Twine &Text);

  const llvm::MachineFunction &MF;
  const llvm::MachineFrameInfo &Frame;
  const FrameRules &Rules;
  flat::FramePoint Body;
  bool HasScalable = false;
  int64_t EndOfRealigned = INT64_MIN;
  std::vector<int> Indices;
  /// The least that the input aligns an alloca to. The output could claim more.
  llvm::MaybeAlign OfAllocas;
  std::vector<flat::FramePoint> Placed;
  /// Sorted, and apart unless something is wrong.
  std::vector<Extent> Locals;
  Judgement Found = Judgement::correct();
};

} // namespace rafuzz

#endif
