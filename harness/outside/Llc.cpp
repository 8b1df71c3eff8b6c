#include "harness/outside/Llc.h"

#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/Source.h"
#include "harness/process/Memo.h"
#include "harness/process/Shared.h"
#include "reports/CrashLog.h"
#include "support/MemoryFile.h"
#include "support/Process.h"
#include "support/dialect/Dialect.h"

#include "llvm/ADT/StringExtras.h"

#include <csignal>

using namespace llvm;

namespace rafuzz {

/// MIR with its IR is a few times as long as bitcode.
static constexpr uint64_t MaxOutputMegabytes = 8 * Source::MaxMegabytes;

static Shared<Memo> Answers;

/// Takes "file:line:column: " off \p Message, and gives the \p Line.
static StringRef withoutPlace(StringRef Message, unsigned *Line = nullptr) {
  auto [Place, Rest] = Message.split(": ");
  unsigned Number = 0;
  if (!to_integer(Place.rsplit(':').first.rsplit(':').second, Number, 10))
    return Message;
  if (Line)
    *Line = Number;
  return Rest;
}

std::string LlcRun::complaint() const {
  if (std::optional<Judgement> Report = parseVerifierReport(Log))
    return Report->Remarks.front().Text;
  if (StringRef Fatal = fatalMessage(Log); !Fatal.empty())
    return Fatal.str();
  for (StringRef Line : split(Log, '\n'))
    if (Line.contains("error: "))
      return withoutPlace(Line.rsplit("error: ").second).str();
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

unsigned LlcRun::lineOfComplaint() const {
  unsigned Line = 0;
  if (How == Status::Refused)
    withoutPlace(StringRef(Log).split("error: ").second.split('\n').first,
                 &Line);
  return Line;
}

std::map<std::string, LlcRun> LlcRun::errorsOfPasses() const {
  std::map<std::string, LlcRun> Errors;
  StringRef Running;
  if (How != Status::Refused || lineOfComplaint())
    return Errors;
  for (StringRef Line : split(Log, '\n')) {
    // As -debug-pass=Executions puts it.
    if (Line.contains("Executing Pass '")) {
      Running = Line.split("' on Function '").second.rsplit('\'').first;
    } else if (Line.contains("error: ")) {
      LlcRun Own{How, "", Line.str()};
      std::string Named = Own.culprit();
      Errors.try_emplace(Named.empty() ? Running.str() : Named, std::move(Own));
    }
  }
  return Errors;
}

bool LlcRun::ranOutOfRegisters() const {
  return saysOutOfRegisters(complaint());
}

bool LlcRun::rejectsInput() const {
  return parseStackDump(Log).PassTitle.empty() && parseVerifierReport(Log);
}

Outcome LlcRun::failure() const {
  if (How == Status::Refused || rejectsInput()) {
    std::optional<Judgement> Report = parseVerifierReport(Log);
    Outcome Refusal = Outcome::of(Judgement::unknown(
        "llc refuses the function: " + withoutParticulars(complaint())));
    Refusal.Remarks = {Report ? Report->Remarks.front()
                              : Remark{"", "", "", complaint()}};
    Refusal.RefusedName =
        Report ? refusedName(complaint(), Refusal.Remarks.front().Instruction)
               : unknownName(complaint()).str();
    return Refusal;
  }
  StackDump Dump = parseStackDump(Log);
  return Outcome::of(How == Status::Hung ? describeHang()
                                         : describeCrash(Log, Dump.Frames),
                     Dump.PassTitle.empty() ? "" : passTitled(Dump.PassTitle));
}

static LlcRun::Status statusOf(const ProcessExit &Exit, unsigned CPUSeconds,
                               StringRef Log) {
  if (Exit.Code == 0)
    return LlcRun::Status::Succeeded;
  // A shell script around llc turns a signal into an exit code.
  int Signal = Exit.Code > 128 ? Exit.Code - 128 : Exit.Signal;
  if (Exit.CPUTime >= std::chrono::seconds(CPUSeconds) ||
      is_contained({SIGXCPU, SIGALRM}, Signal))
    return LlcRun::Status::Hung;
  return Signal || Log.contains("Stack dump") ? LlcRun::Status::Crashed
                                              : LlcRun::Status::Refused;
}

LlcRun Llc::run(StringRef Text, bool IsMIR, const LlcFlags &Flags,
                const Limits &Bounds) const {
  std::vector<std::string> Words = {Path};
  append_range(Words, Flags.words());
  Words.insert(Words.end(), {"-simplify-mir", "-o", "-"});
  if (IsMIR)
    Words.emplace_back("-x=mir");
  // The limit is for one function, and a long input has many.
  unsigned CPUSeconds = Bounds.CPUSeconds * (1 + (Text.size() >> 21));

  MemoryFile Input(Text), Output, Log;
  ProcessSetup Setup{.Input = Input.descriptor(),
                     .Output = Output.descriptor(),
                     .Log = Log.descriptor(),
                     .Megabytes = Bounds.Megabytes,
                     // What it prints is kept in memory.
                     .FileMegabytes = std::min<uint64_t>(Bounds.Megabytes / 2,
                                                         MaxOutputMegabytes),
                     .CPUSeconds = CPUSeconds,
                     .WallSeconds = Limits::WallClockFactor * CPUSeconds};
  // A symbolizer would take a second for each crash.
  if (!getenv("LLVM_DISABLE_SYMBOLIZATION"))
    Setup.Environment = {{"LLVM_DISABLE_SYMBOLIZATION", "1"}};
  Expected<Process> Child = Process::launch(Setup, Words);
  if (!Child)
    return {LlcRun::Status::Refused, "", toString(Child.takeError())};
  ProcessExit Exit = Child->wait();
  restartClock();
  if (std::max(Output.size(), Log.size()) >= Setup.FileMegabytes << 20)
    return {LlcRun::Status::Refused, "",
            "it prints more than the limit of " + utostr(Setup.FileMegabytes) +
                " MB"};
  LlcRun Run{{}, Output.contents(), Log.contents()};
  Run.How = statusOf(Exit, CPUSeconds, Run.Log);
  return Run;
}

Error Llc::checkWorks(const LlcFlags &Flags, const Limits &Bounds) const {
  LlcRun Run = run("define void @f() {\n  ret void\n}\n", /*IsMIR=*/false,
                   Flags, Bounds);
  return Run.succeeded()
             ? Error::success()
             : createStringError(
                   Path + ": llc fails even on a function that only returns: " +
                   Run.complaint());
}

LlcRun Llc::ask(StringRef MIR, const LlcFlags &Flags,
                const Limits &Bounds) const {
  std::string Question = join_items('\n', Path, Flags.command(), MIR);
  if (std::optional<StringRef> Answer = Answers->recall(Question)) {
    auto [Output, Log] = Answer->drop_front().split('\0');
    return {LlcRun::Status(Answer->front()), Output.str(), Log.str()};
  }
  LlcRun Run = run(MIR, !MIR.empty(), Flags, Bounds);
  if (Run.How != LlcRun::Status::Hung)
    Answers->keep(Question, char(Run.How) + Run.Output + '\0' + Run.Log);
  return Run;
}

} // namespace rafuzz
