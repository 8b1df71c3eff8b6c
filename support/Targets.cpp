#include "support/Targets.h"

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/TargetSelect.h"

#include <map>

using namespace llvm;

namespace rafuzz {

void initializeLLVM() {
  [[maybe_unused]] static const bool Done = [] {
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    PassRegistry &Registry = *PassRegistry::getPassRegistry();
    initializeCore(Registry);
    initializeCodeGen(Registry);
    initializeScalarOpts(Registry);
    initializeVectorization(Registry);
    initializeTransformUtils(Registry);
    return true;
  }();
}

Expected<std::unique_ptr<compat::CodeGenTargetMachine>>
createTargetMachine(const TargetSpec &Spec) {
  initializeLLVM();
  Triple TheTriple(Triple::normalize(Spec.Triple));
  std::string Problem;
  const Target *TheTarget =
      TargetRegistry::lookupTarget("", TheTriple, Problem);
  if (!TheTarget)
    return createStringError("unknown target '" + Spec.Triple + "'");
  return std::unique_ptr<compat::CodeGenTargetMachine>(
      static_cast<compat::CodeGenTargetMachine *>(
          TheTarget->createTargetMachine(compat::tripleArgument(TheTriple),
                                         Spec.CPU, Spec.Features,
                                         TargetOptions(), std::nullopt)));
}

StringRef backendName(Triple Target) {
  std::string Problem;
  const llvm::Target *Found = TargetRegistry::lookupTarget("", Target, Problem);
  return Found ? Found->getName() : "";
}

TargetNames::TargetNames(const TargetSubtargetInfo &Subtarget) {
  const TargetInstrInfo &TII = *Subtarget.getInstrInfo();
  const TargetRegisterInfo &TRI = *Subtarget.getRegisterInfo();
  for (unsigned Opcode = 0; Opcode < TII.getNumOpcodes(); ++Opcode)
    Opcodes[TII.getName(Opcode)] = Opcode;
  for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg)
    Registers[TRI.getName(Reg)] = Reg;
  for (const TargetRegisterClass *Class : compat::registerClasses(TRI))
    Classes[TRI.getRegClassName(Class)] = Class;
  for (unsigned Index = 1; Index < TRI.getNumSubRegIndices(); ++Index)
    SubRegIndices[TRI.getSubRegIndexName(Index)] = Index;
}

const TargetNames &TargetNames::of(const TargetSubtargetInfo &Subtarget) {
  static std::map<Triple::ArchType, TargetNames> Cache;
  Triple::ArchType Arch = Subtarget.getTargetTriple().getArch();
  auto Found = Cache.find(Arch);
  if (Found == Cache.end())
    Found = Cache.emplace(Arch, TargetNames(Subtarget)).first;
  return Found->second;
}

std::optional<unsigned> TargetNames::opcode(StringRef Name) const {
  auto Found = Opcodes.find(Name);
  if (Found == Opcodes.end())
    return std::nullopt;
  return Found->second;
}

MCRegister TargetNames::reg(StringRef Name) const {
  return Registers.lookup(Name);
}

const TargetRegisterClass *TargetNames::regClass(StringRef Name) const {
  return Classes.lookup(Name);
}

unsigned TargetNames::subRegIndex(StringRef Name) const {
  return SubRegIndices.lookup(Name);
}

} // namespace rafuzz
