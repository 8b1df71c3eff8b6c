#include "harness/pipeline/Program.h"

#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/SinglePassFlags.h"
#include "reports/CrashLog.h"
#include "support/MIRModule.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;

namespace rafuzz {
namespace {

class Loader {
public:
  Loader(const Source &Input, const LlcFlags &Flags)
      : Input(Input), Flags(Flags) {
    Result.Context = std::make_unique<LLVMContext>();
  }

  Expected<Program> load() {
    if (Error E = Input.IsMIR ? readMIR() : readIR())
      return E;
    if (Error E = checkSizes())
      return E;
    return std::move(Result);
  }

private:
  /// The parsers ask this as soon as they know the triple.
  std::optional<std::string> chooseMachine(StringRef ModuleTriple) {
    if (Error E = Result.Machine ? Error::success()
                                 : createMachineAsLlc(Flags, ModuleTriple)
                                       .moveInto(Result.Machine)) {
      TargetProblem = toString(std::move(E));
      return std::nullopt;
    }
    return Result.Machine->createDataLayout().getStringRepresentation();
  }

  Error readIR() {
    SMDiagnostic Problem;
    Result.Module = parseIR(MemoryBufferRef(Input.Text, Input.Name), Problem,
                            *Result.Context,
                            ParserCallbacks([&](StringRef Triple, StringRef) {
                              return chooseMachine(Triple);
                            }));
    if (Result.Module)
      return prepareModule();
    return createStringError(Input.Name + ":" +
                             Twine(std::max(Problem.getLineNo(), 1)) + ":" +
                             Twine(std::max(Problem.getColumnNo(), 0) + 1) +
                             ": " + Problem.getMessage());
  }

  Error readMIR() {
    auto Layout = [&](StringRef Triple, StringRef) {
      return chooseMachine(Triple);
    };
    auto House = [&](Module &) -> Expected<MachineModuleInfo &> {
      Result.Info.reset();
      if (Error E = prepareModule())
        return E;
      return Result.Info->getMMI();
    };
    return MIRReader{*Result.Context,
                     Input.IsPrinted ? Novelties::Ignored : Novelties::Refused,
                     Layout, House, compat::setAttributesFromFlags<Function>}
        .read(Input.Text, Input.Name, Result.Module);
  }

  Error prepareModule() {
    if (!Result.Machine)
      return Input.errorAt("target triple", TargetProblem);
    Module &M = *Result.Module;
    compat::CodeGenTargetMachine &Machine = *Result.Machine;
    if (Flags.has("mtriple"))
      M.setTargetTriple(compat::tripleArgument(Machine.getTargetTriple()));
    if (!codegen::getExplicitCodeModel() && M.getCodeModel())
      Machine.setCodeModel(*M.getCodeModel());
    if (auto Threshold = codegen::getExplicitLargeDataThreshold())
      Machine.setLargeDataThreshold(*Threshold);
    if (Error E = verifyIR())
      return E;
    compat::setAttributesFromFlags(M);
    Result.Info = std::make_unique<MachineModuleInfoWrapperPass>(&Machine);
    compat::initializeSections(Machine, Result.Info->getMMI().getContext(), M);
    return Error::success();
  }

  Error verifyIR() const {
    std::string Report;
    raw_string_ostream OS(Report);
    if (Flags.has("disable-verify") || (Input.IsMIR && Input.IsPrinted) ||
        !verifyModule(*Result.Module, &OS))
      return Error::success();
    auto [Complaint, Subject] = StringRef(Report).split('\n');
    return Input.errorAt(Subject.split('\n').first.trim(),
                         "invalid IR: " + Complaint);
  }

  Error checkSizes() const {
    bool HasCode = Input.IsMIR && !startsAtPassOnIR(Flags);
    bool HasFunction = false;
    for (const Function &F : *Result.Module) {
      const MachineFunction *MF = HasCode ? Result.find(F.getName()) : nullptr;
      if (HasCode ? !MF : F.isDeclarationForLinker())
        continue;
      HasFunction |= !MF || !MF->empty();
      if ((MF ? MF->getInstructionCount() : F.getInstructionCount()) >
          Program::MaxInstructions)
        return Program::tooLong(Input, F.getName());
    }
    if (!HasFunction)
      return Input.errorAt("", Source::NoFunctions);
    return Error::success();
  }

  const Source &Input;
  const LlcFlags &Flags;
  Program Result;
  std::string TargetProblem = "not IR";
};

} // namespace

static std::string moduleTriple(const Source &Input) {
  StringRef Text = Input.Text;
  if (Input.isBitcode())
    return expectedToOptional(getBitcodeTargetTriple({Text, Input.Name}))
        .value_or("");
  for (StringRef Line : split(Text, '\n'))
    if (Line.ltrim().starts_with("target triple"))
      return Line.split('"').second.split('"').first.str();
  return "";
}

Expected<std::unique_ptr<compat::CodeGenTargetMachine>>
machineFor(const Source &Input, const LlcFlags &Flags) {
  LlcFlags Known = targetFlags(Flags);
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Known);
  if (!Scope)
    return Input.errorAt("", toString(Scope.takeError()));
  auto Machine = createMachineAsLlc(Known, moduleTriple(Input));
  if (!Machine)
    return Input.errorAt("target triple", toString(Machine.takeError()));
  return Machine;
}

Error Program::tooLong(const Source &Input, StringRef Function) {
  return Input.errorIn(Function, "more than the limit of " +
                                     Twine(MaxInstructions) + " instructions");
}

Expected<Program> Program::loadWithOptions(const Source &Input,
                                           const LlcFlags &Flags) {
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Flags);
  if (!Scope)
    return Scope.takeError();
  Expected<Program> Loaded = load(Input, Flags);
  if (Loaded)
    Loaded->Options = std::make_unique<ScopedOptions>(std::move(*Scope));
  return Loaded;
}

Expected<Program> Program::load(const Source &Input, const LlcFlags &Flags) {
  return Loader(Input, Flags).load();
}

std::vector<MachineFunction *> Program::machineFunctions() const {
  std::vector<MachineFunction *> Functions;
  for (const Function &F : *Module)
    if (MachineFunction *MF = Info->getMMI().getMachineFunction(F);
        MF && !MF->empty())
      Functions.push_back(MF);
  return Functions;
}

MachineFunction *Program::find(StringRef Name) const {
  const Function *F = Module->getFunction(Name);
  return F ? Info->getMMI().getMachineFunction(*F) : nullptr;
}

Error Program::verifyMachineFunctions(const Source &Input) const {
  for (const MachineFunction *MF : machineFunctions())
    if (auto Report = parseVerifierReport(compat::verifierReport(*MF))) {
      const Remark &Where = Report->Remarks.front();
      return Input.errorIn(MF->getName(),
                           Where.Text + (Where.Instruction.empty()
                                             ? ""
                                             : " at " + Where.Instruction));
    }
  return Error::success();
}

void Program::chooseStart(LlcFlags &Flags) const {
  std::vector<MachineFunction *> Functions = machineFunctions();
  if (Functions.empty() || Flags.choosesStart())
    return;
  Flags.startAtAllocation(all_of(Functions, [](const MachineFunction *MF) {
    return MF->getRegInfo().isSSA();
  }));
  bool HasPHIs = any_of(Functions, [](const MachineFunction *MF) {
    return !MF->getProperties().hasProperty(
        MachineFunctionProperties::Property::NoPHIs);
  });
  if (HasPHIs && roleOf(Flags.value("start-before")) == Role::TwoAddress)
    Flags.set("start-before", Role::PhiElimination);
}

} // namespace rafuzz
