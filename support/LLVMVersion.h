// Every difference between the LLVM versions that rafuzz builds against.

#ifndef RAFUZZ_SUPPORT_LLVMVERSION_H
#define RAFUZZ_SUPPORT_LLVMVERSION_H

#include "support/MemoryFile.h"

#include "llvm/CodeGen/MIRPrinter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#endif

/// Whether the headers for greedy's advisors are installed.
#define RAFUZZ_LLVM_HAS_ADVISORS (LLVM_VERSION_MAJOR >= 21)

namespace rafuzz::compat {

#if LLVM_VERSION_MAJOR >= 20
using CodeGenTargetMachine = llvm::TargetMachine;
#else
using CodeGenTargetMachine = llvm::LLVMTargetMachine;
#endif

/// See isNewerField.
inline constexpr bool ReadsNewerFields = LLVM_VERSION_MAJOR >= 20;

/// A triple in the form that LLVM's functions take it.
inline auto tripleArgument(const llvm::Triple &Triple) {
#if LLVM_VERSION_MAJOR >= 21
  return Triple;
#else
  return Triple.str();
#endif
}

/// The class that operand \p Index must be in, or null if it is no register.
inline const llvm::TargetRegisterClass *
operandClass(const llvm::MachineFunction &MF, const llvm::MCInstrDesc &Desc,
             unsigned Index) {
  const llvm::TargetSubtargetInfo &Subtarget = MF.getSubtarget();
#if LLVM_VERSION_MAJOR >= 22
  return Subtarget.getInstrInfo()->getRegClass(Desc, Index);
#else
  return Subtarget.getInstrInfo()->getRegClass(Desc, Index,
                                               Subtarget.getRegisterInfo(), MF);
#endif
}

inline void printMIR(llvm::raw_ostream &OS,
                     [[maybe_unused]] const llvm::MachineModuleInfo &Info,
                     const llvm::MachineFunction &MF) {
#if LLVM_VERSION_MAJOR >= 20
  llvm::printMIR(OS, Info, MF);
#else
  llvm::printMIR(OS, MF);
#endif
}

/// What the machine verifier says about \p MF: nothing if it accepts it.
inline std::string verifierReport(const llvm::MachineFunction &MF) {
#if LLVM_VERSION_MAJOR >= 20
  std::string Report;
  llvm::raw_string_ostream OS(Report);
  MF.verify(nullptr, nullptr, &OS, /*AbortOnError=*/false);
  return Report;
#else
  return captureStandardError(
      [&] { MF.verify(nullptr, nullptr, /*AbortOnError=*/false); });
#endif
}

/// The allocator's assignment, if one is alive where \p P runs.
inline const llvm::VirtRegMap *availableAssignment(const llvm::Pass &P) {
#if LLVM_VERSION_MAJOR >= 20
  auto *Wrapper = P.getAnalysisIfAvailable<llvm::VirtRegMapWrapperLegacy>();
  return Wrapper ? &Wrapper->getVRM() : nullptr;
#else
  return P.getAnalysisIfAvailable<llvm::VirtRegMap>();
#endif
}

/// An empty function that \p Info does not own.
inline std::unique_ptr<llvm::MachineFunction>
createMachineFunction(llvm::Function &F, llvm::MachineModuleInfo &Info) {
  const CodeGenTargetMachine &Machine = Info.getTarget();
  const llvm::TargetSubtargetInfo &Subtarget = *Machine.getSubtargetImpl(F);
#if LLVM_VERSION_MAJOR >= 20
  auto MF = std::make_unique<llvm::MachineFunction>(F, Machine, Subtarget,
                                                    Info.getContext(), 0);
#else
  auto MF =
      std::make_unique<llvm::MachineFunction>(F, Machine, Subtarget, 0, Info);
#endif
  MF->initTargetMachineFunctionInfo(Subtarget);
  Machine.registerMachineRegisterInfoCallback(*MF);
  return MF;
}

/// Tells instruction selection which library calls exist, as llc does.
inline void
addRuntimeLibraryInfo([[maybe_unused]] llvm::legacy::PassManagerBase &Passes,
                      [[maybe_unused]] const llvm::TargetMachine &Machine) {
#if LLVM_VERSION_MAJOR >= 22
  const llvm::TargetOptions &Options = Machine.Options;
  Passes.add(new llvm::RuntimeLibraryInfoWrapper(
      Machine.getTargetTriple(), Options.ExceptionModel, Options.FloatABIType,
      Options.EABIVersion, Options.MCOptions.ABIName, Options.VecLib));
#endif
}

template <typename TypeBasedAAResult>
TypeBasedAAResult typeBasedAliasAnalysis() {
#if LLVM_VERSION_MAJOR >= 20
  return TypeBasedAAResult(/*UsingTypeSanitizer=*/false);
#else
  return TypeBasedAAResult();
#endif
}

/// INSERTPSrri, for one, was INSERTPSrr.
inline constexpr bool X86NamesEveryImmediate = LLVM_VERSION_MAJOR >= 20;

inline bool isFakeUse([[maybe_unused]] const llvm::MachineInstr &MI) {
#if LLVM_VERSION_MAJOR >= 20
  return MI.isFakeUse();
#else
  return false;
#endif
}

/// A definition that takes a register and emits no code.
inline bool isInitUndef([[maybe_unused]] const llvm::MachineInstr &MI) {
#if LLVM_VERSION_MAJOR >= 20
  return MI.getOpcode() == llvm::TargetOpcode::INIT_UNDEF;
#else
  return false;
#endif
}

/// Whether \p Reg only stands for the unnamed part of another, as x86's HAX
/// does.
inline bool isArtificial(const llvm::MCRegisterInfo &Registers,
                         llvm::MCRegister Reg) {
#if LLVM_VERSION_MAJOR >= 20
  return Registers.isArtificial(Reg);
#else
  return Registers.getEncodingValue(Reg) == UINT16_MAX;
#endif
}

} // namespace rafuzz::compat

#endif
