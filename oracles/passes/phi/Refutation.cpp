// Runs both graphs symbolically along paths of the original, shortest first.
// Where they part, Z3 decides whether the branch conditions met so far can all
// hold while the two values differ. Only then is the pass blamed.

#include "oracles/passes/phi/Paths.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <map>
#include <set>

using namespace llvm;
using rafuzz::solver::Term;

namespace rafuzz::phi {
namespace {

/// Each sequence of three original blocks is extended this often.
constexpr unsigned MaxExtensions = 24;
/// Variables, summed over all copies of a path.
constexpr uint64_t MaxCopied = 20'000'000;
constexpr unsigned MaxQueries = 200;

/// Values are fresh operands that number terms.
class Terms {
public:
  explicit Terms(const Pairing &Both) {
    for (const Graph *Each : {&Both.Before, &Both.After})
      Leaves.insert(Each->Constants.begin(), Each->Constants.end());
  }

  Operand add(Term Made, StringRef Name) {
    All.push_back(std::move(Made));
    Names.push_back(Name);
    return {Operand::Fresh, All.size() - 1};
  }

  /// The same shape and inputs give the same term.
  Operand apply(uint64_t Shape, Term Made, ArrayRef<Operand> Inputs,
                StringRef Name) {
    auto [Entry, IsNew] = Shared.try_emplace({Shape, Inputs.vec()});
    if (!IsNew)
      return Entry->second;
    if (Made.Kind != Term::Unknown)
      for (Operand Input : Inputs)
        Made.Inputs.push_back(number(Input));
    return Entry->second = add(std::move(Made), Name);
  }

  Operand read(Operand Use, ArrayRef<Operand> Values) {
    if (Use.kind() == Operand::Undefined)
      return Use;
    Operand Value = Use.kind() == Operand::Variable ? Values[Use.number()]
                                                    : constant(Use.number());
    if (Use.part() && Value.kind() != Operand::Undefined)
      Value = apply(Use.part(), {}, Value, Names[Value.number()]);
    return Value.negatedIf(Use.isNegated());
  }

  std::optional<bool> truthOf(Operand Value) const {
    const Term &Known = All[Value.number()];
    if (Known.Kind != Term::Constant)
      return std::nullopt;
    return bool(Known.Value) != Value.isNegated();
  }

  Operand differ(Operand A, Operand B) {
    return !apply(0, {Term::Equal, 1}, {A, B}, "");
  }

  bool canHold(ArrayRef<Operand> Conditions) {
    std::vector<unsigned> Numbers;
    for (Operand Each : Conditions)
      Numbers.push_back(number(Each));
    return solver::decide(All, Numbers) == solver::Answer::Satisfiable;
  }

  std::string name(Operand Value) const {
    if (Value.kind() == Operand::Undefined)
      return "a filler";
    if (All[Value.number()].Width == 1 && truthOf(Value))
      return *truthOf(Value) ? "true" : "false";
    return (Value.isNegated() ? "not " : "") + Names[Value.number()].str();
  }

private:
  Operand constant(uint64_t Hash) {
    const Graph::Leaf &Leaf = Leaves.at(Hash);
    return apply(Hash,
                 {Leaf.Value ? Term::Constant : Term::Unknown, Leaf.Width,
                  Leaf.Value.value_or(0)},
                 {}, Leaf.Name);
  }

  unsigned number(Operand Value) {
    if (!Value.isNegated())
      return Value.number();
    return apply(1, {Term::Not, 1}, {Value.positive(), Value.positive()}, "")
        .number();
  }

  DenseMap<uint64_t, Graph::Leaf> Leaves;
  std::vector<Term> All;
  std::vector<StringRef> Names;
  std::map<std::pair<uint64_t, std::vector<Operand>>, Operand> Shared;
};

struct Path {
  /// By variable.
  std::vector<Operand> Old, New;
  std::vector<Operand> Conditions = {};
  std::vector<unsigned> OldBlocks = {0}, NewBlocks = {0};
};

class Search {
public:
  explicit Search(const Pairing &Both)
      : Both(Both), Values(Both), Hoisted(Both.hoistedSteps()) {}

  std::optional<Judgement> run() {
    Open.push_back({std::vector<Operand>(Both.Before.Variables.size()),
                    std::vector<Operand>(Both.After.Variables.size())});
    for (; !Open.empty() && !isOver(); Open.pop_front()) {
      const Block &Old = Both.Before.Blocks[Open.front().OldBlocks.back()];
      for (unsigned Choice : seq(std::max<unsigned>(Old.Edges.size(), 1)))
        follow(Open.front(), Choice);
    }
    return Found;
  }

private:
  bool isOver() const {
    return Found || Work > MaxCopied || NumQueries > MaxQueries;
  }

  /// Runs steps up to the next that is ordered, and returns that.
  const Step *advance(const Graph &G, ArrayRef<Step> &Steps,
                      MutableArrayRef<Operand> State) {
    while (!Steps.empty()) {
      const Step &Next = Steps.front();
      Steps = Steps.drop_front();
      if (Next.isOrdered())
        return &Next;
      if (Next.Results.empty())
        continue;
      SmallVector<Operand> Inputs;
      for (Operand Input : Next.Inputs)
        Inputs.push_back(Values.read(Input, State));
      const Graph::Leaf &Result = G.Variables[Next.Results.front()];
      State[Next.Results.front()] =
          Next.Kind == Step::Copy ? Inputs.front()
          : is_contained(Inputs, Operand())
              ? Operand()
              : Values
                    .apply(Next.Shape, {Next.Meaning, Result.Width}, Inputs,
                           Result.Name)
                    .negatedIf(Next.Negates);
      if (is_contained(Hoisted, &Next))
        HoistedValues.insert(State[Next.Results.front()].positive());
    }
    return nullptr;
  }

  void move(const Edge &Out, MutableArrayRef<Operand> State) {
    SmallVector<Operand> Read;
    for (auto [Result, Input] : Out.Moves)
      Read.push_back(Values.read(Input, State));
    for (auto [Move, Value] : zip_equal(Out.Moves, Read))
      State[Move.first] = Value;
  }

  /// False if \p P already has the opposite.
  bool assume(Path &P, Operand Condition) const {
    if (std::optional<bool> Known = Values.truthOf(Condition))
      return *Known;
    if (!is_contained(P.Conditions, Condition))
      P.Conditions.push_back(Condition);
    return !is_contained(P.Conditions, !Condition);
  }

  static std::string route(const Graph &G, ArrayRef<unsigned> Blocks) {
    return join(
        map_range(Blocks,
                  [&](unsigned At) { return StringRef(G.Blocks[At].Name); }),
        " > ");
  }

  void blame(const Path &P, StringRef Cause, unsigned Where,
             StringRef Instruction, std::string Text,
             std::optional<Operand> Provided = {}) {
    std::vector<Operand> Conditions = P.Conditions;
    if (Provided)
      Conditions.push_back(*Provided);
    if (isOver() || (++NumQueries, !Values.canHold(Conditions)))
      return;
    Found = Judgement{
        Verdict::Wrong,
        Cause.str(),
        {{Both.After.Blocks[Where].Name, Instruction.str(), "",
          std::move(Text)},
         {"", "", "", "the original path: " + route(Both.Before, P.OldBlocks)},
         {"", "", "", "the new path: " + route(Both.After, P.NewBlocks)}}};
  }

  void compareInputs(Path &P, const Step &Old, const Step &New) {
    for (auto [OldUse, NewUse] : zip_equal(Old.Inputs, New.Inputs)) {
      Operand Wanted = Values.read(OldUse, P.Old);
      Operand Read = Values.read(NewUse, P.New);
      if (Wanted.kind() == Operand::Undefined || Wanted == Read)
        continue;
      std::string Text = "should read " + Values.name(Wanted);
      if (OldUse.kind() == Operand::Variable)
        if (StringRef Name = Both.Before.Variables[OldUse.number()].Name;
            Name != Values.name(Wanted))
          Text += " (through " + Name.str() + ")";
      Text += " and reads " + Values.name(Read);
      if (Values.name(Wanted) == Values.name(Read))
        Text += " of another iteration";
      bool IsFiller = Read.kind() == Operand::Undefined;
      blame(P,
            HoistedValues.contains(Wanted.positive())
                ? "a PHI loses a value that the pass has hoisted"
            : IsFiller ? "a filler reaches a use"
                       : "a PHI yields the wrong input",
            P.NewBlocks.back(), New.Text, Text,
            IsFiller ? std::nullopt
                     : std::optional(Values.differ(Wanted, Read)));
    }
  }

  /// False if the blocks do not have the same ordered steps.
  bool runBlocks(Path &P, ArrayRef<Step> OldSteps, ArrayRef<Step> NewSteps) {
    for (;;) {
      const Step *Old = advance(Both.Before, OldSteps, P.Old);
      const Step *New = advance(Both.After, NewSteps, P.New);
      if (!Old && !New)
        return true;
      if (!Old || !New || Old->Shape != New->Shape ||
          Old->Inputs.size() != New->Inputs.size() ||
          Old->Results.size() != New->Results.size()) {
        auto Shows = [](const Step *S) {
          return !S || S->Kind == Step::Observable;
        };
        if (Shows(Old) && Shows(New))
          blame(P, "an effect is added, lost or changed", P.NewBlocks.back(),
                (New ? New : Old)->Text,
                !New   ? "is missing"
                : !Old ? "was not here"
                       : "stands in place of: " + Old->Text);
        return false;
      }
      compareInputs(P, *Old, *New);
      for (auto [OldResult, NewResult] :
           zip_equal(Old->Results, New->Results)) {
        const Graph::Leaf &Result = Both.Before.Variables[OldResult];
        P.Old[OldResult] = P.New[NewResult] =
            Values.add({Term::Unknown, Result.Width}, Result.Name);
      }
    }
  }

  void follow(Path P, unsigned Choice) {
    Work += P.Old.size() + P.New.size() + 1;
    const Block &Old = Both.Before.Blocks[P.OldBlocks.back()];
    const Block &New = Both.After.Blocks[P.NewBlocks.back()];
    if (Old.Edges.empty())
      return void(runBlocks(P, Old.Steps, New.Steps));
    const Edge &Out = Old.Edges[Choice];
    const Edge *Forced = Both.forcedEdge(P.NewBlocks.back(), &Old, Choice);
    if (!runBlocks(P, ArrayRef(Old.Steps).take_front(Out.NumSteps),
                   ArrayRef(New.Steps).take_front(Forced ? Forced->NumSteps
                                                         : New.Steps.size())))
      return;
    if (Old.Condition) {
      Operand Condition = Values.read(*Old.Condition, P.Old);
      if (Condition.kind() == Operand::Undefined ||
          !assume(P, Condition.negatedIf(Choice)))
        return;
    }
    move(Out, P.Old);
    P.OldBlocks.push_back(Out.To);
    branch(std::move(P), Forced, 2 * Both.After.Blocks.size());
  }

  /// Leaves the last block of the new path by each edge that it can take.
  void branch(Path P, const Edge *Forced, size_t Fuel) {
    unsigned At = P.NewBlocks.back();
    const Block &Here = Both.After.Blocks[At];
    if (Forced)
      return enter(std::move(P), *Forced, Fuel);
    if (!Here.Condition)
      return;
    Operand Condition = Values.read(*Here.Condition, P.New);
    if (Condition.kind() == Operand::Undefined)
      return blame(P, "a filler decides a branch", At, Here.BranchText,
                   "its condition is undefined");
    for (unsigned Side : {0, 1}) {
      Work += P.Old.size() + P.New.size();
      if (Path Next = P; !isOver() && assume(Next, Condition.negatedIf(Side)))
        enter(std::move(Next), Here.Edges[Side], Fuel);
    }
  }

  void enter(Path P, const Edge &Out, size_t Fuel) {
    unsigned From = P.NewBlocks.back();
    const Block &Here = Both.After.Blocks[Out.To];
    move(Out, P.New);
    P.NewBlocks.push_back(Out.To);
    unsigned Wanted = P.OldBlocks.back();
    if (Out.To == Both.Partners[Wanted])
      return keep(std::move(P));
    if (Both.IsOriginal[Out.To] || !Fuel)
      return blame(P, "the blocks run in another order", From,
                   Both.After.Blocks[From].BranchText,
                   "should lead to " + Both.Before.Blocks[Wanted].Name +
                       (Fuel ? " and leads to " + Here.Name
                             : " and circles among flow blocks"));
    if (runBlocks(P, {}, Here.Steps))
      branch(std::move(P), Both.forcedEdge(Out.To, nullptr, 0), Fuel - 1);
  }

  void keep(Path P) {
    ArrayRef Blocks(P.OldBlocks);
    if (count(Blocks, Blocks.back()) <= MaxVisits &&
        ++Extensions[Blocks.take_back(3).vec()] <= MaxExtensions)
      Open.push_back(std::move(P));
  }

  const Pairing &Both;
  Terms Values;
  std::vector<const Step *> Hoisted;
  std::set<Operand> HoistedValues;
  std::deque<Path> Open;
  std::map<std::vector<unsigned>, unsigned> Extensions;
  uint64_t Work = 0;
  unsigned NumQueries = 0;
  std::optional<Judgement> Found;
};

} // namespace

std::optional<Judgement> refute(const Pairing &Both) {
  return Search(Both).run();
}

} // namespace rafuzz::phi
