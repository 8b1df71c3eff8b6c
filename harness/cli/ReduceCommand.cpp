#include "harness/cli/ProblemOptions.h"
#include "harness/cli/StoredFindings.h"
#include "harness/process/Interruption.h"
#include "harness/reduce/Reducer.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace rafuzz {
namespace {

using Clock = std::chrono::steady_clock;

/// The first finding, in the function that \p Check names, if any.
Expected<Outcome> findFailure(const Candidate &C, const CheckOptions &Check) {
  std::string Function = join(Check.Looks.Functions, "' or '");
  CheckResult Result = checkContained(C.Input, C.Flags, Check);
  for (Outcome &O : Result.Outcomes)
    if (isFinding(O.Result))
      return std::move(O);
  if (!Result.Problem.empty())
    return createStringError(Result.Problem);
  return createStringError(
      C.Input.Name + ": nothing to reduce: no finding" +
      (Function.empty() ? "" : " in function '" + Function + "'") + " with '" +
      (C.Input.isProblem() ? Check.Tested->title() : C.Flags.command()) + "'");
}

Error checkOutput(StringRef Input, StringRef Output) {
  if (sys::fs::equivalent(Input, Output))
    return createStringError("-o names the input, which is never overwritten");
  if (Output == "-" || sys::fs::is_directory(Output))
    return createStringError("-o takes the name of a file");
  if (sys::fs::exists(Output) && !sys::fs::is_regular_file(Output))
    return createStringError("-o takes a regular file, and " + Output +
                             " is a device or a pipe");
  StringRef Folder = sys::path::parent_path(Output);
  if (auto Problem = sys::fs::access(Folder.empty() ? "." : Folder,
                                     sys::fs::AccessMode::Write))
    return createFileError(Output, Problem);
  return Error::success();
}

/// Replaces \p Destination, to which \p Path leads, in one step.
Error save(StringRef Path, StringRef Destination, const Reduced &Best) {
  return replaceFile(Destination, Best.IsMIR == Path.ends_with(".mir") ||
                                          problem::isProblemText(Best.Text)
                                      ? Best.Text
                                  : Best.IsMIR ? asMIRInPlaceOfIR(Best.Text)
                                               : asIRInPlaceOfMIR(Best.Text));
}

void printResult(const Reduced &Best, StringRef Output, double Seconds,
                 bool IsComplete, bool AsJSON) {
  if (AsJSON) {
    json::Object Fields{{"output", jsonText(Output)},
                        {"language", problem::isProblemText(Best.Text)
                                         ? "problem"
                                     : Best.IsMIR ? "mir"
                                                  : "ir"},
                        {"result", Best.What},
                        {"seconds", Seconds},
                        {"instructions_before", Best.InstructionsBefore},
                        {"instructions", Best.Instructions},
                        {"complete", IsComplete}};
    return printJSON(std::move(Fields));
  }
  printDiagnostic(outs(), Best.What);
  outs() << Output << ": "
         << formatv("{0} instructions{1}, from {2}", Best.Instructions,
                    Best.IsMIR ? "" : " of IR", Best.InstructionsBefore)
         << (Best.IsMIR || Output.ends_with(".ll")
                 ? ""
                 : ", since the fault does not survive as MIR")
         << formatv(", after {0:f1} s", Seconds)
         << (IsComplete ? "\n" : " (stopped early)\n");
}

Expected<ExitCode> runReduce(Arguments &Args) {
  bool IsFolder =
      Args.files().size() == 1 && sys::fs::is_directory(Args.files().front());
  CheckOptions Check = readCheckOptions(
      Args, IsFolder ? StoredFindings::DefaultLimits : Limits());
  std::optional<double> Limit = Args.seconds("--time");
  std::string Output = Args.text("-o");
  if (Args.files().size() != 1 || (Output.empty() && !IsFolder))
    Args.reject(
        "reduce needs one file, and -o for the result; or the folder of a "
        "finding or a campaign");
  if (Error E = Args.takeError())
    return E;
  if (Output.empty())
    return reduceFolder(Args, Check, Limit);
  Candidate Start;
  std::string Path = Args.files().front();
  bool WantsIR = Output.ends_with(".ll");
  if (IsFolder)
    Path = WantsIR && sys::fs::exists(Path + "/repro.ll")
               ? Path + "/repro.ll"
               : FindingStore::reproducerIn(Path);
  if (Error E = readInput(Path).moveInto(Start.Input))
    return E;
  if (Error E = checkOutput(Start.Input.Name, Output))
    return E;
  std::string Destination;
  if (Error E = resolveOutput(Output).moveInto(Destination))
    return E;
  Start.Flags = flagsFor(Start.Input, Args, Check);
  if (Start.Flags.has("x"))
    Start.Input.IsMIR = Start.Flags.value("x") == "mir";

  auto Seconds = [Began = Clock::now()] {
    return std::chrono::duration<double>(Clock::now() - Began).count();
  };
  Expected<Outcome> Failure = findFailure(Start, Check);
  if (!Failure)
    return Failure.takeError();
  Check.Looks.Functions.clear();
  errs() << "Reducing " << Failure->Function << ": " << Failure->title()
         << '\n';

  Interruption Signals;
  std::string Unsaved;
  bool IsTerminal = sys::Process::StandardErrIsDisplayed();
  Goal Aim{*Failure, Check};
  Aim.Wants = WantsIR ? Goal::IR : Goal::MIR;
  Reducer Work(Start, Aim, [&](const Reduced &Best) {
    Unsaved = toString(save(Output, Destination, Best));
    if (IsTerminal)
      errs() << "\033[K" << Best.Instructions << " instructions\r";
  });
  while (Work.isRunning() && Unsaved.empty() && !Interruption::Happened &&
         !(Limit && Seconds() >= *Limit))
    Work.wait(std::chrono::milliseconds(100));
  errs() << (IsTerminal ? "\033[K" : "");
  if (!Unsaved.empty())
    return createStringError(Unsaved);
  if (!Work.best())
    return createStringError(Work.problem().empty()
                                 ? "stopped before the first result"
                                 : Work.problem());
  if (!Work.problem().empty())
    printWarning(Work.problem());
  printResult(*Work.best(), Output, Seconds(),
              !Work.isRunning() && Work.problem().empty(), Args.has("--json"));
  return NothingFound;
}

} // namespace

Command reduceCommand() {
  return {
      "reduce",
      "FILE -o OUT | FOLDER [-- llc flags]",
      "shrink a failing file, or stored findings, and keep the signature",
      {{"-o", "OUT", "where the smallest result so far is kept; .ll keeps IR"},
       {"--function", "NAME", "which one (default: the first that fails)"},
       {"--time", "TIME", "stop after this long (default: when done)"},
       LlcOption,
       ExternalOption,
       JobsOption,
       TimeoutOption,
       MemoryOption},
      "  rafuzz reduce program.bc -o small.mir -- -O2\n"
      "  rafuzz reduce crash.mir -o small.mir --llc llc-19\n"
      "  rafuzz reduce rafuzz-out\n",
      runReduce};
}

} // namespace rafuzz
