#include "harness/guided/Mutator.h"

#include "generators/ir/IRGenerator.h"
#include "harness/pipeline/SinglePassFlags.h"

#include <random>

using namespace llvm;

namespace rafuzz::input {
namespace {

size_t knob(const char *Name, size_t Default) {
  const char *V = getenv(Name);
  return V ? atoi(V) : Default;
}

class Mutator {
public:
  Mutator(ArrayRef<uint8_t> Bytes, const CaseSpace &Space, uint64_t Seed)
      : Bytes(Bytes.vec()), Space(Space), Random(Seed) {
    if (Bytes.size() < RecordsAt + RecordBytes)
      startAfresh();
    this->Bytes.resize(offsetOf(numRecords()));
  }

  void mutate() {
    size_t Choice = below(100);
    if (below(100) < knob("FRESH", 12))
      return startAfresh();
    if (below(100) < knob("RENEW", 0))
      return renewRecords();
    Choice = 12 + below(88);
    if (Choice < 16)
      scramble(AllocatorAt + below(2), 1);
    else if (Choice < 18)
      scramble(SubtargetAt, 1);
    else if (Choice < 24)
      scramble(TuningAt + below(Tuner::NumBytes), 1);
    else if (Choice < 26)
      std::fill_n(&Bytes[TuningAt], Tuner::NumBytes, 0);
    else if (Choice < 42)
      scramble(HeaderAt + below(HeaderBytes), 1);
    else if (Choice < 55)
      scramble(RecordsAt + below(Bytes.size() - RecordsAt), 1);
    else if (Choice < 65)
      scramble(offsetOf(below(numRecords())), RecordBytes);
    else if (Choice < 78)
      insert(randomBytes((1 + below(4)) * RecordBytes));
    else if (Choice < 85)
      insert(someRecordsOf(Bytes, 8));
    else if (Choice < 92)
      insert(removeSomeRecords());
    else
      removeSomeRecords();
  }

  void takeFrom(ArrayRef<uint8_t> Other) {
    if (Other.size() < RecordsAt + RecordBytes)
      return mutate();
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

  std::vector<uint8_t> finish(const Turns &IsDue) {
    if (!is_contained(Space.Targets, targetOf(Bytes)))
      setTarget(Bytes, Space.Targets[below(Space.Targets.size())]);
    if (IsDue && !takeDueAllocator(IsDue))
      startOnDueTarget(IsDue);
    markOrigin();
    if (const PassRow *Pass = chosenPass(Space.Flags))
      setTarget(Bytes, Pass->Name);
    Bytes.resize(std::min(Bytes.size(), maxSize(Space)));
    return std::move(Bytes);
  }

private:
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
    if (below(2))
      std::fill_n(&Bytes[TuningAt], Tuner::NumBytes, 0);
    copy(below(100) < knob("IR", 4)       ? IRMark
         : below(100) < knob("FRAME", 25) ? FrameMark
                                          : PlainMark,
         &Bytes[MarkAt]);
    append_range(Bytes, caseBytes(Random(), 0, Space.Shape));
    Bytes.resize(std::max(Bytes.size(), RecordsAt + RecordBytes));
  }

  /// The header chooses the ingredients, and so most of the code that runs.
  void renewRecords() {
    Bytes.resize(RecordsAt);
    append_range(
        Bytes,
        ArrayRef(caseBytes(Random(), 0, Space.Shape)).drop_front(HeaderBytes));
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
};

} // namespace

size_t maxSize(const CaseSpace &Space) {
  return HeaderAt + maxCaseBytes(Space.Shape);
}

std::vector<uint8_t> mutate(ArrayRef<uint8_t> Bytes, const CaseSpace &Space,
                            uint64_t Seed, const Turns &IsDue) {
  Mutator Changer(Bytes, Space, Seed);
  Changer.mutate();
  return Changer.finish(IsDue);
}

std::vector<uint8_t> crossOver(ArrayRef<uint8_t> First,
                               ArrayRef<uint8_t> Second, const CaseSpace &Space,
                               uint64_t Seed, const Turns &IsDue) {
  Mutator Changer(First, Space, Seed);
  Changer.takeFrom(Second);
  return Changer.finish(IsDue);
}

} // namespace rafuzz::input
