// Machine functions read from MIR text, with everything that keeps them alive.

#ifndef RAFUZZ_SUPPORT_MIRMODULE_H
#define RAFUZZ_SUPPORT_MIRMODULE_H

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace rafuzz {

class MIRModule {
public:
  /// Does not run the machine verifier, so malformed functions load too. Errors
  /// read "Name:line:column: message". \p Machine must outlive the result.
  static llvm::Expected<std::unique_ptr<MIRModule>>
  parse(llvm::StringRef Text, llvm::StringRef Name,
        const compat::CodeGenTargetMachine &Machine);

  /// In the order of the IR module.
  std::vector<llvm::MachineFunction *> functions() const;
  llvm::MachineFunction *find(llvm::StringRef Name) const;

private:
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Module;
  std::unique_ptr<llvm::MachineModuleInfo> Info;
};

} // namespace rafuzz

#endif
