#include "harness/outside/OutsidePasses.h"

#include "harness/outside/Batch.h"
#include "harness/pipeline/PassJudge.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace rafuzz {
namespace {

std::string withEmptyIR(StringRef Text, StringRef Name) {
  std::string Result;
  bool IsInside = false;
  for (StringRef Line : split(Text, '\n')) {
    StringRef Code = Line.trim();
    if (IsInside) {
      IsInside = !Code.starts_with("}");
    } else if (Code.starts_with("define") &&
               (Code.contains(("@" + Name + "(").str()) ||
                Code.contains(("@\"" + Name + "\"(").str()))) {
      Result += Line.rsplit('{').first.str() + "{ unreachable }\n";
      IsInside = !Code.ends_with("}");
    } else {
      Result += Line.str() + "\n";
    }
  }
  return Result;
}

std::string withEmptyCode(StringRef Text, StringRef Name) {
  MIRDocuments Documents = MIRDocuments::split(Text);
  for (MIRDocuments::Function &Each : Documents.Functions)
    if (Each.Name == Name)
      Each.Text = "---\nname: \"" + yaml::escape(Name) +
                  "\"\ntracksRegLiveness: true\nbody: |\n  bb.0:\n...\n";
  return Documents.join();
}

/// The functions that llc printed at one stop.
struct Side {
  LLVMContext Context;
  std::unique_ptr<Module> IR;
  ReadBatch Code;
  std::vector<std::string> Names;

  std::optional<PassSubject> find(StringRef Name) const {
    if (const Function *F = IR ? IR->getFunction(Name) : nullptr)
      return PassSubject{*F};
    if (MachineFunction *MF = Code.Module ? Code.Module->find(Name) : nullptr)
      return PassSubject{MF->getFunction(), MF};
    return std::nullopt;
  }
};

class OutsidePasses {
public:
  OutsidePasses(const Source &Input, const Llc &Compiler,
                const compat::CodeGenTargetMachine &Machine, bool IsWary)
      : Input(Input), Compiler(Compiler), Machine(Machine), IsWary(IsWary) {
    Result.Survivors = Input.Text;
  }

  void visit(const Stops::Visit &Here) {
    const PassDescription &Pass = *Here.Pass;
    bool IsLate = Pass.Level == PassLevel::Assembly;
    StringMap<Outcome> &Outcomes = IsLate ? Result.Late : Result.Early;
    auto Record = [&](StringRef Name, Outcome O) {
      if (!O.isCorrect() && !isFinding(Outcomes.lookup(Name).Result))
        Outcomes[Name] = std::move(O);
    };

    Attempt Before = compile(Result.Survivors, Here.Before);
    Attempt After = compile(Before.Input, Here.After);
    for (const auto &[Name, Run] : Before.Failures)
      Record(Name, IsLate ? Run.failure()
                          : outcome(Judgement::unknown("llc fails before " +
                                                       Pass.Name.str())));
    for (const auto &[Name, Run] : After.Failures) {
      Outcome O = Run.failure();
      Record(Name, IsLate ? std::move(O) : outcome(std::move(O), Pass.Name));
      if (!IsLate)
        Result.Survivors = emptied(Result.Survivors, Name, Here.After);
    }
    if (!Result.Problem.empty())
      return;

    Side Old, New;
    read(Before.Output, Pass.Level, Old);
    if (!IsLate)
      read(After.Output, Pass.Level, New);
    if (Result.Functions.empty())
      Result.Functions = Old.Names;
    for (const std::string &Name : Old.Names) {
      restartClock();
      if (!Before.Failures.contains(Name) && !After.Failures.contains(Name))
        Record(Name,
               outcome(IsLate ? judgeAssembly(Pass, Old, After.Output, Name)
                              : judge(Here, Old, New, Name),
                       Pass.Name));
    }
    confirmForms(Here, After.Input, Outcomes);
  }

  PassOutcomes Result;

private:
  struct Attempt {
    /// Without the bodies of the functions that failed.
    std::string Input;
    std::string Output = {};
    std::map<std::string, LlcRun> Failures = {};
  };

  static Outcome outcome(Judgement What, StringRef Pass = "") {
    Outcome O;
    static_cast<Judgement &>(O) = std::move(What);
    O.Pass = isFinding(O.Result) ? Pass : "";
    return O;
  }

  std::string emptied(StringRef Text, StringRef Name,
                      const LlcFlags &Flags) const {
    return Input.IsMIR && !startsAtPassOnIR(Flags) ? withEmptyCode(Text, Name)
                                                   : withEmptyIR(Text, Name);
  }

  Attempt compile(std::string Text, const LlcFlags &Flags) {
    Attempt Try{std::move(Text)};
    while (Result.Problem.empty()) {
      LlcRun Run = Compiler.run(Try.Input, Input.IsMIR, Flags);
      if (Run.succeeded()) {
        Try.Output = std::move(Run.Output);
        break;
      }
      std::string Culprit = Run.culprit();
      if (Culprit.empty() || !Try.Failures.try_emplace(Culprit, Run).second)
        Result.Problem = Run.complaint();
      else
        Try.Input = emptied(Try.Input, Culprit, Flags);
    }
    return Try;
  }

  void read(StringRef Text, PassLevel Level, Side &Into) {
    noteStage(Stage::Rereading);
    MIRDocuments Documents = MIRDocuments::split(Text);
    if (Level == PassLevel::IR) {
      readIR(Documents.Head, Into);
    } else {
      for (const MIRDocuments::Function &Each : Documents.Functions)
        if (StringRef(Each.Text).contains("\n  bb."))
          Into.Names.push_back(Each.Name);
      Into.Code = readBatch(std::move(Documents), Machine, IsWary);
    }
    noteStage(Stage::Judging);
  }

  void readIR(StringRef Text, Side &Into) {
    auto KeepLayout = [](StringRef, StringRef) { return std::nullopt; };
    if (Error E = MIRReader(Text, "llc's output", Into.Context)
                      .readModule(KeepLayout)
                      .moveInto(Into.IR)) {
      Result.Problem = toString(std::move(E));
      return;
    }
    for (const Function &F : *Into.IR)
      if (!F.isDeclarationForLinker() && F.hasName())
        Into.Names.push_back(F.getName().str());
  }

  static Judgement unreadable(const Side &From, StringRef Name) {
    return Judgement::unknown("cannot read llc's MIR: " +
                              From.Code.Problems.lookup(Name));
  }

  static Judgement judge(const Stops::Visit &Here, const Side &Old,
                         const Side &New, StringRef Name) {
    std::optional<PassSubject> Before = Old.find(Name);
    std::optional<PassSubject> After = New.find(Name);
    if (!Before || !After)
      return unreadable(Before ? New : Old, Name);
    return PassJudge(*Here.Pass, *Before, Detail::Explained,
                     SolverUse::OnFailure, Here.IsLast)
        .judge(*After);
  }

  static Judgement judgeAssembly(const PassDescription &Pass, const Side &Final,
                                 StringRef Assembly, StringRef Name) {
    std::optional<PassSubject> Subject = Final.find(Name);
    if (!Subject) {
      // Without hints there is nothing to judge.
      StringRef Body = Assembly.split(("Begin function " + Name + "\n").str())
                           .second.split("-- End function")
                           .first;
      return Body.empty() || Body.contains(".loh") ? unreadable(Final, Name)
                                                   : Judgement();
    }
    return judgeAgainstAssembly(Pass, *Subject->Code, Assembly);
  }

  /// Our machine verifier may be stricter than that of this llc.
  void confirmForms(const Stops::Visit &Here, const std::string &Text,
                    StringMap<Outcome> &Outcomes) {
    auto IsInDoubt = [&](const auto &Entry) {
      return Entry.second.Result == Verdict::Malformed &&
             Entry.second.Pass == Here.Pass->Name;
    };
    if (Here.Pass->Level != PassLevel::Machine || none_of(Outcomes, IsInDoubt))
      return;
    Attempt Verified =
        compile(Text, LlcFlags(Here.After).set("verify-machineinstrs", ""));
    for (auto &Entry : Outcomes)
      if (IsInDoubt(Entry) && !Verified.Failures.contains(Entry.first().str()))
        Entry.second = outcome(Judgement::unknown(
            "only the verifier inside rafuzz rejects the output: " +
            Entry.second.Cause));
  }

  const Source &Input;
  const Llc &Compiler;
  const compat::CodeGenTargetMachine &Machine;
  bool IsWary;
};

} // namespace

Outcome PassOutcomes::combine(StringRef Function, Outcome Allocated) const {
  Outcome Failed;
  if (!Problem.empty())
    static_cast<Judgement &>(Failed) =
        Judgement::unknown("llc fails on the whole input: " + Problem);
  Outcome All[] = {Early.lookup(Function), std::move(Allocated),
                   Late.lookup(Function), std::move(Failed)};
  for (Outcome &Each : All)
    if (isFinding(Each.Result))
      return std::move(Each);
  // What the allocator said explains why nothing later could be judged.
  std::swap(All[0], All[1]);
  auto *Undecided = find_if(All, [](Outcome &O) { return !O.isCorrect(); });
  return std::move(Undecided == std::end(All) ? All[0] : *Undecided);
}

PassOutcomes judgePassesOutside(const Source &Input, const Llc &Compiler,
                                ArrayRef<Stops::Visit> Visits,
                                const compat::CodeGenTargetMachine &Machine,
                                bool IsWary) {
  OutsidePasses Judge(Input, Compiler, Machine, IsWary);
  for (const Stops::Visit &Each : Visits)
    Judge.visit(Each);
  return std::move(Judge.Result);
}

} // namespace rafuzz
