// Code that only some threads run, or that all do: `if`, `else`, loops that
// each thread leaves in its own round, and the whole wave at once.
//
// In SSA form these are the pseudos of instruction selection, and otherwise
// what those are lowered to. Their bodies change no scalar variable, since a
// body may or may not be skipped when no thread takes it.

#ifndef RAFUZZ_GENERATORS_AMDGCN_AMDGCNDIVERGENCE_H
#define RAFUZZ_GENERATORS_AMDGCN_AMDGCNDIVERGENCE_H

#include "generators/Builder.h"
#include "generators/amdgcn/AMDGCNTables.h"

namespace rafuzz::gen::amdgcn {

class Divergence {
public:
  Divergence(Catalog &Known, GPU Which);

  std::vector<Ingredient> ingredients() const;
  /// A mask of some of the enabled threads.
  Ref condition(Builder &B) const;

  const llvm::MCRegister Exec, VCC;
  const unsigned And;

private:
  /// In the class that instruction selection gives to masks.
  Ref newMask(Builder &B) const {
    return {B.MRI.createVirtualRegister(MaskClass), B.Known.Mask};
  }
  Ref compute(Builder &B, const Operation &Op, llvm::ArrayRef<Ref> Uses) const;
  void addBody(Builder &B, bool Repeats) const;
  void leaveFor(Builder &B, llvm::MachineBasicBlock *Taken,
                llvm::MachineBasicBlock *Next) const;
  void rejoin(Builder &B, Ref Waiting) const;

  void addIf(Builder &B, bool HasElse) const;
  void addLoop(Builder &B) const;
  void addWaterfall(Builder &B) const;
  void addWholeWave(Builder &B) const;

  RegClass MaskClass;
  llvm::StringMap<unsigned> Opcodes;
  std::vector<const Operation *> Comparisons;
  const Operation &LowBits, &Halve, &IsZero, &ReadFirst, &Permute, &Add;
};

} // namespace rafuzz::gen::amdgcn

#endif
