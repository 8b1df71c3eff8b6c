// Every difference between the LLVM versions that rafuzz builds against.

#ifndef RAFUZZ_SUPPORT_LLVMVERSION_H
#define RAFUZZ_SUPPORT_LLVMVERSION_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

namespace rafuzz::compat {

#if LLVM_VERSION_MAJOR >= 20
using CodeGenTargetMachine = llvm::TargetMachine;
#else
using CodeGenTargetMachine = llvm::LLVMTargetMachine;
#endif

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

} // namespace rafuzz::compat

#endif
