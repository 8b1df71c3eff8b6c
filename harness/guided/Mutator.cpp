#include "harness/guided/Mutator.h"

#include "generators/ir/IRGenerator.h"
#include "harness/pipeline/SinglePassFlags.h"

#include <random>

using namespace llvm;

namespace rafuzz::input {
namespace {

// A changed input is much like its parent, and most of LLVM's code is reached
// by variety. With fewer fresh inputs, a campaign covers less than a blind one.
constexpr unsigned FreshPeriod = 2;
// Among the fresh ones.
constexpr unsigned IRPeriod = 20, FramePeriod = 6;

class Mutator {
public:
  Mutator(ArrayRef<uint8_t> Bytes, const CaseSpace &Space, const Draw &From)
      : Bytes(Bytes.vec()), Space(Space), Random(From.Seed), Block(From.Block) {
  }

  /// \p Other may be empty.
  void change(ArrayRef<uint8_t> Other) {
    if (Bytes.size() < RecordsAt + RecordBytes || !below(FreshPeriod))
      return startAfresh();
    Bytes.resize(offsetOf(numRecords()));
    if (!below(4))
      renewRecords();
    else if (Other.size() >= RecordsAt + RecordBytes && below(2))
      takeFrom(Other);
    else
      for (size_t Left = 1 + below(4); Left; --Left)
        changeOneThing();
  }

  std::vector<uint8_t> finish(const Turns &IsDue) {
    if (!is_contained(Space.Targets, targetOf(Bytes)))
      setTarget(Bytes, Space.Targets[below(Space.Targets.size())]);
    if (IsDue && !takeDueAllocator(IsDue))
      startOnDueTarget(IsDue);
    markOrigin();
    // Here that option costs a fork of a large process, and a second run.
    if (below(4))
      Bytes[TuningAt + Tuner::byteOf("verify-coalescing")] = 0;
    if (const PassRow *Pass = chosenPass(Space.Flags))
      setTarget(Bytes, Pass->Name);
    Bytes.resize(std::min(Bytes.size(), maxSize(Space)));
    return std::move(Bytes);
  }

private:
  void changeOneThing() {
    size_t Choice = below(88);
    if (Choice < 4)
      scramble(AllocatorAt + below(2), 1);
    else if (Choice < 6)
      scramble(SubtargetAt, 1);
    else if (Choice < 12)
      scramble(TuningAt + below(Tuner::NumBytes), 1);
    else if (Choice < 14)
      std::fill_n(&Bytes[TuningAt], Tuner::NumBytes, 0);
    else if (Choice < 30)
      scramble(HeaderAt + below(HeaderBytes), 1);
    else if (Choice < 43)
      scramble(RecordsAt + below(Bytes.size() - RecordsAt), 1);
    else if (Choice < 53)
      scramble(offsetOf(below(numRecords())), RecordBytes);
    else if (Choice < 66)
      insert(randomBytes((1 + below(4)) * RecordBytes));
    else if (Choice < 73)
      insert(someRecordsOf(Bytes, 8));
    else if (Choice < 80)
      insert(removeSomeRecords());
    else
      removeSomeRecords();
  }

  void takeFrom(ArrayRef<uint8_t> Other) {
    size_t Choice = below(4);
    if (Choice == 0)
      std::copy(&Other[HeaderAt], &Other[RecordsAt], &Bytes[HeaderAt]);
    else if (Choice == 1)
      std::copy(&Other[AllocatorAt], &Other[HeaderAt], &Bytes[AllocatorAt]);
    else
      insert(someRecordsOf(Other, 32));
    if (Choice == 2)
      removeSomeRecords();
  }

  size_t below(size_t Bound) { return Random() % Bound; }
  size_t numRecords() const { return (Bytes.size() - RecordsAt) / RecordBytes; }
  static size_t offsetOf(size_t Record) {
    return RecordsAt + Record * RecordBytes;
  }

  /// `check` has only the bytes to tell it where the case began.
  void markOrigin() {
    bool MayBeIR = Space.From == Origin::Both && hasShareOfIR(targetOf(Bytes));
    if (Space.From == Origin::IR)
      copy(IRMark, &Bytes[MarkAt]);
    else if (!MayBeIR && toStringRef(Bytes).substr(MarkAt).starts_with(IRMark))
      copy(FrameMark, &Bytes[MarkAt]);
  }

  bool takeDueAllocator(const Turns &IsDue) {
    for (unsigned Left = AllocatorChoices; Left; --Left, ++Bytes[AllocatorAt])
      if (IsDue(Space.pairingOf(decode(Bytes, Space))))
        return true;
    return false;
  }

  /// The same bytes are another function on another target, so there is nothing
  /// to keep.
  void startOnDueTarget(const Turns &IsDue) {
    startAfresh();
    size_t Count = Space.Targets.size(), First = below(Count);
    for (size_t Step = 0; Step < Count; ++Step) {
      setTarget(Bytes, Space.Targets[(First + Step) % Count]);
      if (takeDueAllocator(IsDue))
        return;
    }
  }

  std::vector<uint8_t> randomBytes(size_t Count) {
    std::vector<uint8_t> Fresh(Count);
    for (uint8_t &Byte : Fresh)
      Byte = Random();
    return Fresh;
  }

  void scramble(size_t Offset, size_t Count) {
    copy(randomBytes(Count), &Bytes[Offset]);
  }

  void startAfresh() {
    Bytes = randomBytes(HeaderAt);
    std::mt19937_64 OfBlock(Block);
    // Subtargets are few, and each brings code of its own, so they are met
    // early.
    bool IsTuned = below(2);
    if (IsTuned)
      Bytes[SubtargetAt] = OfBlock();
    for (uint8_t &Byte : MutableArrayRef(Bytes).slice(TuningAt))
      Byte = IsTuned ? OfBlock() : 0;
    if (Space.From == Origin::IR ||
        (Space.From == Origin::Both && !below(IRPeriod))) {
      copy(IRMark, &Bytes[MarkAt]);
      scramble(SubtargetAt, 1);
    } else {
      copy(below(FramePeriod) ? PlainMark : FrameMark, &Bytes[MarkAt]);
      Bytes[SpanAt] = 0;
    }
    drawFrom(HeaderAt);
  }

  /// The header chooses the ingredients, and so most of the code that runs.
  void renewRecords() { drawFrom(RecordsAt); }

  /// Replaces all from \p Offset on, as a plain campaign would draw it.
  void drawFrom(size_t Offset) {
    Bytes.resize(Offset);
    append_range(Bytes, ArrayRef(caseBytes(Random(), 0, Space.Shape))
                            .drop_front(Offset - HeaderAt));
    Bytes.resize(std::max(Bytes.size(), RecordsAt + RecordBytes));
  }

  std::vector<uint8_t> someRecordsOf(ArrayRef<uint8_t> Input, size_t Most) {
    size_t Count = (Input.size() - RecordsAt) / RecordBytes;
    size_t First = below(Count);
    size_t Length = 1 + below(std::min(Most, Count - First));
    return Input.slice(offsetOf(First), Length * RecordBytes).vec();
  }

  void insert(ArrayRef<uint8_t> Records) {
    Bytes.insert(Bytes.begin() + offsetOf(below(numRecords() + 1)),
                 Records.begin(), Records.end());
  }

  /// Leaves at least one.
  std::vector<uint8_t> removeSomeRecords() {
    size_t Length = std::min(1 + below(4), numRecords() - 1);
    auto Begin = Bytes.begin() + offsetOf(below(numRecords() - Length + 1));
    std::vector<uint8_t> Removed(Begin, Begin + Length * RecordBytes);
    Bytes.erase(Begin, Begin + Removed.size());
    return Removed;
  }

  std::vector<uint8_t> Bytes;
  const CaseSpace &Space;
  std::mt19937_64 Random;
  uint64_t Block;
};

} // namespace

size_t maxSize(const CaseSpace &Space) {
  return HeaderAt + maxCaseBytes(Space.Shape);
}

std::vector<uint8_t> mutate(ArrayRef<uint8_t> Bytes, ArrayRef<uint8_t> Other,
                            const CaseSpace &Space, const Draw &From,
                            const Turns &IsDue) {
  Mutator Changer(Bytes, Space, From);
  Changer.change(Other);
  return Changer.finish(IsDue);
}

} // namespace rafuzz::input
