// Survives a crash of LLVM where a process for each piece of work is not
// allowed, as under libFuzzer, or too slow, as in the reducer.

#ifndef RAFUZZ_HARNESS_PROCESS_RECOVERY_H
#define RAFUZZ_HARNESS_PROCESS_RECOVERY_H

#include "reports/Outcome.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

namespace rafuzz {

enum class Catch : uint8_t {
  /// Fatal errors and failed assertions, which leave the heap whole.
  Aborts,
  Everything,
};

/// Does \p Work, and describes the crash, failed assertion or fatal error that
/// cut it short, if one did. No destructor runs for what Work was using, so the
/// caller must abandon all of that. Past a \p Limit of CPU time other than
/// zero, Work is cut short as a hang.
std::optional<Outcome> runRecovering(llvm::function_ref<void()> Work,
                                     Catch What = Catch::Everything,
                                     std::chrono::milliseconds Limit = {});

/// Whether such work is under way, in a process that goes on after it.
bool isRecovering();

/// Cuts that work short as a fatal error before the span would. Outside of it,
/// ends the child with \p Problem.
[[noreturn]] void abandonInput(llvm::Error Problem);

} // namespace rafuzz

#endif
