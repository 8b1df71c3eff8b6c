#include "support/MIRModule.h"

#include "support/dialect/FloatLiterals.h"
#include "support/dialect/IRSyntax.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

using namespace llvm;

namespace rafuzz {
namespace {

/// The parser aborts the process on a function that fails the verifier, unless
/// the function claims that instruction selection failed.
std::string disableVerifier(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size() + 1024);
  for (StringRef Line : split(Text, '\n')) {
    if (!Line.starts_with("failedISel:"))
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

/// What it learns holds for every later text.
Dialect &ourDialect(const TargetMachine &Machine, Novelties New) {
  static std::map<std::pair<const Target *, Novelties>, Dialect> Known;
  auto [Entry, IsNew] = Known.try_emplace({&Machine.getTarget(), New});
  if (IsNew)
    Entry->second =
        Dialect::ours(compat::referent(Machine.getMCRegisterInfo()));
  return Entry->second;
}

bool targetHasOpcode(const TargetMachine &Machine, StringRef Name) {
  const MCInstrInfo &Instructions = *Machine.getMCInstrInfo();
  return any_of(seq(Instructions.getNumOpcodes()), [&](unsigned Opcode) {
    return Instructions.getName(Opcode) == Name;
  });
}

} // namespace

Error MIRReader::read(StringRef Given, StringRef Name,
                      std::unique_ptr<Module> &Into) {
  std::optional<SMDiagnostic> Problem;
  Context.setDiagnosticHandlerCallBack(keepFirstError, &Problem);
  std::unique_ptr<LLVMContext, void (*)(LLVMContext *)> Unhook(
      &Context,
      [](LLVMContext *C) { C->setDiagnosticHandlerCallBack(nullptr); });
  std::string Text = Machine ? ourDialect(*Machine, New).translate(Given)
                             : withPortableFloats(Given);
  auto Line = [&] {
    return originalLine(Text, std::max(Problem->getLineNo(), 1));
  };
  // Takes the translation, and tells whether that changed anything.
  auto Translate = [&] {
    std::string Before =
        std::exchange(Text, ourDialect(*Machine, New).translate(Text));
    return Before != Text;
  };
  for (;; Problem.reset()) {
    std::unique_ptr<MIRParser> Parser = createMIRParser(
        MemoryBuffer::getMemBufferCopy(disableVerifier(Text), Name), Context,
        Prepare);
    std::unique_ptr<Module> M = Parser->parseIRModule(ChooseLayout);
    if (!M) {
      std::optional<std::string> Simpler;
      if (Problem && New == Novelties::Ignored)
        Simpler = withoutSyntaxAt(Text, Line(), Problem->getColumnNo(),
                                  Problem->getMessage());
      if (!Simpler)
        break;
      Text = std::move(*Simpler);
      continue;
    }
    // The module of the try before lives until its functions are gone.
    std::swap(Into, M);
    Expected<MachineModuleInfo &> Home = House(*Into);
    if (!Home)
      return Home.takeError();
    if (!std::exchange(Machine, &Home->getTarget()) && Translate())
      continue;
    if (!Parser->parseMachineFunctions(*Into, *Home)) {
      for (const Function &F : *Into)
        if (MachineFunction *MF = Home->getMachineFunction(F))
          MF->getProperties().reset(
              MachineFunctionProperties::Property::FailedISel);
      return Error::success();
    }
    if (!Problem ||
        !ourDialect(*Machine, New)
             .learn(Problem->getMessage(), New,
                    std::bind_front(targetHasOpcode, std::ref(*Machine))) ||
        !Translate())
      break;
  }
  if (!Problem)
    return createStringError(Name + ":1: not MIR");
  return createStringError(Name + ":" + Twine(Line()) + ":" +
                           Twine(std::max(Problem->getColumnNo(), 0) + 1) +
                           ": " + Problem->getMessage());
}

Expected<std::unique_ptr<MIRModule>>
MIRModule::parse(StringRef Text, StringRef Name,
                 const compat::CodeGenTargetMachine &Machine, Novelties New) {
  auto Result = std::make_unique<MIRModule>();
  auto Layout = [&](StringRef, StringRef) {
    return Machine.createDataLayout().getStringRepresentation();
  };
  auto House = [&](llvm::Module &) -> Expected<MachineModuleInfo &> {
    return *(Result->Info = std::make_unique<MachineModuleInfo>(&Machine));
  };
  if (Error E =
          MIRReader{Result->Context, New, Layout, House, nullptr, &Machine}
              .read(Text, Name, Result->Module))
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
  // AMDGCN reserves more as allocation goes on, and its MIR says which.
  if (MF.getTarget().getTargetTriple().isAMDGCN())
    return;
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
  if (LLVM_VERSION_MAJOR > 22 && StringRef(Text).contains(" INLINEASM"))
    Text = numberAsmOperands(Text,
                             classNumbers(*MF.getSubtarget().getRegisterInfo()),
                             AsmWords::OfSeveralOperands);
  return readableByEveryVersion(Text);
}

} // namespace rafuzz
