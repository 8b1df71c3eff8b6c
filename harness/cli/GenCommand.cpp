#include "harness/cases/CaseMaker.h"
#include "harness/cases/IRCase.h"
#include "harness/cli/CaseOptions.h"
#include "harness/cli/Command.h"
#include "harness/cli/ProblemOptions.h"
#include "harness/problem/Files.h"
#include "harness/reduce/Goal.h"
#include "rafuzz/Testing.h"
#include "rafuzz/Text.h"
#include "support/MIRText.h"
#include "support/Splicer.h"

using namespace llvm;

namespace rafuzz {

static constexpr uint64_t MaxInstructions = 10'000'000;

namespace {

/// Writes the first functions of a campaign as one file, a portion at a time.
class CaseWriter {
public:
  CaseWriter(const CaseSpace &Space, uint64_t Count, const CheckOptions &Check)
      : Space(Space), Count(Count), Check(Check), First(Space[0]),
        PortionSize(std::clamp(InstructionsInAPortion / Space.Shape.Size, 1U,
                               MostInAPortion)) {}

  Error write(raw_ostream &OS) {
    if (!First.IsFromIR)
      if (Error E =
              CaseMaker::create(First.Target, First.Flags).moveInto(Maker))
        return E;
    Splicer Whole;
    bool HasBegun = false;
    if (Error E = forEachPortion([&](StringRef Text) {
          StringRef Body = FileFlags::read(Text).Body;
          if (!std::exchange(HasBegun, true))
            OS << Text.drop_back(Body.size()) << (Maker ? "--- |\n" : "");
          if (!Maker) {
            OS << Whole.withoutRepeats(Body);
            return;
          }
          std::string IR = Whole.withoutRepeats(MIRDocuments::split(Body).ir());
          for (StringRef Line : split(StringRef(IR).rtrim(), '\n'))
            OS << "  " << Line << '\n';
        }))
      return E;
    if (!Maker)
      return Error::success();
    // MIR has all its IR first. To make the code again costs no memory.
    OS << "...\n";
    return forEachPortion([&](StringRef Text) {
      for (const auto &Function : MIRDocuments::split(Text).Functions)
        OS << Function.Text;
    });
  }

private:
  static constexpr unsigned InstructionsInAPortion = 25'600,
                            MostInAPortion = 256;

  Error forEachPortion(function_ref<void(StringRef)> Use) {
    Splicer Numbers;
    for (uint64_t Begin = 0; Begin < Count && !outs().has_error();
         Begin += PortionSize) {
      std::vector<Case> Cases;
      for (uint64_t Number : seq(Begin, std::min(Count, Begin + PortionSize))) {
        Cases.push_back(Space[Number]);
        Cases.back().Selection = First.Selection;
      }
      Expected<Candidate> File = fileOf(Cases);
      Expected<std::string> Text =
          File ? Check.Tested->reproducer(File->Input,
                                          Check.request(File->Flags))
               : File.takeError();
      if (!Text)
        return Text.takeError();
      Use(Numbers.renumbered(*Text));
    }
    return Error::success();
  }

  Expected<Candidate> fileOf(ArrayRef<Case> Cases) {
    if (!Maker) {
      Expected<Source> Module = moduleOf(Cases);
      if (!Module)
        return Module.takeError();
      return Candidate{std::move(*Module), flagsOfIR(First)};
    }
    CaseMaker::Printed Functions = Maker->print(Cases);
    return Candidate{{"generated.mir", Functions.Text, /*IsMIR=*/true},
                     chosenPass(First.Flags)
                         ? Maker->flagsFor(First, /*IsSSA=*/true)
                         : commonFlags(Functions.NumSSA)};
  }

  /// One command serves all functions, so it starts where each of them can.
  /// \p NumSSA is of one portion, and tells nothing about the others.
  LlcFlags commonFlags(unsigned NumSSA) const {
    LlcFlags Flags = Maker->targetFlags();
    if (Count > PortionSize || (NumSSA && NumSSA < Count))
      Flags.set("start-before", Role::PhiElimination);
    else
      Flags.startAtAllocation(NumSSA);
    return Flags.set("stop-after", Role::PseudoExpansion);
  }

  const CaseSpace &Space;
  uint64_t Count;
  const CheckOptions &Check;
  Case First;
  uint64_t PortionSize;
  /// Null for IR.
  std::unique_ptr<CaseMaker> Maker;
};

} // namespace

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

  std::string Text;
  raw_string_ostream Kept(Text);
  if (Error E = CaseWriter(Space, Count, Check)
                    .write(Args.has("--json") ? static_cast<raw_ostream &>(Kept)
                                              : outs()))
    return E;
  if (!Args.has("--json"))
    return NothingFound;
  json::Array Names;
  for (uint64_t Number : seq(Count))
    Names.push_back(Space[Number].name());
  printJSON(json::Object{
      {"target", Space.Targets.front()},
      {"seed", Space.Seed},
      {"functions", std::move(Names)},
      {"command", StringRef(Text).split('\n').first.substr(strlen("# ")).str()},
      {Space.From == Origin::IR ? "ir" : "mir", jsonText(Text)}});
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
          {{"--target", "T", Targets, OptionSpec::Overrides, targetChoices()},
           {"--pass", "NAME", PassHelp, OptionSpec::Overrides, passChoices()},
           {"--from", "WHAT", "mir (default) or ir", OptionSpec::Overrides,
            "mir ir"},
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
