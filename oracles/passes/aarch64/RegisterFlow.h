// Reaching definitions and reached uses of AArch64's general registers, across
// a whole allocated function. Wn, Xn and the pairs that hold them are one
// register. Live-ins, `killed` and `dead` are not consulted.

#ifndef RAFUZZ_ORACLES_PASSES_AARCH64_REGISTERFLOW_H
#define RAFUZZ_ORACLES_PASSES_AARCH64_REGISTERFLOW_H

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz::aarch64 {

/// Bit N stands for XN.
using RegisterSet = uint32_t;

class RegisterFlow {
public:
  /// An instruction, or the start of a block.
  struct Node {
    const llvm::MachineInstr *MI = nullptr;
    RegisterSet Reads = 0;
    RegisterSet Writes = 0;
    /// Those whose values end here: the written, and those declared undefined.
    RegisterSet Ends = 0;
    /// Those that it names as half of a pair.
    RegisterSet InPairs = 0;
    RegisterSet LiveAfter = 0;
    llvm::SmallVector<unsigned, 1> Next = {}, Previous = {};
  };

  explicit RegisterFlow(const llvm::MachineFunction &MF);

  llvm::ArrayRef<Node> nodes() const { return Nodes; }
  const Node &operator[](unsigned Index) const { return Nodes[Index]; }
  /// Empty unless \p MO is or holds a general register.
  RegisterSet registersOf(const llvm::MachineOperand &MO) const;

  /// The nodes that read what \p From leaves in \p Reg.
  std::vector<unsigned> reachedUses(unsigned From, RegisterSet Reg) const;
  /// The nodes whose write of \p Reg reaches \p To. Node 0 stands for the
  /// caller.
  std::vector<unsigned> reachingDefinitions(unsigned To, RegisterSet Reg) const;
  /// The nodes that can run after \p From and before \p To, which it dominates.
  std::vector<unsigned> between(unsigned From, unsigned To) const;

private:
  Node describe(const llvm::MachineInstr &MI) const;
  void link(unsigned From, unsigned To);
  void computeLiveness();
  /// The nodes met along \p Edges from \p Start, not going on past those that
  /// \p Stops.
  std::vector<unsigned> walk(unsigned Start,
                             llvm::SmallVector<unsigned, 1> Node::*Edges,
                             llvm::function_ref<bool(unsigned)> Stops) const;

  std::array<llvm::MCRegister, 31> Wide;
  llvm::DenseMap<unsigned, RegisterSet> Sets;
  std::vector<Node> Nodes;
};

} // namespace rafuzz::aarch64

#endif
