#include "harness/pipeline/LlcOptions.h"

#include "support/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/LinkAllCodegenComponents.h"
#include "llvm/CodeGen/RegAllocRegistry.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace rafuzz {

static const codegen::RegisterCodeGenFlags CodeGenFlags;

/// Flags that the llc program defines, rather than LLVM's libraries.
static bool belongsToDriver(StringRef Name) {
  return is_contained({"O", "x", "mtriple", "run-pass", "disable-verify",
                       "disable-simplify-libcalls", "binutils-version",
                       "split-dwarf-file", "preserve-as-comments", "I"},
                      Name);
}

/// LLVM looks at -regalloc only once in a process, and then keeps to it.
static void selectAllocator(StringRef Name) {
  for (RegisterRegAlloc *Each = RegisterRegAlloc::getList(); Each;
       Each = Each->getNext())
    if (Each->getName() == (Name.empty() ? "default" : Name))
      RegisterRegAlloc::setDefault(Each->getCtor());
}

static bool setOption(cl::Option &Option, StringRef Value) {
  if (!(Option.getMiscFlags() & cl::CommaSeparated))
    return !Option.addOccurrence(0, Option.ArgStr, Value);
  return none_of(split(Value, ','), [&](StringRef Item) {
    return Option.addOccurrence(0, Option.ArgStr, Item);
  });
}

Expected<ScopedOptions> ScopedOptions::apply(const LlcFlags &Flags) {
  initializeLLVM();
  ScopedOptions Scope;
  for (const auto &[Name, Value] : Flags.all()) {
    if (belongsToDriver(Name))
      continue;
    if (Name == "load")
      return createStringError("-load needs an llc to load into: add --llc");
    if (Name == "h" || Name == "version" || StringRef(Name).starts_with("help"))
      return createStringError("-" + Name +
                               " compiles nothing; give it to llc itself");
    cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
    if (!Option)
      return createStringError("unknown llc flag '-" + Name + "'");
    Scope.Changed.push_back(Option);
    if (!setOption(*Option, Value))
      return createStringError("'" + Twine(Value) +
                               "' is no value for the llc flag -" + Name);
  }
  selectAllocator(Flags.value("regalloc"));
  return Scope;
}

ScopedOptions::~ScopedOptions() {
  for (cl::Option *Option : Changed)
    Option->reset();
}

static bool describesTarget(StringRef Name) {
  if (Name.contains("-subreg-liveness"))
    return cl::getRegisteredOptions().contains(Name);
  return is_contained({"O", "x", "mtriple", "march", "mcpu", "mattr",
                       "target-abi", "float-abi", "frame-pointer",
                       "relocation-model", "code-model", "exception-model"},
                      Name);
}

LlcFlags targetFlags(const LlcFlags &Flags) {
  LlcFlags Kept = Flags;
  for (const LlcFlags::Flag &Each : Flags.all())
    if (!describesTarget(Each.Name))
      Kept.remove(Each.Name);
  return Kept;
}

static std::optional<CodeGenOptLevel> optLevel(const LlcFlags &Flags) {
  StringRef Level = Flags.has("O") ? Flags.value("O") : "2";
  return Level.size() == 1 ? CodeGenOpt::parseLevel(Level[0]) : std::nullopt;
}

Expected<std::unique_ptr<compat::CodeGenTargetMachine>>
createMachineAsLlc(const LlcFlags &Flags, StringRef ModuleTriple) {
  std::optional<CodeGenOptLevel> Level = optLevel(Flags);
  if (!Level)
    return createStringError("-O takes 0, 1, 2 or 3");
  StringRef Given = Flags.value("mtriple");
  Triple TheTriple(!Given.empty()          ? Triple::normalize(Given)
                   : !ModuleTriple.empty() ? ModuleTriple.str()
                                           : sys::getDefaultTargetTriple());
  std::string Problem;
  std::string Arch = codegen::getMArch();
  const Target *TheTarget =
      TargetRegistry::lookupTarget(Arch, TheTriple, Problem);
  if (!TheTarget || !TheTarget->hasTargetMachine())
    return createStringError("unknown target '" +
                             (Arch.empty() ? TheTriple.str() : Arch) + "'");
  return std::unique_ptr<compat::CodeGenTargetMachine>(
      static_cast<compat::CodeGenTargetMachine *>(
          TheTarget->createTargetMachine(
              compat::tripleArgument(TheTriple), codegen::getCPUStr(),
              codegen::getFeaturesStr(),
              codegen::InitTargetOptionsFromCodeGenFlags(TheTriple),
              codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(),
              *Level)));
}

std::string targetFamily(const Triple &TheTriple) {
  StringRef Family = Triple::getArchTypePrefix(TheTriple.getArch());
  return (Family.empty() ? TheTriple.getArchName() : Family).str();
}

} // namespace rafuzz
