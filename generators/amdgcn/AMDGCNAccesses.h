// Loads and stores of every type. An instruction moves at most four words of a
// vector, and a scalar is stored by way of one.

#ifndef RAFUZZ_GENERATORS_AMDGCN_AMDGCNACCESSES_H
#define RAFUZZ_GENERATORS_AMDGCN_AMDGCNACCESSES_H

#include "generators/Builder.h"
#include "generators/amdgcn/AMDGCNTables.h"

#include <map>

namespace rafuzz::gen::amdgcn {

bool isScalar(const Builder &B, const Type &Ty);

class Accesses {
public:
  Accesses(Catalog &Known, GPU Which);

  void load(Builder &B, Ref To, const Address &From) const;
  void store(Builder &B, Ref From, const Address &To) const;
  /// The letters are `s` for a scalar load, `l` for a vector load,
  /// and `p` for the stack.
  void address(Builder &B, char Mode, const Address &Where,
               llvm::SmallVectorImpl<llvm::MachineOperand> &Operands) const;

private:
  struct Width {
    const Type *Vector = nullptr;
    unsigned GlobalStore = 0;
    const Operation *GlobalLoad = nullptr, *StackLoad = nullptr,
                    *StackStore = nullptr;
  };

  unsigned wordsAtOnce(unsigned Words, const Address &Where) const;
  void storeVector(Builder &B, Ref From, const Address &To) const;

  bool UsesBuffers;
  llvm::MCRegister Descriptor;
  /// By the number of words.
  std::map<unsigned, Width> Widths;
  std::map<unsigned, const Operation *> ScalarLoads;
  /// By the first word and the number of words.
  std::map<std::pair<unsigned, unsigned>, unsigned> SubRegisters;
  const Operation &ReadFirst;
};

} // namespace rafuzz::gen::amdgcn

#endif
