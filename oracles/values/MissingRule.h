// Whether a failed proof may only show that we lack a rule.

#ifndef RAFUZZ_ORACLES_VALUES_MISSINGRULE_H
#define RAFUZZ_ORACLES_VALUES_MISSINGRULE_H

#include "oracles/FlatFunction.h"

namespace rafuzz {

/// The reason for `unknown`, if a pass after allocation has replaced an
/// instruction by others that we cannot relate to it. \p HasFrame is whether
/// the frame of \p In is lowered.
std::string missingRule(const flat::Function &In, const flat::Function &Out,
                        bool HasFrame);

} // namespace rafuzz

#endif
