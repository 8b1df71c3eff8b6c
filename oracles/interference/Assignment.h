// Judges an assignment against a program's demands, directly and with Z3.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_ASSIGNMENT_H
#define RAFUZZ_ORACLES_INTERFERENCE_ASSIGNMENT_H

#include "oracles/interference/Demands.h"
#include "oracles/interference/Registers.h"

#include <map>

namespace rafuzz::interference {

/// Containers from here on are of the stack.
inline constexpr uint32_t FirstSlotContainer = 1 << 20;

inline solver::Placement slotPlacement(uint32_t Index) {
  return {Index, {{FirstSlotContainer + Index, 0}}};
}

class Assignment {
public:
  /// \p Chosen is by variable, with no members for one that has no place. So
  /// are \p Names, unless there are none. A variable needs all the \p SlotBytes
  /// of the slot that it has now.
  Assignment(AccessGraph Code, std::unique_ptr<const Registers> Machine,
             std::vector<solver::Placement> Chosen,
             std::vector<std::string> Names, std::vector<int64_t> SlotBytes);

  /// Moves the slots that \p NewSlots names.
  void shareSlots(std::vector<int64_t> FinalBytes,
                  const llvm::DenseMap<int, int> &NewSlots);

  Judgement judge(SolverUse Use);

private:
  /// A constraint with what it is for. Without a demand it is about one
  /// variable: its class, or the size of its slot.
  struct Rule {
    solver::Constraint Test;
    std::optional<Demand> Why;
  };

  bool isPlaced(uint32_t Variable) const {
    return !Chosen[Variable].Members.empty();
  }
  bool isAllowed(uint32_t Variable) const;
  bool holds(const Demand &D) const;
  bool isPreserved(solver::Seat At, uint64_t Bytes, uint32_t Mask) const;
  std::optional<Rule> findViolation() const;
  Rule ruleOf(uint32_t Variable) const;
  Rule ruleOf(const Demand &D) const;
  std::vector<Rule> rulesForSolver(const std::optional<Rule> &Violation) const;
  std::string nameOf(uint32_t Variable) const;
  Judgement explain(const Rule &Broken) const;

  AccessGraph Code;
  std::unique_ptr<const Registers> Machine;
  /// By variable.
  std::vector<solver::Placement> Chosen;
  /// By unit, for speed.
  std::vector<solver::Seat> Seats;
  /// By variable: the names, and for a slot the bytes that it needs.
  std::vector<std::string> Names;
  llvm::DenseMap<uint32_t, int64_t> NeededBytes;
  std::vector<int64_t> SlotBytes;
  /// The sets of registers that the solver's constraints point to.
  mutable std::map<std::tuple<unsigned, uint64_t, uint64_t>, llvm::BitVector>
      Sets;
};

} // namespace rafuzz::interference

#endif
