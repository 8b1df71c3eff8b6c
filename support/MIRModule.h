// Machine functions read from MIR text, with everything that keeps them alive.

#ifndef RAFUZZ_SUPPORT_MIRMODULE_H
#define RAFUZZ_SUPPORT_MIRMODULE_H

#include "support/LLVMVersion.h"
#include "support/dialect/Dialect.h"

#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"

#include <memory>
#include <vector>

namespace rafuzz {

/// LLVM's parser, for the MIR of any version. It does not run the machine
/// verifier, so malformed functions load too.
struct MIRReader {
  llvm::LLVMContext &Context;
  Novelties New;
  llvm::DataLayoutCallbackTy ChooseLayout;
  /// Gives a fresh home for the machine functions, once for each try.
  std::function<llvm::Expected<llvm::MachineModuleInfo &>(llvm::Module &)>
      House;
  /// Sees each IR function that the parser makes up for a file without IR.
  std::function<void(llvm::Function &)> Prepare = nullptr;
  /// If it is known beforehand, which saves a try.
  const llvm::TargetMachine *Machine = nullptr;

  /// Even a failure leaves a module in \p Into, which must outlive its home.
  /// Errors read "Name:line:column: message".
  llvm::Error read(llvm::StringRef Text, llvm::StringRef Name,
                   std::unique_ptr<llvm::Module> &Into);
};

class MIRModule {
public:
  /// Reads as MIRReader does. \p Machine must outlive the result.
  static llvm::Expected<std::unique_ptr<MIRModule>>
  parse(llvm::StringRef Text, llvm::StringRef Name,
        const compat::CodeGenTargetMachine &Machine,
        Novelties New = Novelties::Refused);

  const llvm::Module &module() const { return *Module; }
  /// In the order of the IR module.
  std::vector<llvm::MachineFunction *> functions() const;
  llvm::MachineFunction *find(llvm::StringRef Name) const;

private:
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Module;
  std::unique_ptr<llvm::MachineModuleInfo> Info;
};

/// The parser works out the reserved registers anew, and by then the spill
/// slots can call for a frame pointer that the allocator was free to use. This
/// gives \p MF the set that was in force.
void restoreReservedRegisters(llvm::MachineFunction &MF,
                              const llvm::BitVector &Reserved);

/// The documents of a MIR file: one for the IR, and one for each function.
/// Fields that have their default value are left out.
std::string printIRDocument(const llvm::Module &M);
std::string printFunctionDocument(const llvm::MachineFunction &MF,
                                  const llvm::MachineModuleInfo &Info);

} // namespace rafuzz

#endif
