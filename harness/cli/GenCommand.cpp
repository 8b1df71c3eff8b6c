#include "harness/cases/CaseMaker.h"
#include "harness/cases/IRCase.h"
#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/problem/Files.h"
#include "harness/reduce/Goal.h"
#include "rafuzz/Testing.h"
#include "rafuzz/Text.h"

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

static Expected<Candidate> fileOf(ArrayRef<Case> Cases) {
  const Case &First = Cases.front();
  if (First.IsFromIR) {
    Expected<Source> Module = moduleOf(Cases);
    if (!Module)
      return Module.takeError();
    return Candidate{std::move(*Module), flagsOfIR(First)};
  }
  auto Maker = CaseMaker::create(First.Target, First.Flags);
  if (!Maker)
    return Maker.takeError();
  CaseMaker::Printed Functions = (*Maker)->print(Cases);
  return Candidate{{"generated.mir", Functions.Text, /*IsMIR=*/true},
                   chosenPass(First.Flags)
                       ? (*Maker)->flagsFor(First, /*IsSSA=*/true)
                       : commonFlags(**Maker, Functions.NumSSA, Cases.size())};
}

static Expected<ExitCode> printProblems(Arguments &Args) {
  uint64_t Seed = Args.number("--seed").value_or(0),
           Count = Args.number("--count", 1, MaxInstructions).value_or(1);
  unsigned Size = readSize(Args);
  if (Args.has("--target") == Args.has("--machine"))
    Args.reject("gen --for needs either --target or --machine");
  for (StringRef Other : {"--pass", "--from", "--llc", "--json"})
    if (Args.has(Other))
      Args.reject(Other + " does not work with --for");
  if (Error E = Args.takeError())
    return E;
  Expected<Source> Declaration = Source::read(Args.text("--for"));
  Expected<problem::Support> For = Declaration
                                       ? problem::readSupport(*Declaration)
                                       : Declaration.takeError();
  if (!For)
    return For.takeError();
  ProblemSetting Setting = readSetting(Args, *For, {});
  if (Setting.Machines.size() > 1)
    Args.reject("gen needs one --target");
  if (Error E = Args.takeError())
    return E;
  const problem::Machine &M = Setting.Machines.front();
  outs() << problem::VersionLine << print(M);
  for (uint64_t Index : seq(Count)) {
    problem::Function F =
        generate(M, *For, problem::bytesOfCase(Seed, Index, Size));
    F.Name += utostr(Index);
    outs() << print(M, F);
  }
  return NothingFound;
}

static Expected<ExitCode> runGen(Arguments &Args) {
  if (!Args.files().empty() || !Args.llcFlags().empty())
    Args.reject("gen takes no files and no llc flags");
  if (Args.has("--for"))
    return printProblems(Args);
  if (Args.has("--machine"))
    Args.reject("--machine needs --for");
  CheckOptions Check = readCheckOptions(Args);
  CaseSpace Space;
  Space.Targets = Args.choices("--target", Generator::targetNames(),
                               Generator::targetSpelled);
  readPass(Args, Space);
  Space.Allocators = {Args.has("--pass") ? NoAllocator.str() : "greedy"};
  Space.Seed = Args.number("--seed").value_or(0);
  Space.Shape.Size = readSize(Args);
  Space.From = readOrigin(Args, Origin::MIR);
  if (Space.From == Origin::Both)
    Args.reject("gen prints either MIR or IR");
  uint64_t Count =
      Args.number("--count", 1, MaxInstructions / Space.Shape.Size).value_or(1);
  if (Space.Targets.size() != 1)
    Args.reject("gen needs one --target, or --pass");
  if (Error E = Args.takeError())
    return E;

  std::vector<Case> Cases;
  std::vector<std::string> Names;
  for (uint64_t Number = 0; Number < Count; ++Number) {
    Cases.push_back(Space[Number]);
    Names.push_back(Cases.back().name());
  }
  Expected<Candidate> File = fileOf(Cases);
  if (!File)
    return File.takeError();
  std::string Text;
  if (Error E =
          Check.Tested->reproducer(File->Input, Check.request(File->Flags))
              .moveInto(Text))
    return E;
  std::string Command =
      StringRef(Text).split('\n').first.substr(strlen("# ")).str();

  if (Args.has("--json"))
    printJSON(json::Object{{"target", Space.Targets.front()},
                           {"seed", Space.Seed},
                           {"functions", Names},
                           {"command", Command},
                           {File->Input.IsMIR ? "mir" : "ir", jsonText(Text)}});
  else
    outs() << Text;
  return NothingFound;
}

Command genCommand() {
  static const std::string Targets =
      "one of " + join(Generator::targetNames(), ", ");
  static const std::string PassHelp =
      ("the cases of one pass, such as " + nameOf(Role::VectorMerger)).str();
  return {"gen",
          "--target T | --pass NAME",
          "print generated functions as MIR, IR or neutral problems",
          {{"--target", "T", Targets},
           {"--pass", "NAME", PassHelp},
           {"--from", "WHAT", "mir (default) or ir"},
           {"--for", "FILE",
            "print neutral problems for the allocator declared there"},
           MachineOption,
           {"--seed", "N", "as in the campaign with this seed (default: 0)"},
           {"--count", "N", "number of functions (default: 1)"},
           SizeOption,
           {"--llc", "PATH", "write them in the dialect of this llc",
            OptionSpec::IsWrong}},
          "  rafuzz gen --target aarch64 --seed 7 --count 100 > cases.mir\n"
          "  rafuzz-linear-scan </dev/null | rafuzz gen --target x86 --for -\n",
          runGen};
}

} // namespace rafuzz
