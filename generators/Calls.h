// Calls, and the registers that arguments and results travel in.

#ifndef RAFUZZ_GENERATORS_CALLS_H
#define RAFUZZ_GENERATORS_CALLS_H

#include "generators/Builder.h"

namespace rafuzz::gen {

struct CallingConvention {
  unsigned CallOpcode = 0;
  /// The first one also brings the address of the buffer.
  std::vector<llvm::MCRegister> Arguments;
  std::vector<llvm::MCRegister> VectorArguments;
  const Type *VectorType = nullptr;
  llvm::MCRegister Result;
  bool HasPreserveMost = false;

  void receivePointer(Builder &B, Ref Pointer) const;
  /// Puts a value in the result register.
  void passResult(Builder &B) const;
  void addCall(Builder &B) const;
};

} // namespace rafuzz::gen

#endif
