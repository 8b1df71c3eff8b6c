#include "harness/problem/Conversation.h"

#include "llvm/ADT/StringExtras.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz::problem {
namespace {

/// Tells when a text that is still growing has all of a section.
class SectionWatch {
public:
  explicit SectionWatch(StringRef FirstWord) : FirstWord(FirstWord) {}

  bool isOver(StringRef Text) {
    for (size_t End; (End = Text.find('\n', Searched)) != StringRef::npos;) {
      Searched = End + 1;
      StringRef Line = Text.slice(std::exchange(LineBegin, Searched), End);
      StringRef Word = getToken(Line.split('#').first).first;
      // A byte-order mark may come before the first.
      if (Word == "end" ||
          (!Word.empty() && !Word.ends_with(std::exchange(FirstWord, ""))))
        return true;
    }
    Searched = Text.size();
    return false;
  }

private:
  StringRef FirstWord;
  size_t LineBegin = 0, Searched = 0;
};

} // namespace

Expected<std::unique_ptr<Conversation>>
Conversation::start(ArrayRef<std::string> Words, const Limits &Bounds) {
  std::unique_ptr<Conversation> Self(new Conversation);
  Expected<Process> Keeper = Process::start({.LeadsGroup = true}, [] {
    // It must not keep the pipes of others open.
    close_range(0, ~0U, 0);
    for (;;)
      pause();
  });
  if (!Keeper)
    return Keeper.takeError();
  Self->Keeper.emplace(std::move(*Keeper));

  std::array<int, 2> Output = {};
  if (pipe2(Self->ToProgram.data(), O_CLOEXEC) ||
      pipe2(Output.data(), O_CLOEXEC))
    return createStringError("cannot start a process: " +
                             errnoAsErrorCode().message());
  Self->FromProgram = Output[0];
  fcntl(Self->ToProgram[1], F_SETFL, O_NONBLOCK);
  Expected<Process> Program =
      Process::launch({.Input = Self->ToProgram[0],
                       .Output = Output[1],
                       .Log = Self->Log.descriptor(),
                       .Megabytes = Bounds.Megabytes,
                       .FileMegabytes = Bounds.Megabytes,
                       .Group = Self->Keeper->id()},
                      Words);
  close(Output[1]);
  if (!Program)
    return Program.takeError();
  Self->Program.emplace(std::move(*Program));
  return Self;
}

Conversation::~Conversation() {
  for (int Descriptor : {ToProgram[0], ToProgram[1], FromProgram})
    close(Descriptor);
}

std::chrono::nanoseconds Conversation::timeUsed() const {
  clockid_t Clock = 0;
  timespec Now = {};
  if (!clock_getcpuclockid(Program->id(), &Clock))
    clock_gettime(Clock, &Now);
  return std::chrono::seconds(Now.tv_sec) +
         std::chrono::nanoseconds(Now.tv_nsec);
}

bool Conversation::transfer(StringRef &Unsent, std::string &Heard) {
  constexpr int MillisecondsBetweenLooks = 50;
  if (!Unsent.empty())
    Unsent = Unsent.drop_front(std::max<ssize_t>(
        0, write(ToProgram[1], Unsent.data(), Unsent.size())));
  std::array<pollfd, 2> Watched = {
      {{FromProgram, POLLIN, 0}, {ToProgram[1], POLLOUT, 0}}};
  // A descendant may keep the pipe open after the program's death.
  if (!poll(Watched.data(), Unsent.empty() ? 1 : 2, MillisecondsBetweenLooks))
    return !Program->hasEnded() || poll(Watched.data(), 1, 0);
  if (!Watched[0].revents)
    return true;
  std::array<char, 1 << 16> Buffer;
  ssize_t Size = read(FromProgram, Buffer.data(), Buffer.size());
  Heard.append(Buffer.data(), std::max<ssize_t>(Size, 0));
  return Size != 0;
}

Conversation::Turn Conversation::exchange(StringRef Question,
                                          StringRef FirstWord,
                                          unsigned CPUSeconds) {
  using Clock = std::chrono::steady_clock;
  std::chrono::seconds Limit(CPUSeconds);
  std::chrono::nanoseconds UsedBefore = timeUsed();
  Clock::time_point Began = Clock::now();
  Log.clear();
  Turn Made;
  SectionWatch Watch(FirstWord);
  for (bool IsOpen = true; Made.How == Turn::Spoke;) {
    if (IsOpen)
      IsOpen = transfer(Question, Made.Text);
    else
      poll(nullptr, 0, 1);
    if (Watch.isOver(Made.Text))
      return Made;
    Clock::duration Passed = Clock::now() - Began;
    if (!IsOpen && Program->hasEnded())
      Made.How = Turn::Died;
    else if (Made.Text.size() > MostMegabytes << 20)
      Made.How = Turn::Flooded;
    else if (Passed >= Limit && timeUsed() - UsedBefore >= Limit)
      Made.How = Turn::Ran;
    else if (Passed >= Limit * Limits::WallClockFactor)
      Made.How = Turn::Waited;
  }
  Program->kill();
  Made.Exit = Program->wait();
  Made.Log = Log.contents();
  return Made;
}

} // namespace rafuzz::problem
