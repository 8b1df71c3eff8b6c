// A forward dataflow over the original graph. The facts at a block say which
// variables of the new graph hold each original value there, if it is defined.
// `true` is such a value, so the facts also say which predicates are set.
//
// For each original edge, both graphs run side by side: the block, then the
// assumption that its branch took that edge, then the flow blocks, whose
// branches the facts must decide, up to the next original block, which must be
// the right one. Joins intersect, so the facts are inductive, and loops need no
// bound.

#include "oracles/passes/phi/Paths.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <set>

using namespace llvm;

namespace rafuzz::phi {
namespace {

/// Facts and steps, summed over all edges followed.
constexpr uint64_t MaxWork = 200'000'000;

struct Facts {
  /// An original value, not negated, and what holds it. Sorted.
  std::vector<std::pair<Operand, Operand>> Holds;
  /// The original variables that are undefined on every path. Sorted.
  std::vector<Operand> Free;

  bool operator==(const Facts &) const = default;

  Facts join(const Facts &Other) const {
    Facts Both;
    std::ranges::set_intersection(Free, Other.Free, back_inserter(Both.Free));
    for (auto Each : Holds)
      if (binary_search(Other.Free, Each.first) ||
          binary_search(Other.Holds, Each))
        Both.Holds.push_back(Each);
    for (auto Each : Other.Holds)
      if (binary_search(Free, Each.first))
        Both.Holds.push_back(Each);
    sort(Both.Holds);
    return Both;
  }
};

/// The contents of the new graph's variables that equal an original value.
struct Holders {
  bool IsFree = false;
  SmallVector<Operand, 4> Cells = {};

  bool admits(Operand Cell) const {
    return IsFree || is_contained(Cells, Cell);
  }
};

/// Stands for the result of a pure step while that has run only in the new
/// graph, which hoisted it.
Operand ghostOf(const Step &S) { return {Operand::Fresh, S.Results.front()}; }

/// One original edge. A cell is a content of a variable of the new graph: the
/// variable itself for what it held at the start, a constant, or a fresh
/// result.
class Walk {
public:
  Walk(const Pairing &Both, ArrayRef<const Step *> Hoisted, const Facts &Start)
      : Both(Both), Hoisted(Hoisted) {
    for (auto [Value, Cell] : Start.Holds)
      Held[Value.key()].Cells.push_back(Cell);
    for (Operand Value : Start.Free)
      Held[Value.key()].IsFree = true;
  }

  bool runBlocks(ArrayRef<Step> Old, ArrayRef<Step> New) {
    runNew(New);
    size_t Next = 0;
    for (const Step &Each : Old) {
      if (Each.Kind == Step::Copy)
        define(Each.Results.front(), holders(Each.Inputs.front()));
      else if (Each.Kind == Step::Pure)
        runPure(Each);
      else if (Next == Ordered.size() || !runOrdered(Each, Ordered[Next]))
        return false;
      Next += Each.isOrdered();
    }
    return Next == std::exchange(Ordered, {}).size();
  }

  /// False if the original branch cannot go that way without being undefined.
  bool assume(Operand Condition) {
    Holders Now = holders(Condition);
    if (Now.IsFree || any_of(Now.Cells, [&](Operand Cell) {
          return holders(Operand::truth()).admits(!Cell);
        }))
      return false;
    append_range(Held[Operand::truth().key()].Cells, Now.Cells);
    return true;
  }

  /// Goes on from the partner of \p Number through flow blocks, and takes the
  /// original edge \p Choice. False unless both arrive at the same block.
  bool cross(unsigned Number, unsigned Choice) {
    const Block &Origin = Both.Before.Blocks[Number];
    const Block *Partner = &Origin;
    unsigned At = Both.Partners[Number];
    // A flow block can be met twice, on the way out of a loop and into it.
    for (size_t Left = 2 * Both.After.Blocks.size(); Left--;) {
      const Edge *Out = chooseEdge(At, std::exchange(Partner, nullptr), Choice);
      if (!Out)
        return false;
      moveNew(*Out);
      At = Out->To;
      if (Both.IsOriginal[At]) {
        noteHoisted();
        moveOld(Origin.Edges[Choice]);
        return At == Both.Partners[Origin.Edges[Choice].To];
      }
      runNew(Both.After.Blocks[At].Steps);
      if (!Ordered.empty())
        return false;
    }
    return false;
  }

  Facts conclude(const BitVector &OldLive, const BitVector &NewLive) const {
    Facts Result;
    DenseMap<uint64_t, SmallVector<Operand, 1>> Keepers;
    for (unsigned Number : NewLive.set_bits()) {
      Operand Variable(Operand::Variable, Number);
      Operand Cell = cell(Variable);
      Variable = Variable.negatedIf(Cell.isNegated());
      if (Cell.kind() != Operand::Undefined)
        Keepers[Cell.positive().key()].push_back(Variable);
      if (Cell.kind() == Operand::Constant)
        Result.Holds.emplace_back(Cell.positive(), Variable);
    }
    for (const auto &[Key, By] : Held) {
      Operand Value = Operand::fromKey(Key);
      if (Value.kind() == Operand::Variable && !OldLive[Value.number()])
        continue;
      if (By.IsFree)
        Result.Free.push_back(Value);
      for (Operand Cell : By.Cells) {
        if (Cell.kind() == Operand::Constant)
          Result.Holds.emplace_back(Value, Cell);
        for (Operand Keeper : Keepers.lookup(Cell.positive().key()))
          Result.Holds.emplace_back(Value, Keeper.negatedIf(Cell.isNegated()));
      }
    }
    sort(Result.Free);
    sort(Result.Holds);
    Result.Holds.erase(llvm::unique(Result.Holds), Result.Holds.end());
    return Result;
  }

private:
  /// A step of the new graph, with cells for its operands.
  struct Done {
    const Step *What;
    SmallVector<Operand, 2> Inputs;
    uint64_t FirstResult;
  };

  Operand cell(Operand Use) const {
    auto Found = Use.kind() == Operand::Variable ? Cells.find(Use.number())
                                                 : Cells.end();
    return Found == Cells.end() ? Use : Found->second.seenThrough(Use);
  }

  Holders holders(Operand Use) const {
    if (Use.kind() == Operand::Undefined)
      return {true};
    Holders Result = Held.lookup(Use.whole().key());
    if (Use.kind() == Operand::Constant)
      Result.Cells.push_back(Use.whole());
    for (Operand &Cell : Result.Cells)
      Cell = Cell.seenThrough(Use);
    return Result;
  }

  void define(unsigned Number, Holders By) {
    Operand Value(Operand::Variable, Number);
    sort(By.Cells);
    By.Cells.erase(llvm::unique(By.Cells), By.Cells.end());
    Held[Value.key()] = std::move(By);
    for (const Step *Each : Hoisted)
      if (any_of(Each->Inputs,
                 [&](Operand Use) { return Use.whole() == Value; }))
        Held.erase(ghostOf(*Each).key());
  }

  void runNew(ArrayRef<Step> Steps) {
    for (const Step &Each : Steps) {
      Done Run{&Each, {}, NumFresh};
      for (Operand Input : Each.Inputs)
        Run.Inputs.push_back(cell(Input));
      for (unsigned Result : Each.Results)
        Cells[Result] =
            Each.Kind == Step::Copy
                ? Run.Inputs.front()
                : Operand(Operand::Fresh, NumFresh++).negatedIf(Each.Negates);
      if (Each.isOrdered())
        Ordered.push_back(std::move(Run));
      else if (Each.Kind == Step::Pure && !Each.Results.empty())
        Pure[Each.Shape >> 1].push_back(std::move(Run));
    }
  }

  SmallVector<Holders, 2> inputsOf(const Step &Old) const {
    SmallVector<Holders, 2> All;
    for (Operand Input : Old.Inputs)
      All.push_back(holders(Input));
    return All;
  }

  static bool agree(ArrayRef<Holders> Wanted, const Done &New) {
    return std::ranges::equal(Wanted, New.Inputs, &Holders::admits);
  }

  /// The results of the pure steps that have computed the same as \p Old.
  SmallVector<Operand, 4> twinsOf(const Step &Old) const {
    SmallVector<Operand, 4> Twins = Held.lookup(ghostOf(Old).key()).Cells;
    if (auto Found = Pure.find(Old.Shape >> 1); Found != Pure.end()) {
      SmallVector<Holders, 2> Wanted = inputsOf(Old);
      for (const Done &New : Found->second)
        if (agree(Wanted, New))
          Twins.push_back(
              Operand(Operand::Fresh, New.FirstResult).negatedIf(Old.Negates));
    }
    return Twins;
  }

  void runPure(const Step &Old) {
    if (!Old.Results.empty())
      define(Old.Results.front(), {false, twinsOf(Old)});
  }

  void noteHoisted() {
    for (const Step *Each : Hoisted)
      if (SmallVector<Operand, 4> Twins = twinsOf(*Each); !Twins.empty())
        Held[ghostOf(*Each).key()].Cells = std::move(Twins);
  }

  bool runOrdered(const Step &Old, const Done &New) {
    if (Old.Shape != New.What->Shape ||
        Old.Results.size() != New.What->Results.size() ||
        !agree(inputsOf(Old), New))
      return false;
    for (auto [Index, Result] : enumerate(Old.Results))
      define(Result,
             {false, {Operand(Operand::Fresh, New.FirstResult + Index)}});
    return true;
  }

  const Edge *chooseEdge(unsigned At, const Block *Partner,
                         unsigned Choice) const {
    const Block &Here = Both.After.Blocks[At];
    if (!Here.Condition)
      return Both.forcedEdge(At, Partner, Choice);
    Holders True = holders(Operand::truth());
    Operand Cell = cell(*Here.Condition);
    if (True.admits(Cell))
      return &Here.Edges[0];
    return True.admits(!Cell) ? &Here.Edges[1] : nullptr;
  }

  void moveNew(const Edge &Out) {
    SmallVector<Operand> Read;
    for (auto [Result, Input] : Out.Moves)
      Read.push_back(cell(Input));
    for (auto [Move, Cell] : zip_equal(Out.Moves, Read))
      Cells[Move.first] = Cell;
  }

  void moveOld(const Edge &Out) {
    SmallVector<Holders> Read;
    for (auto [Result, Input] : Out.Moves)
      Read.push_back(holders(Input));
    for (auto [Move, By] : zip_equal(Out.Moves, Read))
      define(Move.first, std::move(By));
  }

  const Pairing &Both;
  ArrayRef<const Step *> Hoisted;
  DenseMap<uint64_t, Holders> Held;
  DenseMap<unsigned, Operand> Cells;
  uint64_t NumFresh = 0;
  std::vector<Done> Ordered;
  /// By shape.
  DenseMap<uint64_t, std::vector<Done>> Pure;
};

class Prover {
public:
  explicit Prover(const Pairing &Both)
      : Both(Both), OldLive(liveVariables(Both.Before)),
        NewLive(liveVariables(Both.After)), Hoisted(Both.hoistedSteps()),
        Known(Both.Before.Blocks.size()) {}

  bool run() {
    Facts &Entry = Known.front().emplace();
    for (unsigned Number : OldLive.front().set_bits())
      Entry.Free.emplace_back(Operand::Variable, Number);
    for (Open = {0}; !Open.empty();)
      if (Work > MaxWork || !visit(Open.extract(Open.begin()).value()))
        return false;
    return true;
  }

private:
  bool visit(unsigned Number) {
    const Block &Old = Both.Before.Blocks[Number];
    const Block &New = Both.After.Blocks[Both.Partners[Number]];
    if (Old.Edges.empty())
      return New.Edges.empty() && Walk(Both, Hoisted, *Known[Number])
                                      .runBlocks(Old.Steps, New.Steps);
    return all_of(seq<unsigned>(Old.Edges.size()),
                  [&](unsigned Choice) { return follow(Number, Choice); });
  }

  bool follow(unsigned Number, unsigned Choice) {
    const Block &Old = Both.Before.Blocks[Number];
    ArrayRef NewSteps = Both.After.Blocks[Both.Partners[Number]].Steps;
    if (const Edge *Out = Both.forcedEdge(Both.Partners[Number], &Old, Choice))
      NewSteps = NewSteps.take_front(Out->NumSteps);
    const Edge &Out = Old.Edges[Choice];
    Work += Known[Number]->Holds.size() + Old.Steps.size();

    Walk Along(Both, Hoisted, *Known[Number]);
    if (!Along.runBlocks(ArrayRef(Old.Steps).take_front(Out.NumSteps),
                         NewSteps))
      return false;
    if (Old.Condition && !Along.assume(Old.Condition->negatedIf(Choice)))
      return true;
    if (!Along.cross(Number, Choice))
      return false;
    Facts There =
        Along.conclude(OldLive[Out.To], NewLive[Both.Partners[Out.To]]);
    if (Known[Out.To])
      There = Known[Out.To]->join(There);
    if (Known[Out.To] != There)
      Open.insert(Out.To);
    Known[Out.To] = std::move(There);
    return true;
  }

  const Pairing &Both;
  std::vector<BitVector> OldLive, NewLive;
  std::vector<const Step *> Hoisted;
  /// By original block, once an edge has reached it.
  std::vector<std::optional<Facts>> Known;
  std::set<unsigned> Open;
  uint64_t Work = 0;
};

} // namespace

bool prove(const Pairing &Both) { return Prover(Both).run(); }

} // namespace rafuzz::phi
