// An llc that is not ours, as a Compiler.

#include "harness/outside/Printout.h"
#include "harness/outside/Walk.h"
#include "harness/pipeline/ImpliedFlags.h"
#include "harness/pipeline/Program.h"
#include "harness/pipeline/SinglePassFlags.h"
#include "support/Bitcode.h"
#include "support/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCRegisterInfo.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Our own reader says better than llc what is wrong with a file, and where.
/// It also finds the start for MIR whose \p Flags name none.
Error loadOurselves(const Source &Input, LlcFlags &Flags) {
  Expected<Program> Loaded = Program::load(Input, Flags);
  if (!Loaded)
    return Loaded.takeError();
  Loaded->chooseStart(Flags);
  return Loaded->verifyMachineFunctions(Input);
}

class OutsideCompiler : public Compiler {
public:
  explicit OutsideCompiler(std::string Path) : Asked(Llc(std::move(Path))) {}

  Traits traits() const override { return {.IsSlowToStart = true}; }
  bool hasAssertions() const override {
    return StringRef(Asked.banner()).contains("with assertions");
  }
  std::string title() const override { return program(); }
  std::string program() const override { return Asked.program().path(); }
  std::string version() const override {
    return StringRef(Asked.banner())
        .split("LLVM version ")
        .second.take_while([](char C) { return isPrint(C) && C != ' '; })
        .str();
  }
  json::Object origin() const override {
    return json::Object{{"llc_version", version()},
                        {"llc", jsonText(program())}};
  }

  bool hasOption(StringRef Name) const override {
    return Asked.hasOption(Name);
  }
  bool hasTarget(const Triple &Target) const override {
    std::string Banner = Asked.banner();
    StringRef List = StringRef(Banner).split("Registered Targets:").second;
    auto Lists = [&](StringRef Name) {
      return List.contains((" " + Name + " ").str());
    };
    // A backend may have been renamed, as amdgcn was.
    return Compiler::hasTarget(Target) &&
           (List.empty() || Lists(backendName(Target)) ||
            Lists(Target.getArchName()));
  }
  // A plug-in brings flags of its own, so only a run can tell.
  Error accept(const LlcFlags &) const override { return Error::success(); }

  Expected<LlcFlags> impliedFlags(const Source &Input,
                                  const Request &How) const override {
    if (std::optional<LlcFlags> Flags =
            expectedToOptional(Compiler::impliedFlags(Input, How)))
      return *Flags;
    LlcFlags Implied;
    if (Error E = withJob(Input, How, [&](const Job &Work) -> Error {
          Expected<std::string> IR = printIR(Input, Work);
          if (!IR)
            return IR.takeError();
          auto Read = MIRModule::parse(
              MIRDocuments::headFor(irWithDebugDetail(*IR, DebugDetail::None)),
              Input.Name, Work.Machine, Novelties::Ignored);
          if (Read)
            Implied = rafuzz::impliedFlags((*Read)->module());
          return Read.takeError();
        }))
      return E;
    return Implied;
  }

  using Compiler::run;
  Error run(const Source &Input, const Request &How,
            RunObserver &Observer) const override {
    return withBatch(Input, How, [&](const Job &Work, const Batch &Functions) {
      auto Validate = [&] {
        LlcFlags Flags = Work.How.Flags;
        return loadOurselves(Input, Flags);
      };
      Expected<Stops> Route = Stops::among(
          Work.Passes.Names, passOverMissing(Work.How.Flags, Work.Passes.Names),
          targetFamily(Work.Machine.getTargetTriple()));
      if (!Route)
        return Input.errorAt("", toString(Route.takeError()));
      if (!Functions.Input.size()) {
        Error Ours = Validate();
        return Ours ? std::move(Ours) : Input.errorAt("", Source::NoFunctions);
      }
      return Walk{Input,        Functions, Work.Passes, *Route,
                  Work.Machine, Observer,  Validate}
          .run();
    });
  }

  Expected<Source> textAtStop(const Source &Input, const Request &How,
                              StringRef Function) const override {
    LlcRun Run;
    if (Error E = withBatch(Input, How, [&](const Job &Work, const Batch &All) {
          Run = All.run(Input.Text,
                        Asked.spellForRun(Work.How.Flags, Work.Passes));
          return Error::success();
        }))
      return E;
    if (!Run.succeeded())
      return createStringError("llc fails: " + Run.complaint());
    MIRDocuments Printed = MIRDocuments::split(Run.Output);
    erase_if(Printed.Functions, [&](const MIRDocuments::Function &Each) {
      return Each.Name != Function || !Each.hasCode();
    });
    return Source{Input.Name, Printed.join(), /*IsMIR=*/true,
                  /*IsPrinted=*/true};
  }

  StringMap<uint64_t> hashesAtStop(const Source &Input,
                                   const Request &How) const override {
    StringMap<uint64_t> Hashes;
    consumeError(withBatch(Input, How, [&](const Job &Work, const Batch &All) {
      auto Indices = seq(All.Input.size());
      Batch::Output Printed =
          All.compile(std::vector<unsigned>(Indices.begin(), Indices.end()),
                      Asked.spellForRun(Work.How.Flags, Work.Passes));
      for (const auto &[Text, Functions] : Printed.Texts)
        for (const MIRDocuments::Function &Each :
             MIRDocuments::split(Text).Functions)
          if (Each.hasCode())
            Hashes[Each.Name] = xxh3_64bits(Each.Text);
      for (unsigned Index : make_first_range(Printed.Failures))
        Hashes.erase(All.Input.name(Index));
      return Error::success();
    }));
    return Hashes;
  }

  Expected<Spelled> spell(const Source &Input,
                          const Request &How) const override {
    Spelled Own;
    if (Error E = withJob(Input, How, [&](const Job &Work) {
          Own = {Asked.spell(How.Flags, Work.Passes),
                 Input.IsMIR
                     ? Asked.translate(Input.Text, Work.How, Work.numClasses())
                     : Input.Text};
          return Error::success();
        }))
      return E;
    return Own;
  }

private:
  /// A request whose flags name the triple and the start.
  struct Job {
    const Request &How;
    const PassList &Passes;
    const compat::CodeGenTargetMachine &Machine;

    unsigned numClasses() const {
      return compat::referent(Machine.getMCRegisterInfo()).getNumRegClasses();
    }
  };

  /// Calls \p Use while the flags for reading llc's MIR are in effect.
  Error withJob(const Source &Input, Request How,
                function_ref<Error(const Job &)> Use) const {
    LlcFlags Known = targetFlags(How.Flags);
    std::unique_ptr<compat::CodeGenTargetMachine> &Machine =
        Machines[How.Flags.has("mtriple") ? Known.command() : ""];
    if (!Machine || !How.Flags.has("mtriple"))
      if (Error E = machineFor(Input, Known).moveInto(Machine))
        return E;
    ScopedOptions Scope = cantFail(ScopedOptions::apply(Known));
    if (!How.Flags.has("mtriple"))
      How.Flags.set("mtriple", Machine->getTargetTriple().str());
    if (Input.IsMIR && !How.Flags.choosesStart())
      if (Error E = loadOurselves(Input, How.Flags))
        return E;
    Expected<const PassList &> Passes = Asked.passes(How);
    if (!Passes)
      return createStringError(program() + ": " + toString(Passes.takeError()));
    return Use({How, *Passes, *Machine});
  }

  Error withBatch(const Source &Input, const Request &How,
                  function_ref<Error(const Job &, const Batch &)> Use) const {
    return withJob(Input, How, [&](const Job &Work) {
      Portions::Disassembly IR;
      if (!Input.IsMIR && Input.isBitcode())
        if (Error E = disassemble(Input, Work).moveInto(IR))
          return E;
      Portions Functions(Input, std::move(IR),
                         Input.IsMIR && !startsAtPassOnIR(Work.How.Flags));
      return Use(Work,
                 {Asked, Functions, Work.How, Work.numClasses(),
                  Input.IsPrinted ? Novelties::Ignored : Novelties::Refused});
    });
  }

  /// For llc to print a module may take time that grows with its square, so we
  /// do that where both can read the other's bitcode.
  Expected<Portions::Disassembly> disassemble(const Source &Input,
                                              const Job &Work) const {
    if (majorVersionIn(version()) >= LLVM_VERSION_MAJOR)
      if (std::optional<std::string> Text = bitcodeAsText(Input.Text))
        return Portions::Disassembly{std::move(*Text), /*IsOurs=*/true};
    Portions::Disassembly Printed;
    if (Error E = printIR(Input, Work).moveInto(Printed.Text))
      return E;
    return Printed;
  }

  /// The input as this llc reads it, which may be too new or too old for us.
  Expected<std::string> printIR(const Source &Input, const Job &Work) const {
    LlcFlags Flags = targetFlags(Work.How.Flags)
                         .set("start-before", Role::FirstOnIR)
                         .set("stop-before", Role::FirstOnIR);
    LlcRun Run = Asked.program().run(Input.Text, /*IsMIR=*/false,
                                     Asked.spellForRun(Flags, Work.Passes),
                                     Work.How.Bounds);
    if (Run.succeeded())
      return MIRDocuments::split(Run.Output).ir();
    if (Error Ours = loadOurselves(Input, Flags))
      return Ours;
    if (Error E = Asked.program().checkWorks(
            Asked.spellForRun(Flags, Work.Passes), Work.How.Bounds))
      return E;
    return Input.errorAt("", "llc cannot read it: " + Run.complaint());
  }

  mutable Interview Asked;
  /// By the flags that describe them.
  mutable StringMap<std::unique_ptr<compat::CodeGenTargetMachine>> Machines;
};

} // namespace

std::shared_ptr<const Compiler> outsideCompiler(std::string Path) {
  return std::make_shared<const OutsideCompiler>(std::move(Path));
}

} // namespace rafuzz
