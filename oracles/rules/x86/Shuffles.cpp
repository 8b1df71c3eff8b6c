#include "oracles/rules/x86/Shuffles.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::x86 {
namespace {

/// An element of the first or the second source, or zero.
struct Choice {
  enum { First, Second, Zero } From;
  unsigned Element = 0;
};

Choice insertSingle(unsigned Index, uint64_t Immediate, bool FromMemory) {
  if (Immediate >> Index & 1)
    return {Choice::Zero};
  if (Index == (Immediate >> 4 & 3))
    return {Choice::Second, FromMemory ? 0 : unsigned(Immediate >> 6 & 3)};
  return {Choice::First, Index};
}

/// What element \p Index of the result is.
std::optional<Choice> choose(const Opcode &Info, unsigned Index, unsigned Count,
                             uint64_t Immediate) {
  auto Either = [](bool IsSecond, unsigned Element) {
    return Choice{IsSecond ? Choice::Second : Choice::First, Element};
  };
  // Most shuffles do the same in each 16 bytes.
  unsigned InLane = Info.Width == 4 ? 4 : 2;
  unsigned Within = Index % InLane, Lane = Index - Within;
  bool IsOdd = Index & 1;
  switch (Info.Does) {
  case Semantics::Blend:
    return Either(Immediate >> Index % 8 & 1, Index);
  case Semantics::MoveScalar:
    return Either(Index == 0, Index);
  case Semantics::HighToLow:
    return Either(!IsOdd, 1);
  case Semantics::UnpackLow:
    return Either(IsOdd, Lane + Within / 2);
  case Semantics::UnpackHigh:
    return Either(IsOdd, Lane + (InLane + Within) / 2);
  case Semantics::ShuffleDoubles:
    return Either(IsOdd, Lane + (Immediate >> Index & 1));
  case Semantics::ShuffleSingles:
  case Semantics::PermuteSingles:
    return Either(Info.Does == Semantics::ShuffleSingles && Within >= 2,
                  Lane + (Immediate >> 2 * Within & 3));
  case Semantics::PermuteDoubles:
    return Either(false, Lane + (Immediate >> Index & 1));
  case Semantics::InsertLane:
    return Index == Immediate % Count ? Either(true, 0) : Either(false, Index);
  case Semantics::InsertSingle:
    return insertSingle(Index, Immediate, Info.Address.has_value());
  case Semantics::PermuteLanes: {
    unsigned Control = Immediate >> 4 * Index;
    return Control & 8 ? Choice{Choice::Zero}
                       : Either(Control & 2, Control & 1);
  }
  case Semantics::ShuffleLanes:
    return Either(Index >= Count / 2,
                  (Immediate >> Log2_32(Count) * Index) % Count);
  case Semantics::Align: {
    unsigned From = Index + Immediate % Count;
    return Either(From < Count, From % Count);
  }
  case Semantics::AlignInLanes: {
    unsigned From = Index % 16 + uint8_t(Immediate);
    return From >= 32 ? Choice{Choice::Zero}
                      : Either(From < 16, Index / 16 * 16 + From % 16);
  }
  case Semantics::Broadcast:
    return Either(false, 0);
  case Semantics::ExtractLane:
    return Either(false, Immediate);
  default:
    return std::nullopt;
  }
}

ByteSource elementOf(const Place &From, unsigned Element, unsigned Width) {
  unsigned Offset = Element * Width;
  return Offset + Width <= From.size() ? From.source(0).slice(Offset, Width)
                                       : ByteSource::undefined(Width);
}

void liftMove(const Opcode &Info, const Place &To, const Place &From,
              StepBuilder &Builder) {
  unsigned Width =
      std::min({To.size(), From.size(), Info.Width ? Info.Width : ~0U});
  Range Bytes = To.Members.front().Bytes;
  Builder.overwrite(To);
  Builder.transfer(Bytes.slice(0, Width), elementOf(From, 0, Width));
  // A store that is wider than its value writes whatever lies above it.
  unsigned Rest = Bytes.Size - Width;
  Builder.transfer(Bytes.slice(Width, Rest), To.Reg
                                                 ? ByteSource::constant(0, Rest)
                                                 : ByteSource::undefined(Rest));
  Builder.commit();
}

} // namespace

void liftBroadcast(const Place &To, const Place &From, unsigned Width,
                   StepBuilder &Builder) {
  for (unsigned Offset = 0; Offset + Width <= To.size(); Offset += Width)
    Builder.transfer(To.Members.front().Bytes.slice(Offset, Width),
                     elementOf(From, 0, Width));
  Builder.commit();
}

bool liftShuffle(const Opcode &Info, const Operation &Op,
                 StepBuilder &Builder) {
  if (Info.Does == Semantics::Move) {
    liftMove(Info, Op.Defs.front(), Op.Uses.front(), Builder);
    return true;
  }
  uint64_t Immediate = Op.Constants.empty() ? 0 : Op.Constants.back();
  if (!choose(Info, 0, 1, Immediate))
    return false;
  const Place &To = Op.Defs.front();
  Builder.overwrite(To);
  for (unsigned Index = 0; Index < To.size() / Info.Width; ++Index) {
    Choice Chosen = *choose(Info, Index, To.size() / Info.Width, Immediate);
    Builder.transfer(
        To.Members.front().Bytes.slice(Index * Info.Width, Info.Width),
        Chosen.From == Choice::Zero
            ? ByteSource::constant(0, Info.Width)
            : elementOf(Op.Uses[Chosen.From], Chosen.Element, Info.Width));
  }
  Builder.commit();
  return true;
}

} // namespace rafuzz::x86
