#include "harness/judge/Judge.h"

#include "harness/judge/Handicaps.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "reports/CrashLog.h"
#include "support/Bitcode.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {

/// Z3 repeats one check in this many, of functions that are small enough.
static constexpr unsigned SolverPeriod = 64;
static constexpr unsigned SolverMaxInstructions = 300;

/// The first, one along the chain, and a close one.
static constexpr unsigned MostLooks = 3;

static bool isAmong(StringRef Name, ArrayRef<std::string> Chosen) {
  std::string Whole = demangle(Name), Scoped = "::" + shortFunctionName(Whole);
  return any_of(Chosen, [&](const std::string &Each) {
    return Each == Name || Each == Whole ||
           (Whole != Name && !StringRef(Each).contains('(') &&
            StringRef(Scoped).ends_with("::" + shortFunctionName(Each)));
  });
}

class Docket::Sitting : public RunObserver {
public:
  Sitting(const Docket &Agenda, Listener Tell) : Agenda(Agenda), Tell(Tell) {}

  bool wants(unsigned Index, StringRef Name) override {
    ArrayRef<std::string> Chosen = Agenda.Options.Functions;
    return Agenda.lookAt(Index) && (Chosen.empty() || isAmong(Name, Chosen));
  }

  bool isCleared(unsigned Index) const override {
    auto Found = Agenda.Rulings.find(Index);
    return Found != Agenda.Rulings.end() && Found->second.What.isCorrect();
  }

  PassObserver &begin(unsigned Index, StringRef Name, const Triple &Target,
                      const Span &Plan) override {
    restartClock();
    noteStage(Stage::Judging);
    if (Tell.OnBegin)
      Tell.OnBegin(Index, Name, targetFamily(Target), Target.str());
    LookOptions Options{.Depth = *Agenda.lookAt(Index),
                        .IsGenerated = Agenda.How.IsGenerated,
                        .Measures = Agenda.Options.Measures};
    if (Agenda.Options.AlwaysSolve)
      Options.SolverLimit = UINT_MAX;
    else if (xxh3_64bits(Name) % SolverPeriod == 0)
      Options.SolverLimit = SolverMaxInstructions;
    if (Agenda.Options.Adjust)
      Agenda.Options.Adjust(Index, Options);
    return Open
        .try_emplace(Index, Name.str(), targetFamily(Target), Plan,
                     std::move(Options))
        .first->second.Judge;
  }

  void end(unsigned Index, function_ref<bool()> RejectsToo) override {
    const SpanJudge &Judge = Open.at(Index).Judge;
    Outcome O = Judge.outcome();
    std::optional<Look> Next = Judge.nextLook();
    if (O.Result == Verdict::Malformed && !Next && !RejectsToo()) {
      O.Result = Verdict::Unknown;
      O.Cause =
          "only the verifier inside rafuzz rejects the output: " + O.Cause;
      O.Pass.clear();
    }
    if (O.RestsOnAliasAnalysis && O.Result == Verdict::Wrong &&
        majorVersionIn(Agenda.Tested.version()) > LLVM_VERSION_MAJOR) {
      O.Result = Verdict::Unknown;
      O.Cause += ", which the alias analysis of that newer LLVM may allow";
      O.Pass.clear();
    }
    rule(Index, std::move(O), Next);
  }

  void fail(unsigned Index, Outcome Failure) override {
    rule(Index, std::move(Failure), std::nullopt);
  }

  void decide(unsigned Index, StringRef Name, StringRef Machine,
              function_ref<Outcome(problem::Scrutiny)> Decide) override {
    restartClock();
    noteStage(Stage::Judging);
    if (Tell.OnBegin)
      Tell.OnBegin(Index, Name, Machine, "");
    Outcome O = Decide({Agenda.Options.AlwaysSolve, Agenda.Options.Measures});
    O.Function = Name.str();
    O.Target = Machine.str();
    Tell.OnRuling({Index, std::move(O)});
  }

private:
  struct Subject {
    Subject(std::string Name, std::string Target, const Span &Plan,
            LookOptions Options)
        : Name(std::move(Name)), Target(std::move(Target)),
          Judge(Plan, std::move(Options)) {}
    std::string Name, Target;
    SpanJudge Judge;
  };

  void rule(unsigned Index, Outcome O, std::optional<Look> Next) {
    auto Entry = Open.extract(Index);
    Subject &Done = Entry.mapped();
    O.Function = std::move(Done.Name);
    O.Target = std::move(Done.Target);
    bool IsDamaged = O.IsOracleFault;
    Tell.OnRuling({Index, std::move(O), Next, Done.Judge.hasSpilled(),
                   Done.Judge.finalCode()});
    // The judge may have crashed half-way through a change to itself.
    if (IsDamaged)
      BuryPointer(std::make_unique<decltype(Entry)>(std::move(Entry)));
  }

  const Docket &Agenda;
  Listener Tell;
  std::map<unsigned, Subject> Open;
};

Docket::Docket(const Compiler &Tested, Request How, JudgeOptions Options)
    : Tested(Tested), How(std::move(How)), Options(std::move(Options)),
      FirstLook(this->Options.Explain ? Look::Close : Look::First) {}

std::unique_ptr<RunObserver> Docket::observer(Listener Tell) const {
  return std::make_unique<Sitting>(*this, Tell);
}

std::optional<Look> Docket::lookAt(unsigned Index) const {
  auto Found = Rulings.find(Index);
  return Found == Rulings.end() ? FirstLook : Found->second.Next;
}

bool Docket::isDone() const {
  return isClosed() &&
         none_of(Rulings, [](const auto &Entry) { return Entry.second.Next; });
}

/// The second look, unless it lost what the first one found.
static Outcome conclude(Outcome First, Look Depth, Outcome Second) {
  // Only a later look knows whether the input was well formed, and only one
  // that goes pass by pass settles a doubt about the final code.
  if (First.Result == Verdict::Malformed ||
      (First.Result == Verdict::Unknown && !First.IsOracleFault &&
       Depth != Look::Feasibility))
    return Second;
  bool IsLost = Second.isCorrect() ||
                (isFinding(First.Result) && Second.Result != First.Result &&
                 !Second.IsOracleFault);
  return IsLost ? std::move(First) : std::move(Second);
}

void Docket::record(Ruling New) {
  // Its names mean nothing to LLVM, and it gets no second look.
  if (Tested.traits().IsNeutral) {
    Rulings[New.Index] = New;
    return;
  }
  Outcome &O = New.What;
  bool NamesPasses = Tested.traits().NamesPasses;
  if (NamesPasses || How.Flags.has("regalloc"))
    O.Allocator = How.Flags.allocator();
  normalizeSignature(O, New.HasSpilled);
  noteHandicaps(O, How.Flags);
  if (!NamesPasses && !describedPass(O.Pass))
    O.Pass.clear();
  if (!NamesPasses && !describedPass(O.JudgedTo))
    O.JudgedFrom = O.JudgedTo = "";

  auto [Entry, IsFirst] = Rulings.try_emplace(New.Index);
  bool MayGoOn = IsFirst || Entry->second.Next == Look::Chain;
  if (!IsFirst) {
    // The doubt was about the first code, so a proof of other code leaves it.
    if (Entry->second.Next == Look::Chain && O.isCorrect() &&
        Entry->second.FinalCode && New.FinalCode != Entry->second.FinalCode)
      static_cast<Judgement &>(O) = Judgement::unknown(
          "the final code was not proved, and a second run gave other code");
    O = conclude(std::move(Entry->second.What), *Entry->second.Next,
                 std::move(O));
    New.HasSpilled = Entry->second.HasSpilled;
  }
  if (!MayGoOn || !(New.Next == Look::Feasibility ? Options.AsksFeasibility
                                                  : Options.LooksClosely)) {
    O.IsProvisional = MayGoOn && New.Next && !O.isTargetLimit();
    New.Next.reset();
  }
  Entry->second = std::move(New);
}

std::vector<Ruling> Docket::takeRulings() {
  std::vector<Ruling> All;
  for (auto &[Index, Each] : std::exchange(Rulings, {}))
    All.push_back(std::move(Each));
  return All;
}

template <typename Workload>
static Expected<std::vector<Ruling>> takeEveryLook(Docket Agenda,
                                                   Workload &Input) {
  auto Record = [&](Ruling New) { Agenda.record(std::move(New)); };
  for (unsigned Taken = 0; Taken < MostLooks && !Agenda.isDone(); ++Taken) {
    if (Error E = Agenda.takeLooks(Input, {nullptr, Record}))
      return E;
    Agenda.close();
  }
  return Agenda.takeRulings();
}

Expected<std::vector<Ruling>> judge(const Compiler &Tested,
                                    LiveFunctions &Input, const Request &How,
                                    const JudgeOptions &Options) {
  auto All = takeEveryLook({Tested, How, Options}, Input);
  if (All && All->size() != Input.size())
    return createStringError(Tested.title() + " passed over some functions");
  return All;
}

Expected<std::vector<Ruling>> judge(const Compiler &Tested, const Source &Input,
                                    const Request &How,
                                    const JudgeOptions &Options) {
  return takeEveryLook({Tested, How, Options}, Input);
}

Outcome judgeFailure(Outcome Failure, StringRef Function, StringRef Target,
                     StringRef Allocator) {
  Failure.Function = Function.str();
  Failure.Target = Target.str();
  Failure.Allocator = Allocator.str();
  normalizeSignature(Failure);
  return Failure;
}

} // namespace rafuzz
