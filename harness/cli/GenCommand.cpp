#include "harness/cases/CaseMaker.h"
#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"

using namespace llvm;

namespace rafuzz {

static constexpr uint64_t MaxInstructions = 10'000'000;

/// One command serves all functions, so it starts where each of them can.
static LlcFlags commonFlags(const CaseMaker &Maker, unsigned NumSSA,
                            unsigned Count) {
  LlcFlags Flags = Maker.targetFlags();
  if (NumSSA && NumSSA < Count)
    Flags.set("start-before", Role::PhiElimination);
  else
    Flags.startAtAllocation(NumSSA);
  return Flags.set("stop-after", Role::PseudoExpansion);
}

static Expected<ExitCode> runGen(Arguments &Args) {
  CheckOptions Check = readCheckOptions(Args);
  CaseSpace Space;
  Space.Targets = Args.choices("--target", Generator::targetNames(),
                               Generator::targetSpelled);
  readPass(Args, Space);
  Space.Allocators = {Args.has("--pass") ? NoAllocator.str() : "greedy"};
  Space.Seed = Args.number("--seed").value_or(0);
  Space.Shape.Size = readSize(Args);
  uint64_t Count =
      Args.number("--count", 1, MaxInstructions / Space.Shape.Size).value_or(1);
  if (Space.Targets.size() != 1)
    Args.reject("gen needs one --target, or --pass");
  if (!Args.files().empty() || !Args.llcFlags().empty())
    Args.reject("gen takes no files and no llc flags");
  if (Error E = Args.takeError())
    return E;

  auto Maker = CaseMaker::create(Space.Targets.front(), Space.Flags);
  if (!Maker)
    return Maker.takeError();
  std::vector<Case> Cases;
  std::vector<std::string> Names;
  for (uint64_t Number = 0; Number < Count; ++Number) {
    Cases.push_back(Space[Number]);
    Names.push_back(Cases.back().name());
  }
  CaseMaker::Printed Functions = (*Maker)->print(Cases);
  LlcFlags Flags = Args.has("--pass")
                       ? (*Maker)->flagsFor(Cases.front(), /*IsSSA=*/true)
                       : commonFlags(**Maker, Functions.NumSSA, Count);
  std::string MIR;
  if (Error E =
          Check.Tested
              ->reproducer({"generated.mir", Functions.Text, /*IsMIR=*/true},
                           Check.request(Flags))
              .moveInto(MIR))
    return E;
  std::string Command =
      StringRef(MIR).split('\n').first.substr(strlen("# ")).str();

  if (Args.has("--json"))
    printJSON(json::Object{{"target", Space.Targets.front()},
                           {"seed", Space.Seed},
                           {"functions", Names},
                           {"command", Command},
                           {"mir", jsonText(MIR)}});
  else
    outs() << MIR;
  return NothingFound;
}

Command genCommand() {
  static const std::string Targets =
      "one of " + join(Generator::targetNames(), ", ");
  static const std::string PassHelp =
      ("the cases of one pass, such as " + nameOf(Role::VectorMerger)).str();
  return {"gen",
          "--target T | --pass NAME",
          "print generated functions as MIR",
          {{"--target", "T", Targets},
           {"--pass", "NAME", PassHelp},
           {"--seed", "N", "as in the campaign with this seed (default: 0)"},
           {"--count", "N", "number of functions (default: 1)"},
           SizeOption,
           {"--llc", "PATH", "write them in the dialect of this llc",
            OptionSpec::IsWrong}},
          "  rafuzz gen --target aarch64 --seed 7 --count 100 > cases.mir\n",
          runGen};
}

} // namespace rafuzz
