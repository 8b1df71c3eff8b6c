#include "harness/cli/Help.h"
#include "oracles/Solver.h"
#include "support/Targets.h"

#include "llvm/ADT/SmallVectorExtras.h"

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

static Expected<ExitCode> run(ArrayRef<std::string> Words) {
  std::vector<Command> All = commands();
  if (Words.empty()) {
    printOverview(errs(), All);
    return BadUsageOrInput;
  }
  if (Words.front() == "help" && Words.size() == 2)
    return run({Words.back(), "--help"});
  if (is_contained({"--help", "-h", "help"}, Words.front())) {
    printOverview(outs(), All);
    return NothingFound;
  }
  if (Words.front() == "--version") {
    outs() << "rafuzz " RAFUZZ_VERSION " (LLVM " LLVM_VERSION_STRING ", Z3 "
           << solver::version() << ")\n";
    return NothingFound;
  }
  if (Words.front() == "--man") {
    printManPage(outs(), All, RAFUZZ_VERSION);
    return NothingFound;
  }
  if (Words.front() == "--completion") {
    if (Words.size() != 2 || !is_contained({"bash", "zsh"}, Words.back()))
      return createStringError("--completion takes bash or zsh");
    (Words.back() == "bash" ? printBashCompletion : printZshCompletion)(outs(),
                                                                        All);
    return NothingFound;
  }
  for (const Command &Each : All) {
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
    printHelp(outs(), Each);
    return NothingFound;
  }
  return createStringError(
      "unknown command '" + Words.front() + "'; " +
      suggestionFor(Words.front(),
                    map_to_vector(All, std::mem_fn(&Command::Name))) +
      "'rafuzz --help' lists them");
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
