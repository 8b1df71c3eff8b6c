#include "harness/reduce/problem/Shrink.h"

#include "harness/reduce/problem/Edits.h"
#include "support/problem/Fit.h"

#include "llvm/Support/xxhash.h"

#include <set>

using namespace llvm;

namespace rafuzz::problem {
namespace {

bool alwaysReturns(const Function &F) {
  std::vector<bool> Returns(F.Blocks.size());
  for (bool Changed = true; std::exchange(Changed, false);)
    for (auto [Id, B] : enumerate(F.Blocks))
      if (!Returns[Id] &&
          (B.Successors.empty() ||
           any_of(B.Successors, [&](BlockId To) { return Returns[To]; })))
        Changed = Returns[Id] = true;
  return !is_contained(Returns, false);
}

/// Lexicographic. An early definition weighs less, so that hoisting is a step.
auto sizeOf(const Problem &P) {
  size_t Parts = P.M.Registers.size() + P.M.Classes.size(), Constraints = 0,
         Lateness = 0;
  std::vector<bool> IsRead(P.F.Values.size());
  for (const Block &B : P.F.Blocks) {
    Parts += B.Phis.size() + B.Successors.size();
    for (const Phi &Each : B.Phis)
      for (ValueId Input : make_second_range(Each.Inputs))
        IsRead[Input] = true;
  }
  for (auto [Id, I] : enumerate(P.F.Instructions)) {
    Parts += I.Operands.size() + I.Clobbers.size();
    for (const Operand &Each : I.Operands) {
      Constraints += count(std::array{bool(Each.Class), bool(Each.Fixed),
                                      bool(Each.TiedTo), bool(Each.Part),
                                      Each.IsEarly, Each.AllowsStack},
                           true);
      if (Each.Kind == Operand::Def)
        Lateness += Id;
      else
        IsRead[Each.Value] = true;
    }
  }
  return std::tuple(P.F.Instructions.size(), Parts, count(IsRead, true),
                    Constraints, Lateness);
}

class Shrinker {
public:
  Shrinker(const Shrinking &Rules, Problem Start)
      : Rules(Rules), Best(std::move(Start)) {}

  void run() {
    for (bool HasShrunk = true; HasShrunk;) {
      HasShrunk = sweep(reductionsOfFunctions());
      HasShrunk |= Rules.ChangesMachine && sweep(reductionsOfMachines());
      HasShrunk = HasShrunk || sweep(lastReductions());
    }
  }

private:
  bool isFair(const Problem &P) const {
    return flawOf(P.M).empty() && flawOf(P.M, P.F).empty() &&
           alwaysReturns(P.F) && excessOver(Rules.For, P.M, P.F).empty() &&
           isSeatable(P.M, P.F);
  }

  bool attempt(Reduction *Reduce, Keeper Keep) {
    Draft Changed(Best);
    Reduce(Changed, Keep);
    Problem Next = std::move(Changed).finish();
    restartClock();
    if (sizeOf(Next) >= sizeOf(Best) || !isFair(Next) ||
        !Tried.insert(xxh3_64bits(Next.text())).second ||
        !Rules.IsInteresting(Next))
      return false;
    Best = std::move(Next);
    return true;
  }

  bool sweep(ArrayRef<Reduction *> Reductions) {
    bool HasShrunk = false;
    for (Reduction *Reduce : Reductions) {
      auto Walk = [&](Keeper Keep) {
        Draft Same(Best);
        Reduce(Same, Keep);
      };
      if (IsStopped || !sweepPlaces(Walk, [&](Keeper Keep) {
            return attempt(Reduce, Keep);
          }))
        continue;
      HasShrunk = true;
      IsStopped = !Rules.OnSmaller(Best);
    }
    return HasShrunk;
  }

  const Shrinking &Rules;
  Problem Best;
  std::set<uint64_t> Tried;
  bool IsStopped = false;
};

} // namespace

void Shrinking::run(Problem Start) const {
  Shrinker(*this, std::move(Start)).run();
}

} // namespace rafuzz::problem
