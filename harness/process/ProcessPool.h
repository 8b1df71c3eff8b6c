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
  /// A program that only waits uses no CPU time, and gets so many times as
  /// long.
  static constexpr unsigned WallClockFactor = 5;
  /// For each piece of work. See restartClock().
  unsigned CPUSeconds = 120;
  unsigned Megabytes = 8192;

  /// Just short of the time that would end the process.
  std::chrono::milliseconds patience() const {
    return std::chrono::milliseconds(800 * uint64_t(CPUSeconds));
  }
};

/// How a child ended.
struct Ending {
  /// Its work returned, or called endChild. Otherwise it died, or LLVM exited.
  bool IsClean = false;
  std::string Problem;
  /// All that it printed.
  std::string Log;
  uint64_t PeakKilobytes = 0;
  Activity Last;

  /// `crash` or `hang` with the pass, or `unknown` if rafuzz itself failed.
  Outcome outcome() const;
  /// Its error, or else the cause of its death. Empty if all went well.
  std::string problem() const { return IsClean ? Problem : outcome().Cause; }
};

class ProcessPool {
public:
  using EndHandler = std::function<void(const Ending &)>;

  ProcessPool();
  /// Kills the children that still run.
  ~ProcessPool();

  /// Forks a child that does \p Work, whose error becomes Ending::Problem. So
  /// does anything that it sends and that is no \p Message.
  template <typename Message>
  llvm::Error start(const Limits &Bounds,
                    llvm::function_ref<llvm::Error()> Work,
                    std::function<void(Message)> OnMessage, EndHandler OnEnd) {
    auto Decode = [OnMessage = std::move(OnMessage)](llvm::StringRef Line) {
      llvm::Expected<Message> Decoded = llvm::json::parse<Message>(Line);
      if (Decoded)
        OnMessage(std::move(*Decoded));
      return Decoded.takeError();
    };
    return startChild(Bounds, Work, std::move(Decode), std::move(OnEnd));
  }

  /// Waits until something happens, a signal arrives or \p Patience is over,
  /// and calls the handlers. They may start more children.
  void wait(std::chrono::milliseconds Patience);
  /// Waits until no child is left.
  void finish();
  size_t size() const;

private:
  struct Child;
  using LineHandler = std::function<llvm::Error(llvm::StringRef)>;

  llvm::Error startChild(const Limits &Bounds,
                         llvm::function_ref<llvm::Error()> Work,
                         LineHandler OnLine, EndHandler OnEnd);

  std::list<Child> Children;
};

/// In a child: has \p Message passed to OnMessage.
void sendToParent(const llvm::json::Value &Message);

/// In a child: ends it as if its work had returned \p Result.
[[noreturn]] void endChild(llvm::Error Result);

/// What \p Work returns in a child of its own.
llvm::Expected<std::string>
callContained(const Limits &Bounds,
              llvm::function_ref<llvm::Expected<std::string>()> Work);

/// The same for an outcome, which is the child's crash or hang if it dies.
std::optional<Outcome>
judgeContained(const Limits &Bounds,
               llvm::function_ref<std::optional<Outcome>()> Work);

/// The number of cores that this process may use.
unsigned availableCores();

} // namespace rafuzz

#endif
