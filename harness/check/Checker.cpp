#include "harness/check/Checker.h"

#include "harness/pipeline/Handicaps.h"
#include "harness/pipeline/KnownLimits.h"
#include "reports/CrashLog.h"

using namespace llvm;

namespace rafuzz {

std::optional<Look> Agenda::lookAt(unsigned Function) const {
  auto Found = Seen.find(Function);
  return Found == Seen.end() ? FirstLook : Found->second;
}

bool Agenda::isDone() const {
  return !FirstLook && none_of(Seen, [](auto &Entry) { return Entry.second; });
}

void reportBegin(unsigned Function, StringRef Name, StringRef Target) {
  restartClock();
  noteStage(Stage::Judging);
  sendToParent(json::Object{
      {"index", Function}, {"function", jsonText(Name)}, {"target", Target}});
}

void reportOutcome(unsigned Function, const Outcome &O, bool IsFinal) {
  sendToParent(
      json::Object{{"index", Function}, {"outcome", O}, {"final", IsFinal}});
}

/// One task. It takes a child for the first look at every function, another
/// after each crash, and one for the second looks.
class Checker::Job : public std::enable_shared_from_this<Job> {
public:
  Job(Checker &Owner, Task Work, std::function<void(CheckResult)> OnResult)
      : Owner(Owner), Work(std::move(Work)), OnResult(std::move(OnResult)) {
    ToDo.FirstLook = Owner.Options.Explain ? Look::Close : Look::First;
  }

  void startChild() {
    auto Self = shared_from_this();
    ProcessPool::Listener Callbacks{
        [Self](const json::Object &Message) { Self->onMessage(Message); },
        [Self](const Ending &End) { Self->onEnd(End); }};
    HasAdvanced = false;
    Current.reset();
    if (Error E = Owner.Pool.start(
            Owner.Options.Bounds, [&] { work(); }, std::move(Callbacks))) {
      Result.Problem = toString(std::move(E));
      finish();
    }
  }

private:
  struct Begun {
    unsigned Index;
    std::string Function;
    std::string Target;
  };

  void work() const {
    const CheckOptions &Options = Owner.Options;
    if (Error E = Work.Output            ? judgePair(Work, ToDo)
                  : !Options.Llc.empty() ? judgeThroughLlc(Work, ToDo, Options)
                                         : judgeInProcess(Work, ToDo, Options))
      failInChild(std::move(E));
  }

  void onMessage(const json::Object &Message) {
    auto Index = unsigned(*Message.getInteger("index"));
    const json::Value *Value = Message.get("outcome");
    if (!Value) {
      Current = {Index, Message.getString("function")->str(),
                 Message.getString("target")->str()};
      return;
    }
    Outcome O;
    json::Path::Root Root;
    fromJSON(*Value, O, Root);
    record(Index, std::move(O), *Message.getBoolean("final"));
  }

  void record(unsigned Index, Outcome O, bool IsFinal) {
    Current.reset();
    HasAdvanced = true;
    if (!Work.Output || Work.Flags.has("regalloc"))
      O.Allocator = Work.Flags.allocator();
    excuseGivingUp(O, Work.Flags);
    IsFinal |= Owner.Options.LooksOnce;
    auto [Entry, IsFirst] = ToDo.Seen.try_emplace(Index);
    Entry->second = IsFirst && !IsFinal ? secondLook(O) : std::nullopt;
    Outcome &Kept = Outcomes[Index];
    Kept = IsFirst ? std::move(O) : conclude(std::move(Kept), std::move(O));
  }

  void onEnd(const Ending &End) {
    if (!End.IsClean && End.Last.Now == Stage::Rereading &&
        !std::exchange(ToDo.IsWary, true))
      return startChild();
    bool DiedInFunction =
        !End.IsClean && Current && End.Last.Now >= Stage::Compiling;
    if (DiedInFunction) {
      Outcome O = End.outcome();
      O.Function = Current->Function;
      O.Target = Current->Target;
      normalizeSignature(O);
      record(Current->Index, std::move(O), /*IsFinal=*/true);
    } else if (ToDo.FirstLook) {
      Result.Log = End.IsClean ? End.Log : "";
      Result.Problem = End.IsClean ? End.Problem : describeDeath(End);
      ToDo.FirstLook.reset();
    }
    if (HasAdvanced && !ToDo.isDone())
      startChild();
    else
      finish();
  }

  std::string describeDeath(const Ending &End) const {
    StringRef Fatal = fatalMessage(End.Log);
    std::string Message = "LLVM fails before register allocation: " +
                          (Fatal.empty() ? End.outcome().Cause : Fatal.str());
    StringRef Function = End.Last.Function.data();
    return toString(Function.empty() ? Work.Input->errorAt("", Message)
                                     : Work.Input->errorIn(Function, Message));
  }

  void finish() {
    for (auto &[Index, O] : Outcomes)
      Result.Outcomes.push_back(std::move(O));
    if (Result.Outcomes.empty() && Result.Problem.empty())
      Result.Problem =
          toString(Work.Input->errorAt("", "nothing was compiled"));
    OnResult(std::move(Result));
  }

  Checker &Owner;
  Task Work;
  std::function<void(CheckResult)> OnResult;
  Agenda ToDo;
  std::optional<Begun> Current;
  bool HasAdvanced = false;

  std::map<unsigned, Outcome> Outcomes;
  CheckResult Result;
};

void Checker::start(Task Work, std::function<void(CheckResult)> OnResult) {
  while (Pool.size() >= Jobs)
    Pool.wait(std::chrono::seconds(1));
  if (bool IsMIR = Work.Flags.value("x") == "mir";
      Work.Flags.has("x") && IsMIR != Work.Input->IsMIR)
    Work.Input = std::make_shared<Source>(
        Source{Work.Input->Name, Work.Input->Text, IsMIR});
  std::make_shared<Job>(*this, std::move(Work), std::move(OnResult))
      ->startChild();
}

void Checker::finish() {
  while (Pool.size())
    Pool.wait(std::chrono::seconds(1));
}

CheckResult checkContained(Source Input, const LlcFlags &Flags,
                           const CheckOptions &Options) {
  CheckResult Result;
  Checker One(Options, 1);
  One.start({std::make_shared<Source>(std::move(Input)), Flags, nullptr},
            [&](CheckResult Done) { Result = std::move(Done); });
  One.finish();
  return Result;
}

} // namespace rafuzz
