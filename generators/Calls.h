// Calls, statepoints and landing pads, and the registers that arguments and
// results travel in.

#ifndef RAFUZZ_GENERATORS_CALLS_H
#define RAFUZZ_GENERATORS_CALLS_H

#include "generators/Builder.h"

namespace rafuzz::gen {

/// Begins or ends the instructions of a call that has \p Bytes on the stack.
void adjustStack(Builder &B, bool IsSetup, unsigned Bytes);

struct CallingConvention {
  unsigned CallOpcode = 0, TailCallOpcode = 0;
  /// The target's, on the name of a callee.
  unsigned CalleeFlags = 0;
  llvm::MCRegister StackPointer;
  /// The first one also brings the address of the buffer.
  std::vector<llvm::MCRegister> Arguments;
  std::vector<llvm::MCRegister> VectorArguments;
  const Type *VectorType = nullptr;
  /// A landing pad receives the exception here too.
  llvm::MCRegister Result;
  /// What a call changes whatever its mask says.
  std::vector<llvm::MCRegister> CallDefs;
  bool HasPreserveMost = false;

  void receivePointer(Builder &B, Ref Pointer) const;
  /// Puts a value in the result register.
  void passResult(Builder &B) const;
  Ref readStackPointer(Builder &B) const;
  void addCall(Builder &B, bool UsesStack = false) const;
  /// Takes the place of a return.
  void addTailCall(Builder &B) const;
  /// A call that may move the pointers in some variables.
  void addStatepoint(Builder &B) const;
  /// A call that may unwind, and changes no variable.
  void addInvoke(Builder &B) const;
  /// The start of a landing pad, which changes no variable.
  void addLanding(Builder &B) const;
};

} // namespace rafuzz::gen

#endif
