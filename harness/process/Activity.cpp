#include "harness/process/Activity.h"

#include "harness/process/Signals.h"

#include <algorithm>
#include <csignal>
#include <execinfo.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz {

static Activity Unobserved;
static Activity *Current = &Unobserved;
static unsigned TimeLimit = 0;

template <size_t Size>
static void copyText(std::array<char, Size> &To, StringRef From) {
  From = From.take_front(Size - 1);
  *std::copy(From.begin(), From.end(), To.begin()) = '\0';
}

void noteStage(Stage Now, StringRef Pass) {
  Current->Now = Now;
  Current->HasCompiled |= Now == Stage::Compiling;
  copyText(Current->Pass, Pass);
}

void noteFunction(StringRef Name) { copyText(Current->Function, Name); }

void noteSelection(bool IsUnderWay) {
  Current->OfIR = IsUnderWay ? Selection::Ahead : Selection::None;
  noteStage(Stage::Preparing);
}

void noteSelected() {
  if (Current->OfIR == Selection::Ahead)
    Current->OfIR = Selection::Done;
}

void noteCase(uint64_t Case) { Current->Case = Case; }

void noteInput(ArrayRef<uint8_t> Input) {
  Input = Input.take_front(Activity::MaxInput);
  copy(Input, Current->Input.begin());
  Current->InputSize = Input.size();
}

const Activity &currentActivity() { return *Current; }

// The clock counts CPU time, so that a busy machine makes no hangs.
void restartClock() {
  if (!TimeLimit)
    return;
  itimerval Timer = {};
  Timer.it_value.tv_sec = TimeLimit;
  setitimer(ITIMER_PROF, &Timer, nullptr);
}

void setTimeLimit(unsigned CPUSeconds) { TimeLimit = CPUSeconds; }

bool isTimeLimitSignal(int Signal) { return Signal == SIGPROF; }

static void leaveStackAndExit(int Signal) {
  Current->Signal = Signal;
  Current->NumFrames =
      backtrace(Current->Frames.data(), int(Current->Frames.size()));
  _exit(128 + Signal);
}

void recordActivityIn(Activity &Shared, unsigned CPUSeconds) {
  Current = &Shared;
  TimeLimit = CPUSeconds;
  // The first call loads the unwinder, which a signal handler must not do.
  backtrace(Shared.Frames.data(), 1);

  static std::array<char, 1 << 16> SpareStack;
  stack_t Stack = {};
  Stack.ss_sp = SpareStack.data();
  Stack.ss_size = SpareStack.size();
  sigaltstack(&Stack, nullptr);

  struct sigaction Action = {};
  Action.sa_handler = leaveStackAndExit;
  Action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int Signal :
       {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGPROF})
    __sigaction(Signal, &Action, nullptr);
  restartClock();
}

} // namespace rafuzz
