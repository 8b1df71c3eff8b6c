// The forms that an x86 instruction takes when its operands change places.

#ifndef RAFUZZ_ORACLES_RULES_X86_COMMUTES_H
#define RAFUZZ_ORACLES_RULES_X86_COMMUTES_H

#include "oracles/lift/Operation.h"
#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

void addCommutedForms(const Opcode &Info, Operation &Op);

/// The immediate that keeps the result when the two sources are swapped.
unsigned swappedFloatPredicate(unsigned Predicate);
unsigned swappedIntegerPredicate(unsigned Predicate);
unsigned swappedXOPPredicate(unsigned Predicate);
/// The truth table that keeps the result when source \p Order[i] is put at i.
unsigned permutedTruthTable(unsigned Table, std::array<uint8_t, 3> Order);

} // namespace rafuzz::x86

#endif
