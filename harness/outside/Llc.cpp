#include "harness/outside/Llc.h"

#include "harness/pipeline/Span.h"
#include "harness/process/Memo.h"
#include "harness/process/Shared.h"
#include "reports/CrashLog.h"
#include "support/MemoryFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Pass.h"
#include "llvm/PassRegistry.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz {

/// An llc that waits uses no CPU time, so a clock on the wall ends it too.
static constexpr unsigned WallClockFactor = 5;
static constexpr StringLiteral Refusal = "llc refuses the function: ";

static Shared<Memo> Answers;

std::string LlcRun::complaint() const {
  if (std::optional<Judgement> Report = parseVerifierReport(Log))
    return Report->Remarks.front().Text;
  if (StringRef Fatal = fatalMessage(Log); !Fatal.empty())
    return Fatal.str();
  for (StringRef Line : split(Log, '\n'))
    if (Line.contains("error: "))
      return Line.rsplit("error: ").second.str();
  StringRef First = StringRef(Log).trim().split('\n').first;
  return First.empty() ? "it failed without a message" : First.str();
}

std::string LlcRun::culprit() const {
  if (std::string Dumped = parseStackDump(Log).Function; !Dumped.empty())
    return Dumped;
  // As the machine verifier puts it.
  if (StringRef Line = StringRef(Log).split("\n- function:").second;
      !Line.empty())
    return Line.split('\n').first.trim().str();
  return StringRef(Log).split("in function '").second.split('\'').first.str();
}

bool LlcRun::ranOutOfRegisters() const {
  std::string Message = complaint();
  return any_of(
      ArrayRef<StringRef>{
          "ran out of registers", "requires more registers than available",
          "no registers from class available", "register allocation failed"},
      [&](StringRef Sign) { return StringRef(Message).contains(Sign); });
}

bool LlcRun::rejectsInput() const {
  return parseStackDump(Log).PassTitle.empty() && parseVerifierReport(Log);
}

/// The name in llc's flags for the pass that a stack dump calls \p Title.
static std::string passNamed(StringRef Title) {
  struct Search : PassRegistrationListener {
    StringRef Title;
    StringRef Name;
    void passEnumerate(const PassInfo *Info) override {
      if (Info->getPassName() == Title)
        Name = Info->getPassArgument();
    }
  } Found;
  Found.Title = Title;
  Found.enumeratePasses();
  return Found.Name.empty() ? unregisteredPass(Title) : Found.Name.str();
}

Outcome LlcRun::failure() const {
  Outcome Result;
  Judgement &What = Result;
  StackDump Dump = parseStackDump(Log);

  std::optional<Judgement> Report = parseVerifierReport(Log);
  if (How == Status::Refused || rejectsInput()) {
    What = Judgement::unknown(Refusal.str() + withoutParticulars(complaint()));
    What.Remarks.push_back(Report ? Report->Remarks.front()
                                  : Remark{"", "", "", complaint()});

    return Result;
  }
  What = How == Status::Hung ? describeHang() : describeCrash(Log, Dump.Frames);
  if (!Dump.PassTitle.empty())
    Result.Pass = passNamed(Dump.PassTitle);
  return Result;
}

std::string unknownOpcode(StringRef Message) {
  return Message.split("instruction name '").second.split('\'').first.str();
}

std::string refusedOpcode(const Outcome &O) {
  if (!StringRef(O.Cause).starts_with(Refusal) || O.Remarks.empty())
    return "";
  for (StringRef Word : split(O.Remarks.front().Instruction, ' '))
    if (!Word.empty() && isUpper(Word.front()))
      return Word.str();
  return unknownOpcode(O.Remarks.front().Text);
}

[[noreturn]] static void become(std::vector<std::string> Words,
                                unsigned CPUSeconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // At the first limit llc says which pass was running.
  rlimit Time = {CPUSeconds, CPUSeconds + 2};
  setrlimit(RLIMIT_CPU, &Time);
  alarm(WallClockFactor * CPUSeconds);
  // A symbolizer would take a second for each crash.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/0);
  std::vector<char *> Pointers;
  Pointers.reserve(Words.size() + 1);
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  execv(Pointers.front(), Pointers.data());
  errs() << "error: cannot run " << Words.front() << ": "
         << errnoAsErrorCode().message() << '\n';
  _exit(1);
}

static LlcRun::Status statusOf(int Status, const rusage &Usage,
                               unsigned CPUSeconds, StringRef Log) {
  if (Status == 0)
    return LlcRun::Status::Succeeded;
  if (Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec >= CPUSeconds ||
      (WIFSIGNALED(Status) &&
       is_contained({SIGXCPU, SIGALRM}, WTERMSIG(Status))))
    return LlcRun::Status::Hung;
  // A shell script around llc turns a signal into an exit code.
  if (WIFSIGNALED(Status) || WEXITSTATUS(Status) > 128 ||
      Log.contains("Stack dump"))
    return LlcRun::Status::Crashed;
  return LlcRun::Status::Refused;
}

LlcRun Llc::run(StringRef Text, bool IsMIR, const LlcFlags &Flags) const {
  std::vector<std::string> Words = {Path};
  append_range(Words, Flags.words());
  Words.insert(Words.end(), {"-simplify-mir", "-o", "-"});
  if (IsMIR)
    Words.emplace_back("-x=mir");
  // The limit is for one function, and a long input has many.
  unsigned CPUSeconds = Bounds.CPUSeconds * (1 + (Text.size() >> 21));

  MemoryFile Input(Text);
  MemoryFile Output;
  MemoryFile Log;
  pid_t Child = fork();
  if (Child < 0)
    return {LlcRun::Status::Refused, "", errnoAsErrorCode().message()};
  if (Child == 0) {
    dup2(Input.descriptor(), STDIN_FILENO);
    dup2(Output.descriptor(), STDOUT_FILENO);
    dup2(Log.descriptor(), STDERR_FILENO);
    become(std::move(Words), CPUSeconds);
  }
  int Status = 0;
  rusage Usage = {};
  while (wait4(Child, &Status, 0, &Usage) < 0 && errno == EINTR)
    ;
  restartClock();
  LlcRun Run{{}, Output.contents(), Log.contents()};
  Run.How = statusOf(Status, Usage, CPUSeconds, Run.Log);
  return Run;
}

LlcRun Llc::ask(StringRef Text, bool IsMIR, const LlcFlags &Flags) const {
  std::string Question = join_items('\n', Path, Flags.command(), Text);
  if (std::optional<StringRef> Answer = Answers->recall(Question)) {
    auto [Output, Log] = Answer->drop_front().split('\0');
    return {LlcRun::Status(Answer->front()), Output.str(), Log.str()};
  }
  LlcRun Run = run(Text, IsMIR, Flags);
  if (Run.How != LlcRun::Status::Hung)
    Answers->keep(Question, char(Run.How) + Run.Output + '\0' + Run.Log);
  return Run;
}

// llc prints the name of every class that some inline assembly mentions. A
// number past its last class kills it, so ask for fewer until it answers.
ClassNumbers Llc::classNumbers(const LlcFlags &Flags, unsigned Expected) const {
  for (unsigned Count = Expected; Count; Count = Count * 4 / 5) {
    std::string Text = "---\nname: f\nfailedISel: true\nbody: |\n  bb.0:\n";
    for (unsigned Class = 0; Class < Count; ++Class) {
      InlineAsm::Flag Word(InlineAsm::Kind::RegUse, 1);
      Word.setRegClass(Class);
      Text += "    INLINEASM &\"\", 0, " + utostr(Word) + ", $noreg\n";
    }
    LlcRun Run = ask(Text, true, LlcFlags(Flags).set("run-pass", "none"));
    if (Run.succeeded())
      return classNumbersIn(Run.Output);
  }
  return {};
}

} // namespace rafuzz
