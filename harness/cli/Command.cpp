#include "harness/cli/Command.h"

#include "harness/campaign/Campaign.h"
#include "harness/cases/FuzzerInput.h"
#include "harness/pipeline/LlcOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <cmath>

using namespace llvm;

namespace rafuzz {

unsigned readJobs(Arguments &Args) {
  return Args.number("-j", 1, 1024).value_or(availableCores());
}

unsigned readSize(Arguments &Args) {
  return Args.number("--size", 1, 100'000).value_or(GeneratorOptions().Size);
}

void readBudget(Arguments &Args, CampaignOptions &Options) {
  Options.Cases = Args.number("--cases", 1);
  Options.Seconds = Args.seconds("--time");
  if (!Options.Cases && !Options.Seconds)
    Options.Seconds = 60;
  Options.Jobs = readJobs(Args);
  Options.Reduces = !Args.has("--no-reduce");
}

std::string findLlc(Arguments &Args, StringRef Name) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (Path && sys::fs::can_execute(*Path))
    return *Path;
  Args.reject("--llc: '" + Name + "' is not a program");
  return "";
}

CheckOptions readCheckOptions(Arguments &Args, Limits Defaults) {
  CheckOptions Options;
  if (Args.has("--llc")) {
    Options.Llc = findLlc(Args, Args.text("--llc"));
  } else if (Expected<ScopedOptions> Scope =
                 ScopedOptions::apply(Args.llcFlags());
             !Scope) {
    Args.reject(toString(Scope.takeError()));
  }

  std::string Solver = Args.text("--solver", "sample");
  if (Solver != "sample" && Solver != "always")
    Args.reject("--solver takes sample or always, not '" + Solver + "'");
  Options.AlwaysSolve = Solver == "always";
  Options.Explain = Args.has("--explain");
  Options.Bounds.CPUSeconds =
      std::ceil(Args.seconds("--timeout").value_or(Defaults.CPUSeconds));
  Options.Bounds.Megabytes =
      Args.number("--memory", 512, 1 << 30).value_or(Defaults.Megabytes);
  return Options;
}

Expected<Source> readInput(StringRef Path) {
  Expected<Source> Input = Source::read(Path);
  if (!Input || input::targetOf(arrayRefFromStringRef(Input->Text)).empty())
    return Input;
  Expected<std::string> MIR = input::toMIR(arrayRefFromStringRef(Input->Text));
  if (!MIR)
    return createFileError(Path, MIR.takeError());
  return Source{Input->Name, std::move(*MIR), /*IsMIR=*/true};
}

LlcFlags flagsFor(const Source &Input, const Arguments &Args) {
  const LlcFlags &Given = Args.llcFlags();
  if (Given.has("mtriple") || Given.has("march"))
    return Given;
  LlcFlags Stored = LlcFlags::fromFirstLine(Input.Text);
  if (Given.has("regalloc") && !Stored.empty())
    Stored.setAllocator(Given.value("regalloc"));
  // A span from two commands need not make sense.
  bool ChoosesSpan = Given.choosesStart() || Given.has("stop-before") ||
                     Given.has("stop-after");
  return (ChoosesSpan ? targetFlags(Stored) : Stored).append(Given);
}

void printJSON(json::Object Fields) {
  outs() << formatv("{0:2}\n", json::Value(std::move(Fields)));
}

void printError(const Twine &Message) {
  outs().flush();
  errs() << "rafuzz: error: " << Message << '\n';
}

void printWarning(const Twine &Message) {
  outs().flush();
  errs() << "rafuzz: warning: " << Message << '\n';
}

} // namespace rafuzz
