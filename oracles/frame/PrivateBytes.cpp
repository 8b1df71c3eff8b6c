#include "oracles/frame/PrivateBytes.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// Sizes in a flat function have 16 bits.
static constexpr int64_t MostBytes = 1 << 15;

Range PrivateBytes::at(FramePoint Address, unsigned Bytes, bool IsProbe) {
  auto [Entry, IsNew] = Accessed.try_emplace(
      {Address.Base == FrameBase::Dynamic, Address.Offset,
       Address.Offset + Bytes,
       IsProbe ? std::nullopt : std::optional(Address.Base)},
      Out.Locations.size());
  if (IsNew)
    Out.Locations.push_back({Location::Frame, 0, uint16_t(Bytes)});
  return {Entry->second, 0, uint16_t(Bytes)};
}

PrivateBytes::Status PrivateBytes::unite() {
  Status Result = Status::Sound;
  std::vector<std::pair<Extent, size_t>> Homes;
  bool HasSeenEntry = false;
  for (const auto &[Own, Id] : Accessed) {
    // Realigning may move what lies above this down onto it.
    if (Own.Base == FrameBase::Realigned && HasSeenEntry)
      Result = Status::MixesBases;
    HasSeenEntry |= Own.Base == FrameBase::Entry;
    Extent *Last = United.empty() ? nullptr : &United.back().first;
    if (!Last || Last->IsDynamic != Own.IsDynamic || Last->End <= Own.Begin) {
      United.emplace_back(Own, Id);
    } else {
      Last->End = std::max(Last->End, Own.End);
      if (Last->Base && Own.Base && Last->Base != Own.Base)
        Result = Status::MixesBases;
      Last->Base = Last->Base ? Last->Base : Own.Base;
      if (Last->End - Last->Begin > MostBytes)
        return Status::TooLarge;
    }
    Homes.emplace_back(Own, United.size() - 1);
  }

  // Big-endian memory is modelled back to front, as spill slots are.
  DenseMap<LocationId, Range> Moved;
  for (const auto &[Own, Home] : Homes) {
    const auto &[Whole, Id] = United[Home];
    Moved[Accessed[Own]] = {
        Id,
        uint16_t(IsBigEndian ? Whole.End - Own.End : Own.Begin - Whole.Begin)};
    Out.Locations[Id].Size = Whole.End - Whole.Begin;
    Out.Locations[Id].Number = Whole.Begin;
  }
  auto Move = [&](Range &Bytes) {
    if (Bytes.Location == None ||
        Out.Locations[Bytes.Location].Kind != Location::Frame)
      return;
    Range To = Moved[Bytes.Location];
    Bytes.Location = To.Location;
    Bytes.Offset += To.Offset;
  };
  for (ByteSource &Each : Out.Sources)
    Move(Each.From);
  for (Transfer &Each : Out.Transfers) {
    Move(Each.To);
    Move(Each.From.From);
  }
  for (flat::Result &Each : Out.Results)
    Move(Each.To);
  return Result;
}

void PrivateBytes::readArguments(const Call &Each, unsigned Bytes) {
  SmallVector<ByteSource> Parts;
  int64_t At = Each.StackPointer.Offset, End = At + Bytes;
  bool IsDynamic = Each.StackPointer.Base == FrameBase::Dynamic;
  for (const auto &[Whole, Id] : United) {
    if (Whole.IsDynamic != IsDynamic || Whole.End <= At || Whole.Begin >= End)
      continue;
    if (Whole.Begin > At)
      Parts.push_back(ByteSource::undefined(Whole.Begin - At));
    At = std::max(At, Whole.Begin);
    int64_t Stop = std::min(End, Whole.End);
    Parts.push_back(ByteSource::contents(
        {Id, uint16_t(IsBigEndian ? Whole.End - Stop : At - Whole.Begin),
         uint16_t(Stop - At)}));
    At = Stop;
  }
  if (At < End)
    Parts.push_back(ByteSource::undefined(End - At));
  if (IsBigEndian)
    std::ranges::reverse(Parts);
  for (ByteSource &Part : drop_begin(Parts))
    Part.Continues = true;
  Step &Reader = Out.Steps[Each.Step];
  Reader.Reads = {uint32_t(Out.Sources.size()), uint32_t(Parts.size())};
  Reader.PositionalOperands = 1;
  append_range(Out.Sources, Parts);
}

void PrivateBytes::destroyBelow(const Call &Each) {
  auto Begin = uint32_t(Out.Clobbers.size());
  bool IsDynamic = Each.StackPointer.Base == FrameBase::Dynamic;
  for (const auto &[Whole, Id] : United) {
    int64_t Size = Whole.End - Whole.Begin;
    int64_t Lost =
        std::min(Size, Each.StackPointer.Offset + Each.Owned - Whole.Begin);
    if (Whole.IsDynamic == IsDynamic && Lost > 0)
      Out.Clobbers.push_back(
          {Id, uint16_t(IsBigEndian ? Size - Lost : 0), uint16_t(Lost)});
  }
  Out.Steps[Each.Step].Clobbers = {Begin,
                                   uint32_t(Out.Clobbers.size() - Begin)};
}

PrivateBytes::Status PrivateBytes::finish(unsigned ArgumentBytes) {
  Status Result = Accessed.empty() ? Status::Sound : unite();
  if (Result == Status::TooLarge || ArgumentBytes > MostBytes)
    return Status::TooLarge;
  for (const Call &Each : Calls) {
    if (Out.Steps[Each.Step].Forms.Size)
      readArguments(Each, ArgumentBytes);
    destroyBelow(Each);
  }
  return Result;
}

} // namespace rafuzz
