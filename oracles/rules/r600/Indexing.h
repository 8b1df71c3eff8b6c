// Access to a column of registers by an index: to a vertical vector, or to the
// reserved registers that serve as private memory. The pseudos for both expand
// to MOVA_INT_eg and a relative MOV, which is lifted as the pseudo again.

#ifndef RAFUZZ_ORACLES_RULES_R600_INDEXING_H
#define RAFUZZ_ORACLES_RULES_R600_INDEXING_H

#include "oracles/lift/StepBuilder.h"
#include "support/Targets.h"

namespace rafuzz::r600 {

/// The operands of MOV and MOVA_INT_eg.
enum OneSourceOperand {
  Destination,
  Write,
  OutputModifier,
  DestinationIsRelative,
  Clamp,
  Source,
  Negate,
  SourceIsRelative,
  Absolute,
  Selector,
  Last,
  Predicate,
};

class IndexingRules {
public:
  explicit IndexingRules(const TargetNames &Names);
  /// False if \p MI is no such pseudo, nor part of an expansion.
  bool lift(const llvm::MachineInstr &MI, StepBuilder &Builder) const;

private:
  struct Access {
    unsigned Pseudo;
    /// The register that is read into, or written from.
    Place Value;
    Place Index;
    /// The row that index 0 stands for, in private memory.
    unsigned Row = 0;
    Place ColumnBefore = {}, ColumnAfter = {};
  };

  bool isRelativeMove(const llvm::MachineInstr *MI) const;
  llvm::MCRegister registerAt(unsigned Row, llvm::StringRef Channel) const;
  Place privateMemory(const llvm::MachineFunction &MF, Places &Where) const;
  void liftPrivateAccess(const llvm::MachineInstr &MI,
                         StepBuilder &Builder) const;
  void liftExpansion(const llvm::MachineInstr &MI, StepBuilder &Builder) const;
  void emit(const Access &Made, StepBuilder &Builder) const;

  const TargetNames &Names;
  unsigned Move, SetAddress, Extract2, Extract4, Insert2, Insert4, Load, Store;
};

} // namespace rafuzz::r600

#endif
