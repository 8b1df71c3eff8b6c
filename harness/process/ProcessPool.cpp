#include "harness/process/ProcessPool.h"

#include "harness/process/Shared.h"
#include "harness/process/Symbols.h"
#include "reports/CrashLog.h"
#include "support/MemoryFile.h"

#include "llvm/Support/Threading.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz {

static int ToParent = -1;

Outcome Ending::outcome() const {
  Outcome Result;
  Judgement &What = Result;
  bool IsHang = isTimeLimitSignal(Last.Signal);
  if (IsHang) {
    What = describeHang();
  } else {
    // The first frame is the signal handler.
    ArrayRef<void *> Stack(Last.Frames.data(), Last.NumFrames);
    What = describeCrash(Log, functionNames(Stack.drop_front(!Stack.empty())));
  }
  if (Last.Now != Stage::Judging) {
    Result.Pass = Last.Pass.data();
    return Result;
  }
  What.Result = Verdict::Unknown;
  What.IsOracleFault = !IsHang && What.Cause != "out of memory";
  What.Cause = (IsHang ? "rafuzz " : "rafuzz failed: ") + What.Cause;
  return Result;
}

struct ProcessPool::Child {
  pid_t ID = -1;
  int Messages = -1;
  std::string Unread;
  std::string Problem;
  MemoryFile Log;
  Shared<Activity> Doing;
  Listener Callbacks;

  ~Child() {
    if (ID > 0) {
      kill(ID, SIGKILL);
      kill(-ID, SIGKILL);
      waitpid(ID, nullptr, 0);
    }
    if (Messages >= 0)
      close(Messages);
  }

  [[noreturn]] void run(pid_t Parent, const Limits &Bounds,
                        function_ref<void()> Work);
  bool receive();
  Ending reap();
};

void ProcessPool::Child::run(pid_t Parent, const Limits &Bounds,
                             function_ref<void()> Work) {
  // Out of the terminal's reach: the parent decides what Ctrl-C does.
  setpgid(0, 0);
  // The whole group dies with the parent, since an llc may be a script that has
  // children of its own.
  signal(SIGRTMAX, [](int) { kill(-getpid(), SIGKILL); });
  sigset_t Farewell;
  sigemptyset(&Farewell);
  sigaddset(&Farewell, SIGRTMAX);
  sigprocmask(SIG_UNBLOCK, &Farewell, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGRTMAX);
  if (getppid() != Parent)
    _exit(1);
  dup2(Log.descriptor(), STDOUT_FILENO);
  dup2(Log.descriptor(), STDERR_FILENO);
  rlim_t Bytes = rlim_t(Bounds.Megabytes) << 20;
  rlimit Memory = {};
  getrlimit(RLIMIT_AS, &Memory);
  Memory.rlim_cur = std::min(Bytes, Memory.rlim_max);
  setrlimit(RLIMIT_AS, &Memory);
  rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  recordActivityIn(*Doing, Bounds.CPUSeconds);
  // An exception must not unwind into the parent's code.
  [&]() noexcept { Work(); }();
  _exit(0);
}

/// Returns false once the child has closed its end.
bool ProcessPool::Child::receive() {
  std::array<char, 1 << 16> Buffer;
  ssize_t Size = read(Messages, Buffer.data(), Buffer.size());
  if (Size <= 0)
    return Size < 0 && errno == EINTR;
  Unread.append(Buffer.data(), Size);
  StringRef Rest = Unread;
  while (Rest.contains('\n')) {
    auto [Line, Tail] = Rest.split('\n');
    Rest = Tail;
    std::optional<json::Value> Message = expectedToOptional(json::parse(Line));
    if (Message && Message->getAsString())
      Problem = Message->getAsString()->str();
    else if (Message && Message->getAsObject())
      Callbacks.OnMessage(*Message->getAsObject());
  }
  Unread = Rest.str();
  return true;
}

Ending ProcessPool::Child::reap() {
  int Status = 0;
  rusage Usage = {};
  // Until the child is reaped, no other process can have its number.
  siginfo_t Ended;
  while (waitid(P_PID, ID, &Ended, WEXITED | WNOWAIT) < 0 && errno == EINTR)
    ;
  kill(-ID, SIGKILL);
  while (wait4(ID, &Status, 0, &Usage) < 0 && errno == EINTR)
    ;
  ID = -1;
  return {Status == 0, Problem, Log.contents(), uint64_t(Usage.ru_maxrss),
          *Doing};
}

ProcessPool::ProcessPool() = default;
ProcessPool::~ProcessPool() = default;
size_t ProcessPool::size() const { return Children.size(); }

Error ProcessPool::start(const Limits &Bounds, function_ref<void()> Work,
                         Listener Callbacks) {
  auto Failure = [] {
    return createStringError("cannot start a process: " +
                             errnoAsErrorCode().message());
  };
  std::array<int, 2> Pipe;
  if (pipe2(Pipe.data(), O_CLOEXEC))
    return Failure();
  Child &New = Children.emplace_back();
  New.Messages = Pipe[0];
  New.Callbacks = std::move(Callbacks);
  outs().flush();
  pid_t Parent = getpid();
  New.ID = fork();
  if (New.ID == 0) {
    ToParent = Pipe[1];
    New.run(Parent, Bounds, Work);
  }
  Error Result = New.ID < 0 ? Failure() : Error::success();
  close(Pipe[1]);
  if (New.ID < 0)
    Children.pop_back();
  return Result;
}

void ProcessPool::wait(std::chrono::milliseconds Patience) {
  std::vector<pollfd> Watched;
  Watched.reserve(Children.size());
  for (const Child &Each : Children)
    Watched.push_back({Each.Messages, POLLIN, 0});
  if (poll(Watched.data(), Watched.size(), int(Patience.count())) <= 0)
    return;
  auto Next = Children.begin();
  for (const pollfd &Event : Watched) {
    auto Each = Next++;
    if (!Event.revents || Each->receive())
      continue;
    Ending End = Each->reap();
    auto OnEnd = std::move(Each->Callbacks.OnEnd);
    Children.erase(Each);
    OnEnd(End);
  }
}

// A line for each message: an object for the listener, or a string for an
// error.
static void sendLine(const json::Value &Message) {
  raw_fd_ostream OS(ToParent, /*shouldClose=*/false);
  OS << Message << '\n';
}

void sendToParent(json::Object Message) { sendLine(std::move(Message)); }

void failInChild(Error Problem) {
  sendLine(jsonText(toString(std::move(Problem))));
  _exit(0);
}

Expected<std::string>
callContained(const Limits &Bounds,
              function_ref<Expected<std::string>()> Work) {
  MemoryFile Answer;
  auto Call = [&] {
    Expected<std::string> Result = Work();
    if (!Result)
      failInChild(Result.takeError());
    raw_fd_ostream(Answer.descriptor(), /*shouldClose=*/false) << *Result;
  };
  std::string Problem;
  auto OnEnd = [&](const Ending &End) {
    Problem = End.IsClean ? End.Problem : End.outcome().Cause;
  };
  ProcessPool Pool;
  if (Error E = Pool.start(Bounds, Call, {[](const json::Object &) {}, OnEnd}))
    return E;
  while (Pool.size())
    Pool.wait(std::chrono::seconds(1));
  if (!Problem.empty())
    return createStringError(Problem);
  return Answer.contents();
}

unsigned availableCores() {
  return hardware_concurrency().compute_thread_count();
}

} // namespace rafuzz
