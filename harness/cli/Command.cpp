#include "harness/cli/Command.h"

#include "harness/guided/FuzzerInput.h"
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

CheckOptions readCheckOptions(Arguments &Args, Limits Defaults) {
  CheckOptions Options;
  if (Args.has("--llc")) {
    ErrorOr<std::string> Path = sys::findProgramByName(Args.text("--llc"));
    if (Path && sys::fs::can_execute(*Path))
      Options.Llc = *Path;
    else
      Args.reject("--llc: '" + Args.text("--llc") + "' is not a program");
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
  return Args.llcFlags().empty() ? LlcFlags::fromFirstLine(Input.Text)
                                 : Args.llcFlags();
}

void printJSON(json::Object Fields) {
  outs() << formatv("{0:2}\n", json::Value(std::move(Fields)));
}

void printError(const Twine &Message) {
  outs().flush();
  errs() << "rafuzz: error: " << Message << '\n';
}

} // namespace rafuzz
