// `check` and `verify`.

#include "harness/cli/FileFindings.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/cli/ResultPrinter.h"
#include "harness/pipeline/SinglePassFlags.h"
#include "harness/problem/Allocator.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Starts the compilations of each module as it is read.
class ProjectChecker : public InputListener {
public:
  ProjectChecker(Arguments &Args, const CheckOptions &Check)
      : Printer(Args.has("--json")), Args(Args), Check(Check),
        Allocators(readAllocators(Args)), Checks(Check, readJobs(Args)) {}

  void onModule(InputModule Next) override {
    auto Input = std::make_shared<const Source>(std::move(Next.Input));
    LlcFlags Flags = flagsFor(*Input, Args, Check, Next.Flags);
    if (Allocators.empty())
      start(Input, Flags, Next.IsPartOfWhole);
    for (const std::string &Allocator : Allocators) {
      LlcFlags Own = LlcFlags(Flags).setAllocator(Allocator);
      if (Own.allocator() == Allocator)
        start(Input, Own, Next.IsPartOfWhole);
      else
        onError(Input->Name,
                formatv("{0}: --allocator {1} contradicts -run-pass={2}",
                        Input->Name, Allocator, Own.value("run-pass")));
    }
  }
  void onError(const std::string &File, const std::string &Message) override {
    Printer.addError(File, Message);
  }
  void onBare(const std::string &File) override { Printer.addBare(File); }
  void onWarning(const std::string &Message) override { printWarning(Message); }

  void finish() { Checks.finish(); }

  ResultPrinter Printer;
  /// With --out.
  std::unique_ptr<FileFindings> Kept;

private:
  void start(const std::shared_ptr<const Source> &Input, const LlcFlags &Flags,
             bool MayBeEmpty) {
    Checks.start(Input, Flags,
                 [=, this,
                  Print = Printer.reserve(
                      Input->Name, Input->isProblem() ? std::nullopt
                                                      : std::optional(Flags))](
                     CheckResult Result) {
                   if (MayBeEmpty && Result.lacksFunctions())
                     Result.Problem.clear();
                   for (Outcome &O : Result.Outcomes)
                     if (Kept)
                       Kept->add(*Input, Flags, O);
                   Print(std::move(Result));
                 });
  }

  const Arguments &Args;
  const CheckOptions &Check;
  std::vector<std::string> Allocators;
  Checker Checks;
};

Expected<ExitCode> runCheck(Arguments &Args) {
  CheckOptions Check = readCheckOptions(Args);
  ProjectChecker Project(Args, Check);
  InputOptions Reading = readInputOptions(Args);
  if (Args.files().empty())
    Args.reject("check needs a file");
  if (Error E = Args.takeError())
    return E;
  if (Args.has("--out"))
    if (Error E = FileFindings::open(Args, Check).moveInto(Project.Kept))
      return E;

  readInputs(Args.files(), Reading, Project);
  Project.finish();
  if (Project.Printer.isEmpty())
    Project.onError(Args.files().front(), describeNoFunction(Args));
  if (Project.Kept)
    if (Error E = Project.Kept->finish())
      Project.onError(Args.text("--out"), toString(std::move(E)));
  return Project.Printer.finish();
}

Expected<ExitCode> runVerify(Arguments &Args) {
  CheckOptions Check = readCheckOptions(Args);
  if (Args.files().size() != 2)
    Args.reject(
        "verify needs two files: BEFORE.mir AFTER.mir, or PROBLEMS ANSWERS");
  if (Error E = Args.takeError())
    return E;
  Source Before, After;
  if (Error E = Source::read(Args.files()[0]).moveInto(Before))
    return E;
  if (Error E = Source::read(Args.files()[1]).moveInto(After))
    return E;
  ResultPrinter Printer(Args.has("--json"));
  if (Before.isProblem() || After.isProblem()) {
    Check.Tested = problem::answerFile(After);
    if (Error E = Check.Tested->accept(Args.llcFlags()))
      return E;
    Printer.reserve(After.Name)(checkContained(std::move(Before), {}, Check));
    return Printer.finish();
  }
  LlcFlags Flags =
      flagsFor({Before.Name, Before.Text, /*IsMIR=*/true}, Args, Check);
  bool IsOnIR = lonePass(Flags) && startsAtPassOnIR(Flags);
  for (Source *Side : {&Before, &After}) {
    Side->IsMIR |= !IsOnIR;
    Side->IsPrinted = true;
  }
  Check.Tested = filePair(std::move(After));

  Checker Checks(Check, 1);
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
          "INPUT... [-- llc flags]",
          "compile files, folders or a whole project and judge every function",
          {{"--allocator", "A",
            "greedy, basic, fast, pbqp or all (default: as llc chooses)",
            OptionSpec::Adds, allocatorChoices()},
           FunctionOption,
           {"--out", "DIR", "store the findings there, with a report"},
           NoReduceOption,
           ClangOption,
           LlcOption,
           ExternalOption,
           JobsOption,
           SolverOption,
           ExplainOption,
           TimeoutOption,
           MemoryOption},
          "  rafuzz check program.ll -- -O3 -mcpu=znver4\n"
          "  rafuzz check *.bc --allocator all --llc ~/llvm/build/bin/llc\n"
          "  rafuzz check build/compile_commands.json --out rafuzz-out\n"
          "  rafuzz check libparser.a --function Parser::next\n",
          runCheck};
}

Command verifyCommand() {
  static const std::string Examples =
      formatv("  llc f.ll -stop-before={0} -o before.mir\n"
              "  llc f.ll -stop-after={1} -o after.mir\n"
              "  rafuzz verify before.mir after.mir\n"
              "  rafuzz verify problems.txt answers.txt\n",
              nameOf(Role::PhiElimination), nameOf(Role::SlotColoring));
  return {"verify",
          "BEFORE.mir AFTER.mir [-- llc flags] | PROBLEMS ANSWERS",
          "judge an allocation that is already made",
          {SolverOption, ExplainOption, TimeoutOption, MemoryOption},
          Examples,
          runVerify};
}

} // namespace rafuzz
