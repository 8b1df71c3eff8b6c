// `check` and `verify`.

#include "harness/cli/Command.h"
#include "harness/pipeline/SinglePassFlags.h"
#include "reports/Tally.h"

#include <deque>

using namespace llvm;

namespace rafuzz {
namespace {

/// Prints results in the order of the files, as soon as that order allows.
class ResultPrinter {
public:
  explicit ResultPrinter(bool AsJSON) : AsJSON(AsJSON) {}

  /// Keeps a place for the result that the returned function will be given.
  /// \p Flags are those of the compilation, if there is one.
  std::function<void(CheckResult)> reserve(const std::string &File,
                                           std::optional<LlcFlags> Flags = {}) {
    Slot &Mine =
        Waiting.emplace_back(Slot{File, std::move(Flags), std::nullopt});
    return [this, &Mine](CheckResult Result) {
      Mine.Result = std::move(Result);
      for (; !Waiting.empty() && Waiting.front().Result; Waiting.pop_front())
        print(Waiting.front());
    };
  }

  ExitCode finish() {
    bool HasErrors = !Errors.empty();
    if (AsJSON)
      printJSON(json::Object{{"results", std::move(Results)},
                             {"errors", std::move(Errors)},
                             {"verdicts", Verdicts.json()}});
    else if (Verdicts.total())
      outs() << Verdicts.str() << describeTrust(Trusted) << '\n';
    if (HasErrors)
      return BadUsageOrInput;
    if (Verdicts.findings())
      return FoundSomething;
    return Verdicts[Verdict::Unknown] ? SomethingUnknown : NothingFound;
  }

private:
  struct Slot {
    std::string File;
    std::optional<LlcFlags> Flags;
    std::optional<CheckResult> Result;
  };

  /// A verdict holds only for the way in which the file was compiled.
  static json::Object announce(const Slot &Done) {
    const CheckResult &Result = *Done.Result;
    json::Object Fields{{"file", jsonText(Done.File)},
                        {"triple", jsonText(Result.Triple)}};
    if (!Done.Flags || Result.Outcomes.empty())
      return Fields;
    const LlcFlags &Flags = *Done.Flags;
    StringRef Model = Flags.value("relocation-model");
    Fields["level"] = jsonText(Flags.level());
    Fields["relocation_model"] = jsonText(Model.empty() ? "default" : Model);
    errs() << Done.File << ": " << Result.Triple << ", -O" << Flags.level()
           << ", " << Flags.allocator() << (Model.empty() ? "" : ", ") << Model
           << '\n';
    return Fields;
  }

  void print(const Slot &Done) {
    const std::string &File = Done.File;
    const CheckResult &Result = *Done.Result;
    json::Object Common = announce(Done);
    errs() << Result.Log;
    for (const Outcome &O : Result.Outcomes)
      print(File, Common, O);
    outs().flush();
    // Every allocator meets the same bad input.
    if (Result.Problem.empty() || Result.Problem == LatestProblem)
      return;
    LatestProblem = Result.Problem;
    printError(Result.Problem);
    Errors.push_back(json::Object{{"file", jsonText(File)},
                                  {"message", jsonText(Result.Problem)}});
  }

  void print(const std::string &File, const json::Object &Common,
             const Outcome &O) {
    Verdicts.add(O.Result);
    for (const std::string &Pass : O.Trusted)
      ++Trusted[Pass];
    if (AsJSON) {
      Results.push_back(O);
      for (const auto &[Key, Value] : Common)
        (*Results.back().getAsObject())[Key] = Value;
    }
    if (O.isCorrect() || (AsJSON && !O.IsOracleFault))
      return;
    raw_ostream &OS = AsJSON ? errs() : outs();
    OS << File << ": ";
    printDiagnostic(OS, O);
  }

  bool AsJSON;
  std::deque<Slot> Waiting;
  Tally Verdicts;
  /// By pass, in how many functions.
  TrustTally Trusted;
  json::Array Results;
  json::Array Errors;
  std::string LatestProblem;
};

Expected<ExitCode> runCheck(Arguments &Args) {
  std::vector<std::string> Allocators = readAllocators(Args);
  CheckOptions Check = readCheckOptions(Args);
  Checker Checks(Check, readJobs(Args));
  if (Args.files().empty())
    Args.reject("check needs a file");
  if (Error E = Args.takeError())
    return E;

  ResultPrinter Printer(Args.has("--json"));
  for (const std::string &File : Args.files()) {
    Expected<Source> Read = readInput(File);
    if (!Read) {
      Printer.reserve(File)({{}, toString(Read.takeError()), ""});
      continue;
    }
    auto Input = std::make_shared<const Source>(std::move(*Read));
    LlcFlags Flags = flagsFor(*Input, Args, Check);
    if (Allocators.empty())
      Checks.start(Input, Flags, Printer.reserve(File, Flags));
    for (const std::string &Allocator : Allocators) {
      LlcFlags Own = LlcFlags(Flags).setAllocator(Allocator);
      if (Own.allocator() == Allocator)
        Checks.start(Input, Own, Printer.reserve(File, Own));
      else
        Printer.reserve(File)(
            {{},
             formatv("{0}: --allocator {1} contradicts -run-pass={2}", File,
                     Allocator, Own.value("run-pass"))});
    }
  }
  Checks.finish();
  return Printer.finish();
}

Expected<ExitCode> runVerify(Arguments &Args) {
  CheckOptions Check = readCheckOptions(Args);
  if (Args.files().size() != 2)
    Args.reject("verify needs two files: BEFORE.mir AFTER.mir");
  if (Error E = Args.takeError())
    return E;
  Source Before, After;
  if (Error E = Source::read(Args.files()[0]).moveInto(Before))
    return E;
  if (Error E = Source::read(Args.files()[1]).moveInto(After))
    return E;
  Before.IsMIR = true;
  LlcFlags Flags = flagsFor(Before, Args, Check);
  bool IsOnIR = lonePass(Flags) && startsAtPassOnIR(Flags);
  for (Source *Side : {&Before, &After}) {
    Side->IsMIR =
        !IsOnIR || StringRef(Side->Name).ends_with_insensitive(".mir");
    Side->IsPrinted = true;
  }
  Check.Tested = filePair(std::move(After));

  Checker Checks(Check, 1);
  ResultPrinter Printer(Args.has("--json"));
  Checks.start(std::make_shared<const Source>(std::move(Before)), Flags,
               Printer.reserve(Args.files()[1]));
  Checks.finish();
  return Printer.finish();
}

constexpr OptionSpec ExplainOption = {
    "--explain", "", "also show where an unknown verdict arose"};

} // namespace

Command checkCommand() {
  return {"check",
          "FILE... [-- llc flags]",
          "compile .ll, .bc or .mir files and judge every function",
          {{"--allocator", "A",
            "greedy, basic, fast, pbqp or all (default: as llc chooses)",
            OptionSpec::Adds},
           LlcOption,
           JobsOption,
           SolverOption,
           ExplainOption,
           TimeoutOption,
           MemoryOption},
          "  rafuzz check program.ll -- -O3 -mcpu=znver4\n"
          "  rafuzz check *.bc --allocator all --llc ~/llvm/build/bin/llc\n",
          runCheck};
}

Command verifyCommand() {
  static const std::string Examples =
      formatv("  llc f.ll -stop-before={0} -o before.mir\n"
              "  llc f.ll -stop-after={1} -o after.mir\n"
              "  rafuzz verify before.mir after.mir\n",
              nameOf(Role::PhiElimination), nameOf(Role::SlotColoring));
  return {"verify",
          "BEFORE.mir AFTER.mir [-- llc flags]",
          "judge an allocation that is already made",
          {ExplainOption, TimeoutOption, MemoryOption},
          Examples,
          runVerify};
}

} // namespace rafuzz
