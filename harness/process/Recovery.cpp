#include "harness/process/Recovery.h"

#include "harness/process/Signals.h"

#include "harness/process/ProcessPool.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <csetjmp>
#include <csignal>
#include <execinfo.h>
#include <pthread.h>
#include <sys/time.h>

using namespace llvm;

namespace rafuzz {

static constexpr std::array<int, 7> Signals = {
    SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGVTALRM};
static sigjmp_buf *Escape = nullptr;
static Ending Crash;
static struct sigaction OuterAbort;

[[noreturn]] static void escape(int Signal) {
  Crash.Last = currentActivity();
  Crash.Last.Signal = Signal == SIGVTALRM ? SIGPROF : Signal;
  Crash.Last.NumFrames =
      backtrace(Crash.Last.Frames.data(), int(Crash.Last.Frames.size()));
  siglongjmp(*Escape, 1);
}

[[noreturn]] static void abortWith(const Twine &Line) {
  Crash.Log = Line.str();
  // A log that a parent reads must not keep the line, or a later crash would
  // get its name.
  if (Escape && !StringRef(Crash.Log).contains("machine code errors"))
    escape(SIGABRT);
  // The verifier's report is in that log only. And it aborts with a lock held,
  // on which later children of this process would wait for ever.
  if (Escape)
    __sigaction(SIGABRT, &OuterAbort, nullptr);
  errs() << Crash.Log << '\n';
  abort();
}

bool isRecovering() { return Escape; }

void abandonInput(Error Problem) {
  if (!Escape)
    endChild(std::move(Problem));
  noteStage(Stage::Preparing);
  Crash.Log = "LLVM ERROR: " + toString(std::move(Problem));
  escape(SIGABRT);
}

static void setAlarm(std::chrono::milliseconds After) {
  itimerval Timer = {{}, {After.count() / 1000, After.count() % 1000 * 1000}};
  setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

std::optional<Outcome> runRecovering(function_ref<void()> Work, Catch What,
                                     std::chrono::milliseconds Limit) {
  // A child must not jump back into a copy of its parent's work.
  [[maybe_unused]] static const int OnFork =
      pthread_atfork(nullptr, nullptr, [] { Escape = nullptr; });
  ScopedFatalErrorHandler Fatal([](void *, const char *Reason, bool) {
    abortWith(Twine("LLVM ERROR: ") + Reason);
  });
  __sigaction(SIGABRT, nullptr, &OuterAbort);
  struct sigaction Ours = {};
  Ours.sa_handler = escape;
  Ours.sa_flags = SA_ONSTACK;
  std::array<struct sigaction, Signals.size()> Theirs;
  ArrayRef<int> Caught =
      What == Catch::Everything ? ArrayRef(Signals) : ArrayRef<int>();
  for (auto [Signal, Saved] : zip(Caught, Theirs))
    __sigaction(Signal, &Ours, &Saved);

  const void *PassStack = SavePrettyStackState();
  sigjmp_buf Here;
  Escape = &Here;
  Crash.Log.clear();
  Crash.IsClean = false;
  if (!sigsetjmp(Here, /*savemask=*/1)) {
    setAlarm(Limit);
    Work();
    Crash.IsClean = true;
  }
  Escape = nullptr;
  setAlarm({});
  for (auto [Signal, Saved] : zip(Caught, Theirs))
    __sigaction(Signal, &Saved, nullptr);
  if (Crash.IsClean)
    return std::nullopt;
  RestorePrettyStackState(PassStack);
  cl::ResetAllOptionOccurrences();
  return Crash.outcome();
}

} // namespace rafuzz

// The C library's own would leave the message on standard error only.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __assert_fail(const char *Condition, const char *File,
                              unsigned Line, const char *Function) noexcept {
  rafuzz::abortWith(Twine(File) + ":" + Twine(Line) + ": " + Function +
                    ": Assertion `" + Condition + "' failed.");
}
