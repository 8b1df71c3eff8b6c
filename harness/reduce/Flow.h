// Which virtual registers are live, and which of their lanes hold a value.
// Neither trusts the flags on operands, except for `undef`.

#ifndef RAFUZZ_HARNESS_REDUCE_FLOW_H
#define RAFUZZ_HARNESS_REDUCE_FLOW_H

#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

inline bool isVirtual(const llvm::MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual();
}

inline bool isPhysical(const llvm::MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isPhysical();
}

class Liveness {
public:
  explicit Liveness(const llvm::MachineFunction &MF);

  /// Indexed by the numbers of virtual registers.
  const llvm::BitVector &atEnd(const llvm::MachineBasicBlock &Block) const {
    return Out[Block.getNumber()];
  }
  /// Takes \p Live from just after \p MI to just before it.
  static void stepBack(const llvm::MachineInstr &MI, llvm::BitVector &Live);

private:
  std::vector<llvm::BitVector> Out;
};

struct Definedness {
  explicit Definedness(const llvm::MachineFunction &MF);

  /// Operands that read what is not written on every path, not even by an
  /// IMPLICIT_DEF. LLVM requires them to say `undef`.
  std::vector<const llvm::MachineOperand *> Unwritten;
  /// How many lanes that may be undefined each instruction computes with.
  /// Copies and PHIs only pass them on.
  llvm::DenseMap<const llvm::MachineInstr *, unsigned> UndefinedLanes;
};

} // namespace rafuzz

#endif
