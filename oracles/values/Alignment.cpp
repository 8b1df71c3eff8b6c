#include "oracles/values/Alignment.h"

#include "oracles/values/Stations.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

/// How many stations ahead to look for which branches belong together.
constexpr unsigned Lookahead = 5;
/// Each branch that the output lacks doubles the paths to the next station.
constexpr unsigned MostDropped = 10;
constexpr size_t Growth = 30, LeastRoom = 200'000;

class Aligner {
public:
  Aligner(const flat::Function &InF, const flat::Function &OutF, AlignBy Method,
          const Decisions &HasGone)
      : Method(Method), In(InF, Method == AlignBy::FreshBranches),
        Out(OutF, Method == AlignBy::FreshBranches),
        Both{withoutCode(InF), withoutCode(OutF), {}, {}, "", {}},
        Room(LeastRoom + Growth * (InF.Steps.size() + OutF.Steps.size())),
        HasGone(HasGone) {}

  Alignment run() {
    Work.push_back({addBlock(None), In.startOf(0), Out.startOf(0)});
    while (!Work.empty() && !Both.Failure) {
      Path Next = std::move(Work.back());
      Work.pop_back();
      follow(std::move(Next));
      if (Both.In.Steps.size() + Both.Out.Steps.size() > Room)
        Both.Failure =
            Judgement::unknown("the paths to pair are too many", Gap::Flow);
    }
    return std::move(Both);
  }

private:
  using Stretch = std::pair<BlockId, PoolRange>;
  using Route = SmallVector<Stretch, 2>;

  /// Leaves the block \p From of the new functions.
  struct Path {
    BlockId From;
    Point OfIn, OfOut;
    /// Steps of the input before branches that the output does without.
    Route Earlier = {};
    /// Those branches.
    SmallVector<uint64_t, 2> Dropped = {};
    /// It is followed at once, and so may go on in the same block.
    bool IsOnlyWay = false;
  };

  static flat::Function withoutCode(const flat::Function &F) {
    flat::Function Copy = F;
    Copy.Blocks.clear();
    Copy.Steps.clear();
    return Copy;
  }

  BlockId addBlock(BlockId From) {
    BlockId New = Both.In.Blocks.size();
    for (flat::Function *F : {&Both.In, &Both.Out})
      F->Blocks.emplace_back().Steps.Begin = F->Steps.size();
    link(From, New);
    return New;
  }

  void link(BlockId From, BlockId To) {
    if (From != None)
      for (flat::Function *F : {&Both.In, &Both.Out})
        F->Blocks[From].Successors.push_back(To);
  }

  /// To the newest block.
  static void append(flat::Function &To, const Stations &Of, PoolRange Steps) {
    append_range(To.Steps, Steps.in(Of.function().Steps));
    To.Blocks.back().Steps.Size += Steps.Size;
  }

  bool haveAForm(StepId InStep, StepId OutStep) const {
    const flat::Function &InF = In.function(), &OutF = Out.function();
    for (const Form &A : InF.Steps[InStep].Forms.in(InF.Forms))
      for (const Form &B : OutF.Steps[OutStep].Forms.in(OutF.Forms))
        if (A.Shape == B.Shape)
          return true;
    return false;
  }

  bool areAlike(const Station &A, const Station &B) const {
    if (A.Kind != B.Kind)
      return false;
    if (A.Kind != Station::Barrier && A.Kind != Station::Branch)
      return true;
    if (A.Kind == Station::Branch)
      if (StepId OfIn = In.conditionOf(A), OfOut = Out.conditionOf(B);
          OfIn != None && OfOut != None && !haveAForm(OfIn, OfOut))
        return false;
    return haveAForm(A.At.Step, B.At.Step);
  }

  /// How many stations to compare, and how many branches in a row may be gone.
  struct Horizon {
    unsigned Depth, MostDrops, Drops = 0;
  };

  bool seemsPaired(const Station &A, const Station &B, Horizon Left) const {
    // No pass puts a register in the place of a constant.
    auto IsCertain = [](const auto &Side, const Station &At) {
      return At.Kind == Station::Branch &&
             Side.function().Steps[At.At.Step].Means == Meaning::Certainty;
    };
    return areAlike(A, B) && (!IsCertain(In, A) || IsCertain(Out, B)) &&
           (A.Kind == Station::Fork ||
            all_of_zip(In.waysOn(A), Out.waysOn(B), [&](Point X, Point Y) {
              return seemsEqual(In.next(X), Out.next(Y),
                                {Left.Depth - 1, Left.MostDrops});
            }));
  }

  /// Of an input's branch, those that can be taken.
  SmallVector<Point, 2> possibleWays(const Station &Branch) const {
    SmallVector<Point, 2> Ways = In.waysOn(Branch);
    if (In.function().Steps[Branch.At.Step].Means == Meaning::Certainty)
      Ways.erase(Ways.begin());
    return Ways;
  }

  /// Whether the output does at \p B what the input does on both ways from the
  /// branch \p A.
  bool seemsDropped(const Station &A, const Station &B, Horizon Left) const {
    return Left.Drops < Left.MostDrops && A.Kind == Station::Branch &&
           all_of(
               possibleWays(A),
               [&](Point X) {
                 return seemsEqual(
                     In.next(X), B,
                     {Left.Depth - 1, Left.MostDrops, Left.Drops + 1});
               });
  }

  bool seemsEqual(const Station &A, const Station &B, Horizon Left) const {
    if (!Left.Depth || A.Kind == Station::End)
      return true;
    // The paths to a pair of stations are exponentially many.
    Question Asked{A.At.key(), B.At.key(),     A.Kind,    B.Kind,
                   Left.Depth, Left.MostDrops, Left.Drops};
    if (auto Found = Answers.find(Asked); Found != Answers.end())
      return Found->second;
    bool Seems = seemsPaired(A, B, Left) || seemsDropped(A, B, Left);
    return Answers[Asked] = Seems;
  }

  // A branch that both have must be paired, or its ways cannot be told apart.
  // Among like branches both may seem true, and the fewest drops then win.
  bool isDropped(const Station &A, const Station &B) {
    if (!seemsDropped(A, B, {Lookahead, Lookahead}))
      return false;
    for (unsigned Drops : {0U, 1U, 2U, 3U, 2 * Lookahead}) {
      bool Pairs = seemsPaired(A, B, {2 * Lookahead, Drops});
      bool Goes = seemsDropped(A, B, {2 * Lookahead, Drops});
      if (!Pairs && !Goes)
        continue;
      // Stores are no stations, so the way with more drops may be the true one.
      bool IsTie =
          Pairs ? Goes : seemsPaired(A, B, {2 * Lookahead, 2 * Lookahead});
      if (!IsTie)
        return !Pairs;
      uint32_t Branch = In.function().Steps[A.At.Step].Instruction;
      Both.Ties.insert(Branch);
      auto Decided = HasGone.find(Branch);
      return Decided == HasGone.end() ? !Pairs : Decided->second;
    }
    return !seemsPaired(A, B, {Lookahead, Lookahead});
  }

  void fail(const Station &A, const Station &B) {
    Judgement &Found =
        Both.Failure.emplace(Judgement{Verdict::Wrong, DifferentFlow, {}});
    auto HasStep = [](const Station &S) {
      return S.Kind == Station::Barrier || S.Kind == Station::Branch;
    };
    if (HasStep(B))
      Found.Remarks.push_back(
          Out.function().remarkAt(B.At.Step, "comes next in the output"));
    if (HasStep(A))
      Found.Remarks.push_back(
          In.function().remarkAt(A.At.Step, "comes next in the input"));
    if (!Both.Doubt.empty())
      Found = Judgement::unknown(Both.Doubt, Gap::Flow);
  }

  void pairStations(const Station &A, const Station &B) {
    SmallVector<Point, 2> OfIn = In.waysOn(A), OfOut = Out.waysOn(B);
    if (A.Kind == Station::Spin)
      Both.Doubt = "an endless loop may have been rotated";
    if (A.Kind == Station::Fork && B.Kind == A.Kind &&
        OfIn.size() != OfOut.size())
      Both.Doubt = "the targets of an indirect jump cannot be paired";
    if (A.Kind != B.Kind || OfIn.size() != OfOut.size())
      return fail(A, B);
    if (A.Kind == Station::Branch)
      Both.Branches.emplace_back(Both.In.Steps.size(), Both.Out.Steps.size());
    if (A.Kind == Station::Branch || A.Kind == Station::Barrier) {
      append(Both.In, In, {A.At.Step, 1});
      append(Both.Out, Out, {B.At.Step, 1});
    }
    // Many entries of a jump table are the same.
    SmallDenseMap<std::pair<uint64_t, uint64_t>, bool> Seen;
    for (auto [X, Y] : zip(reverse(OfIn), reverse(OfOut)))
      if (Seen.try_emplace({X.key(), Y.key()}).second)
        Work.push_back({BlockId(Both.In.Blocks.size() - 1),
                        X,
                        Y,
                        {},
                        {},
                        A.Kind == Station::Barrier});
  }

  bool hasEffect(const Route &OfInput) const {
    return any_of(make_second_range(OfInput), [&](PoolRange Steps) {
      return any_of(Steps.in(In.function().Steps), [](const Step &Each) {
        return Each.Kind == Effect::Store;
      });
    });
  }

  void follow(Path Now) {
    Station A = In.next(Now.OfIn, [&](BlockId Id, PoolRange Steps) {
      Now.Earlier.emplace_back(Id, Steps);
    });
    // The input promises that this path is never taken, unless something on it
    // may never come back.
    if (A.Kind == Station::End && !hasEffect(Now.Earlier))
      return;
    Station B = Out.next(Now.OfOut);
    if (A.Kind == Station::End && B.Kind != A.Kind)
      Both.Doubt = "the output goes on where the input is unreachable";
    if (isDropped(A, B)) {
      // Only an endless loop of the output can stand for a loop of the input.
      bool Loops = is_contained(Now.Dropped, A.At.key());
      if (Loops ? B.Kind == Station::Spin : Now.Dropped.size() == MostDropped)
        Both.Doubt = "the branches that have gone are too many to follow";
      if (Loops || Now.Dropped.size() == MostDropped)
        return fail(A, B);
      Now.Dropped.push_back(A.At.key());
      for (Point Way : possibleWays(A))
        Work.push_back({Now.From, Way, Now.OfOut, Now.Earlier, Now.Dropped});
      return;
    }

    if (!Now.IsOnlyWay)
      addBlock(Now.From);
    Route OfOut;
    Out.next(Now.OfOut, [&](BlockId Id, PoolRange Steps) {
      OfOut.emplace_back(Id, Steps);
    });
    bool AtBlocks = Method == AlignBy::Blocks && Now.Dropped.empty() &&
                    A.Kind != Station::Spin && B.Kind != Station::Spin &&
                    A.LastJoin != None && B.LastJoin != None;
    // A way round a loop has its block twice.
    auto BeforeJoin = [&](ArrayRef<Stretch> Way, const Station &At) {
      while (AtBlocks && Way.back().first != At.LastJoin)
        Way = Way.drop_back();
      return Way.drop_back(AtBlocks);
    };
    ArrayRef EarlyIn = BeforeJoin(Now.Earlier, A),
             EarlyOut = BeforeJoin(OfOut, B);
    appendBoth(EarlyIn, EarlyOut);
    if (A.LastJoin != None || B.LastJoin != None || !Now.Dropped.empty()) {
      BlockId From = Both.In.Blocks.size() - 1;
      auto [Entry, IsNew] =
          Joins.try_emplace(AtBlocks ? JoinKey(A.LastJoin, B.LastJoin, None)
                                     : JoinKey(A.At.key(), B.At.key(), A.Kind),
                            Both.In.Blocks.size());
      if (!IsNew)
        return link(From, Entry->second);
      addBlock(From);
      for (flat::Function *F : {&Both.In, &Both.Out})
        F->Blocks.back().Number = F->Blocks[From].Number;
    }
    appendBoth(ArrayRef(Now.Earlier).drop_front(EarlyIn.size()),
               ArrayRef(OfOut).drop_front(EarlyOut.size()));
    pairStations(A, B);
  }

  void appendBoth(ArrayRef<Stretch> OfIn, ArrayRef<Stretch> OfOut) {
    for (PoolRange Steps : make_second_range(OfIn))
      append(Both.In, In, Steps);
    for (auto [Id, Steps] : OfOut) {
      append(Both.Out, Out, Steps);
      name(Id);
    }
  }

  /// Paths in diagnostics give the last block of the output that each is from.
  void name(BlockId Original) {
    if (Original == None || Out.function().Blocks[Original].Number < 0)
      return;
    Both.Out.Blocks.back().Number = Out.function().Blocks[Original].Number;
    Both.Out.Blocks.back().BeginsMachineBlock = true;
  }

  AlignBy Method;
  Stations In, Out;
  Alignment Both;
  size_t Room;
  const Decisions &HasGone;
  std::vector<Path> Work;
  using JoinKey = std::tuple<uint64_t, uint64_t, unsigned>;
  DenseMap<JoinKey, BlockId> Joins;
  using Question = std::tuple<uint64_t, uint64_t, uint8_t, uint8_t, uint8_t,
                              uint8_t, uint8_t>;
  mutable DenseMap<Question, bool> Answers;
};

} // namespace

Alignment align(const flat::Function &In, const flat::Function &Out,
                AlignBy Method, const Decisions &HasGone) {
  return Aligner(In, Out, Method, HasGone).run();
}

BlockMatch matchAligned(const ValueGraph &Either,
                        std::vector<std::pair<StepId, StepId>> Branches) {
  const ControlFlow &Flow = Either.controlFlow();
  BlockMatch Match;
  Match.Branches = std::move(Branches);
  for (BlockId B : seq(Either.function().Blocks.size()))
    Match.RegionOfIn.push_back(Flow.position(B));
  Match.RegionOfOut = Match.RegionOfIn;
  for (BlockId B : Flow.order()) {
    Region &Own = Match.Regions.emplace_back(Region{{B}, {B}});
    Match.Edges.emplace_back();
    for (auto [Edge, Before] : enumerate(Flow.predecessors(B))) {
      Own.Predecessors.push_back(Flow.position(Before));
      Match.Edges.back().emplace_back(Edge, Edge);
    }
  }
  return Match;
}

} // namespace rafuzz
