// What some bytes may be, once the merges on their way are looked through.

#ifndef RAFUZZ_ORACLES_VALUES_ORIGINS_H
#define RAFUZZ_ORACLES_VALUES_ORIGINS_H

#include "oracles/values/ValueGraph.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace rafuzz {

/// The bytes of \p Whole that \p Part has of its own value.
llvm::SmallVector<Piece, 2> slice(llvm::ArrayRef<Piece> Whole, Piece Part);

/// Whether \p Holds for what \p Bytes are on each path. It may instead name
/// other bytes to be asked about.
bool onEveryPath(const ValueGraph &G, llvm::ArrayRef<Piece> Bytes,
                 llvm::function_ref<bool(llvm::ArrayRef<Piece>,
                                         llvm::ArrayRef<Piece> &Instead)>
                     Holds);

} // namespace rafuzz

#endif
