#include "oracles/interference/Liveness.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace llvm;

namespace rafuzz::interference {
namespace {

/// What one block does to one unit.
struct Summary {
  uint32_t Unit = None, Block = None;
  /// Read before any write; written or forgotten; and written last.
  uint64_t Exposed = 0, Ended = 0, Defined = 0;
};

/// By unit, and then by block.
std::vector<Summary> summarize(const AccessGraph &P) {
  std::vector<Summary> All;
  All.reserve(P.Accesses.size());
  std::vector<uint32_t> Latest(P.Units.size(), None),
      Starts(P.Units.size() + 1);
  for (auto [Id, B] : enumerate(P.Blocks)) {
    auto SummaryOf = [&](const Access &A) -> Summary & {
      uint32_t &At = Latest[A.Unit];
      if (At == None || All[At].Block != Id) {
        At = All.size();
        All.push_back({A.Unit, uint32_t(Id)});
        ++Starts[A.Unit + 1];
      }
      return All[At];
    };
    for (const Instruction &I : B.Instructions.in(P.Instructions)) {
      ArrayRef<Access> Accesses = I.Accesses.in(P.Accesses);
      for (const Access &A : Accesses)
        if (A.Kind == Access::Read) {
          Summary &Here = SummaryOf(A);
          Here.Exposed |= A.Bytes & ~Here.Ended;
        }
      for (const Access &A : Accesses)
        if (!A.reads()) {
          Summary &Here = SummaryOf(A);
          Here.Ended |= A.Bytes;
          Here.Defined &= ~A.Bytes;
        }
      for (const Access &A : Accesses)
        if (A.writes())
          SummaryOf(A).Defined |= A.Bytes;
    }
  }
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  std::vector<Summary> Sorted(All.size());
  for (const Summary &Each : All)
    Sorted[Starts[Each.Unit]++] = Each;
  return Sorted;
}

/// Spreads one unit at a time over the blocks.
class Flood {
public:
  explicit Flood(AccessGraph &P)
      : LiveOut(P.Blocks.size()), P(P), State(P.Blocks.size()) {}

  void run(uint32_t Unit, ArrayRef<Summary> Local) {
    for (const Summary &Each : Local)
      touch(Each.Block).Ended = Each.Ended;
    for (const Summary &Each : Local)
      spreadBackward(Each.Block, Each.Exposed);
    for (const Summary &Each : Local)
      spreadForward(Each.Block, Each.Defined);
    for (const Summary &Each : Local)
      if (uint64_t Bytes = State[Each.Block].NeededOut)
        LiveOut[Each.Block].push_back({Unit, Bytes});
    for (uint32_t B : Touched) {
      if (!State[B].Live)
        continue;
      if (!B || State[B - 1].Live != State[B].Live)
        P.Blocks[B].LiveInChanges.push_back({Unit, State[B].Live});
      if (B + 1 < State.size() && !State[B + 1].Live)
        P.Blocks[B + 1].LiveInChanges.push_back({Unit, 0});
    }
    for (uint32_t B : Touched)
      State[B] = {};
    Touched.clear();
  }

  /// Of the units that each block names.
  std::vector<SmallVector<LiveBytes, 16>> LiveOut;

private:
  struct PerBlock {
    uint64_t Ended = 0, NeededIn = 0, NeededOut = 0, Live = 0;
    bool IsTouched = false;
  };

  PerBlock &touch(uint32_t B) {
    if (!std::exchange(State[B].IsTouched, true))
      Touched.push_back(B);
    return State[B];
  }

  void spreadBackward(uint32_t From, uint64_t Needed) {
    for (Work.emplace_back(From, Needed); !Work.empty();) {
      auto [B, Bytes] = Work.pop_back_val();
      Bytes &= ~State[B].NeededIn;
      if (!Bytes)
        continue;
      State[B].NeededIn |= Bytes;
      for (uint32_t Predecessor : P.Blocks[B].Predecessors) {
        PerBlock &Before = touch(Predecessor);
        Before.NeededOut |= Bytes;
        Work.emplace_back(Predecessor, Bytes & ~Before.Ended);
      }
    }
  }

  void spreadForward(uint32_t From, uint64_t Defined) {
    for (Work.emplace_back(From, Defined); !Work.empty();) {
      auto [B, Bytes] = Work.pop_back_val();
      for (uint32_t Successor : P.Blocks[B].Successors) {
        PerBlock &After = State[Successor];
        if (uint64_t New = Bytes & After.NeededIn & ~After.Live) {
          After.Live |= New;
          Work.emplace_back(Successor, New & ~After.Ended);
        }
      }
    }
  }

  AccessGraph &P;
  std::vector<PerBlock> State;
  std::vector<uint32_t> Touched;
  SmallVector<std::pair<uint32_t, uint64_t>, 32> Work;
};

void markAccesses(AccessGraph &P, const Block &B, ArrayRef<LiveBytes> LiveOut,
                  std::vector<uint64_t> &Live) {
  for (const Instruction &I : B.Instructions.in(P.Instructions))
    for (const Access &A : I.Accesses.in(P.Accesses))
      Live[A.Unit] = 0;
  for (LiveBytes Each : LiveOut)
    Live[Each.Unit] = Each.Bytes;
  for (const Instruction &I : reverse(B.Instructions.in(P.Instructions))) {
    MutableArrayRef<Access> Accesses(P.Accesses.data() + I.Accesses.Begin,
                                     I.Accesses.Size);
    for (Access &A : Accesses)
      A.LiveAfter = Live[A.Unit];
    for (const Access &A : Accesses)
      if (!A.reads())
        Live[A.Unit] &= ~A.Bytes;
    for (const Access &A : Accesses)
      if (A.Kind == Access::Read)
        Live[A.Unit] |= A.Bytes;
  }
}

} // namespace

void computeLiveness(AccessGraph &P) {
  for (Block &B : P.Blocks)
    B.LiveInChanges.clear();
  Flood Global(P);
  std::vector<Summary> All = summarize(P);
  for (ArrayRef<Summary> Rest = All; !Rest.empty();) {
    uint32_t Unit = Rest.front().Unit;
    ArrayRef<Summary> Local =
        Rest.take_while([&](const Summary &Each) { return Each.Unit == Unit; });
    Rest = Rest.drop_front(Local.size());
    if (any_of(Local, [](const Summary &Each) { return Each.Exposed; }))
      Global.run(Unit, Local);
  }
  std::vector<uint64_t> Live(P.Units.size());
  for (auto [B, LiveOut] : zip(P.Blocks, Global.LiveOut))
    markAccesses(P, B, LiveOut, Live);
}

bool ignoreDeadMembers(AccessGraph &P) {
  auto Moved = make_filter_range(P.Accesses, [](const Access &A) {
    return A.Feeds != None && !A.MayBeUnneeded;
  });
  bool HasAny = false;
  for (Access &Read : P.Accesses)
    if (Read.Feeds != None || Read.MayBeUnneeded) {
      Read.Kind = Access::UndefRead;
      HasAny = true;
    }
  if (!HasAny)
    return false;
  for (bool Changed = true; std::exchange(Changed, false);) {
    computeLiveness(P);
    for (Access &Read : Moved)
      if (const Access &Write = P.Accesses[Read.Feeds];
          Write.LiveAfter & Write.Bytes)
        Changed |= std::exchange(Read.Kind, Access::Read) != Access::Read;
  }
  return true;
}

} // namespace rafuzz::interference
