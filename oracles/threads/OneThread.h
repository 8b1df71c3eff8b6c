// A GPU's function as one arbitrary thread sees it.
//
// The thread follows its wave through every block. Where the mask changes and
// the thread's bit is not known, a branch on that bit is added. So each block
// is there once for each state of the thread (MaskBits.h). While it is
// disabled, nothing writes its registers and its accesses do not happen. A mask
// whose bit is known becomes a constant of all ones or all zeros.

#ifndef RAFUZZ_ORACLES_THREADS_ONETHREAD_H
#define RAFUZZ_ORACLES_THREADS_ONETHREAD_H

#include "oracles/FlatFunction.h"

#include <optional>

namespace rafuzz {

enum class Disabling : uint8_t {
  Real,
  /// A disabled thread's registers are written all the same. That tells whether
  /// a fault lies in the mask under which a value is moved.
  Ignored,
};

/// A disabled thread must find the \p Spared registers unchanged at a return.
/// Nothing if the result would be too large.
std::optional<flat::Function>
followOneThread(const flat::Function &F, llvm::ArrayRef<flat::Location> Spared,
                Disabling Model);

/// Whether the thread is known to be enabled at a return just if it was at the
/// entry.
bool returnsAsEntered(const flat::Function &F);

} // namespace rafuzz

#endif
