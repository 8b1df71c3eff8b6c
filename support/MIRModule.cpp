#include "support/MIRModule.h"

#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// The parser aborts the process on a function that fails the verifier, unless
/// the function claims that instruction selection failed.
std::string disableVerifier(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size() + 1024);
  for (StringRef Line : split(Text, '\n')) {
    if (Line.starts_with("failedISel:"))
      Line = "";
    Result += Line;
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

Expected<std::unique_ptr<MIRModule>>
MIRModule::parse(StringRef Text, StringRef Name,
                 const compat::CodeGenTargetMachine &Machine) {
  auto Result = std::make_unique<MIRModule>();
  std::optional<SMDiagnostic> Problem;
  Result->Context.setDiagnosticHandlerCallBack(keepFirstError, &Problem);
  Result->Info = std::make_unique<MachineModuleInfo>(&Machine);

  std::unique_ptr<MIRParser> Parser = createMIRParser(
      MemoryBuffer::getMemBufferCopy(disableVerifier(Text), Name),
      Result->Context);
  Result->Module = Parser->parseIRModule([&](StringRef, StringRef) {
    return Machine.createDataLayout().getStringRepresentation();
  });
  bool Failed = !Result->Module ||
                Parser->parseMachineFunctions(*Result->Module, *Result->Info);
  Result->Context.setDiagnosticHandlerCallBack(nullptr);
  if (Failed && !Problem)
    return createStringError(Name + ": not MIR");
  if (Failed)
    return createStringError(
        Name + ":" +
        Twine(originalLine(Text, std::max(Problem->getLineNo(), 1))) + ":" +
        Twine(std::max(Problem->getColumnNo(), 0) + 1) + ": " +
        Problem->getMessage());

  for (MachineFunction *MF : Result->functions())
    MF->getProperties().reset(MachineFunctionProperties::Property::FailedISel);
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

} // namespace rafuzz
