// The x86 instructions that have their real meaning.

#ifndef RAFUZZ_ORACLES_EXECUTION_X86_X86MEANINGS_H
#define RAFUZZ_ORACLES_EXECUTION_X86_X86MEANINGS_H

#include "oracles/execution/Translator.h"

namespace rafuzz::exec::x86 {

/// One instruction, with its inputs read.
struct Operation {
  Translator &T;
  /// The name of the register form.
  llvm::StringRef Name;
  llvm::SmallVector<Cells, 4> In = {};
  /// The size of the result, or else of the first input.
  unsigned Size = 0;
};

/// Sets the flags, and returns the result.
using Meaning = Cells (*)(Operation &);

/// Null for an instruction that stays abstract.
Meaning meaningOf(llvm::StringRef Name);

Cells condition(Translator &T, unsigned Code);

} // namespace rafuzz::exec::x86

#endif
