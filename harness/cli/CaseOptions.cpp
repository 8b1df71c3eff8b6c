#include "harness/cli/CaseOptions.h"

#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <random>

using namespace llvm;

namespace rafuzz {

static constexpr OptionSpec TuningOption = {
    "--options", "WHICH",
    "vary the allocators' options: none, offered (default) or all",
    OptionSpec::Overrides, "none offered all"};

std::vector<OptionSpec> withCaseOptions(ArrayRef<OptionSpec> Others) {
  static const std::string Targets =
      join(Generator::targetNames(), ", ") +
      " or all (default: " + join(Generator::defaultTargetNames(), ",") + ")";
  std::vector<OptionSpec> All = {
      {"--target", "T", Targets, OptionSpec::Adds, targetChoices()},
      {"--allocator", "A", "greedy, basic, fast, pbqp or all (default)",
       OptionSpec::Adds, allocatorChoices()},
      {"--seed", "N", "the same seed gives the same cases (default: random)"},
      SizeOption,
      MachineOption,
      TuningOption};
  append_range(All, Others);
  return All;
}

Limits readCaseBounds(Arguments &Args) {
  unsigned Size = readSize(Args);
  return readBounds(Args, {std::max(3U, Size / 30), std::max(1024U, Size / 4)});
}

CheckOptions readCaseLimits(Arguments &Args) {
  return readCheckOptions(Args, readCaseBounds(Args));
}

static Execution readExecution(Arguments &Args, const Compiler &Tested) {
  std::string How = Args.choice(ExecuteOption, "sample");
  if (How == "sample")
    return Execution::Sample;
  if (How == "real" && !Tested.traits().IsLinkedIn)
    Args.reject("--execute real does not work with --llc");
  return How == "real" ? Execution::Real : Execution::Interpret;
}

static bool allHave(ArrayRef<CheckOptions> Checks, StringRef Option) {
  return all_of(Checks, [&](const CheckOptions &Each) {
    return Each.Tested->hasOption(Option);
  });
}

static Tuner readTuner(Arguments &Args, ArrayRef<CheckOptions> Checks) {
  std::string Which = Args.choice(TuningOption, "offered");
  if (Which == "none")
    return {};
  return {std::bind_front(allHave, Checks), Which == "all"};
}

void readPass(Arguments &Args, CaseSpace &Space) {
  std::vector<std::string> Names = Args.choices("--pass", describedPassNames());
  if (Names.size() > 1)
    Args.reject("--pass takes one pass");
  if (Names.size() != 1)
    return;
  const PassRow &Pass = *describedPass(Names.front());
  if (!Space.Targets.empty() && !is_contained(Space.Targets, Pass.Target))
    Args.reject("the cases of " + Pass.Name + " are for " + Pass.Target);
  if (Args.has("--execute"))
    Args.reject("--execute does not work with --pass");
  std::vector<std::string> Chosen = std::move(Space.Allocators);
  Space.aimAt(Pass);
  if (Chosen.empty())
    return;
  if (Pass.Allocators.size() == 1)
    Args.reject("the cases of " + Pass.Name + " go through no allocator");
  Space.Allocators = std::move(Chosen);
}

Origin readOrigin(Arguments &Args, Origin Default) {
  std::string Given = Args.choice(FromOption);
  std::optional<Origin> Chosen = StringSwitch<std::optional<Origin>>(Given)
                                     .Case("mir", Origin::MIR)
                                     .Case("ir", Origin::IR)
                                     .Case("both", Origin::Both)
                                     .Default(std::nullopt);
  for (StringRef Other : {"--pass", "--execute", "--external"})
    if (Args.has(Other) && Args.text(Other) != "sample") {
      if (Chosen.value_or(Origin::MIR) != Origin::MIR)
        Args.reject(Other + " needs cases from MIR");
      return Origin::MIR;
    }
  return Chosen.value_or(Default);
}

void readModels(Arguments &Args, CaseSpace &Space) {
  if (Space.From == Origin::MIR)
    return Args.reject("--mutate needs cases from IR");
  struct Reader : InputListener {
    explicit Reader(Arguments &Args) : Args(Args) {}
    void onModule(InputModule Next) override {
      if (Error E = Models->add(std::move(Next.Input)))
        Args.reject(toString(std::move(E)));
    }
    void onError(const std::string &, const std::string &Message) override {
      Args.reject(Message);
    }
    void onBare(const std::string &) override {}
    void onWarning(const std::string &Message) override {
      printWarning(Message);
    }

    Arguments &Args;
    std::shared_ptr<RealFunctions> Models = std::make_shared<RealFunctions>();
  } Found(Args);
  readInputs(Args.text("--mutate"), readInputOptions(Args), Found);
  Space.Models = Found.Models;
  if (none_of(Space.Targets, [&](StringRef Target) {
        return Space.Models->pick(Target, gen::Dice());
      }))
    Args.reject(formatv("--mutate: {0} has no function of {1} to {2} lines for "
                        "{3}, or only for a GPU",
                        Args.text("--mutate"), RealFunctions::LeastLines,
                        RealFunctions::MostLines, join(Space.Targets, " or ")));
}

/// An LLVM may be built with only some targets. One that none of the compilers
/// has is left out unless it was asked for.
static void fitTargets(Arguments &Args, ArrayRef<CheckOptions> Checks,
                       CaseSpace &Space) {
  std::vector<std::string> &Targets = Space.Targets;
  const PassRow *Pass = chosenPass(Space.Flags);
  bool IsDefault = Targets.empty();
  if (IsDefault)
    Targets = Generator::defaultTargetNames();
  std::vector<std::string> Missing;
  erase_if(Targets, [&](const std::string &Name) {
    std::unique_ptr<Generator> Engine =
        Pass ? Pass->Profile(/*IsAllocated=*/true)
             : cantFail(Generator::create(Name));
    Triple Target(Engine->spec().Triple);
    if (any_of(Checks, [&](const CheckOptions &Each) {
          return Each.Tested->hasTarget(Target);
        }))
      return false;
    Missing.push_back(Name);
    return true;
  });
  std::string Lack = join(Missing, ", ") + ": " +
                     Checks.back().Tested->title() +
                     " or rafuzz was built without";
  if (Targets.empty() || (!Missing.empty() && !IsDefault))
    Args.reject("cannot test " + Lack);
  else if (!Missing.empty())
    printWarning("left out " + Lack);
}

static CaseSpace readSpaceOfLLVM(Arguments &Args,
                                 ArrayRef<CheckOptions> Checks) {
  if (Args.has("--machine"))
    Args.reject("--machine needs --external");
  CaseSpace Space;
  Space.DrawsSubtargets = true;
  Space.Flags = Args.llcFlags();
  for (StringRef Flag : {"mtriple", "march", "run-pass", "start-before",
                         "start-after", "stop-before", "stop-after"})
    if (Space.Flags.has(Flag))
      Args.reject("a campaign sets -" + Flag + " itself");

  Space.Targets = Args.choices("--target", Generator::targetNames(),
                               Generator::targetSpelled);
  if (Args.has("--pass") && Args.text("--allocator") == NoAllocator) {
    readPass(Args, Space);
    Space.Allocators = {NoAllocator.str()};
  } else {
    Space.Allocators = readAllocators(Args);
    readPass(Args, Space);
  }
  if (const PassRow *Pass = chosenPass(Space.Flags);
      Pass && !Pass->Switch.empty() && !allHave(Checks, Pass->Switch))
    Args.reject(Checks.front().Tested->title() + " has no " + Pass->Name +
                "; name an llc that has with --llc");
  fitTargets(Args, Checks, Space);
  if (Space.Allocators.empty() &&
      (Space.Flags.has("regalloc") || !Space.Flags.optimizesAllocation()))
    Space.Allocators = {Space.Flags.allocator()};
  if (Space.Allocators.empty())
    for (StringRef Allocator : allocatorNames())
      Space.Allocators.push_back(Allocator.str());
  if (!Space.numPairings() && !Space.Targets.empty()) {
    Args.reject(Space.Targets.front() + " does not offer " +
                Space.Allocators.front());
    Space.Allocators = {allocatorNames().front().str()};
  }

  Space.Executes = readExecution(Args, *Checks.front().Tested);
  Space.AlwaysWholeSpan =
      Args.has("--whole-span") || Space.Executes == Execution::Real;
  Space.Options = readTuner(Args, Checks);
  return Space;
}

CaseSpace readCaseSpace(Arguments &Args, ArrayRef<CheckOptions> Checks) {
  CaseSpace Space = Args.has("--external") ? readProblemSpace(Args, Checks)
                                           : readSpaceOfLLVM(Args, Checks);
  Space.Seed = Args.number("--seed").value_or(std::random_device()());
  Space.Shape.Size = readSize(Args);
  Space.AlwaysSolve = Checks.front().Looks.AlwaysSolve;
  return Space;
}

} // namespace rafuzz
