// A neutral function as machine code for LLVM, and its allocation as an answer.
//
// Each instruction is a piece of inline assembly with the same constraints, so
// the n-th in the allocated code is still instruction n.

#ifndef RAFUZZ_HARNESS_PROBLEM_LOWERING_H
#define RAFUZZ_HARNESS_PROBLEM_LOWERING_H

#include "rafuzz/Problem.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz::problem {

class Lowering {
public:
  static constexpr unsigned Features =
      Branches | Loops | Phis | Fixed | Tied | Early | Clobbers;

  /// \p M is a built-in machine of the target of \p TRI, whose classes have
  /// lost only reserved registers.
  Lowering(const Machine &M, const llvm::TargetRegisterInfo &TRI);

  /// \p MF is empty.
  void build(const Function &F, llvm::MachineFunction &MF) const;
  /// Fails if \p MF has anything that an answer cannot say.
  llvm::Expected<Answer> read(const Function &F,
                              const llvm::MachineFunction &MF) const;

private:
  class Writing;
  class Reading;

  const Machine &M;
  /// By ours.
  std::vector<llvm::MCRegister> Registers;
  std::vector<const llvm::TargetRegisterClass *> Classes;
};

} // namespace rafuzz::problem

#endif
