#include "harness/cli/Command.h"
#include "harness/triage/Catalogue.h"
#include "harness/triage/Census.h"

using namespace llvm;

namespace rafuzz {

static Expected<ExitCode> runBugs(Arguments &Args) {
  if (!Args.files().empty() || !Args.llcFlags().empty())
    Args.reject("bugs takes no files and no llc flags");
  if (Args.has("--markdown") && Args.has("--json"))
    Args.reject("--markdown does not work with --json");
  if (Error E = Args.takeError())
    return E;
  if (Args.has("--markdown")) {
    outs() << censusInMarkdown(knownBugs());
  } else if (Args.has("--json")) {
    json::Array All;
    for (const KnownBug &Bug : knownBugs())
      All.push_back(Bug.excuse());
    printJSON(json::Object{{"bugs", std::move(All)}});
  } else {
    for (const KnownBug &Bug : knownBugs())
      outs() << Bug.excuse().str() << '\n';
  }
  return NothingFound;
}

Command bugsCommand() {
  return {"bugs",
          "",
          "list the bugs of LLVM that rafuzz recognizes",
          {{"--markdown", "", "count and tabulate those that it has found"}},
          "  rafuzz bugs | grep riscv\n",
          runBugs};
}

} // namespace rafuzz
