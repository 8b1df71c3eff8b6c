#include "oracles/values/ValueOracle.h"

#include "oracles/values/Alignment.h"
#include "oracles/values/Explainer.h"
#include "oracles/values/Sums.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <map>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

using Objection = std::optional<Judgement>;

/// An effect of the input, and one of the output.
using Couple = std::pair<StepId, StepId>;

/// The first equal effect may be the wrong partner. A plain load that has lost
/// its memory operands equals a volatile one of the same address, and a store
/// of zero that went into a wider one equals a later store to the same place.
struct Couples {
  /// Those that were made though another partner would have done.
  SetVector<Couple> InDoubt;
  /// Those that this attempt does without.
  SmallVector<Couple> Barred;
};

/// Pairs each effect of the input with one of the output.
class EffectProof {
public:
  EffectProof(const ValueGraph &In, const ValueGraph &Out,
              const BlockMatch &Match, MayAlias Aliases, Rewrites Allowed,
              Couples &Choices)
      : Choices(Choices), In(In), Out(Out), InF(In.function()),
        OutF(Out.function()), Match(Match), Order(In, Out, Match, Aliases),
        Proofs(In, Out, Match, Order, Allowed), Why(In, Out, Order, Proofs),
        OutputOf(InF.Steps.size(), None), InputOf(OutF.Steps.size(), None) {}

  Judgement run() {
    Objection Found = findObjection();
    if (Proofs.isExhausted())
      return Judgement::unknown("the search for a proof grew too large");
    return Found.value_or(Judgement::correct());
  }

private:
  Objection findObjection();
  Objection pairBarriers(unsigned Region);
  Objection pairRegion(unsigned Region);
  Objection pairStores(ArrayRef<StepId> InStores, ArrayRef<StepId> OutStores);
  bool findPartner(StepId InStore, ArrayRef<StepId> OutStores,
                   bool MayDisplace);
  uint64_t shareOfWider(StepId InStore, StepId OutStore);
  bool findWiderPartner(StepId InStore, ArrayRef<StepId> OutStores);
  void noteDoubt(StepId InStore, ArrayRef<StepId> OutStores);
  Objection proveBranches();
  bool isTorn(StepId InStep) const;
  Objection proveOrder();
  Objection proveUnusedLoads();
  Objection proveUnused(StepId OutStep);
  bool shareAPath(StepId InStep, StepId OutStep) const;

  bool sameShape(StepId InStep, StepId OutStep) const {
    return any_of(seq(Proofs.formPairs(InStep, OutStep)), [&](unsigned Pair) {
      return Proofs.formsAreEqual(InStep, OutStep, Pair);
    });
  }
  bool sameFamily(StepId InStep, StepId OutStep) const {
    return any_of(InF.Steps[InStep].Forms.in(InF.Forms), [&](const Form &Each) {
      return Each.Family == OutF.Forms[OutF.Steps[OutStep].Forms.Begin].Family;
    });
  }
  std::optional<int64_t> distanceOf(StepId InStore, StepId OutStore) {
    return Proofs.distance(In.pieces(In.operands(InStore)[0]),
                           Out.pieces(Out.operands(OutStore)[0]));
  }
  void pair(StepId InStep, StepId OutStep) {
    OutputOf[InStep] = OutStep;
    InputOf[OutStep] = InStep;
  }

  Couples &Choices;
  const ValueGraph &In, &Out;
  const flat::Function &InF, &OutF;
  const BlockMatch &Match;
  EffectOrder Order;
  Prover Proofs;
  Explainer Why;
  std::vector<StepId> OutputOf, InputOf;
  /// By shape, from the first time that one is looked for.
  std::multimap<uint64_t, StepId> InputLoads;
  /// For a store of the output that stands for several: its bytes that none of
  /// them has explained yet.
  DenseMap<StepId, uint64_t> Unexplained;
};

SmallVector<StepId> barriersAmong(const flat::Function &F,
                                  ArrayRef<StepId> Effects) {
  return SmallVector<StepId>(make_filter_range(
      Effects, [&](StepId Id) { return F.Steps[Id].Kind == Effect::Barrier; }));
}

bool storesZero(const ValueGraph &G, StepId Id) {
  return G.function().Steps[Id].Means == Meaning::Store &&
         constantOf(G, G.pieces(G.operands(Id)[1])) == 0U;
}

std::multimap<uint64_t, StepId> loadsByShape(const flat::Function &F) {
  std::multimap<uint64_t, StepId> Loads;
  for (auto [Id, Each] : enumerate(F.Steps))
    if (Each.Dereferences || Each.Loads || Each.FeedsOthers)
      for (const Form &Own : Each.Forms.in(F.Forms))
        Loads.emplace(Own.Shape, Id);
  return Loads;
}

Objection EffectProof::pairBarriers(unsigned Region) {
  SmallVector<StepId> OfIn = barriersAmong(InF, Order.inputEffects(Region));
  SmallVector<StepId> OfOut = barriersAmong(OutF, Order.outputEffects(Region));
  if (OfIn.size() == OfOut.size()) {
    for (auto [InStep, OutStep] : zip(OfIn, OfOut))
      pair(InStep, OutStep);
    return std::nullopt;
  }
  size_t Index = 0;
  while (Index < std::min(OfIn.size(), OfOut.size()) &&
         Proofs.stepsAreEqual(OfIn[Index], OfOut[Index]))
    ++Index;
  return OfIn.size() > OfOut.size() ? Why.missingEffect(OfIn[Index])
                                    : Why.extraEffect(OfOut[Index]);
}

/// A store with an undefined operand equals several, and may have taken the
/// only partner of another. It is then asked to take a different one.
bool EffectProof::findPartner(StepId InStore, ArrayRef<StepId> OutStores,
                              bool MayDisplace) {
  for (StepId OutStore : OutStores) {
    StepId Holder = InputOf[OutStore];
    if ((Holder == None || (MayDisplace && !Unexplained.contains(OutStore))) &&
        !is_contained(Choices.Barred, Couple(InStore, OutStore)) &&
        Proofs.stepsAreEqual(InStore, OutStore) &&
        (Holder == None || findPartner(Holder, OutStores, false))) {
      pair(InStore, OutStore);
      return true;
    }
  }
  return false;
}

/// Neighbouring plain stores of zero may become one. The bytes of \p OutStore
/// that \p InStore then writes, or none.
uint64_t EffectProof::shareOfWider(StepId InStore, StepId OutStore) {
  int Bytes = InF.Steps[InStore].MemoryBytes,
      Whole = OutF.Steps[OutStore].MemoryBytes;
  if (Whole <= Bytes || InF.Steps[InStore].IsVolatile ||
      !storesZero(In, InStore) || !storesZero(Out, OutStore) ||
      (InputOf[OutStore] != None && !Unexplained.lookup(OutStore)))
    return 0;
  std::optional<int64_t> Above = distanceOf(InStore, OutStore);
  if (!Above || *Above > 0 || Bytes - *Above > Whole)
    return 0;
  return maskTrailingOnes<uint64_t>(Bytes) << -*Above;
}

bool EffectProof::findWiderPartner(StepId InStore, ArrayRef<StepId> OutStores) {
  for (StepId OutStore : OutStores)
    if (uint64_t Share = shareOfWider(InStore, OutStore)) {
      Unexplained
          .try_emplace(OutStore, maskTrailingOnes<uint64_t>(
                                     OutF.Steps[OutStore].MemoryBytes))
          .first->second &= ~Share;
      pair(InStore, OutStore);
      return true;
    }
  return false;
}

void EffectProof::noteDoubt(StepId InStore, ArrayRef<StepId> OutStores) {
  StepId Partner = OutputOf[InStore];
  if (Partner == None || Unexplained.contains(Partner))
    return;
  bool MayBePlain = OutF.Steps[Partner].MayBePlain;
  if ((MayBePlain || storesZero(In, InStore)) &&
      any_of(OutStores, [&](StepId Other) {
        return MayBePlain
                   ? InputOf[Other] == None && OutF.Steps[Other].IsOptional &&
                         Proofs.stepsAreEqual(InStore, Other)
                   : shareOfWider(InStore, Other) != 0;
      }))
    Choices.InDoubt.insert({InStore, Partner});
}

Objection EffectProof::pairStores(ArrayRef<StepId> InStores,
                                  ArrayRef<StepId> OutStores) {
  auto IsFree = [&](StepId OutStore) { return InputOf[OutStore] == None; };
  StepId Unpaired = None;
  ArrayRef<StepId> Remaining = OutStores;
  for (StepId InStore : InStores) {
    Remaining = Remaining.drop_until(IsFree);
    if (!findPartner(InStore, Remaining, false) && Unpaired == None &&
        !findPartner(InStore, OutStores, true) &&
        !findWiderPartner(InStore, OutStores))
      Unpaired = InStore;
    noteDoubt(InStore, OutStores);
  }
  const StepId *Free = find_if(OutStores, [&](StepId OutStore) {
    return IsFree(OutStore)
               ? !OutF.Steps[OutStore].IsOptional ||
                     (Unpaired != None && sameFamily(Unpaired, OutStore))
               : Unexplained.lookup(OutStore) != 0;
  });
  if (Unpaired == None)
    return Free == OutStores.end() ? Objection() : Why.extraEffect(*Free);
  if (Free == OutStores.end())
    return Why.missingEffect(Unpaired);
  auto IsAlike = [&](StepId OutStore) {
    return IsFree(OutStore) && sameShape(Unpaired, OutStore);
  };
  // Several may have a wrong value and another order, so the address tells
  // best.
  const StepId *Alike = find_if(OutStores, [&](StepId OutStore) {
    return IsAlike(OutStore) && InF.Steps[Unpaired].Means == Meaning::Store &&
           OutF.Steps[OutStore].Means == Meaning::Store &&
           distanceOf(Unpaired, OutStore) == 0;
  });
  if (Alike == OutStores.end())
    Alike = find_if(OutStores, IsAlike);
  return Why.unequalSteps(Unpaired, Alike == OutStores.end() ? *Free : *Alike);
}

Objection EffectProof::pairRegion(unsigned Region) {
  ArrayRef<StepId> OfIn = Order.inputEffects(Region),
                   OfOut = Order.outputEffects(Region);
  auto TakeStores = [](const flat::Function &F, ArrayRef<StepId> &Effects) {
    ArrayRef<StepId> Stores = Effects.take_while(
        [&](StepId Id) { return F.Steps[Id].Kind == Effect::Store; });
    Effects = Effects.drop_front(Stores.size());
    return Stores;
  };
  for (;; OfIn = OfIn.drop_front(), OfOut = OfOut.drop_front()) {
    ArrayRef<StepId> InStores = TakeStores(InF, OfIn);
    if (Objection Found = pairStores(InStores, TakeStores(OutF, OfOut)))
      return Found;
    if (OfIn.empty())
      return std::nullopt;
    if (!Proofs.stepsAreEqual(OfIn.front(), OfOut.front()))
      return Why.unequalSteps(OfIn.front(), OfOut.front());
  }
}

Objection EffectProof::proveBranches() {
  for (auto [InStep, OutStep] : Match.Branches)
    if (!Proofs.stepsAreEqual(InStep, OutStep))
      return Why.unequalSteps(InStep, OutStep);
  return std::nullopt;
}

/// A pair of registers is lifted as two accesses, which are next to each other.
bool EffectProof::isTorn(StepId InStep) const {
  const Step &Part = InF.Steps[InStep];
  if (!Part.IsIndivisible)
    return false;
  for (StepId Other : reverse(seq(InStep))) {
    if (InF.Steps[Other].Instruction != Part.Instruction)
      break;
    if (InF.Steps[Other].IsIndivisible && OutputOf[Other] != None &&
        OutF.Steps[OutputOf[Other]].Instruction !=
            OutF.Steps[OutputOf[InStep]].Instruction)
      return true;
  }
  return false;
}

/// The pairing assumed that each load may stand anywhere between two barriers.
Objection EffectProof::proveOrder() {
  Order.setPartners(OutputOf);
  Proofs.recheckLoads();
  for (unsigned Region = 0; Region < Match.Regions.size(); ++Region)
    for (StepId InStep : Order.inputEffects(Region)) {
      StepId OutStep = OutputOf[InStep];
      if (InF.Steps[InStep].Kind == Effect::Store &&
          Order.crossedStore(InStep, OutStep) != None)
        return Why.crossing(InStep, OutStep);
      if (isTorn(InStep))
        return Why.tornAccess(InStep, OutStep);
      if (Unexplained.contains(OutStep)
              ? !distanceOf(InStep, OutStep)
              : !Proofs.stepsAreEqual(InStep, OutStep))
        return Why.unequalSteps(InStep, OutStep);
    }
  return proveBranches();
}

/// An instruction has a step on each path that a thread may take through it.
bool EffectProof::shareAPath(StepId InStep, StepId OutStep) const {
  ArrayRef<BlockId> Blocks =
      Match.Regions[Match.RegionOfIn[In.blockOf(InStep)]].Out;
  BlockId Own = Out.blockOf(OutStep);
  return any_of(Blocks, [&](BlockId Other) {
    return Other == Own || Out.controlFlow().strictlyDominates(Other, Own) ||
           Out.controlFlow().strictlyDominates(Own, Other);
  });
}

Objection EffectProof::proveUnused(StepId OutStep) {
  const Step &Unused = OutF.Steps[OutStep];
  if (InputLoads.empty())
    InputLoads = loadsByShape(InF);
  StepId Alike = None;
  auto IsEqual = [&](const Form &Own) {
    return any_of(
        make_second_range(make_range(InputLoads.equal_range(Own.Shape))),
        [&](StepId InStep) {
          return In.blockOf(InStep) != None &&
                 (!Unused.FeedsOthers || shareAPath(InStep, OutStep)) &&
                 Proofs.stepsAreEqual(Alike = InStep, OutStep);
        });
  };
  if (any_of(Unused.Forms.in(OutF.Forms), IsEqual))
    return std::nullopt;
  return Alike == None ? Why.extraLoad(OutStep)
                       : Why.unequalSteps(Alike, OutStep);
}

/// A load that no effect needs may still fault, so it must be one of the
/// input's. So must a step whose operands other threads get, if some thread
/// needs the result of its instruction. Its proof may need further ones.
Objection EffectProof::proveUnusedLoads() {
  DenseSet<uint32_t> Needed;
  for (bool IsFirst = true;; IsFirst = false) {
    BitVector Proved = Proofs.provedSteps();
    bool HasGrown = false;
    for (unsigned Id : Proved.set_bits())
      if (OutF.Steps[Id].FeedsOthers)
        HasGrown |= Needed.insert(OutF.Steps[Id].Instruction).second;
    if (!IsFirst && !HasGrown)
      return std::nullopt;
    bool HasProved = false;
    for (auto [OutStep, Each] : enumerate(OutF.Steps)) {
      bool Feeds = Each.FeedsOthers && Needed.contains(Each.Instruction);
      if (!(Each.Dereferences || Feeds) || InputOf[OutStep] != None ||
          Proved[OutStep] || Out.blockOf(OutStep) == None)
        continue;
      if (Objection Found = proveUnused(OutStep))
        return Found;
      HasProved = true;
    }
    if (!HasProved)
      return std::nullopt;
  }
}

Objection EffectProof::findObjection() {
  for (auto Stage : {&EffectProof::pairBarriers, &EffectProof::pairRegion})
    for (unsigned Region = 0; Region < Match.Regions.size(); ++Region)
      if (Objection Found = (this->*Stage)(Region))
        return Found;
  if (Objection Found = proveBranches())
    return Found;
  if (Objection Found = proveOrder())
    return Found;
  return proveUnusedLoads();
}

/// Each pairing is proved in full, so any that holds will do.
Judgement proveEffects(const ValueGraph &In, const ValueGraph &Out,
                       const BlockMatch &Match, MayAlias Aliases,
                       Rewrites Allowed) {
  constexpr size_t MostInDoubt = 4;
  Couples Choices;
  auto Attempt = [&] {
    return EffectProof(In, Out, Match, Aliases, Allowed, Choices).run();
  };
  Judgement Found = Attempt();
  if (Found.Result != Verdict::Wrong)
    return Found;
  for (unsigned Choice = 1;
       Choice < 1U << std::min(Choices.InDoubt.size(), MostInDoubt); ++Choice) {
    Choices.Barred.clear();
    for (auto [Index, Each] :
         enumerate(Choices.InDoubt.getArrayRef().take_front(MostInDoubt)))
      if (Choice >> Index & 1)
        Choices.Barred.push_back(Each);
    if (Attempt().isCorrect())
      return Judgement::correct();
  }
  return Choices.InDoubt.size() > MostInDoubt
             ? Judgement::unknown("it is not clear which of several equal "
                                  "accesses are the same")
             : Found;
}

/// The first branch that tests something else than its counterpart, or that
/// leads elsewhere.
Judgement wrongBranch(const flat::Function &InF, const flat::Function &OutF,
                      const BlockMatch &Match) {
  Judgement Found{Verdict::Wrong, "a branch goes to the wrong block", {}};
  auto Tests = [](const flat::Function &F, const Block &B) {
    SmallVector<std::tuple<uint64_t, bool, unsigned>> Each;
    for (const ConditionalExit &Exit : B.Exits) {
      const Step &S = F.Steps[Exit.Condition];
      Each.emplace_back(F.Forms[S.Forms.Begin].Shape, S.Negated,
                        find(B.Successors, Exit.Target) - B.Successors.begin());
    }
    return Each;
  };
  for (const Region &Each : Match.Regions) {
    if (Each.In.empty() || Each.Out.empty())
      continue;
    const Block &OutBlock = OutF.Blocks[Each.Out.back()];
    if (!OutBlock.Exits.empty() &&
        Tests(InF, InF.Blocks[Each.In.back()]) != Tests(OutF, OutBlock)) {
      Found.Remarks.push_back(
          OutF.remarkAt(OutBlock.Exits.front().Condition,
                        "is not taken when the input's branch is"));
      break;
    }
  }
  return Found;
}

Judgement judgeAligned(const Alignment &Both, MayAlias Aliases) {
  if (Both.Failure)
    return *Both.Failure;
  ValueGraph In(Both.In), Out(Both.Out);
  BlockMatch Match = matchAligned(In, Both.Branches);
  Judgement Found = proveEffects(In, Out, Match, Aliases, Rewrites::Any);
  if (Found.Result == Verdict::Wrong && !Both.Doubt.empty())
    return Judgement::unknown(Both.Doubt, Gap::Flow);
  return Found;
}

Judgement judgeAligned(const flat::Function &InF, const flat::Function &OutF,
                       AlignBy Method, MayAlias Aliases) {
  constexpr size_t MostTies = 4;
  Alignment Both = align(InF, OutF, Method);
  Judgement Found = judgeAligned(Both, Aliases);
  if (Found.isCorrect())
    return Found;
  // Several ties may have been decided wrongly, and one may hide another.
  SetVector<uint32_t> &Ties = Both.Ties;
  for (unsigned Choice = 0;
       !Ties.empty() && Choice < 1U << std::min(Ties.size(), MostTies);
       ++Choice) {
    Decisions HasGone;
    for (auto [Index, Tie] : enumerate(Ties.getArrayRef().take_front(MostTies)))
      HasGone[Tie] = Choice >> Index & 1;
    Alignment Other = align(InF, OutF, Method, HasGone);
    if (judgeAligned(Other, Aliases).isCorrect())
      return Judgement::correct();
    Ties.insert(Other.Ties.begin(), Other.Ties.end());
  }
  if (Found.Result == Verdict::Wrong && Ties.size() > MostTies)
    return Judgement::unknown("it is not clear which branches have gone",
                              Gap::Flow);
  return Found;
}

} // namespace

Judgement judgeValuesAcrossBlocks(const flat::Function &InF,
                                  const flat::Function &OutF,
                                  MayAlias Aliases) {
  Judgement Found = judgeAligned(InF, OutF, AlignBy::Stations, Aliases);
  if (Found.isCorrect())
    return Found;
  auto NumBranches = [](const flat::Function &F) {
    return count_if(F.Steps,
                    [](const Step &S) { return S.Kind == Effect::Branch; });
  };
  AlignBy Other = NumBranches(OutF) < NumBranches(InF) ? AlignBy::FreshBranches
                                                       : AlignBy::Blocks;
  return judgeAligned(InF, OutF, Other, Aliases).isCorrect()
             ? Judgement::correct()
             : Found;
}

Judgement judgeValues(const ValueGraph &In, const ValueGraph &Out,
                      MayAlias Aliases) {
  if (std::optional<BlockMatch> Match =
          matchBlocks(In, Out, PairExits::ByCondition))
    return proveEffects(In, Out, *Match, Aliases, Rewrites::OfAllocation);
  if (std::optional<BlockMatch> Match =
          matchBlocks(In, Out, PairExits::ByPosition))
    return wrongBranch(In.function(), Out.function(), *Match);
  return Judgement::unknown(
      "the control flow changed by more than split edges");
}

} // namespace rafuzz
