// Judges an assignment against a program's demands, directly and with Z3.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_ASSIGNMENT_H
#define RAFUZZ_ORACLES_INTERFERENCE_ASSIGNMENT_H

#include "oracles/interference/Demands.h"

#include <map>

namespace rafuzz::interference {

class Assignment {
public:
  /// \p RegisterOf is null for a virtual register that has none.
  Assignment(const llvm::MachineFunction &MF, Detail Level, LaneEnds Ends,
             llvm::function_ref<llvm::MCRegister(llvm::Register)> RegisterOf);

  /// Moves the slots that \p NewSlots names. \p MF has their final sizes.
  void shareSlots(const llvm::MachineFunction &MF,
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

  const llvm::MachineFunction &MF;
  const RegisterLayout &Layout;
  Program Code;
  /// As the allocator found them. AMDGCN reserves more after each round.
  llvm::BitVector Reserved;
  /// By variable.
  std::vector<solver::Placement> Chosen;
  /// By unit, for speed.
  std::vector<solver::Seat> Seats;
  /// By variable: the names, and for a slot the bytes that it needs.
  std::vector<std::string> Names;
  llvm::DenseMap<uint32_t, int64_t> NeededBytes;
  std::vector<int64_t> SlotBytes;
  /// The sets of registers that the solver's constraints point to.
  mutable std::map<std::tuple<const void *, uint64_t, uint64_t>,
                   llvm::BitVector>
      Sets;
};

} // namespace rafuzz::interference

#endif
