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

struct ThreadChoice {
  /// A disabled thread must find these registers unchanged at a return.
  llvm::ArrayRef<flat::Location> Spared = {};
  Disabling Model = Disabling::Real;
  /// Unless this is set, the thread may be either.
  std::optional<bool> IsEnabledAtEntry = std::nullopt;
};

/// \p Wave has its lanes and switches (Lanes.h). Nothing if the result would be
/// too large.
std::optional<flat::Function> followOneThread(const flat::Function &Wave,
                                              const ThreadChoice &Which);

/// Whether the thread is known to be enabled at a return just if it was at the
/// entry.
bool returnsAsEntered(const flat::Function &F);

} // namespace rafuzz

#endif
