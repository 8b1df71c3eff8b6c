// Whether a failed proof may only show that we lack a rule.

#ifndef RAFUZZ_ORACLES_VALUES_MISSINGRULE_H
#define RAFUZZ_ORACLES_VALUES_MISSINGRULE_H

#include "oracles/FlatFunction.h"
#include "oracles/Verdict.h"

namespace rafuzz {

/// `unknown`, if a pass after allocation has replaced an
/// instruction by others that we cannot relate to it. \p MayRetune is whether
/// it may have chosen other vector instructions.
std::optional<Judgement> missingRule(const flat::Function &In,
                                     const flat::Function &Out, bool MayRetune);

} // namespace rafuzz

#endif
