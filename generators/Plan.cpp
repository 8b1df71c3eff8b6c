#include "generators/Plan.h"
#include "generators/Dice.h"

#include "llvm/Support/Endian.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

/// What each byte of the header controls. Zero is always the plainest choice.
enum HeaderByte {
  Form,
  Pressure,
  Branching,
  Looping,
  Layout,
  Skew,
  Narrowness,
  Undefinedness,
  Constancy,
  Invariance,
  Families,
  Filling,
  Leaping,
  Unwinding,
  Focusing,
  Occupancy,
  FirstTypeWeight = 16,
  Shortcutting = 47,
  FirstIngredientWeight = 48,
  FramePointing = 88,
  Allocating,
  TailCalling,
  Probing,
  Crowding,
  Realigning,
  Shrinking,
  Convening,
};
static_assert(Convening < HeaderBytes);

/// True for \p Percent of all values.
bool isHigh(uint8_t Setting, unsigned Percent) {
  return (255U - Setting) * 100 < Percent * 256;
}

/// Most variables live throughout. Without a limit, a function's live ranges
/// and PHIs would grow with the square of its size.
constexpr size_t MostVariables = 256;

class Decoder {
public:
  Decoder(ArrayRef<uint8_t> Bytes, const Catalog &Known,
          const Description &Target, ArrayRef<Ingredient> Ingredients);
  Plan take() { return std::move(Result); }

private:
  bool isOn(unsigned Byte, unsigned Percent) const {
    return isHigh(Header[Byte], Percent);
  }
  void readHeader();
  void addRecord(uint64_t Record);
  void addVariable(uint64_t Seed);
  void addBallast();
  void connectBlocks();
  void chooseExit(unsigned Index);
  unsigned forwardTarget(unsigned Index, Dice &Roll);

  std::array<uint8_t, HeaderBytes> Header{};
  const Catalog &Known;
  const Description &Target;
  ArrayRef<Ingredient> Ingredients;
  SmallVector<unsigned, 32> TypeWeights, TypeCounts;
  /// Blocks with a predecessor so far, and those that must get no other.
  BitVector IsReached, IsPrivate;
  Plan Result;
};

Decoder::Decoder(ArrayRef<uint8_t> Bytes, const Catalog &Known,
                 const Description &Target, ArrayRef<Ingredient> Ingredients)
    : Known(Known), Target(Target), Ingredients(Ingredients) {
  ArrayRef<uint8_t> Start = Bytes.take_front(HeaderBytes);
  copy(Start, Header.begin());
  Result.Ingredients = Ingredients;
  readHeader();
  Result.Blocks.emplace_back();
  for (Bytes = Bytes.drop_front(Start.size()); Bytes.size() >= RecordBytes;
       Bytes = Bytes.drop_front(RecordBytes))
    addRecord(support::endian::read64le(Bytes.data()));
  if (Known.Ballast && isOn(Filling, 3))
    addBallast();
  connectBlocks();
}

void Decoder::readHeader() {
  Style &Mix = Result.Mix;
  Mix.IsSSA = !isOn(Form, 35);
  Mix.HasInvariantLoads = isOn(Invariance, 25);
  Mix.HasSkewedBranches = isOn(Skew, 50);
  Mix.StoresUndefined = isOn(Undefinedness, 30);
  Mix.Focus = isOn(Focusing, 25) ? 2 + Header[Focusing] % 4 : 0;
  Mix.FamilySeed = Header[Families];
  Mix.LayoutSeed = isOn(Layout, 25) ? Header[Layout] : 0;

  // A steep curve lets one or two types dominate, which is what makes pressure.
  for (const Type &Ty : Known.types()) {
    unsigned Byte = FirstTypeWeight + Ty.Id;
    bool Fits = Ty.LeastRegisters <= Target.registersAt(Header[Occupancy]);
    TypeWeights.push_back(
        isOn(Byte, Ty.Percent) && Fits ? Ty.Weight << Header[Byte] % 8 : 0);
  }
  TypeWeights.front() += 1;
  TypeCounts.resize(TypeWeights.size());

  for (auto [Index, Each] : enumerate(Ingredients)) {
    unsigned Byte = FirstIngredientWeight + Index;
    assert(Byte < FramePointing && "the header has no room for an ingredient");
    Result.Weights.push_back(
        isOn(Byte, Each.Percent) ? Each.Weight * (1 + Header[Byte] % 3) : 0);
  }
}

/// The low byte says what the record is, and the rest seeds its choices.
void Decoder::addRecord(uint64_t Record) {
  uint64_t Seed = Record >> 8;
  Dice Roll(~Seed);
  if (!Roll.percent(Known.DensityPercent))
    return;
  unsigned Kind = 255 - (Record & 255);
  unsigned VariableShare = std::min(16 + Header[Pressure], 150);
  unsigned BlockShare = Header[Branching] < 16 ? 0 : Header[Branching] / 6;
  if (Kind < VariableShare && Result.Variables.size() < MostVariables) {
    addVariable(Seed);
  } else if (Kind >= VariableShare && Kind < VariableShare + BlockShare) {
    Result.Blocks.back().Seed = Seed;
    Result.Blocks.emplace_back();
  } else {
    Result.Blocks.back().Steps.push_back(
        {&Ingredients[Roll.weighted(Result.Weights)], Roll.next()});
  }
}

void Decoder::addVariable(uint64_t Seed) {
  // A variable that changes may need a second register around a PHI.
  if (Result.Variables.size() >= Known.Capacity / 2)
    return;
  Dice Roll(Seed);
  const Type *Ty = &Known.types()[Roll.weighted(TypeWeights)];
  if (++TypeCounts[Ty->Id] > Ty->MaxVariables)
    Ty = &Known.word();
  VariablePlan Variable{Roll.next(), Ty, Roll.pick(Ty->Classes)};
  if (isOn(Narrowness, 35) && !Ty->NarrowClasses.empty() &&
      Roll.percent(Header[Narrowness] % 64))
    Variable.Class = Roll.pick(Ty->NarrowClasses);
  Variable.IsReadOnly = Roll.percent(20);
  if (!Ty->Constants.empty() && Roll.percent(Header[Constancy] / 6)) {
    Variable.Initial = VariablePlan::Constant;
    Variable.IsReadOnly = Roll.percent(60);
  } else if (isOn(Undefinedness, 60) && Roll.percent(15)) {
    Variable.Initial = VariablePlan::Undefined;
    Variable.IsReadOnly = false;
  }
  Result.Variables.push_back(Variable);
}

void Decoder::addBallast() {
  Dice Roll(Header[Filling]);
  // The scheduler may make all of a block's temporaries live at once.
  size_t Used = 0;
  for (const BlockPlan &Block : Result.Blocks)
    Used = std::max(Used, Block.Steps.size());
  for (Used += 2 * Result.Variables.size(); Used < Known.Capacity; ++Used)
    Result.Variables.push_back({Roll.next(), Known.Ballast,
                                Known.Ballast->Classes.front(),
                                VariablePlan::Loaded, true, true});
}

void Decoder::connectBlocks() {
  unsigned Count = Result.Blocks.size();
  IsReached.resize(Count);
  IsPrivate.resize(Count);
  for (unsigned Index = 0; Index + 1 < Count; ++Index)
    if (!IsPrivate[Index])
      chooseExit(Index);
}

unsigned Decoder::forwardTarget(unsigned Index, Dice &Roll) {
  unsigned Distance =
      Roll.percent(75) ? Roll.between(2, 3) : Roll.between(2, 9);
  unsigned Found = std::min<size_t>(Index + Distance, Result.Blocks.size() - 1);
  IsReached.set(Found);
  return Found;
}

void Decoder::chooseExit(unsigned Index) {
  BlockPlan &Block = Result.Blocks[Index];
  Dice Roll(Block.Seed + 1);
  unsigned Next = Index + 1;
  bool HasRoom = Next + 1 < Result.Blocks.size();
  Block.Kind = BlockPlan::Jump;
  Block.Target = Block.Otherwise = Next;
  bool Leaps = Roll.percent(40) && Target.assembly() && isOn(Leaping, 15);
  bool Unwinds = Roll.percent(60) && Target.calls() && isOn(Unwinding, 15);

  if (Index && Roll.percent(Header[Looping] / 4)) {
    // A jump into the loop from before it makes the loop irreducible.
    unsigned Back = Roll.below(Roll.percent(75) ? 3 : 9);
    unsigned Head = Index - std::min(Back, Index - 1);
    Head -= IsPrivate[Head];
    Block.Kind = BlockPlan::FuelBranch;
    Block.Target = Head;
    if (HasRoom && !IsReached[Next] && Roll.percent(30)) {
      // The test is in the middle, and the next block is the latch.
      IsPrivate.set(Next);
      Result.Blocks[Next].Kind = BlockPlan::Jump;
      Result.Blocks[Next].Target = Head;
      Block.Target = Next;
      Block.Otherwise = Next + 1;
    } else if (Leaps) {
      Block.Kind = BlockPlan::AsmGoto;
    }
  } else if (IsReached[Next] && Roll.percent(50)) {
    if (Roll.percent(15))
      Block.Kind = BlockPlan::Return;
    else
      Block.Target = forwardTarget(Index, Roll);
  } else if (HasRoom && Roll.percent(85)) {
    Block.Kind = Leaps     ? BlockPlan::AsmGoto
                 : Unwinds ? BlockPlan::Invoke
                           : BlockPlan::Branch;
    Block.Target = forwardTarget(Index, Roll);
  }
}

} // namespace

uint8_t decodeOccupancy(ArrayRef<uint8_t> Bytes) {
  return Occupancy < Bytes.size() ? Bytes[Occupancy] : 0;
}

FrameStyle decodeFrameStyle(ArrayRef<uint8_t> Bytes) {
  auto IsOn = [&](unsigned Byte, unsigned Percent) {
    return Byte < Bytes.size() && isHigh(Bytes[Byte], Percent);
  };
  return {.HasFramePointer = IsOn(FramePointing, 35),
          .HasAllocas = IsOn(Allocating, 30),
          .HasTailCalls = IsOn(TailCalling, 30),
          .ProbesStack = IsOn(Probing, 20),
          .LacksRedZone = IsOn(Crowding, 15),
          .IsRealigned = IsOn(Realigning, 8),
          .IsSmall = IsOn(Shrinking, 20),
          .HasShortcuts = IsOn(Shortcutting, 35),
          .Economy = IsOn(Shrinking, 20) ? Bytes[Shrinking] : uint8_t(0),
          .Convention = IsOn(Convening, 25) ? Bytes[Convening] : uint8_t(0)};
}

Plan decodePlan(ArrayRef<uint8_t> Bytes, const Catalog &Known,
                const Description &Target, ArrayRef<Ingredient> Ingredients) {
  return Decoder(Bytes, Known, Target, Ingredients).take();
}

} // namespace rafuzz::gen
