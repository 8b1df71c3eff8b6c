// AMDGCN's scalar and vector arithmetic, for the interpreter.

#ifndef RAFUZZ_ORACLES_EXECUTION_AMDGCN_AMDGCNARITHMETIC_H
#define RAFUZZ_ORACLES_EXECUTION_AMDGCN_AMDGCNARITHMETIC_H

#include "oracles/execution/Translator.h"
#include "support/Targets.h"

namespace rafuzz::exec::amdgcn {

inline constexpr unsigned DwordBytes = 4;

/// What the translation needs to know of a subtarget.
struct Wave {
  explicit Wave(const llvm::TargetSubtargetInfo &Subtarget);

  unsigned maskBytes() const { return Size / 8; }
  unsigned vectorBytes() const { return Size * DwordBytes; }
  /// One thread's words of a vector, or else all of a scalar.
  Cells ofThread(Translator &T, Cells Value, unsigned Thread) const;
  void setForThread(Translator &T, Cells Vector, unsigned Thread,
                    Cells Value) const;
  /// That of the first thread that is enabled.
  Cells ofFirstThread(Translator &T, Cells Value) const;

  const TargetNames &Names;
  unsigned Size;
  llvm::MCRegister Exec, VCC, SCC;
};

void translateScalar(Translator &T, const Wave &W);
void translateVector(Translator &T, const Wave &W);

} // namespace rafuzz::exec::amdgcn

#endif
