// Every difference between the LLVM versions that rafuzz builds against.

#ifndef RAFUZZ_SUPPORT_LLVMVERSION_H
#define RAFUZZ_SUPPORT_LLVMVERSION_H

#include "llvm/CodeGen/MachineFunction.h"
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

} // namespace rafuzz::compat

#endif
