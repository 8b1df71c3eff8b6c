#include "support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz {

/// Between the limit at which a program may say where it was, and its end.
static constexpr unsigned SecondsToReport = 2;

static void lowerLimit(int Resource, rlim_t Soft, rlim_t Hard = RLIM_INFINITY) {
  rlimit Limit = {};
  getrlimit(Resource, &Limit);
  Limit = {std::min(Soft, Limit.rlim_max), std::min(Hard, Limit.rlim_max)};
  setrlimit(Resource, &Limit);
}

/// Ignored and blocked signals are inherited, and would switch off the limits.
static void resetSignals() {
  for (int Signal : {SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ, SIGPIPE})
    signal(Signal, SIG_DFL);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
}

/// Writes no memory, since the child may share it with its parent.
static void enter(const ProcessSetup &Setup, pid_t Parent) {
  resetSignals();
  int Farewell = SIGKILL;
  if (Setup.Group)
    setpgid(0, Setup.Group);
  if (Setup.LeadsGroup) {
    setpgid(0, 0);
    // A program loses this handler, and then the signal simply ends it.
    Farewell = SIGRTMAX;
    signal(Farewell, [](int) { ::kill(-getpid(), SIGKILL); });
  }
  prctl(PR_SET_PDEATHSIG, Farewell);
  if (getppid() != Parent)
    _exit(1);

  for (auto [From, To] : {std::pair(Setup.Input, STDIN_FILENO),
                          {Setup.Output, STDOUT_FILENO},
                          {Setup.Log, STDERR_FILENO}})
    if (From >= 0)
      dup2(From, To);
  if (Setup.Passed >= 0)
    fcntl(Setup.Passed, F_SETFD, 0);

  lowerLimit(RLIMIT_CORE, 0);
  if (Setup.Megabytes)
    lowerLimit(RLIMIT_AS, Setup.Megabytes << 20);
  if (Setup.FileMegabytes)
    lowerLimit(RLIMIT_FSIZE, Setup.FileMegabytes << 20);
  if (Setup.CPUSeconds)
    lowerLimit(RLIMIT_CPU, Setup.CPUSeconds,
               rlim_t(Setup.CPUSeconds) + SecondsToReport);
  alarm(Setup.WallSeconds);
}

/// \p Divide returns the number of the child that it has made.
static Expected<int> makeChild(function_ref<pid_t(pid_t Parent)> Divide) {
  // While this is ignored, the system discards how a child ended.
  signal(SIGCHLD, SIG_DFL);
  outs().flush();
  pid_t Child = Divide(getpid());
  if (Child < 0)
    return createStringError("cannot start a process: " +
                             errnoAsErrorCode().message());
  return Child;
}

Expected<Process> Process::start(const ProcessSetup &Setup,
                                 function_ref<void()> Work) {
  Expected<int> Child = makeChild([&](pid_t Parent) {
    if (pid_t Forked = fork())
      return Forked;
    enter(Setup, Parent);
    // An exception must not unwind into the parent's code.
    [&]() noexcept { Work(); }();
    _exit(0);
  });
  if (!Child)
    return Child.takeError();
  // Another may join the group before the child has come to make it.
  if (Setup.LeadsGroup)
    setpgid(*Child, *Child);
  return Process(*Child, Setup.LeadsGroup);
}

static std::vector<char *> pointersTo(ArrayRef<std::string> Texts) {
  std::vector<char *> Pointers;
  for (const std::string &Text : Texts)
    Pointers.push_back(const_cast<char *>(Text.c_str()));
  Pointers.push_back(nullptr);
  return Pointers;
}

static std::vector<std::string> environmentFor(const ProcessSetup &Setup) {
  std::vector<std::string> Entries;
  Entries.reserve(Setup.Environment.size());
  for (const auto &[Name, Value] : Setup.Environment)
    Entries.push_back(join_items('=', Name, Value));
  for (char **Entry = environ; *Entry; ++Entry)
    if (!is_contained(make_first_range(Setup.Environment),
                      StringRef(*Entry).split('=').first))
      Entries.emplace_back(*Entry);
  return Entries;
}

// A fork would copy the page tables of a large worker for every run of llc, so
// the child borrows our memory until it has become the program.
Expected<Process> Process::launch(const ProcessSetup &Setup,
                                  ArrayRef<std::string> Words) {
  std::vector<std::string> Entries = environmentFor(Setup);
  std::vector<char *> Arguments = pointersTo(Words),
                      Environment = pointersTo(Entries);
  std::vector<char> Stack(1 << 16);
  int Problem = 0;
  Expected<int> Child = makeChild([&](pid_t Parent) {
    auto Become = [&] {
      enter(Setup, Parent);
      execve(Arguments.front(), Arguments.data(), Environment.data());
      Problem = errno;
      return 127;
    };
    return clone(
        [](void *Act) { return (*static_cast<decltype(Become) *>(Act))(); },
        Stack.data() + Stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &Become);
  });
  if (!Child)
    return Child.takeError();
  Process Started(*Child, Setup.LeadsGroup);
  if (Problem)
    return createStringError("cannot run " + Words.front() + ": " +
                             sys::StrError(Problem));
  return Started;
}

Process::~Process() {
  if (!ID)
    return;
  kill();
  wait();
}

/// Leaves the child to be reaped. Until then no other process has its number.
static bool awaitEnd(pid_t ID, int Options) {
  siginfo_t Ended = {};
  return sys::RetryAfterSignal(-1, waitid, P_PID, ID, &Ended,
                               WEXITED | WNOWAIT | Options) < 0 ||
         Ended.si_pid;
}

bool Process::hasEnded() const { return awaitEnd(ID, WNOHANG); }

void Process::kill() const { ::kill(ID, SIGKILL); }

ProcessExit Process::wait() {
  awaitEnd(ID, 0);
  if (LeadsGroup)
    ::kill(-ID, SIGKILL);
  int Status = 0;
  rusage Usage = {};
  if (sys::RetryAfterSignal(-1, wait4, std::exchange(ID, 0), &Status, 0,
                            &Usage) < 0)
    return {};
  auto Time = [](timeval T) {
    return std::chrono::seconds(T.tv_sec) +
           std::chrono::microseconds(T.tv_usec);
  };
  return {WIFEXITED(Status) ? WEXITSTATUS(Status) : -1,
          WIFSIGNALED(Status) ? WTERMSIG(Status) : 0,
          Time(Usage.ru_utime) + Time(Usage.ru_stime),
          uint64_t(Usage.ru_maxrss)};
}

} // namespace rafuzz
