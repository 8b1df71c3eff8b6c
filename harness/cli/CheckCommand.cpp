// `check` and `verify`.

#include "harness/check/Checker.h"
#include "harness/cli/Command.h"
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
  std::function<void(CheckResult)> reserve(const std::string &File) {
    Slot &Mine = Waiting.emplace_back(Slot{File, std::nullopt});
    return [this, &Mine](CheckResult Result) {
      Mine.Result = std::move(Result);
      for (; !Waiting.empty() && Waiting.front().Result; Waiting.pop_front())
        print(Waiting.front().File, *Waiting.front().Result);
    };
  }

  ExitCode finish() {
    bool HasErrors = !Errors.empty();
    if (AsJSON)
      printJSON(json::Object{{"results", std::move(Results)},
                             {"errors", std::move(Errors)},
                             {"verdicts", Verdicts.json()}});
    else if (Verdicts.total())
      outs() << Verdicts.str() << '\n';
    if (HasErrors)
      return BadUsageOrInput;
    if (Verdicts.findings())
      return FoundSomething;
    return Verdicts[Verdict::Unknown] ? SomethingUnknown : NothingFound;
  }

private:
  struct Slot {
    std::string File;
    std::optional<CheckResult> Result;
  };

  void print(const std::string &File, const CheckResult &Result) {
    errs() << Result.Log;
    for (const Outcome &O : Result.Outcomes)
      print(File, O);
    outs().flush();
    // Every allocator meets the same bad input.
    if (Result.Problem.empty() || Result.Problem == LatestProblem)
      return;
    LatestProblem = Result.Problem;
    printError(Result.Problem);
    Errors.push_back(json::Object{{"file", jsonText(File)},
                                  {"message", jsonText(Result.Problem)}});
  }

  void print(const std::string &File, const Outcome &O) {
    Verdicts.add(O.Result);
    if (AsJSON) {
      Results.push_back(O);
      (*Results.back().getAsObject())["file"] = jsonText(File);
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
  json::Array Results;
  json::Array Errors;
  std::string LatestProblem;
};

Expected<ExitCode> runCheck(Arguments &Args) {
  std::vector<std::string> Allocators =
      Args.choices("--allocator", allocatorNames());
  Checker Checks(readCheckOptions(Args), readJobs(Args));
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
    LlcFlags Flags = flagsFor(*Input, Args);
    if (Allocators.empty())
      Checks.start({Input, Flags, nullptr}, Printer.reserve(File));
    for (const std::string &Allocator : Allocators)
      Checks.start({Input, LlcFlags(Flags).setAllocator(Allocator), nullptr},
                   Printer.reserve(File));
  }
  Checks.finish();
  return Printer.finish();
}

Expected<ExitCode> runVerify(Arguments &Args) {
  Checker Checks(readCheckOptions(Args), 1);
  if (Args.files().size() != 2)
    Args.reject("verify needs two files: BEFORE.mir AFTER.mir");
  if (Error E = Args.takeError())
    return E;
  Source Before, After;
  if (Error E = Source::read(Args.files()[0]).moveInto(Before))
    return E;
  if (Error E = Source::read(Args.files()[1]).moveInto(After))
    return E;
  LlcFlags Flags = flagsFor(Before, Args);
  if (!lonePass(Flags) || !startsAtPassOnIR(Flags))
    Before.IsMIR = After.IsMIR = true;
  Task Pair{std::make_shared<const Source>(std::move(Before)), Flags,
            std::make_shared<const Source>(std::move(After))};

  ResultPrinter Printer(Args.has("--json"));
  Checks.start(std::move(Pair), Printer.reserve(Args.files()[1]));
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
            "greedy, basic, fast, pbqp or all (default: as llc chooses)"},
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
  return {"verify",
          "BEFORE.mir AFTER.mir [-- llc flags]",
          "judge an allocation that is already made",
          {ExplainOption, TimeoutOption, MemoryOption},
          "  llc f.ll -stop-before=phi-node-elimination -o before.mir\n"
          "  llc f.ll -stop-after=stack-slot-coloring -o after.mir\n"
          "  rafuzz verify before.mir after.mir\n",
          runVerify};
}

} // namespace rafuzz
