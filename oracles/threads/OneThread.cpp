#include "oracles/threads/OneThread.h"

#include "oracles/threads/Lanes.h"
#include "oracles/threads/MaskBits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

#include <map>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

constexpr size_t CopiesOfSteps = 40, LeastSteps = 200'000;

using ThreadState = MaskBits::State;

class ThreadView {
public:
  ThreadView(const flat::Function &Wave, const ThreadChoice &Which)
      : Wave(Wave), Graph(Wave), Bits(Graph), F(Wave), Model(Which.Model),
        IsEnabledAtEntry(Which.IsEnabledAtEntry) {
    F.Blocks.clear();
    F.Steps.clear();
    for (const Location &Each : Which.Spared)
      SparedReads.push_back(sparedContents(Each));
  }

  std::optional<flat::Function> run() {
    blockFor(0, 0, {}, /*IsAfterSwitch=*/false);
    for (BlockId Id = 0; Id < Starts.size(); ++Id) {
      fill(Id, Starts[Id]);
      if (F.Steps.size() > LeastSteps + CopiesOfSteps * Wave.Steps.size())
        return std::nullopt;
    }
    return std::move(F);
  }

  /// Of \p View, which `run` has made.
  bool returnsAsEntered(const flat::Function &View) const {
    auto Leaves = [](const Step &S) { return S.Means == Meaning::Leaving; };
    for (BlockId First : View.Blocks.front().Successors) {
      SetVector<BlockId> Reached;
      Reached.insert(First);
      for (size_t Next = 0; Next < Reached.size(); ++Next) {
        const Block &Own = View.Blocks[Reached[Next]];
        if (Starts[Reached[Next]].Now.IsEnabled !=
                Starts[First].Now.IsEnabled &&
            any_of(Own.Steps.in(View.Steps), Leaves))
          return false;
        Reached.insert(Own.Successors.begin(), Own.Successors.end());
      }
    }
    return true;
  }

private:
  /// Where a block of the view begins in the wave's function.
  struct Start {
    BlockId Block;
    StepId From;
    ThreadState Now;
    bool IsAfterSwitch;
  };

  ByteSource sparedContents(const Location &Spared);
  BlockId blockFor(BlockId Block, StepId From, ThreadState Now,
                   bool IsAfterSwitch);
  void fill(BlockId Id, Start At);
  void endAtSwitch(BlockId Id, const Start &At, StepId Switch);
  void endBlock(BlockId Id, const Start &At);
  BlockId exitTo(BlockId Id, const Start &At, BlockId Target);

  void add(StepId Id, const ThreadState &Now);
  void addMove(const Step &Like, function_ref<ByteSource(const Result &)> From);
  void addSimplified(Step S, MaskBits::Residue Left);
  std::optional<bool> hasAnyBit(StepId Branch, const ThreadState &Now) const;
  PoolRange readsOf(StepId Id, const ThreadState &Now, bool Sleeps);
  PoolRange formsAsleep(PoolRange Awake);
  template <typename Write, typename Target>
  PoolRange scalarPart(PoolRange All, std::vector<Write> &Pool, Target To);
  bool isPerThread(LocationId Id) const {
    return Id != None && F.Locations[Id].IsPerThread;
  }

  const flat::Function &Wave;
  ValueGraph Graph;
  MaskBits Bits;
  flat::Function F;
  Disabling Model;
  std::optional<bool> IsEnabledAtEntry;
  std::vector<ByteSource> SparedReads;
  std::vector<Start> Starts;
  std::map<std::tuple<BlockId, StepId, ThreadState>, BlockId> Known;
};

ByteSource allBits(bool AreSet, unsigned Bytes) {
  return ByteSource::constant(AreSet ? ~0ULL : 0, Bytes);
}

/// Stands for a word of a mask of which only the thread's own bit is known. A
/// step that takes the whole as a mask gets that bit instead. To any other step
/// the words differ from each other, and from all ones and zero.
ByteSource wordOfMask(bool IsSet, const Result &Made) {
  constexpr uint64_t Arbitrary = 0x5A3C9600;
  return ByteSource::constant(Arbitrary + 2 * Made.Offset + IsSet,
                              Made.To.Size);
}

/// Before frame lowering nothing is saved yet, and the convention is the
/// specification.
ByteSource ThreadView::sparedContents(const Location &Spared) {
  auto Found = find_if(F.Locations, [&](const Location &Each) {
    return Each.Kind == Location::Physical && Each.Number == Spared.Number;
  });
  ByteSource From = ByteSource::contents(
      {LocationId(Found - F.Locations.begin()), 0, Spared.Size});
  if (Found == F.Locations.end()) {
    F.Locations.push_back(Spared);
    if (!F.LocationNames.empty())
      F.LocationNames.push_back({{0, Spared.Size, "the register"}});
  }
  if (!F.SparesDisabledThreads)
    From.Kind = ByteSource::AtEntry;
  return From;
}

BlockId ThreadView::blockFor(BlockId Block, StepId From, ThreadState Now,
                             bool IsAfterSwitch) {
  auto [Entry, IsNew] = Known.try_emplace({Block, From, Now}, F.Blocks.size());
  if (IsNew) {
    flat::Block &New = F.Blocks.emplace_back();
    New.Number = IsAfterSwitch ? -1 : Wave.Blocks[Block].Number;
    New.BeginsMachineBlock =
        Wave.Blocks[Block].BeginsMachineBlock && !IsAfterSwitch;
    Starts.push_back({Block, From, std::move(Now), IsAfterSwitch});
  }
  return Entry->second;
}

void ThreadView::addMove(const Step &Like,
                         function_ref<ByteSource(const Result &)> From) {
  Step Move;
  Move.Instruction = Like.Instruction;
  Move.Transfers.Begin = F.Transfers.size();
  for (const Result &Made : Like.Results.in(Wave.Results))
    if (!isPerThread(Made.To.Location))
      F.Transfers.push_back({Made.To, From(Made)});
  Move.Transfers.Size = F.Transfers.size() - Move.Transfers.Begin;
  if (Move.Transfers.Size)
    F.Steps.push_back(Move);
}

void ThreadView::addSimplified(Step S, MaskBits::Residue Left) {
  if (Left.IfClear == Left.IfSet)
    return addMove(
        S, [&](const Result &Made) { return wordOfMask(Left.IfSet, Made); });
  SmallVector<ByteSource, 4> Reads;
  unsigned Index = 0, Bytes = F.Mask.size() * LaneBytes;
  for (const ByteSource &Each : S.Reads.in(Wave.Sources)) {
    Index += !Each.Continues;
    if (Index == Left.Operand + 1)
      Reads.push_back(Each);
  }
  // The result has only the thread's own bit of the operand, so it is no copy.
  // A pass may leave the step out, but not put its result in the operand's
  // place.
  if (Left.IfSet) {
    append_range(Reads, to_vector(Reads));
    S.Obeys.WhenEqual = Law::OtherOperand;
  } else {
    Reads.push_back(allBits(true, Bytes));
  }
  S.Reads = {uint32_t(F.Sources.size()), uint32_t(Reads.size())};
  append_range(F.Sources, Reads);
  S.Addend = Left.IfSet ? AndTable : XorTable;
  S.Forms = {uint32_t(F.Forms.size()), 1};
  F.Forms.push_back(bitwiseForm(S.Addend, Bytes));
  F.Steps.push_back(S);
}

PoolRange ThreadView::readsOf(StepId Id, const ThreadState &Now, bool Sleeps) {
  const Step &S = Wave.Steps[Id];
  auto Begin = uint32_t(F.Sources.size());
  bool HasChanged = false;
  std::optional<bool> Bit;
  std::optional<bool> Chooser =
      S.Means == Meaning::Selection ? Bits.ofOperand(Now, Id, 2) : std::nullopt;
  bool TakesMasks =
      !is_contained({Meaning::Opaque, Meaning::NonZero}, S.Means) ||
      S.RunBy == Threads::Enabled;
  unsigned Index = 0;
  for (ByteSource From : S.Reads.in(Wave.Sources)) {
    if (!From.Continues && TakesMasks)
      Bit = Bits.ofOperand(Now, Id, Index++);
    if (Bit) {
      From.Kind = ByteSource::Constant;
      From.Pattern = *Bit ? ~0ULL : 0;
      HasChanged = true;
    } else if ((Sleeps && isPerThread(From.From.Location)) ||
               (Chooser && Index == (*Chooser ? 1 : 2))) {
      From.Kind = ByteSource::Undefined;
      HasChanged = true;
    }
    F.Sources.push_back(From);
  }
  if (Sleeps && S.Means == Meaning::Leaving) {
    append_range(F.Sources, SparedReads);
    HasChanged = true;
  }
  if (HasChanged)
    return {Begin, uint32_t(F.Sources.size() - Begin)};
  F.Sources.resize(Begin);
  return S.Reads;
}

template <typename Write, typename Target>
PoolRange ThreadView::scalarPart(PoolRange All, std::vector<Write> &Pool,
                                 Target To) {
  auto IsScalar = [&](const Write &Each) {
    return !isPerThread(std::invoke(To, Each).Location);
  };
  if (all_of(All.in(Pool), IsScalar))
    return All;
  auto Kept = to_vector<4>(make_filter_range(All.in(Pool), IsScalar));
  append_range(Pool, Kept);
  return {uint32_t(Pool.size() - Kept.size()), uint32_t(Kept.size())};
}

/// Assembly or an export that reads vectors does something else for a disabled
/// thread.
PoolRange ThreadView::formsAsleep(PoolRange Awake) {
  for (const Form &Each : Awake.in(Wave.Forms))
    F.Forms.push_back({Each.Family, mix(Each.Shape, 1), Each.Order});
  return {uint32_t(F.Forms.size() - Awake.Size), Awake.Size};
}

void ThreadView::add(StepId Id, const ThreadState &Now) {
  Step S = Wave.Steps[Id];
  bool Sleeps = !Now.IsEnabled && S.RunBy != Threads::All;
  if (Sleeps && S.RunBy == Threads::Enabled && S.Forms.Size) {
    addMove(S, [](const Result &Made) { return wordOfMask(false, Made); });
    if (Model == Disabling::Real)
      return;
    // Its bit of a scalar result stays clear.
    auto Own = to_vector<4>(
        make_filter_range(S.Results.in(Wave.Results), [&](const Result &Made) {
          return isPerThread(Made.To.Location);
        }));
    S.Results = {uint32_t(F.Results.size()), uint32_t(Own.size())};
    append_range(F.Results, Own);
  }
  if (S.Means == Meaning::Bitwise)
    if (std::optional<MaskBits::Residue> Left = Bits.residueOf(Now, Id))
      return addSimplified(S, *Left);
  Sleeps &= Model == Disabling::Real;
  if (Sleeps && S.Kind != Effect::Pure && S.Means != Meaning::Leaving &&
      any_of(S.Reads.in(Wave.Sources), [&](const ByteSource &From) {
        return isPerThread(From.From.Location);
      }))
    S.Forms = formsAsleep(S.Forms);
  S.Reads = readsOf(Id, Now, Sleeps);
  if (Sleeps) {
    S.Transfers = scalarPart(S.Transfers, F.Transfers, &Transfer::To);
    S.Results = scalarPart(S.Results, F.Results, &Result::To);
    S.Clobbers = scalarPart(S.Clobbers, F.Clobbers, std::identity());
    if (S.Means == Meaning::Leaving)
      S.PositionalOperands += SparedReads.size();
  }
  if (S.Forms.Size || S.Transfers.Size || S.Clobbers.Size)
    F.Steps.push_back(S);
}

void ThreadView::endAtSwitch(BlockId Id, const Start &At, StepId Switch) {
  auto WayFor = [&](bool IsSet) {
    BlockId Way = blockFor(At.Block, Switch + 1,
                           Bits.afterSwitch(At.Now, Switch, IsSet), true);
    F.Blocks[Id].Successors.push_back(Way);
    return Way;
  };
  std::optional<bool> Bit =
      Switch ? Bits.ofOperand(At.Now, Switch, 0) : IsEnabledAtEntry;
  BlockId Default = WayFor(Bit.value_or(true));
  F.Blocks[Id].Default = Default;
  if (Bit)
    return;
  BlockId Disabled = WayFor(false);
  F.Blocks[Id].Exits.push_back({StepId(F.Steps.size()), Disabled});
  Step &Decision = F.Steps.emplace_back(Wave.Steps[Switch]);
  Decision.Kind = Effect::Branch;
  Decision.Means = Meaning::Opaque;
  Decision.Results = {};
}

BlockId ThreadView::exitTo(BlockId Id, const Start &At, BlockId Target) {
  if (Target == None)
    return None;
  ArrayRef<BlockId> Successors = Wave.Blocks[At.Block].Successors;
  BlockId Way =
      blockFor(Target, Wave.Blocks[Target].Steps.Begin,
               Bits.along(At.Now, At.Block,
                          find(Successors, Target) - Successors.begin()),
               false);
  if (!is_contained(F.Blocks[Id].Successors, Way))
    F.Blocks[Id].Successors.push_back(Way);
  return Way;
}

void ThreadView::endBlock(BlockId Id, const Start &At) {
  const Block &Own = Wave.Blocks[At.Block];
  BlockId Default = exitTo(Id, At, Own.Default);
  F.Blocks[Id].Default = Default;
  for (BlockId Label : Own.Labels) {
    BlockId Way = exitTo(Id, At, Label);
    F.Blocks[Id].Labels.push_back(Way);
  }
  for (BlockId Next : Own.Successors)
    if (none_of(Own.Exits, [&](auto &Exit) { return Exit.Target == Next; }))
      exitTo(Id, At, Next);
}

/// The thread's own bit shows only that some bit is set.
std::optional<bool> ThreadView::hasAnyBit(StepId Branch,
                                          const ThreadState &Now) const {
  const Step &S = Wave.Steps[Branch];
  if (S.Means != Meaning::AnyBit)
    return std::nullopt;
  if (const ByteSource &Tested = Wave.Sources[S.Reads.Begin];
      Tested.Kind == ByteSource::Constant && S.Reads.Size == 1)
    return Tested.Pattern != 0;
  return Bits.ofOperand(Now, Branch, 0).value_or(false) ? std::optional(true)
                                                        : std::nullopt;
}

void ThreadView::fill(BlockId Id, Start At) {
  const Block &Own = Wave.Blocks[At.Block];
  auto Begin = uint32_t(F.Steps.size());
  if (At.IsAfterSwitch)
    addMove(Wave.Steps[At.From - 1], [&](const Result &Made) {
      return wordOfMask(At.Now.IsEnabled, Made);
    });
  for (StepId Each = At.From;; ++Each) {
    if (Each == Own.Steps.Begin + Own.Steps.Size) {
      endBlock(Id, At);
      break;
    }
    const Step &S = Wave.Steps[Each];
    if (isSwitch(S)) {
      endAtSwitch(Id, At, Each);
      break;
    }
    const ConditionalExit *Exit =
        find_if(Own.Exits, [&](auto &One) { return One.Condition == Each; });
    if (Exit == Own.Exits.end()) {
      add(Each, At.Now);
      Bits.advance(At.Now, Each);
    } else if (std::optional<bool> Any = hasAnyBit(Each, At.Now); !Any) {
      add(Each, At.Now);
      BlockId Way = exitTo(Id, At, Exit->Target);
      F.Blocks[Id].Exits.push_back({StepId(F.Steps.size() - 1), Way});
    } else if (*Any != S.Negated) {
      BlockId Way = exitTo(Id, At, Exit->Target);
      F.Blocks[Id].Default = Way;
      break;
    }
  }
  F.Blocks[Id].Steps = {Begin, uint32_t(F.Steps.size() - Begin)};
}

} // namespace

std::optional<flat::Function> followOneThread(const flat::Function &Wave,
                                              const ThreadChoice &Which) {
  return ThreadView(Wave, Which).run();
}

bool returnsAsEntered(const flat::Function &F) {
  flat::Function Wave = withLanesAndSwitches(F);
  ThreadView Thread(Wave, {});
  std::optional<flat::Function> View = Thread.run();
  return View && Thread.returnsAsEntered(*View);
}

} // namespace rafuzz
