#include "harness/pipeline/Program.h"

#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Passes.h"
#include "reports/CrashLog.h"
#include "support/MIRModule.h"
#include "support/MIRText.h"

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
    if (Error E = Input.IsMIR ? readMIR(Input.Text) : readIR())
      return E;
    if (Error E = checkSizes())
      return E;
    return std::move(Result);
  }

private:
  /// The parsers ask this as soon as they know the triple.
  std::optional<std::string> chooseMachine(StringRef ModuleTriple) {
    if (Error E =
            createMachineAsLlc(Flags, ModuleTriple).moveInto(Result.Machine)) {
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

  Error readMIR(StringRef Text) {
    MIRReader Reader(Text, Input.Name, *Result.Context, [](Function &F) {
      codegen::setFunctionAttributes(codegen::getCPUStr(),
                                     codegen::getFeaturesStr(), F);
    });
    auto Layout = [&](StringRef Triple, StringRef) {
      return chooseMachine(Triple);
    };
    if (Error E = Reader.readModule(Layout).moveInto(Result.Module))
      return E;
    if (Error E = prepareModule())
      return E;
    // Only now is the target known, and with it the numbers of its classes.
    if (std::string Ours = renumberAsmClasses(
            Text, classNumbers(*Result.Machine->getMCRegisterInfo()));
        Ours != Text) {
      Result.Info.reset();
      return readMIR(Ours);
    }
    return Reader.readFunctions(*Result.Module, Result.Info->getMMI());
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
    codegen::setFunctionAttributes(codegen::getCPUStr(),
                                   codegen::getFeaturesStr(), M);
    Result.Info = std::make_unique<MachineModuleInfoWrapperPass>(&Machine);
    Machine.getObjFileLowering()->Initialize(Result.Info->getMMI().getContext(),
                                             Machine);
    return Error::success();
  }

  Error verifyIR() const {
    std::string Report;
    raw_string_ostream OS(Report);
    if (Flags.has("disable-verify") || !verifyModule(*Result.Module, &OS))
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
        return Input.errorIn(F.getName(), "more than the limit of " +
                                              Twine(Program::MaxInstructions) +
                                              " instructions");
    }
    if (!HasFunction)
      return Input.errorAt("", "no function with a body");
    return Error::success();
  }

  const Source &Input;
  const LlcFlags &Flags;
  Program Result;
  std::string TargetProblem = "not IR";
};

} // namespace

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
  if (HasPHIs && Flags.value("start-before") == "twoaddressinstruction")
    Flags.set("start-before", "phi-node-elimination");
}

} // namespace rafuzz
