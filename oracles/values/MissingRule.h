// Whether a failed proof may only show that we lack a rule.

#ifndef RAFUZZ_ORACLES_VALUES_MISSINGRULE_H
#define RAFUZZ_ORACLES_VALUES_MISSINGRULE_H

#include "oracles/FlatFunction.h"
#include "oracles/Verdict.h"

#include <set>

namespace rafuzz {

std::set<uint64_t> familiesOf(const flat::Function &F);

/// Whether \p Made, a step of \p Out, has no form among the families \p
/// OfInput.
bool isForeign(const flat::Function &Out, const flat::Step &Made,
               const std::set<uint64_t> &OfInput);

/// `unknown`, if a pass after allocation has replaced an instruction by others
/// that we cannot relate to it. \p MayRetune is whether it may have chosen
/// other vector instructions.
std::optional<Judgement> missingRule(const flat::Function &In,
                                     const flat::Function &Out, bool MayRetune);

/// Whether \p Out has no operation more often than \p In has, other than one
/// that reads nothing. No rewrite can then have made one of another.
bool onlyMovesValues(const flat::Function &In, const flat::Function &Out);

} // namespace rafuzz

#endif
