// Instructions that only rearrange bytes. Commuting and folding turn them into
// one another, and as moves they need no rule for that.

#ifndef RAFUZZ_ORACLES_RULES_X86_SHUFFLES_H
#define RAFUZZ_ORACLES_RULES_X86_SHUFFLES_H

#include "oracles/lift/StepBuilder.h"
#include "oracles/rules/x86/Opcodes.h"

namespace rafuzz::x86 {

/// Lifts \p Op as a move if \p Info is a move or a shuffle.
bool liftShuffle(const Opcode &Info, const Operation &Op, StepBuilder &Builder);

/// Fills \p To with the first \p Width bytes of \p From, over and over.
void liftBroadcast(const Place &To, const Place &From, unsigned Width,
                   StepBuilder &Builder);

} // namespace rafuzz::x86

#endif
