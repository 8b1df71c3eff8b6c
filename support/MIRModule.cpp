#include "support/MIRModule.h"

#include "support/MIRText.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// The parser aborts the process on a function that fails the verifier, unless
/// the function claims that instruction selection failed.
std::string disableVerifier(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size() + 1024);
  for (StringRef Line : split(Text, '\n')) {
    if (Line.starts_with("failedISel:") ||
        (!compat::ReadsNewerFields && isNewerField(Line)))
      Line = "";
    // LLVM 22 prints an empty label in some CFI, and cannot read that.
    auto [Head, Tail] = Line.split("<mcsymbol >");
    Result += Head;
    Result += Tail;
    Result += Line.starts_with("name:") ? "\nfailedISel: true\n" : "\n";
  }
  return Result;
}

/// The line of \p Text that disableVerifier moved to \p Line.
unsigned originalLine(StringRef Text, unsigned Line) {
  unsigned Original = 0;
  unsigned Shifted = 0;
  for (StringRef Each : split(Text, '\n')) {
    ++Original;
    Shifted += Each.starts_with("name:") ? 2 : 1;
    if (Shifted >= Line)
      break;
  }
  return Original;
}

void keepFirstError(const DiagnosticInfo *Info, void *Slot) {
  auto &First = *static_cast<std::optional<SMDiagnostic> *>(Slot);
  const auto *Parser = dyn_cast<DiagnosticInfoMIRParser>(Info);
  if (Parser && Info->getSeverity() == DS_Error && !First)
    First = Parser->getDiagnostic();
}

} // namespace

MIRReader::MIRReader(StringRef Text, StringRef Name, LLVMContext &Context,
                     std::function<void(Function &)> Prepare)
    : Text(Text), Name(Name), Context(Context) {
  Context.setDiagnosticHandlerCallBack(keepFirstError, &Problem);
  Parser = createMIRParser(
      MemoryBuffer::getMemBufferCopy(disableVerifier(Text), Name), Context,
      std::move(Prepare));
}

MIRReader::~MIRReader() { Context.setDiagnosticHandlerCallBack(nullptr); }

Error MIRReader::failure() const {
  if (!Problem)
    return createStringError(Name + ":1: not MIR");
  return createStringError(
      Name + ":" +
      Twine(originalLine(Text, std::max(Problem->getLineNo(), 1))) + ":" +
      Twine(std::max(Problem->getColumnNo(), 0) + 1) + ": " +
      Problem->getMessage());
}

Expected<std::unique_ptr<Module>>
MIRReader::readModule(DataLayoutCallbackTy ChooseLayout) {
  if (std::unique_ptr<Module> M = Parser->parseIRModule(ChooseLayout))
    return M;
  return failure();
}

Error MIRReader::readFunctions(Module &M, MachineModuleInfo &Info) {
  if (Parser->parseMachineFunctions(M, Info))
    return failure();
  for (const Function &F : M)
    if (MachineFunction *MF = Info.getMachineFunction(F))
      MF->getProperties().reset(
          MachineFunctionProperties::Property::FailedISel);
  return Error::success();
}

Expected<std::unique_ptr<MIRModule>>
MIRModule::parse(StringRef Text, StringRef Name,
                 const compat::CodeGenTargetMachine &Machine) {
  auto Result = std::make_unique<MIRModule>();
  Result->Info = std::make_unique<MachineModuleInfo>(&Machine);
  std::string Ours =
      renumberAsmClasses(Text, classNumbers(*Machine.getMCRegisterInfo()));
  MIRReader Reader(Ours, Name, Result->Context);
  auto Layout = [&](StringRef, StringRef) {
    return Machine.createDataLayout().getStringRepresentation();
  };
  if (Error E = Reader.readModule(Layout).moveInto(Result->Module))
    return E;
  if (Error E = Reader.readFunctions(*Result->Module, *Result->Info))
    return E;
  return Result;
}

std::vector<MachineFunction *> MIRModule::functions() const {
  std::vector<MachineFunction *> Functions;
  for (const Function &F : *Module)
    if (MachineFunction *MF = Info->getMachineFunction(F))
      Functions.push_back(MF);
  return Functions;
}

MachineFunction *MIRModule::find(StringRef Name) const {
  const Function *F = Module->getFunction(Name);
  return F ? Info->getMachineFunction(*F) : nullptr;
}

void restoreReservedRegisters(MachineFunction &MF, const BitVector &Reserved) {
  // LLVM has a way to add to the set, and none to take from it.
  const_cast<BitVector &>(MF.getRegInfo().getReservedRegs()) = Reserved;
}

std::string printIRDocument(const Module &M) {
  std::string Text;
  raw_string_ostream OS(Text);
  printMIR(OS, M);
  return Text;
}

std::string printFunctionDocument(const MachineFunction &MF,
                                  const MachineModuleInfo &Info) {
  cl::Option *Simplify = cl::getRegisteredOptions().lookup("simplify-mir");
  Simplify->addOccurrence(0, Simplify->ArgStr, "true");
  std::string Text;
  raw_string_ostream OS(Text);
  compat::printMIR(OS, Info, MF);
  Simplify->reset();
  return withoutNewerFields(Text);
}

} // namespace rafuzz
