#include "harness/campaign/Journal.h"
#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/cli/ProgressLine.h"
#include "harness/compare/Comparer.h"
#include "harness/problem/Allocator.h"

using namespace llvm;

namespace rafuzz {

namespace {

LlcFlags readSideFlags(Arguments &Args, StringRef Option,
                       const Compiler &Tested) {
  LlcFlags Own = Args.flags(Option);
  if (Error E = Tested.accept(Own))
    Args.reject(Option + ": " + toString(std::move(E)));
  for (const LlcFlags::Flag &Each : Own.all())
    if (is_contained(SpanFlags, Each.Name) || Each.Name == "mtriple" ||
        Each.Name == "march")
      Args.reject(Option + ": both sides must have the same -" + Each.Name);
    else if (Args.llcFlags().has(Each.Name))
      Args.reject(Option + ": -" + Each.Name + " is given for both sides too");
  return Own;
}

void readSides(Arguments &Args, CompareOptions &Options) {
  bool AreExternal = Args.has("--external");
  std::vector<std::string> Compilers =
      Args.texts(AreExternal ? "--external" : "--llc");
  Options.Old = Options.New.Check =
      Args.files().empty() ? readCaseLimits(Args) : readCheckOptions(Args);
  if (Compilers.size() == 2)
    Options.Old.Tested =
        AreExternal ? findExternal(Args, Compilers.front(), Options.Old.Bounds)
                    : findLlc(Args, Compilers.front());
  Options.OldFlags = readSideFlags(Args, "--old-flags", *Options.Old.Tested);
  Options.NewFlags =
      readSideFlags(Args, "--new-flags", *Options.New.Check.Tested);
  if (Compilers.size() > 2 ||
      (Compilers.size() < 2 &&
       Options.OldFlags.words() == Options.NewFlags.words()))
    Args.reject("compare needs two compilers, as --llc OLD --llc NEW or "
                "--external OLD --external NEW, or one "
                "with --old-flags or --new-flags");
  if (!Options.OldFlags.has("regalloc") && !Options.NewFlags.has("regalloc"))
    return;
  if (Args.has("--allocator"))
    Args.reject("--allocator contradicts a -regalloc for one side");
  for (LlcFlags *Own : {&Options.OldFlags, &Options.NewFlags}) {
    std::string Allocator = LlcFlags(Args.llcFlags()).append(*Own).allocator();
    Own->remove("regalloc").setAllocator(Allocator).set("regalloc", Allocator);
  }
}

CompareOptions readCompareOptions(Arguments &Args) {
  CompareOptions Options;
  CampaignOptions &New = Options.New;
  readBudget(Args, New);
  New.Folder = Args.text("--out", "rafuzz-compare");
  readSides(Args, Options);
  if (Args.files().empty()) {
    New.Space = readCaseSpace(Args, {Options.Old, New.Check});
    if (const problem::AnsweringCompiler *Own = New.Check.Tested->answering())
      New.Space.Allocators = {Own->support().Name};
    if (Options.NewFlags.has("regalloc"))
      New.Space.Allocators = {Options.NewFlags.allocator()};
    for (StringRef Option : {"--function", "--clang"})
      if (Args.has(Option))
        Args.reject(Option + " needs files to compare on");
    return Options;
  }
  New.Seconds = Args.seconds("--time");
  New.Space.Flags = Args.llcFlags();
  for (StringRef Option :
       {"--target", "--machine", "--seed", "--size", "--options", "--cases"})
    if (Args.has(Option))
      Args.reject(Option + " is for generated functions, and not for files");
  return Options;
}

OwnCode readOwnCode(Arguments &Args, const CheckOptions &Check,
                    json::Array &Errors) {
  auto FlagsFor = [&,
                   Allocators = readAllocators(Args)](const InputModule &Each) {
    LlcFlags Flags = flagsFor(Each.Input, Args, Check, Each.Flags);
    std::vector<LlcFlags> All(std::max<size_t>(Allocators.size(), 1), Flags);
    for (auto [Own, Allocator] : zip(All, Allocators))
      Own.setAllocator(Allocator);
    return All;
  };
  auto OnError = [&](const std::string &File, const std::string &Message) {
    printError(Message);
    Errors.push_back(
        json::Object{{"file", jsonText(File)}, {"message", jsonText(Message)}});
  };
  return {Args.files(), readInputOptions(Args), FlagsFor, OnError,
          printWarning};
}

Expected<ExitCode> runCompare(Arguments &Args) {
  CompareOptions Options = readCompareOptions(Args);
  json::Array Errors;
  OwnCode Code = readOwnCode(Args, Options.Old, Errors);
  if (Error E = Args.takeError())
    return E;
  auto Lock = Journal::open(Options.New.Folder);
  if (!Lock)
    return Lock.takeError();

  auto Title = [](const CheckOptions &Side, const LlcFlags &Own) {
    return Side.Tested->title() + Own.command().substr(strlen("llc"));
  };
  errs() << "Comparing " << Title(Options.Old, Options.OldFlags)
         << " (old) and " << Title(Options.New.Check, Options.NewFlags)
         << " (new)";
  if (Code.Paths.empty())
    errs() << " with seed " << Options.New.Space.Seed;
  errs() << '\n';
  ProgressLine Line;
  Options.OnProgress = [&](const Comparison &Now) {
    Line.show(Now.Seconds, Now.progress());
  };
  Expected<Comparison> Result =
      Code.Paths.empty() ? compareCases(Options) : compareFiles(Options, Code);
  Line.clear();
  if (!Result)
    return Result.takeError();
  bool HasErrors = !Errors.empty();
  if (HasErrors)
    Result->Gaps.emplace_back("some inputs have errors");
  if (Args.has("--json")) {
    json::Object Fields = Result->json();
    Fields["errors"] = std::move(Errors);
    printJSON(std::move(Fields));
  } else {
    Result->print(outs());
  }
  if (HasErrors)
    return BadUsageOrInput;
  if (Result->hasBroken())
    return FoundSomething;
  return Result->gaps().empty() ? NothingFound : SomethingUnknown;
}

} // namespace

Command compareCommand() {
  return {
      "compare",
      "[INPUT...] --llc OLD --llc NEW [-- llc flags]",
      "run the same cases, or your own code, on two compilers",
      withCaseOptions(
          {{"--llc", "PATH", "twice: the old compiler, and then the new one",
            OptionSpec::Adds},
           {"--external", "PROGRAM",
            "twice: the same for allocators of neutral problems",
            OptionSpec::Adds},
           {"--old-flags", FlagsValue, "llc flags for the old side only",
            OptionSpec::Adds},
           {"--new-flags", FlagsValue, "llc flags for the new side only",
            OptionSpec::Adds},
           FunctionOption,
           ClangOption,
           TimeOption,
           CasesOption,
           JobsOption,
           NoReduceOption,
           {"--out", "DIR", "where differences go (default: rafuzz-compare)"},
           TimeoutOption,
           MemoryOption}),
      "  rafuzz compare --llc main/bin/llc --llc patched/bin/llc --time 30s\n"
      "  rafuzz compare sqlite3.bc --llc main/bin/llc --llc patched/bin/llc\n"
      "  rafuzz compare build/ --new-flags -split-spill-mode=size\n",
      runCompare};
}

} // namespace rafuzz
