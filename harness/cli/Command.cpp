#include "harness/cli/Command.h"

#include "harness/campaign/Campaign.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/exhibit/Reporter.h"
#include "harness/pipeline/LlcOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <cmath>

using namespace llvm;

namespace rafuzz {

StringRef targetChoices() {
  static const std::string Words = join(Generator::targetNames(), " ");
  return Words;
}

StringRef allocatorChoices() {
  static const std::string Words = join(allocatorNames(), " ") + " all";
  return Words;
}

StringRef passChoices() {
  static const std::string Words = join(describedPassNames(), " ");
  return Words;
}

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

std::shared_ptr<const Compiler> findLlc(Arguments &Args, StringRef Name,
                                        StringRef Option) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (Path && sys::fs::can_execute(*Path))
    return outsideCompiler(*Path);
  Args.reject(Option + ": '" + Name + "' is not a program");
  return builtInCompiler();
}

std::shared_ptr<const Compiler> readReference(Arguments &Args) {
  if (!Args.has("--reference"))
    return nullptr;
  if (Args.has("--external"))
    return findExternal(Args, Args.text("--reference"), readBounds(Args, {}),
                        "--reference");
  auto Reference = findLlc(Args, Args.text("--reference"), "--reference");
  // It would excuse nothing, and every old bug would look new.
  if (Reference->version().empty())
    Args.reject("--reference: '" + Reference->title() +
                "' does not answer -version as an llc does");
  return Reference;
}

InputOptions readInputOptions(Arguments &Args) {
  return {Args.text("--clang"), readJobs(Args)};
}

std::string describeNoFunction(const Arguments &Args) {
  return Args.has("--function")
             ? "no function is named '" +
                   join(Args.texts("--function"), "' or '") + "'"
             : Source::NoFunctions.str() + " in any input";
}

Limits readBounds(Arguments &Args, Limits Defaults) {
  Limits Bounds;
  Bounds.CPUSeconds =
      std::ceil(Args.seconds("--timeout").value_or(Defaults.CPUSeconds));
  Bounds.Megabytes =
      Args.number("--memory", 512, 1 << 30).value_or(Defaults.Megabytes);
  return Bounds;
}

CheckOptions readCheckOptions(Arguments &Args, Limits Defaults) {
  CheckOptions Options;
  Options.Bounds = readBounds(Args, Defaults);
  if (Args.has("--llc") && Args.has("--external"))
    Args.reject("--external takes the place of --llc");
  else if (Args.has("--llc"))
    Options.Tested = findLlc(Args, Args.text("--llc"));
  else if (Args.has("--external"))
    Options.Tested =
        findExternal(Args, Args.text("--external"), Options.Bounds);
  if (Error E = Options.Tested->accept(Args.llcFlags()))
    Args.reject(toString(std::move(E)));

  Options.Looks.AlwaysSolve = Args.choice(SolverOption) == "always";
  Options.Looks.Explain = Args.has("--explain");
  Options.Looks.Functions = Args.texts("--function");
  return Options;
}

std::vector<std::string> readAllocators(Arguments &Args) {
  std::vector<std::string> Chosen =
      Args.choices("--allocator", allocatorNames());
  if (!Chosen.empty() && Args.has("--external"))
    Args.reject("--allocator does not work with --external");
  for (const std::string &Allocator : Chosen) {
    LlcFlags After = LlcFlags(Args.llcFlags()).setAllocator(Allocator);
    for (const LlcFlags::Flag &Each : Args.llcFlags().all())
      if ((Each.Name == "regalloc" && Each.Value != "default" &&
           Each.Value != Allocator) ||
          (Each.Name == "optimize-regalloc" &&
           After.optimizesAllocation() !=
               Args.llcFlags().optimizesAllocation()))
        Args.reject("--allocator " + Allocator + " contradicts -" + Each.Name +
                    "=" + Each.Value);
  }
  return Chosen;
}

FileFlags readFileFlags(const Source &Input, const Arguments &Args) {
  FileFlags Stored = FileFlags::read(Input.Text, Args.llcFlags());
  if (!Stored.Refused.empty())
    printWarning(Input.Name + ":1: " + Stored.warning());
  // The caller adds the given flags.
  for (const LlcFlags::Flag &Each : Args.llcFlags().all())
    if (!isHarmless(Each))
      Stored.Accepted.remove(Each.Name);
  return Stored;
}

/// If the module cannot be read, its compilation will say why.
static LlcFlags withImpliedFlags(const Source &Input, LlcFlags Flags,
                                 const CheckOptions &Check) {
  if (Input.IsMIR || Flags.value("x") == "mir" ||
      (Flags.has("O") && Flags.has("relocation-model")))
    return Flags;
  auto Infer = [&]() -> Expected<std::string> {
    Expected<LlcFlags> Implied =
        Check.Tested->impliedFlags(Input, Check.request(Flags));
    if (!Implied)
      return Implied.takeError();
    return "# " + Implied->command();
  };
  std::string Command =
      expectedToOptional(callContained(Check.Bounds, Infer)).value_or("");
  LlcFlags Implied = FileFlags::read(Command).Accepted;
  for (const LlcFlags::Flag &Each : Implied.all())
    if (!Flags.has(Each.Name))
      Flags.add(Each);
  // At -O0 llc takes no other allocator than fast without being told to.
  if (Implied.has("O") && Flags.has("regalloc") &&
      !Flags.has("optimize-regalloc") && !Flags.optimizesAllocation() &&
      Flags.allocator() != "fast")
    Flags.set("optimize-regalloc", "1");
  return Flags;
}

LlcFlags flagsFor(const Source &Input, const Arguments &Args,
                  const CheckOptions &Check, const LlcFlags &Project) {
  if (Check.Tested->traits().IsNeutral)
    return {};
  LlcFlags Given = Args.llcFlags();
  for (const LlcFlags::Flag &Each : Project.all())
    if (!Args.llcFlags().has(Each.Name))
      Given.add(Each);
  if (Given.has("mtriple") || Given.has("march") ||
      !FileFlags::read(Input.Text).HasCommand)
    return withImpliedFlags(Input, Given, Check);
  LlcFlags Stored = readFileFlags(Input, Args).Accepted;
  if (Given.has("regalloc"))
    Stored.setAllocator(Given.value("regalloc"));
  // A span from two commands need not make sense.
  return (Given.choosesStart() || Given.choosesStop() ? targetFlags(Stored)
                                                      : Stored)
      .append(Given);
}

Error publishReport(const History &All, const CampaignOptions &Options) {
  if (Error E =
          writeReport(All, Options.Folder, Options.Check, Options.Space.Flags))
    return createStringError("cannot write the report: " +
                             toString(std::move(E)));
  size_t NumLeft = count_if(All.Findings, [](const History::Entry &Each) {
    return Each.Stored && Each.Stored->awaitsReduction();
  });
  const Compiler &Tested = *Options.Check.Tested;
  std::string Program = Tested.program();
  if (NumLeft && Options.Reduces)
    errs() << formatv(
        "Not fully reduced: {0}. To go on: rafuzz reduce {1}{2}\n", NumLeft,
        Options.Folder,
        Program.empty()
            ? ""
            : (Tested.traits().IsNeutral ? " --external " : " --llc ") +
                  quotedForShell(Program));
  errs() << "Report: " << Options.Folder << "/index.html\n";
  return Error::success();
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
