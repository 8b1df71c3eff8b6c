// An allocator in a process of its own, which speaks the text format.

#include "harness/problem/Allocator.h"
#include "harness/problem/Conversation.h"
#include "rafuzz/Text.h"
#include "reports/CrashLog.h"
#include "support/Files.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

using namespace llvm;

namespace rafuzz::problem {
namespace {

/// An interpreter may need longer to start than for any problem.
constexpr unsigned LeastSecondsToStart = 5;
/// Each machine has a process, so that a campaign need not send it again.
constexpr size_t MostProcesses = 4;

Remark remarkOf(const Twine &Text) { return {"", "", "", Text.str()}; }

/// Of a turn in which the program did not speak.
Judgement failureOf(const Conversation::Turn &Last) {
  if (Last.How == Conversation::Turn::Flooded)
    return {Verdict::Malformed,
            formatv("the answer is longer than {0} MB",
                    Conversation::MostMegabytes),
            {}};
  Judgement Found =
      Last.How == Conversation::Turn::Died
          ? describeDeath(Last.Log, Last.Exit.Code, Last.Exit.Signal)
          : describeHang();
  if (Last.How == Conversation::Turn::Waited)
    Found.Remarks.push_back(
        remarkOf("it hardly ran, so it may not have flushed its output"));
  if (StringRef Said = StringRef(Last.Text).rtrim(); !Said.empty())
    Found.Remarks.push_back(
        remarkOf("what it said stops at line " + Twine(Said.count('\n') + 1) +
                 ": " + shownLine(Said.substr(Said.rfind('\n') + 1))));
  return Found;
}

/// \p Complaint is a reader's about \p Text, and begins with the line's number.
Judgement breachOf(StringRef Text, StringRef Complaint) {
  Judgement Found = {Verdict::Malformed,
                     "the answer breaks the format",
                     {remarkOf(shownLine(Complaint))}};
  size_t Number = 0;
  if (Complaint.consume_front("line ") && !Complaint.consumeInteger(10, Number))
    for (StringRef Line : split(Text, '\n'))
      if (!--Number)
        Found.Remarks.front().Instruction = shownLine(Line);
  return Found;
}

class External : public AnsweringCompiler {
public:
  External(std::string Command, std::vector<std::string> Words)
      : Command(std::move(Command)), Words(std::move(Words)) {}
  ~External() override { leaveInherited(); }

  /// Starts the program, and hears its declaration.
  Expected<std::unique_ptr<Conversation>> greet(const Limits &Bounds,
                                                Support &Into) const {
    auto Talk = Conversation::start(Words, Bounds);
    if (!Talk)
      return Talk;
    Conversation::Turn Greeting = (*Talk)->exchange(
        "", "rafuzz", std::max(Bounds.CPUSeconds, LeastSecondsToStart));
    if (Greeting.How != Conversation::Turn::Spoke) {
      Judgement Why = failureOf(Greeting);
      for (const Remark &Each : Why.Remarks)
        Why.Cause += "\n  " + Each.Text;
      return createStringError(
          formatv("it did not say what it supports: {0}\n  It had {1} MB of "
                  "address space (--memory)",
                  Why.Cause, Bounds.Megabytes));
    }
    Expected<std::string> Text = decodeText("its output", Greeting.Text);
    if (!Text)
      return Text.takeError();
    Reader In(*Text);
    std::optional<Support> Read =
        In.readVersion() ? In.readSupport() : std::nullopt;
    if (!Read)
      return createStringError("in its declaration, " + In.error());
    Into = std::move(*Read);
    return Talk;
  }

  const Support &support() const override { return Declared; }
  std::string title() const override { return Command; }
  std::string program() const override { return Command; }
  json::Object origin() const override {
    return json::Object{{"external", jsonText(Command)}};
  }

  Support Declared;

private:
  struct Contact {
    std::unique_ptr<Conversation> Talk;
    /// The last that it was told of.
    std::string Machine;
  };

  /// After a fork, the processes are still the parent's.
  void leaveInherited() const {
    if (std::exchange(Owner, getpid()) == getpid())
      return;
    for (Contact &Each : make_second_range(Contacts))
      BuryPointer(std::move(Each.Talk));
    Contacts.clear();
  }

  static Attempt interpret(const Conversation::Turn &Heard, const Machine &M,
                           const Function &F) {
    if (Heard.How != Conversation::Turn::Spoke)
      return {Outcome::of(failureOf(Heard))};
    Reader In(Heard.Text);
    std::optional<Answer> A = In.readAnswer(M, F);
    if (A && In.finish())
      return {{}, std::move(A)};
    return {Outcome::of(breachOf(Heard.Text, In.error()))};
  }

  Attempt ask(const Machine &M, const Function &F,
              const Limits &Bounds) const override {
    leaveInherited();
    if (Contacts.size() == MostProcesses && !Contacts.contains(M.Name))
      Contacts.clear();
    Contact &Own = Contacts[M.Name];
    std::string Question;
    if (Support Again; !Own.Talk) {
      if (Error E = greet(Bounds, Again).moveInto(Own.Talk))
        return {Outcome::of({Verdict::Unknown,
                             "the allocator did not start again",
                             {remarkOf(toString(std::move(E)))}})};
      Question = VersionLine;
    }
    if (std::string Text = print(M); Text != Own.Machine)
      Question += Own.Machine = std::move(Text);
    Question += print(M, F);

    auto Began = std::chrono::steady_clock::now();
    Conversation::Turn Heard =
        Own.Talk->exchange(Question, "answer", Bounds.CPUSeconds);
    std::chrono::duration<double> Time =
        std::chrono::steady_clock::now() - Began;
    Attempt Made = interpret(Heard, M, F);
    Made.Seconds = Time.count();
    // Whatever else it says would be taken for the next answer.
    if (!Made.Given)
      Contacts.erase(M.Name);
    return Made;
  }

  std::string Command;
  std::vector<std::string> Words;
  mutable std::map<std::string, Contact> Contacts;
  mutable pid_t Owner = 0;
};

} // namespace

Expected<std::shared_ptr<const Compiler>>
externalAllocator(const std::string &Command, const Limits &Bounds) {
  std::vector<std::string> Words = sys::fs::is_regular_file(Command)
                                       ? std::vector{Command}
                                       : splitCommand(Command);
  ErrorOr<std::string> Path = std::errc::no_such_file_or_directory;
  if (!Words.empty() && !Words.front().empty())
    Path = sys::findProgramByName(Words.front());
  if (!Path || !sys::fs::can_execute(*Path))
    return createStringError(
        "'" + Command + "' is not a program" +
        (sys::fs::can_execute(Command) ? " in PATH; try ./" + Command : ""));
  Words.front() = *Path;
  auto Made = std::make_shared<External>(Command, std::move(Words));
  if (Error E = Made->greet(Bounds, Made->Declared).takeError())
    return createStringError(Command + ": " + toString(std::move(E)));
  return Made;
}

} // namespace rafuzz::problem
