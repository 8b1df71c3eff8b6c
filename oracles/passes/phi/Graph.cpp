#include "oracles/passes/phi/Graph.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace rafuzz::phi {

static constexpr unsigned Unpaired = ~0U;

static bool pairByName(Pairing &Result) {
  StringMap<unsigned> Numbers;
  for (auto [Number, Each] : enumerate(Result.After.Blocks))
    Numbers[Each.Name] = Number;
  for (auto [Partner, Each] :
       zip_equal(Result.Partners, Result.Before.Blocks)) {
    if (!Numbers.contains(Each.Name))
      return false;
    Partner = Numbers.at(Each.Name);
  }
  return true;
}

/// The blocks that could be a split edge: one way in, one way out, only copies.
static BitVector findCorridors(const Graph &G) {
  std::vector<unsigned> Entries(G.Blocks.size());
  for (const Block &Each : G.Blocks)
    for (const Edge &Out : Each.Edges)
      ++Entries[Out.To];
  BitVector Corridors(G.Blocks.size());
  for (auto [Number, Each] : enumerate(G.Blocks))
    Corridors[Number] = Entries[Number] == 1 && Each.Edges.size() == 1 &&
                        none_of(Each.Steps, std::mem_fn(&Step::isOrdered));
  return Corridors;
}

/// Splitting an edge keeps its place among its block's edges.
static bool pairByEdges(Pairing &Result) {
  BitVector WasCorridor = findCorridors(Result.Before);
  BitVector IsCorridor = findCorridors(Result.After);
  Result.Partners[0] = 0;
  for (SmallVector<unsigned> Open = {0}; !Open.empty();) {
    unsigned Number = Open.pop_back_val();
    ArrayRef Old = Result.Before.Blocks[Number].Edges;
    ArrayRef New = Result.After.Blocks[Result.Partners[Number]].Edges;
    if (Old.size() != New.size())
      return false;
    for (auto [OldEdge, NewEdge] : zip_equal(Old, New)) {
      unsigned To = NewEdge.To;
      while (IsCorridor[To] && !WasCorridor[OldEdge.To])
        To = Result.After.Blocks[To].Edges.front().To;
      unsigned &Partner = Result.Partners[OldEdge.To];
      if (Partner == Unpaired)
        Open.push_back(OldEdge.To);
      else if (Partner != To)
        return false;
      Partner = To;
    }
  }
  return true;
}

std::optional<Pairing> Pairing::find(const Graph &Before, const Graph &After) {
  Pairing Result{Before, After, std::vector(Before.Blocks.size(), Unpaired),
                 BitVector(After.Blocks.size())};
  if (!(Before.HasStableNames ? pairByName : pairByEdges)(Result) ||
      Result.Partners[0] != 0)
    return std::nullopt;
  for (unsigned Partner : Result.Partners) {
    if (Partner == Unpaired)
      continue;
    if (Result.IsOriginal[Partner])
      return std::nullopt;
    Result.IsOriginal.set(Partner);
  }
  return Result;
}

const Edge *Pairing::forcedEdge(unsigned Number, const Block *Partner,
                                unsigned Choice) const {
  const Block &Here = After.Blocks[Number];
  if (Here.Edges.size() == 1)
    return &Here.Edges.front();
  bool ChoosesAlike = Partner && !Here.Condition && !Partner->Condition &&
                      Here.Edges.size() == Partner->Edges.size();
  return ChoosesAlike && !Here.Edges.empty() ? &Here.Edges[Choice] : nullptr;
}

std::vector<const Step *> Pairing::hoistedSteps() const {
  std::vector<const Step *> Hoisted;
  for (auto [Old, Partner] : zip_equal(Before.Blocks, Partners)) {
    if (Partner >= After.Blocks.size())
      continue;
    DenseMap<uint64_t, int> Lost;
    for (const Step &Each : Old.Steps)
      ++Lost[Each.Shape >> 1];
    for (const Step &Each : After.Blocks[Partner].Steps)
      --Lost[Each.Shape >> 1];
    for (const Step &Each : Old.Steps)
      if (Each.Kind == Step::Pure && !Each.Results.empty() &&
          Lost[Each.Shape >> 1] > 0)
        Hoisted.push_back(&Each);
  }
  return Hoisted;
}

static BitVector liveThrough(const Graph &G, const Block &Here,
                             ArrayRef<BitVector> Live) {
  BitVector Now(G.Variables.size());
  auto Read = [](BitVector &Set, Operand Input) {
    if (Input.kind() == Operand::Variable)
      Set.set(Input.number());
  };
  // All edges but those that leave in the middle start from one set.
  SmallVector<std::pair<unsigned, BitVector>, 2> Exits;
  for (const Edge &Out : Here.Edges) {
    BitVector Needed = Live[Out.To];
    for (auto [Result, Input] : Out.Moves)
      Needed.reset(Result);
    for (auto [Result, Input] : Out.Moves)
      Read(Needed, Input);
    if (Out.NumSteps == Here.Steps.size())
      Now |= Needed;
    else
      Exits.emplace_back(Out.NumSteps, std::move(Needed));
  }
  if (Here.Condition)
    Read(Now, *Here.Condition);
  for (size_t Index = Here.Steps.size(); Index--;) {
    for (unsigned Result : Here.Steps[Index].Results)
      Now.reset(Result);
    for (Operand Input : Here.Steps[Index].Inputs)
      Read(Now, Input);
    for (const auto &[NumSteps, Needed] : Exits)
      if (NumSteps == Index)
        Now |= Needed;
  }
  return Now;
}

std::vector<BitVector> liveVariables(const Graph &G) {
  std::vector Live(G.Blocks.size(), BitVector(G.Variables.size()));
  for (bool HasChanged = true; std::exchange(HasChanged, false);)
    for (size_t Number = G.Blocks.size(); Number--;) {
      BitVector Now = liveThrough(G, G.Blocks[Number], Live);
      HasChanged |= Now != Live[Number];
      Live[Number] = std::move(Now);
    }
  return Live;
}

// A graph is reducible if merging each block that has one predecessor into that
// predecessor leaves only the entry.
bool isReducible(const Graph &G) {
  std::vector<SmallSetVector<unsigned, 4>> Sources(G.Blocks.size());
  SetVector<unsigned> Left;
  Left.insert(0);
  for (size_t Done = 0; Done < Left.size(); ++Done)
    for (const Edge &Out : G.Blocks[Left[Done]].Edges) {
      Sources[Out.To].insert(Left[Done]);
      Left.insert(Out.To);
    }
  Left.remove(0);
  auto Merge = [&](unsigned Number) {
    Sources[Number].remove(Number);
    if (Sources[Number].size() != 1)
      return false;
    unsigned Into = Sources[Number].front();
    for (auto &Others : Sources)
      if (Others.remove(Number))
        Others.insert(Into);
    return true;
  };
  while (Left.remove_if(Merge))
    ;
  return Left.empty();
}

} // namespace rafuzz::phi
