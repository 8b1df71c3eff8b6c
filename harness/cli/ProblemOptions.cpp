#include "harness/cli/ProblemOptions.h"

#include "harness/cli/Command.h"
#include "harness/problem/Files.h"
#include "rafuzz/Testing.h"
#include "support/problem/Fit.h"

using namespace llvm;

namespace rafuzz {

std::shared_ptr<const Compiler> findExternal(Arguments &Args,
                                             const std::string &Command,
                                             const Limits &Bounds,
                                             StringRef Option) {
  std::shared_ptr<const Compiler> Found = builtInCompiler();
  if (Error E = problem::externalAllocator(Command, Bounds).moveInto(Found))
    Args.reject(Option + ": " + toString(std::move(E)));
  return Found;
}

ProblemSetting readSetting(Arguments &Args, problem::Support For,
                           std::vector<std::string> Targets) {
  std::vector<problem::Machine> Machines;
  if (Args.has("--target"))
    Targets = Args.choices("--target", problem::BuiltInMachines,
                           Generator::targetSpelled);
  if (Args.has("--machine")) {
    if (Args.has("--target"))
      Args.reject("--machine takes the place of --target");
    Targets.clear();
    Expected<Source> File = Source::read(Args.text("--machine"));
    if (Expected<problem::Machine> Own =
            File ? problem::readMachine(*File) : File.takeError())
      Machines.push_back(std::move(*Own));
    else
      Args.reject(toString(Own.takeError()));
  }
  for (const std::string &Name : Targets) {
    if (std::optional<problem::Machine> Known = problem::builtInMachine(Name))
      Machines.push_back(std::move(*Known));
    else
      Args.reject("rafuzz was built without " + Name);
  }
  for (problem::Machine &M : Machines) {
    M = restricted(M, For);
    if (M.Classes.empty())
      Args.reject(For.Name + " supports no class of " + M.Name);
  }
  return {std::move(For), std::move(Machines)};
}

CaseSpace spaceOf(ProblemSetting Setting) {
  CaseSpace Space;
  for (const problem::Machine &M : Setting.Machines)
    Space.Targets.push_back(M.Name);
  Space.Allocators = {Setting.For.Name};
  Space.Setting = std::make_shared<ProblemSetting>(std::move(Setting));
  return Space;
}

CaseSpace readProblemSpace(Arguments &Args, ArrayRef<CheckOptions> Checks) {
  for (StringRef Option :
       {"--allocator", "--options", "--pass", "--from", "--mutate", "--guided",
        "--whole-span", "--execute", "--old-flags", "--new-flags"})
    if (Args.has(Option))
      Args.reject(Option + " does not work with --external");
  std::optional<problem::Support> Common;
  for (const CheckOptions &Each : Checks)
    if (const problem::AnsweringCompiler *Own = Each.Tested->answering())
      Common = Common ? commonSupport(*Common, Own->support()) : Own->support();
  return spaceOf(readSetting(Args, Common.value_or(problem::Support()),
                             {std::begin(problem::BuiltInMachines),
                              std::end(problem::BuiltInMachines)}));
}

} // namespace rafuzz
