// The value oracle: the output has the input's effects, in a legal order, and
// each of them reads the values that it reads in the input.

#ifndef RAFUZZ_ORACLES_VALUES_VALUEORACLE_H
#define RAFUZZ_ORACLES_VALUES_VALUEORACLE_H

#include "oracles/values/Prover.h"

namespace rafuzz {

/// For passes that split edges, but do not otherwise change the control flow.
Judgement judgeValues(const ValueGraph &In, const ValueGraph &Out,
                      MayAlias Aliases);
/// For any passes.
Judgement judgeValuesAcrossBlocks(const flat::Function &In,
                                  const flat::Function &Out, MayAlias Aliases);

} // namespace rafuzz

#endif
