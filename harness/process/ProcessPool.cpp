#include "harness/process/ProcessPool.h"

#include "harness/process/Shared.h"
#include "harness/process/Symbols.h"
#include "reports/CrashLog.h"
#include "support/MemoryFile.h"
#include "support/Process.h"

#include "llvm/Support/Threading.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz {

static int ToParent = -1;

/// Begins a child's last line, which holds its error. No JSON begins so.
static constexpr StringLiteral LastLineMark = "#";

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
  std::optional<Process> Running;
  int Messages = -1;
  std::string Unread;
  /// Set by the last line.
  std::optional<std::string> Problem;
  MemoryFile Log;
  Shared<Activity> Doing;
  LineHandler OnLine;
  EndHandler OnEnd;

  ~Child() { close(Messages); }

  Error take(StringRef Line);
  bool receive();
  Ending reap();
};

Error ProcessPool::Child::take(StringRef Line) {
  if (!Line.consume_front(LastLineMark))
    return OnLine(Line);
  return json::parse<std::string>(Line).moveInto(Problem);
}

/// Returns false once the child has nothing more to say.
bool ProcessPool::Child::receive() {
  std::array<char, 1 << 12> Buffer;
  ssize_t Size = read(Messages, Buffer.data(), Buffer.size());
  if (Size <= 0)
    return Size < 0 && errno == EINTR;
  Unread.append(Buffer.data(), Size);
  StringRef Rest = Unread;
  while (Rest.contains('\n')) {
    auto [Line, Tail] = Rest.split('\n');
    Rest = Tail;
    if (Error E = take(Line)) {
      Problem = "internal error: a child sent a message that cannot be read: " +
                toString(std::move(E));
      Running->kill();
      return false;
    }
  }
  Unread.erase(0, Unread.size() - Rest.size());
  return true;
}

Ending ProcessPool::Child::reap() {
  uint64_t PeakKilobytes = Running->wait().PeakKilobytes;
  return {Problem.has_value(), Problem.value_or(""), Log.contents(),
          PeakKilobytes, *Doing};
}

ProcessPool::ProcessPool() = default;
ProcessPool::~ProcessPool() = default;
size_t ProcessPool::size() const { return Children.size(); }

Error ProcessPool::startChild(const Limits &Bounds, function_ref<Error()> Work,
                              LineHandler OnLine, EndHandler OnEnd) {
  std::array<int, 2> Pipe;
  if (pipe2(Pipe.data(), O_CLOEXEC))
    return createStringError("cannot start a process: " +
                             errnoAsErrorCode().message());
  Child &New = Children.emplace_back();
  New.Messages = Pipe[0];
  New.OnLine = std::move(OnLine);
  New.OnEnd = std::move(OnEnd);
  // The parent decides what Ctrl-C does, and an llc may be a script that has
  // children of its own.
  ProcessSetup Setup{.Output = New.Log.descriptor(),
                     .Log = New.Log.descriptor(),
                     .Megabytes = Bounds.Megabytes,
                     .LeadsGroup = true};
  Expected<Process> Started = Process::start(Setup, [&] {
    ToParent = Pipe[1];
    recordActivityIn(*New.Doing, Bounds.CPUSeconds);
    endChild(Work());
  });
  close(Pipe[1]);
  if (Started)
    New.Running.emplace(std::move(*Started));
  else
    Children.pop_back();
  return Started.takeError();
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
    EndHandler OnEnd = std::move(Each->OnEnd);
    Children.erase(Each);
    OnEnd(End);
  }
}

void ProcessPool::finish() {
  while (size())
    wait(std::chrono::seconds(1));
}

static void sendLine(StringRef Mark, const json::Value &Message) {
  raw_fd_ostream OS(ToParent, /*shouldClose=*/false);
  OS << Mark << Message << '\n';
}

void sendToParent(const json::Value &Message) { sendLine("", Message); }

void endChild(Error Result) {
  sendLine(LastLineMark, jsonText(toString(std::move(Result))));
  _exit(0);
}

Expected<std::string>
callContained(const Limits &Bounds,
              function_ref<Expected<std::string>()> Work) {
  MemoryFile Answer;
  auto Call = [&] {
    Expected<std::string> Result = Work();
    if (Result)
      raw_fd_ostream(Answer.descriptor(), /*shouldClose=*/false) << *Result;
    return Result.takeError();
  };
  std::string Problem;
  auto OnEnd = [&](const Ending &End) { Problem = End.problem(); };
  ProcessPool Pool;
  if (Error E = Pool.start<std::nullptr_t>(Bounds, Call, [](auto) {}, OnEnd))
    return E;
  Pool.finish();
  if (!Problem.empty())
    return createStringError(Problem);
  return Answer.contents();
}

std::optional<Outcome>
judgeContained(const Limits &Bounds,
               function_ref<std::optional<Outcome>()> Work) {
  std::optional<Outcome> Result;
  auto Call = [&] {
    if (std::optional<Outcome> Seen = Work())
      sendToParent(*Seen);
    return Error::success();
  };
  auto OnEnd = [&](const Ending &End) {
    if (!End.IsClean)
      Result = End.outcome();
  };
  ProcessPool Pool;
  if (Error E = Pool.start<Outcome>(
          Bounds, Call, [&](Outcome O) { Result = std::move(O); }, OnEnd))
    return Outcome::of(Judgement::unknown(toString(std::move(E))));
  Pool.finish();
  return Result;
}

unsigned availableCores() {
  return hardware_concurrency().compute_thread_count();
}

} // namespace rafuzz
