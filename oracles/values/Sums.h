// Values as sums of other values. Late passes regroup the terms of an address,
// and join accesses whose addresses differ by a constant.

#ifndef RAFUZZ_ORACLES_VALUES_SUMS_H
#define RAFUZZ_ORACLES_VALUES_SUMS_H

#include "oracles/values/ValueGraph.h"

namespace rafuzz {

struct Term {
  llvm::ArrayRef<Piece> Bytes;
  int64_t Scale;
};

struct Terms {
  llvm::SmallVector<Term, 3> Variable;
  uint64_t Constant = 0;
};

/// The number that \p Bytes make, if all are constant.
std::optional<uint64_t> constantOf(const ValueGraph &G,
                                   llvm::ArrayRef<Piece> Bytes);

/// The terms of the step \p Sum. \p Opened, from 1, is an operand that gives
/// way to its own terms. Nothing if that is no sum.
std::optional<Terms> termsOf(const ValueGraph &G, flat::StepId Sum,
                             unsigned Opened);

struct Displaced {
  llvm::ArrayRef<Piece> Root;
  int64_t Offset = 0;
};

/// \p Address itself, and then each value from which constants lead to it.
llvm::SmallVector<Displaced, 3> rootsOf(const ValueGraph &G,
                                        llvm::ArrayRef<Piece> Address);

/// How far address \p B lies above \p A, if both are surely a constant apart.
std::optional<int64_t> distanceWithin(const ValueGraph &G,
                                      llvm::ArrayRef<Piece> A,
                                      llvm::ArrayRef<Piece> B);

/// Null unless \p Bytes are just one.
const flat::FrameAddress *frameAddressOf(const ValueGraph &G,
                                         llvm::ArrayRef<Piece> Bytes);

} // namespace rafuzz

#endif
