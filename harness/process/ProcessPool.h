// Runs work in forked children, so that a crash, a hang or a memory blow-up in
// LLVM ends only the child.

#ifndef RAFUZZ_HARNESS_PROCESS_PROCESSPOOL_H
#define RAFUZZ_HARNESS_PROCESS_PROCESSPOOL_H

#include "harness/process/Activity.h"
#include "reports/Outcome.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>
#include <functional>
#include <list>

namespace rafuzz {

struct Limits {
  /// For each piece of work. See restartClock().
  unsigned CPUSeconds = 120;
  unsigned Megabytes = 8192;
};

/// How a child ended.
struct Ending {
  /// Its work returned, or called failInChild. Otherwise it died.
  bool IsClean = false;
  std::string Problem;
  /// All that it printed.
  std::string Log;
  uint64_t PeakKilobytes = 0;
  Activity Last;

  /// `crash` or `hang` with the pass, or `unknown` if rafuzz itself failed.
  Outcome outcome() const;
};

class ProcessPool {
public:
  struct Listener {
    std::function<void(const llvm::json::Object &)> OnMessage;
    std::function<void(const Ending &)> OnEnd;
  };

  ProcessPool();
  /// Kills the children that still run. None outlives its parent either.
  ~ProcessPool();

  /// Forks a child that does \p Work.
  llvm::Error start(const Limits &Bounds, llvm::function_ref<void()> Work,
                    Listener Callbacks);
  /// Waits until something happens, a signal arrives or \p Patience is over,
  /// and tells the listeners. They may start more children.
  void wait(std::chrono::milliseconds Patience);
  size_t size() const;

private:
  struct Child;
  std::list<Child> Children;
};

/// In a child: has \p Message passed to OnMessage.
void sendToParent(llvm::json::Object Message);

/// In a child: ends it with \p Problem as Ending::Problem.
[[noreturn]] void failInChild(llvm::Error Problem);

/// What \p Work returns in a child of its own.
llvm::Expected<std::string>
callContained(const Limits &Bounds,
              llvm::function_ref<llvm::Expected<std::string>()> Work);

/// The number of cores that this process may use.
unsigned availableCores();

} // namespace rafuzz

#endif
