// A function as the places where it does something that no pass may move: its
// barriers and its decisions. Between two of those, control has one way to go,
// through however many blocks.

#ifndef RAFUZZ_ORACLES_VALUES_STATIONS_H
#define RAFUZZ_ORACLES_VALUES_STATIONS_H

#include "oracles/FlatFunction.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace rafuzz {

/// Just before a step, or at the end of the block.
struct Point {
  flat::BlockId Block = flat::None;
  flat::StepId Step = flat::None;
  /// The branch that led here, and whether its form's condition was true.
  flat::StepId Decided = flat::None;
  bool Holds = false;

  uint64_t key() const { return uint64_t(Block) << 32 | Step; }
};

struct Station {
  enum KindType : uint8_t {
    Barrier,
    Branch,
    /// The ways out of a call that unwinds, an `asm goto` or an indirect jump.
    Fork,
    /// The start of a loop that has no other station.
    Spin,
    /// Control never gets here, or has left the function.
    End,
  } Kind = End;
  Point At = {};
  /// The last block on the way here that another way leads to as well, or None.
  flat::BlockId LastJoin = flat::None;
};

class Stations {
public:
  /// A branch that asks what the one before it did, of the same bytes, has one
  /// way to go. With \p PassesRepeats it is no station.
  Stations(const flat::Function &F, bool PassesRepeats);

  const flat::Function &function() const { return F; }
  Point startOf(flat::BlockId Id) const {
    return Id == flat::None ? Point() : Point{Id, F.Blocks[Id].Steps.Begin};
  }

  /// The next station. \p Pass gets the steps on the way, block by block.
  Station next(Point From,
               llvm::function_ref<void(flat::BlockId, flat::PoolRange)> Pass =
                   nullptr) const;
  /// Where control goes on from \p Here. For a branch, first where its form is
  /// false. For a fork, in an order that no pass changes.
  llvm::SmallVector<Point, 2> waysOn(const Station &Here) const;
  /// The step of the same block that gave \p Here its condition, or None.
  flat::StepId conditionOf(const Station &Here) const;

private:
  llvm::SmallVector<flat::BlockId, 2> waysOut(flat::BlockId Id) const;
  void findSpins();
  flat::PoolRange stepsOfBranch(flat::StepId Branch) const;
  bool repeats(flat::StepId Earlier, flat::StepId Later) const;
  bool overwritesOperands(flat::PoolRange Steps, flat::StepId Branch) const;

  const flat::Function &F;
  bool PassesRepeats;
  std::vector<unsigned> NumWaysIn;
  /// By block: where it goes if that is not a choice, or None.
  std::vector<flat::BlockId> Following;
  std::vector<bool> IsFork, IsSpin;
};

} // namespace rafuzz

#endif
