// A reduction walks over the places where it could act, asks "keep this one?",
// and edits only when the answer is no. These choose the answers.

#ifndef RAFUZZ_HARNESS_REDUCE_SWEEP_H
#define RAFUZZ_HARNESS_REDUCE_SWEEP_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>

namespace rafuzz {

using Keeper = llvm::function_ref<bool()>;

/// Keeps all but the places from \p Begin up to \p End.
inline auto keeperOutside(size_t Begin, size_t End) {
  return [=, Place = size_t(0)]() mutable {
    size_t Here = Place++;
    return Here < Begin || Here >= End;
  };
}

/// \p Walk must change nothing while all is kept.
inline size_t countPlaces(llvm::function_ref<void(Keeper)> Walk) {
  size_t Count = 0;
  Walk([&] { return ++Count, true; });
  return Count;
}

/// Has \p Attempt try ever smaller runs of places, and tells whether it ever
/// succeeded. It goes backwards, since removing a use frees its definitions.
inline bool sweepPlaces(llvm::function_ref<void(Keeper)> Walk,
                        llvm::function_ref<bool(Keeper)> Attempt) {
  bool HasShrunk = false;
  size_t Count = countPlaces(Walk);
  for (size_t Run = Count; Run; Run = Run > 1 ? llvm::divideCeil(Run, 3) : 0)
    for (size_t End = Count; End;) {
      size_t Begin = End - std::min(Run, End);
      if (Attempt(keeperOutside(Begin, End))) {
        HasShrunk = true;
        Count = countPlaces(Walk);
      }
      End = std::min(Begin, Count);
    }
  return HasShrunk;
}

} // namespace rafuzz

#endif
