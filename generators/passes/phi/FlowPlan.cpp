#include "generators/passes/phi/FlowPlan.h"

#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

using Input = FlowPlan::Input;
using Value = FlowPlan::Value;

/// Where the header keeps each choice.
enum Setting : unsigned {
  Loops,
  Irreducible,
  PlainLatches,
  SeveralExits,
  TwinEdges,
  UndefinedInputs,
  FlagPhis,
  SharedConditions,
  Reach,
  Length,
};

constexpr size_t MaxBlocks = 200;

class Planner {
public:
  Planner(const ProfileInput &Bytes, bool AllowsTwinEdges)
      : Bytes(Bytes), HasTwinEdges(AllowsTwinEdges && Bytes.has(TwinEdges, 5)) {
  }

  FlowPlan run() {
    std::vector<Dice> Records = Bytes.records();
    Records.resize(divideCeil(Records.size(), 1 + Bytes.setting(Length) % 3));
    // A record either opens a block or adds a step to the latest.
    Drafts.resize(2);
    for (Dice &Each : Records)
      if (Each.percent(28) && Drafts.size() < MaxBlocks)
        Drafts.push_back({Each});
      else
        Drafts.back().Steps.push_back(Each);
    Plan.Blocks.resize(Drafts.size());

    addForwardEdges();
    findDominators();
    if (Bytes.has(Loops, 75))
      addBackEdges();
    findDominators();
    for (unsigned Number : numbers())
      fill(Number);
    for (unsigned Number : numbers())
      connectPhis(Number);
    return std::move(Plan);
  }

private:
  struct Draft {
    Dice Roll = Dice();
    std::vector<Dice> Steps = {};
    BitVector Dominators = {};
  };

  iota_range<unsigned> numbers() const { return seq<unsigned>(Drafts.size()); }
  SmallVectorImpl<unsigned> &next(unsigned Number) {
    return Plan.Blocks[Number].Successors;
  }
  unsigned countForwardEdgesTo(unsigned Number) {
    return count_if(seq(Number), [&](unsigned From) {
      return is_contained(next(From), Number);
    });
  }

  void addForwardEdges() {
    unsigned Last = Drafts.size() - 1;
    for (unsigned Number : seq(Last)) {
      Dice &Roll = Drafts[Number].Roll;
      auto Ahead = [&] {
        return std::min(Last,
                        Number + Roll.between(1, 2 + Bytes.setting(Reach) % 6));
      };
      if (Number && Bytes.has(SeveralExits, 30) && Roll.percent(12))
        continue;
      next(Number).push_back(Roll.percent(55) ? Number + 1 : Ahead());
      if (unsigned Other = Ahead();
          Roll.percent(60) && (HasTwinEdges || Other != next(Number).front()))
        next(Number).push_back(Other);
    }
    for (unsigned Number : seq(1U, Last + 1)) {
      if (countForwardEdgesTo(Number))
        continue;
      // A block that returns stays an exit if another can branch here instead.
      unsigned From = Number - 1;
      if (From && next(From).empty() && next(From - 1).size() == 1)
        --From;
      if (next(From).size() == 2)
        next(From).pop_back();
      next(From).push_back(Number);
    }
  }

  void addBackEdges() {
    for (unsigned Number : drop_begin(numbers())) {
      Dice &Roll = Drafts[Number].Roll;
      SmallVectorImpl<unsigned> &Next = next(Number);
      if (Next.size() != 1 || !Roll.percent(45))
        continue;
      SmallVector<unsigned> Headers;
      for (unsigned Header : seq(1U, Number + 1))
        if (Drafts[Number].Dominators[Header] || Bytes.has(Irreducible, 8))
          Headers.push_back(Header);
      unsigned Header = Roll.pick(ArrayRef(Headers).take_back(5));
      if (Bytes.has(PlainLatches) && Header != Number && Roll.percent(40) &&
          countForwardEdgesTo(Next.front()) > 1)
        Next.clear();
      Next.push_back(Header);
    }
  }

  void findDominators() {
    for (unsigned Number : numbers()) {
      Plan.Blocks[Number].Predecessors.clear();
      Drafts[Number].Dominators = BitVector(Drafts.size(), Number != 0);
    }
    Drafts.front().Dominators.set(0);
    for (unsigned Number : numbers())
      for (unsigned To : next(Number))
        Plan.Blocks[To].Predecessors.push_back(Number);
    for (bool HasChanged = true; std::exchange(HasChanged, false);)
      for (unsigned Number : drop_begin(numbers())) {
        BitVector Now = Drafts[Number].Dominators;
        for (unsigned From : Plan.Blocks[Number].Predecessors)
          Now &= Drafts[From].Dominators;
        Now.set(Number);
        HasChanged |= std::exchange(Drafts[Number].Dominators, Now) != Now;
      }
  }

  /// Mostly a recent value, of those that are defined so far in block \p
  /// Number.
  Input available(unsigned Number, bool IsFlag, Dice &Roll) const {
    SmallVector<unsigned, 32> Pool;
    for (unsigned Dominator : Drafts[Number].Dominators.set_bits())
      for (unsigned Index : Plan.Blocks[Dominator].Steps)
        if (const Value &Each = Plan.Values[Index];
            Each.Kind != Value::Store && Each.IsFlag == IsFlag)
          Pool.push_back(Index);
    size_t Window = Roll.percent(70) ? 4 : Pool.size();
    return {Input::Result, Roll.pick(ArrayRef(Pool).take_back(Window))};
  }

  Input add(unsigned Number, Value New) {
    std::vector<unsigned> &Steps = Plan.Blocks[Number].Steps;
    Steps.insert(New.Kind == Value::Phi ? Steps.begin() : Steps.end(),
                 Plan.Values.size());
    Plan.Values.push_back(std::move(New));
    return {Input::Result, unsigned(Plan.Values.size() - 1)};
  }

  Input addCompare(unsigned Number, Input Left, Dice &Roll) {
    return add(Number, {Value::Compare,
                        true,
                        Roll.below(100),
                        {Left, {Input::Constant, Roll.below(10)}}});
  }

  void addStep(unsigned Number, Dice &Roll) {
    auto Word = [&] { return available(Number, false, Roll); };
    unsigned Variant = Roll.below(100);
    unsigned Weights[] = {Number ? 45U : 0U, 12, 10, 10, 6, 4, 13};
    switch (Roll.weighted(Weights)) {
    case 0:
      if (Bytes.has(FlagPhis) && Roll.percent(20))
        return void(add(Number, {Value::Phi, true, Variant}));
      if (Input Merged = add(Number, {Value::Phi, false, Variant});
          Roll.percent(70))
        add(Number, {Value::Store, false, 0, {Merged}});
      return;
    case 1:
      return void(add(Number, {Value::Load, false, Variant}));
    case 2:
      return void(add(Number, {Value::Add, false, 0, {Word(), Word()}}));
    case 3:
      return void(add(Number, {Value::Free, false, Variant, {Word()}}));
    case 4:
      return void(addCompare(Number, Word(), Roll));
    case 5:
      return void(
          add(Number, {Value::Not, true, 0, {available(Number, true, Roll)}}));
    default:
      add(Number, {Value::Store, false, 0, {Word()}});
    }
  }

  void fill(unsigned Number) {
    if (Number == 0) {
      add(0, {Value::Argument, true});
      add(0, {Value::Load});
    }
    for (Dice &Each : Drafts[Number].Steps)
      addStep(Number, Each);
    if (next(Number).size() < 2)
      return;
    Dice &Roll = Drafts[Number].Roll;
    Plan.Blocks[Number].Condition =
        Bytes.has(SharedConditions, 60) && Roll.percent(35)
            ? available(Number, true, Roll)
            : addCompare(Number, add(Number, {Value::Load}), Roll);
    if (Roll.percent(50))
      std::swap(next(Number)[0], next(Number)[1]);
  }

  Input chooseInput(unsigned Number, unsigned From, bool IsFlag,
                    Dice &Roll) const {
    if (!IsFlag && Bytes.has(UndefinedInputs) && Roll.percent(15))
      return {};
    if (Roll.percent(15))
      return {Input::Constant, Roll.below(IsFlag ? 2 : 50)};
    // Around a loop, PHIs that read each other make chains and swaps.
    SmallVector<unsigned> Siblings;
    for (unsigned Index : Plan.Blocks[Number].Steps)
      if (Plan.Values[Index].Kind == Value::Phi &&
          Plan.Values[Index].IsFlag == IsFlag)
        Siblings.push_back(Index);
    if (Drafts[From].Dominators[Number] && Roll.percent(55))
      return {Input::Result, Roll.pick(Siblings)};
    return available(From, IsFlag, Roll);
  }

  void connectPhis(unsigned Number) {
    const FlowPlan::Block &Here = Plan.Blocks[Number];
    for (unsigned Index : Here.Steps) {
      Value &Phi = Plan.Values[Index];
      if (Phi.Kind != Value::Phi)
        break;
      for (auto [At, From] : enumerate(Here.Predecessors))
        Phi.Inputs.push_back(
            At && From == Here.Predecessors[At - 1]
                ? Input(Phi.Inputs.back())
                : chooseInput(Number, From, Phi.IsFlag, Drafts[Number].Roll));
    }
  }

  const ProfileInput &Bytes;
  bool HasTwinEdges;
  std::vector<Draft> Drafts;
  FlowPlan Plan;
};

} // namespace

FlowPlan FlowPlan::decode(const ProfileInput &Bytes, bool AllowsTwinEdges) {
  return Planner(Bytes, AllowsTwinEdges).run();
}

} // namespace rafuzz::gen
