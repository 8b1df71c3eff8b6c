#include "harness/judge/Checker.h"

#include "harness/pipeline/LlcOptions.h"
#include "reports/CrashLog.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// From a child: that a function has begun, or else the ruling on it.
struct Progress {
  Ruling Latest;
  /// Only at the beginning.
  std::optional<std::string> Triple = std::nullopt;
};

json::Value toJSON(const Progress &P) {
  return json::Object{{"index", P.Latest.Index},
                      {"outcome", P.Latest.What},
                      {"next", P.Latest.Next
                                   ? std::optional(int(*P.Latest.Next))
                                   : std::nullopt},
                      {"spilled", P.Latest.HasSpilled},
                      {"final", P.Latest.FinalCode},
                      {"triple", P.Triple}};
}

bool fromJSON(const json::Value &Value, Progress &P, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  int Index = 0;
  std::optional<int> Next;
  if (!Fields || !Fields.map("index", Index) ||
      !Fields.map("outcome", P.Latest.What) || !Fields.map("next", Next) ||
      !Fields.map("spilled", P.Latest.HasSpilled) ||
      !Fields.map("final", P.Latest.FinalCode) ||
      !Fields.map("triple", P.Triple))
    return false;
  if (Index < 0 || Next.value_or(0) < 0 || Next > int(Look::Feasibility)) {
    Path.report("no such function or look");
    return false;
  }
  P.Latest.Index = Index;
  if (Next)
    P.Latest.Next = Look(*Next);
  return true;
}

void add(CheckResult &Result, std::vector<Ruling> Rulings) {
  for (Ruling &Each : Rulings) {
    Result.Outcomes.push_back(std::move(Each.What));
    Result.HaveSpilled.push_back(Each.HasSpilled);
  }
}

} // namespace

/// One input. It takes a child for the first look at every function, another
/// after each crash, and one for each further look.
class Checker::Job : public std::enable_shared_from_this<Job> {
public:
  Job(Checker &Owner, CheckOptions Special, std::shared_ptr<const Source> Input,
      const LlcFlags &Flags, std::function<void(CheckResult)> OnResult)
      : Owner(Owner), Options(std::move(Special)), Input(std::move(Input)),
        OnResult(std::move(OnResult)),
        Agenda(*Options.Tested, Options.request(Flags), Options.Looks) {}

  void startChild() {
    auto Self = shared_from_this();
    HasAdvanced = false;
    Begun.clear();
    if (Error E = Owner.Pool.start<Progress>(
            Options.Bounds, [&] { return work(); },
            [Self](Progress Now) { Self->onProgress(std::move(Now)); },
            [Self](const Ending &End) { Self->onEnd(End); })) {
      Result.Problem = toString(std::move(E));
      finish();
    }
  }

private:
  Error work() const {
    if (Input->isProblem() && !Options.Tested->traits().IsNeutral)
      return createStringError(
          Input->Name +
          ": a neutral problem; name its allocator with --external");
    auto OnBegin = [](unsigned Index, StringRef Name, StringRef Target,
                      StringRef Triple) {
      sendToParent(Progress{{Index, {{}, Name.str(), Target.str(), "", ""}},
                            Triple.str()});
    };
    auto OnRuling = [](Ruling New) { sendToParent(Progress{std::move(New)}); };
    return Agenda.takeLooks(*Input, {OnBegin, OnRuling});
  }

  void onProgress(Progress Now) {
    unsigned Index = Now.Latest.Index;
    if (Now.Triple) {
      Result.Triple = std::move(*Now.Triple);
      Begun[Index] = std::move(Now.Latest.What);
      return;
    }
    Begun.erase(Index);
    ++Owner.NumLooks;
    HasAdvanced = true;
    Agenda.record(std::move(Now.Latest));
  }

  void onEnd(const Ending &End) {
    if (!End.IsClean && !Begun.empty() && End.Last.Now != Stage::Preparing) {
      for (const auto &[Index, Named] : Begun)
        Agenda.record({Index, judgeFailure(End.outcome(), Named.Function,
                                           Named.Target, "")});
      HasAdvanced = true;
    } else if (!Agenda.isClosed()) {
      Result.Log = End.IsClean ? End.Log : "";
      Result.Problem = End.IsClean ? End.Problem : describeDeath(End);
      Agenda.close();
    }
    if (HasAdvanced && !Agenda.isDone())
      startChild();
    else
      finish();
  }

  std::string describeDeath(const Ending &End) const {
    StringRef Fatal = fatalMessage(End.Log);
    std::string Message =
        End.Last.Now == Stage::Judging || Options.Tested->traits().IsNeutral
            ? End.outcome().Cause
            : FailsBeforeAllocation +
                  (Fatal.empty() ? End.outcome().Cause : Fatal.str());
    StringRef Function = End.Last.Function.data();
    return toString(Function.empty() ? Input->errorAt("", Message)
                                     : Input->errorIn(Function, Message));
  }

  void finish() {
    add(Result, Agenda.takeRulings());
    if (Result.Outcomes.empty() && Result.Problem.empty() &&
        Options.Looks.Functions.empty())
      Result.Problem = toString(Input->errorAt("", "nothing was compiled"));
    OnResult(std::move(Result));
  }

  Checker &Owner;
  CheckOptions Options;
  std::shared_ptr<const Source> Input;
  std::function<void(CheckResult)> OnResult;
  Docket Agenda;
  /// The names of the functions that the child has under way.
  std::map<unsigned, Outcome> Begun;
  bool HasAdvanced = false;
  CheckResult Result;
};

void Checker::waitForFewerThan(unsigned Children) {
  while (Pool.size() >= Children) {
    Pool.wait(std::chrono::milliseconds(200));
    if (WhileWaiting)
      WhileWaiting();
  }
}

void Checker::start(std::shared_ptr<const Source> Input, const LlcFlags &Flags,
                    std::function<void(CheckResult)> OnResult,
                    std::optional<CheckOptions> Special) {
  waitForFewerThan(Jobs);
  if (bool IsMIR = Flags.value("x") == "mir";
      Flags.has("x") && IsMIR != Input->IsMIR)
    Input = std::make_shared<Source>(
        Source{Input->Name, Input->Text, IsMIR, Input->IsPrinted});
  std::make_shared<Job>(*this, std::move(Special).value_or(Options),
                        std::move(Input), Flags, std::move(OnResult))
      ->startChild();
}

LlcFlags flagsToShow(const Outcome &Fault, LlcFlags Flags) {
  if (Fault.Result == Verdict::Malformed)
    Flags.set("verify-machineinstrs", "");
  return Flags.remove("x");
}

Expected<std::string> reproducerContained(const Source &Input,
                                          const LlcFlags &Flags,
                                          const Outcome &Fault,
                                          const CheckOptions &Options) {
  return callContained(Options.Bounds, [&] {
    return Options.Tested->reproducer(
        Input, Options.request(flagsToShow(Fault, Flags)));
  });
}

CheckResult checkHere(const Source &Input, const LlcFlags &Flags,
                      const CheckOptions &Options) {
  CheckResult Result;
  if (auto Rulings =
          judge(*Options.Tested, Input, Options.request(Flags), Options.Looks))
    add(Result, std::move(*Rulings));
  else
    Result.Problem = toString(Rulings.takeError());
  return Result;
}

CheckResult checkContained(Source Input, const LlcFlags &Flags,
                           const CheckOptions &Options) {
  CheckResult Result;
  Checker One(Options, 1);
  One.start(std::make_shared<Source>(std::move(Input)), Flags,
            [&](CheckResult Done) { Result = std::move(Done); });
  One.finish();
  return Result;
}

} // namespace rafuzz
