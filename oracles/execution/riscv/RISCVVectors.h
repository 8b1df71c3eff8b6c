#ifndef RAFUZZ_ORACLES_EXECUTION_RISCV_RISCVVECTORS_H
#define RAFUZZ_ORACLES_EXECUTION_RISCV_RISCVVECTORS_H

#include "oracles/execution/Translator.h"

namespace rafuzz::exec::riscv {

inline constexpr unsigned VectorBytes = 16;

/// 1 if \p A is below \p B, as unsigned words, and else 0.
Cells isBelow(Translator &T, Cells A, Cells B);

void setLength(Translator &T);
/// Of a pseudo that has an operand for the width of its elements.
void vectorOperation(Translator &T);
/// `vmxor` and `vmxnor` of a register with itself.
void fillMask(Translator &T);

} // namespace rafuzz::exec::riscv

#endif
