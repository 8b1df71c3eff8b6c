#include "harness/cli/Command.h"
#include "oracles/Solver.h"
#include "support/Targets.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace rafuzz;

static std::vector<Command> commands() {
  std::vector<Command> All = {
      fuzzCommand(),   checkCommand(),  verifyCommand(), genCommand(),
      reduceCommand(), liftCommand(),   replayCommand(), compareCommand(),
      rankCommand(),   reportCommand(), bugsCommand()};
  for (Command &Each : All) {
    Each.Options.push_back({"--json", "", "print one JSON object"});
    Each.Options.push_back({"--help", "", "print this help"});
  }
  return All;
}

static void printOverview(raw_ostream &OS) {
  OS << "rafuzz tests register allocators: LLVM's, or your own.\n\n"
        "usage: rafuzz COMMAND [options]\n\n";
  for (const Command &Each : commands())
    OS << formatv("  {0,-8} {1}\n", Each.Name, Each.Summary);
  OS << "\n'rafuzz COMMAND --help' lists the options, and 'rafuzz --version' "
        "the versions.\n"
        "Exit codes: 0 nothing found, 1 a finding, 2 bad usage or input, "
        "3 something unknown.\n";
}

static void printHelp(const Command &Chosen) {
  outs() << formatv("rafuzz {0}: {1}\n\nusage: rafuzz {0} [options] {2}\n\n",
                    Chosen.Name, Chosen.Summary, Chosen.Operands);
  for (const OptionSpec &Option : Chosen.Options)
    outs() << formatv("  {0,-16} {1}\n",
                      (Option.Name + " " + Option.Value).str(), Option.Help);
  outs() << "\nexamples:\n" << Chosen.Examples;
}

static Expected<ExitCode> run(ArrayRef<std::string> Words) {
  if (Words.empty()) {
    printOverview(errs());
    return BadUsageOrInput;
  }
  if (Words.front() == "help" && Words.size() == 2)
    return run({Words.back(), "--help"});
  if (is_contained({"--help", "-h", "help"}, Words.front())) {
    printOverview(outs());
    return NothingFound;
  }
  if (Words.front() == "--version") {
    outs() << "rafuzz " RAFUZZ_VERSION " (LLVM " LLVM_VERSION_STRING ", Z3 "
           << solver::version() << ")\n";
    return NothingFound;
  }
  for (const Command &Each : commands()) {
    if (Each.Name != Words.front())
      continue;
    initializeLLVM();
    Expected<Arguments> Args =
        Arguments::parse(Words.drop_front(), Each.Options);
    if (!Args)
      return Args.takeError();
    for (const std::string &Warning : Args->warnings())
      printWarning(Warning);
    if (!Args->has("--help"))
      return Each.Run(*Args);
    printHelp(Each);
    return NothingFound;
  }
  return createStringError("unknown command '" + Words.front() +
                           "'; 'rafuzz --help' lists them");
}

static bool hasOption(ArrayRef<std::string> Words, StringRef Name) {
  return find(Words, Name) < find(Words, "--");
}

static ExitCode runAndReport(ArrayRef<std::string> Words) {
  Expected<ExitCode> Code = run(Words);
  outs().flush();
  if (std::error_code Problem = outs().error()) {
    outs().clear_error();
    consumeError(Code.takeError());
    printError("cannot write the output: " + Problem.message());
    return BadUsageOrInput;
  }
  if (Code)
    return *Code;
  std::string Message = toString(Code.takeError());
  printError(Message);
  if (hasOption(Words, "--json"))
    printJSON(json::Object{
        {"errors", json::Array{json::Object{{"message", jsonText(Message)}}}}});
  return BadUsageOrInput;
}

int main(int Count, char **Values) {
  std::vector<std::string> Words(Values + 1, Values + Count);
  ExitCode Code = runAndReport(Words);
  // To git, every small code but 0 and 125 means that the commit is bad.
  if (hasOption(Words, "--bisect") && Code == BadUsageOrInput)
    return BisectionImpossible;
  return Code;
}
