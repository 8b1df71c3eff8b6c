#include "harness/pipeline/LlcOptions.h"

#include "support/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/LinkAllCodegenComponents.h"
#include "llvm/CodeGen/RegAllocRegistry.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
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
  // LLVM 24 tells a switch without a value from one with an empty value.
  if (Value.empty())
    Value = StringRef();
  if (!(Option.getMiscFlags() & cl::CommaSeparated))
    return !Option.addOccurrence(0, Option.ArgStr, Value);
  return none_of(split(Value, ','), [&](StringRef Item) {
    return Option.addOccurrence(0, Option.ArgStr, Item);
  });
}

static RegisterRegAlloc::FunctionPassCtor ChosenForRound[std::size(RoundFlags)];

template <size_t Round> static FunctionPass *createChosenForRound() {
  return ChosenForRound[Round]();
}

/// The flags of the rounds are read once too, into registries that are private.
/// So each gets a constructor of ours, which calls the one that was last
/// chosen.
static void selectRoundAllocators(const LlcFlags &Flags) {
  static constexpr RegisterRegAlloc::FunctionPassCtor Ours[] = {
      createChosenForRound<0>, createChosenForRound<1>, createChosenForRound<2>,
      createChosenForRound<3>};
  using Storage =
      cl::opt_storage<RegisterRegAlloc::FunctionPassCtor, false, false>;
  /// How any such option begins, whatever its parser.
  struct RoundOption : cl::Option, Storage {};
  // An LLVM without that flag lets the allocator choose the pipeline.
  bool IsOptimized =
      Flags.optimizesAllocation() &&
      (Flags.value("regalloc") != "fast" || hasOwnOption("optimize-regalloc"));
  for (auto [Round, Name] : enumerate(RoundFlags)) {
    cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
    if (!Option)
      continue;
    StringRef Wanted = Flags.value(Name);
    if (Wanted.empty() || Wanted == "default")
      Wanted = IsOptimized ? "greedy" : "fast";
    Option->reset();
    setOption(*Option, Wanted);
    ChosenForRound[Round] = std::exchange(
        reinterpret_cast<RoundOption *>(Option)->getValue(), Ours[Round]);
  }
}

/// LLVM 24 keeps some options in tables of its libraries, where only its parser
/// finds them. Returns the parser's complaint.
static std::string parseLibraryOption(const char *Word) {
  std::string Complaint;
  raw_string_ostream OS(Complaint);
  std::array<const char *, 2> Words = {"llc", Word};
  cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &OS);
  return Complaint;
}

/// Those of the living scope that went through the parser.
static std::vector<const char *> ParsedInEffect = {"llc"};

bool hasOwnOption(StringRef Name) {
  if (cl::getRegisteredOptions().contains(Name))
    return true;
  static StringMap<bool> Known;
  auto [Entry, IsNew] = Known.try_emplace(Name);
  // An empty value is refused, or leaves a text as it was by default.
  if (IsNew)
    Entry->second =
        !StringRef(parseLibraryOption(("-" + Name + "=").str().c_str()))
             .contains("Unknown command line argument");
  return Entry->second;
}

LlcFlags knownFlags(const LlcFlags &Flags) {
  LlcFlags Known;
  for (const LlcFlags::Flag &Each : Flags.all())
    if (expectedToOptional(ScopedOptions::apply(LlcFlags().add(Each))))
      Known.add(Each);
  return Known;
}

LlcFlags inOwnSpelling(LlcFlags Flags) {
  struct Census : PassRegistrationListener, StringMap<StringRef> {
    Census() {
      initializeLLVM();
      enumeratePasses();
    }
    void passEnumerate(const PassInfo *Info) override {
      StringRef Spelling = Info->getPassArgument();
      if (StringRef Name = passName(Spelling); Name != Spelling)
        try_emplace(Name, Spelling);
      else if (const PassRow *Row = findRowByTitle(Info->getPassName());
               Row && !PassRegistry::getPassRegistry()->getPassInfo(Row->Name))
        try_emplace(Row->Name, Spelling);
    }
  };
  static const Census Spellings;
  if (!Spellings.empty())
    Flags.renamePasses([](StringRef Name) {
      return Spellings.contains(Name) ? Spellings.at(Name) : Name;
    });
  return !Flags.has("optimize-regalloc") || hasOwnOption("optimize-regalloc")
             ? Flags
             : Flags.removePipelineSwitch();
}

Expected<ScopedOptions> ScopedOptions::apply(const LlcFlags &Given) {
  LlcFlags Flags = inOwnSpelling(Given);
  ScopedOptions Scope;
  // The parser keeps pointers into the words.
  Scope.Parsed.reserve(Flags.all().size());
  for (const LlcFlags::Flag &Each : Flags.all()) {
    const auto &[Name, Value] = Each;
    if (belongsToDriver(Name))
      continue;
    if (Name == "load")
      return createStringError("-load needs an llc to load into: add --llc");
    if (Name == "h" || Name == "version" || StringRef(Name).starts_with("help"))
      return createStringError("-" + Name +
                               " compiles nothing; give it to llc itself");
    bool IsSet = false;
    if (cl::Option *Option = cl::getRegisteredOptions().lookup(Name)) {
      Scope.Changed.push_back(Option);
      IsSet = setOption(*Option, Value);
    } else if (hasOwnOption(Name)) {
      Scope.Parsed.push_back(LlcFlags().add(Each).words().front());
      ParsedInEffect.resize(Scope.Parsed.size());
      ParsedInEffect.push_back(Scope.Parsed.back().c_str());
      IsSet = parseLibraryOption(ParsedInEffect.back()).empty();
    } else {
      return createStringError("unknown llc flag '-" + Name + "'");
    }
    if (!IsSet)
      return createStringError("'" + Twine(Value) +
                               "' is no value for the llc flag -" + Name);
  }
  selectAllocator(Flags.value("regalloc"));
  selectRoundAllocators(Flags);
  return Scope;
}

ScopedOptions::~ScopedOptions() {
  for (cl::Option *Option : Changed)
    Option->reset();
  if (Parsed.empty())
    return;
  cl::ResetAllOptionOccurrences();
  ParsedInEffect.resize(1);
}

void ScopedOptions::showTo(LLVMContext &Context) {
  compat::setContextOptions(Context, ParsedInEffect);
}

static bool describesTarget(StringRef Name) {
  if (Name.contains("-subreg-liveness"))
    return hasOwnOption(Name);
  return is_contained({"O", "x", "mtriple", "march", "mcpu", "mattr",
                       "target-abi", "float-abi", "frame-pointer",
                       "relocation-model", "code-model", "exception-model",
                       "enable-ipra"},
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
  StringRef Level = Flags.level();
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
  TargetOptions Options = codegen::InitTargetOptionsFromCodeGenFlags(TheTriple);
  // LLVM sets this as it builds a pipeline, but printed MIR is judged without.
  Options.EnableIPRA =
      Flags.has("enable-ipra") &&
      !is_contained({"0", "false"}, Flags.value("enable-ipra"));
  return std::unique_ptr<compat::CodeGenTargetMachine>(
      static_cast<compat::CodeGenTargetMachine *>(
          TheTarget->createTargetMachine(
              compat::tripleArgument(TheTriple), codegen::getCPUStr(),
              codegen::getFeaturesStr(), Options,
              codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(),
              *Level)));
}

std::string targetFamily(const Triple &TheTriple) {
  StringRef Family = Triple::getArchTypePrefix(TheTriple.getArch());
  return (Family.empty() ? TheTriple.getArchName() : Family).str();
}

} // namespace rafuzz
