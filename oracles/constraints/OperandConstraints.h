// What each allocated instruction demands of its own registers. These need no
// assignment map, so they hold for the fast allocator and for `verify` too.

#ifndef RAFUZZ_ORACLES_CONSTRAINTS_OPERANDCONSTRAINTS_H
#define RAFUZZ_ORACLES_CONSTRAINTS_OPERANDCONSTRAINTS_H

#include "oracles/Verdict.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

class OperandConstraints {
public:
  /// Notes what \p Input itself fixes, which is not the allocator's doing.
  explicit OperandConstraints(const llvm::MachineFunction &Input);

  /// Classes, ties, early clobbers, reserved registers and encodings.
  Judgement judge(const llvm::MachineFunction &Output) const;

  /// `malformed` if an access to a spill slot claims to be to another.
  Judgement judgeMemoryOperands(const llvm::MachineFunction &Output) const;

private:
  bool IsInputStale;
  /// What the input already needs that the subtarget cannot do.
  llvm::StringSet<> Obstacles;
  /// Hashes of the violations that the input already has.
  llvm::DenseSet<uint64_t> Inherited;
  /// Those that the input does not reserve, or that overlap one that it writes.
  llvm::BitVector Writable;
};

} // namespace rafuzz

#endif
